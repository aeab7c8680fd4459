//! Who may call CORA's tools, and how the fixer is reached in each host.

mod codex;
pub mod messages;

use cora_base::{checkout, path::Path, system::System, world::World};
use cora_hosts::{CODEX_FIXER, Host, PLUGIN_FIXER, PROJECT_FIXER};

/// The fixer that the host would accept in a session started in `start`.
pub fn fixer(world: &World, host: Host, start: &Path) -> Option<&'static str> {
    let system = &*world.system;
    let folders = |name: &str, variable| {
        let home = world.path_variable(variable).or_else(|| Some(world.home()?.join(name)));
        project_folders(system, start).iter().map(|folder| folder.join(name)).chain(home).collect::<Vec<_>>()
    };
    if host == Host::Codex {
        return codex::accepts(system, &folders(".codex", "CODEX_HOME"), CODEX_FIXER).then_some(CODEX_FIXER);
    }
    let has_agent = |folder: &Path| system.exists(&folder.join(&format!("agents/{PROJECT_FIXER}.md")));
    Some(if folders(".claude", "CLAUDE_CONFIG_DIR").iter().any(has_agent) { PROJECT_FIXER } else { PLUGIN_FIXER })
}

/// From `start` up to the repository's root. Outside a repository, `start` alone.
fn project_folders(system: &dyn System, start: &Path) -> Vec<Path> {
    let depth = start.ancestors().position(|folder| checkout::is_top(system, &folder)).unwrap_or(0);
    start.ancestors().take(depth + 1).collect()
}
