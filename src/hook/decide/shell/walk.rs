//! Finding changed files by their times, in a project that git does not know.

use std::collections::VecDeque;

use cora_base::{checkout, path::Path};
use cora_model::ui_files::FOREIGN_FOLDERS;

use super::{FILE_CLOCK_LAG_MS, Hook};
use crate::decide::messages as text;

const MOST_ENTRIES: usize = 20_000;

#[derive(Default)]
pub struct Walked {
    pub modified: Vec<Path>,
    /// The repositories in the project, which git is asked about.
    pub checkouts: Vec<Path>,
}

/// The nearest folders come first, should there be too many.
pub async fn since(hook: &Hook<'_>, at: u64) -> Walked {
    let (system, mut found, mut count) = (&hook.world.system, Walked::default(), 0);
    let mut waiting = VecDeque::from([hook.root.clone()]);
    while let Some(folder) = waiting.pop_front() {
        let names = system.list(&folder);
        if names.iter().any(|name| name == ".git") && checkout::is_top(&**system, &folder) {
            found.checkouts.push(folder);
            continue;
        }
        for name in names.iter().filter(|name| !name.starts_with('.') && !FOREIGN_FOLDERS.contains(&name.as_str())) {
            count += 1;
            if count > MOST_ENTRIES {
                hook.warn_aside("too large to walk", text::too_large_to_walk(MOST_ENTRIES)).await;
                return found;
            }
            let path = folder.join(name);
            match system.metadata(&path) {
                Some(it) if it.is_folder => waiting.extend(system.link_target(&path).is_none().then_some(path)),
                Some(it) if it.modified + FILE_CLOCK_LAG_MS >= at => found.modified.push(path),
                _ => {}
            }
        }
    }
    found
}
