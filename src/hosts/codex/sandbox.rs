//! On Linux, Codex puts an empty `.git` in the session's folder for as long as a command runs in its sandbox. The wired
//! command takes that for the top of the repository, and Codex would withdraw its trust from another command.

use cora_base::{checkout, path::Path, system::System};

use crate::wiring::command::BIN;

/// The folder above `start` whose CORA the wired command then misses.
pub fn hidden_install(system: &dyn System, start: &Path) -> Option<Path> {
    let has_cora = checkout::up_to_top(system, start).find(|folder| system.exists(&folder.join(BIN)))?;
    (has_cora != *start && system.exists(&Path::new("/proc/version"))).then_some(has_cora)
}
