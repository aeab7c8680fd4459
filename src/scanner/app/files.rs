//! Finding an app's files.

use cora_base::{path::Path, system::System};

const MAX_FILES: usize = 20_000;
const MAX_DEPTH: usize = 24;

pub fn files_below(system: &dyn System, top: &Path) -> Vec<Path> {
    files_among(system, top, |name| !["node_modules", "__tests__"].contains(&name))
}

/// The shallowest first. The limits end a walk that a link has led into a circle.
pub fn files_among(system: &dyn System, top: &Path, is_entered: impl Fn(&str) -> bool) -> Vec<Path> {
    let (mut files, mut level, mut room) = (Vec::new(), vec![top.clone()], MAX_FILES);
    for _ in 0..MAX_DEPTH {
        let entries = level.iter().flat_map(|folder| system.list(folder).into_iter().map(|name| folder.join(&name)));
        let entries = entries.filter(|path| is_entered(path.name())).take(room);
        let (folders, found): (Vec<_>, Vec<_>) = entries.partition(|path| system.is_folder(path));
        room -= folders.len() + found.len();
        files.extend(found);
        level = folders;
    }
    files
}

pub fn with_extension(system: &dyn System, stem: &Path, extensions: &[&str]) -> Option<Path> {
    extensions.iter().map(|extension| Path::new(&format!("{stem}.{extension}"))).find(|file| system.exists(file))
}
