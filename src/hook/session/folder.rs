//! `.cora/sessions/`: each session's files, and when each host last called.

use cora_base::{digest::digest, order, path::Path, state, system::System, world::World};
use cora_hosts::HostName;

/// In `.cora/`.
pub const FOLDER: &str = "sessions";
pub const JOURNAL_SUFFIX: &str = ".jsonl";

const MAX_IDLE_MS: u64 = 30 * 24 * 60 * 60 * 1000;
const CALL_PRECISION_MS: u64 = 60 * 1000;

pub fn folder(root: &Path) -> Path {
    root.join(state::FOLDER).join(FOLDER)
}

/// A session's id is untrusted text, so its digest names the file.
pub fn journal_of(root: &Path, session: &str) -> Path {
    folder(root).join(&(digest(session) + JOURNAL_SUFFIX))
}

/// The project's journals, by when they were last written to.
pub fn newest_first(system: &dyn System, root: &Path) -> Vec<Path> {
    let folder = folder(root);
    let names = system.list(&folder).into_iter().filter(|name| name.ends_with(JOURNAL_SUFFIX));
    let mut journals: Vec<_> = names.map(|name| folder.join(&name)).collect();
    order::sort_by_key(&mut journals, |file| std::cmp::Reverse(system.metadata(file).map(|it| it.modified)));
    journals
}

/// Removes each session that has been idle for 30 days, with the files that are named after its journal.
pub async fn remove_old(world: &World, root: &Path) {
    let folder = folder(root);
    let age = |name: &str| Some(world.machine.now.saturating_sub(world.system.metadata(&folder.join(name))?.modified));
    for name in world.system.list(&folder) {
        let stem = name.split('.').next().unwrap_or_default();
        let is_ours = stem.len() == 32 && stem.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_ours && age(&format!("{stem}{JOURNAL_SUFFIX}")).is_none_or(|age| age > MAX_IDLE_MS) {
            let _ = world.remove(&folder.join(&name)).await;
        }
    }
}

/// When the host last called the hook in this project, to the minute. Only this shows that the wiring works.
pub fn last_call(system: &dyn System, root: &Path, host: HostName) -> Option<u64> {
    system.metadata(&call_file(root, host)).map(|file| file.modified)
}

pub async fn note_call(world: &World, root: &Path, host: HostName) {
    let is_recent = |at: u64| world.machine.now.abs_diff(at) < CALL_PRECISION_MS;
    if !last_call(&*world.system, root, host).is_some_and(is_recent) && state::prepare(world, root).await.is_ok() {
        let _ = world.write(&call_file(root, host), String::new()).await;
    }
}

fn call_file(root: &Path, host: HostName) -> Path {
    root.join(state::FOLDER).join("hosts").join(host.name())
}
