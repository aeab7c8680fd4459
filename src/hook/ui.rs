//! Which files are UI, and what they hold.

use super::Hook;
use crate::config::Ui;
use crate::session::{Contents, MISSING, UNREADABLE};
use crate::{digest::digest, path::Path, ui_files::is_ui};

/// The UI files among `paths`, from the project root.
pub fn files(hook: &Hook, ui: &Ui, paths: &[Path]) -> Vec<String> {
    let mut files: Vec<_> = paths.iter().filter_map(|path| in_project(hook, path)).collect();
    files.retain(|file| is_ui(&*hook.world.system, hook.root, ui, file));
    files
}

/// A host may reach the project through a link, as macOS does its temporary folder.
pub fn in_project(hook: &Hook, path: &Path) -> Option<String> {
    let system = &hook.world.system;
    path.inside(hook.root).map(String::from).or_else(|| {
        let real = system.real_path(&path.parent()?)?.join(path.name());
        real.inside(&system.real_path(hook.root)?).map(String::from)
    })
}

pub fn contents(hook: &Hook, files: impl IntoIterator<Item = String>) -> Contents {
    let mut contents = Contents::new();
    for file in files {
        let content = match hook.world.system.read(&hook.root.join(&file)) {
            Ok(Some(bytes)) => digest(bytes),
            Ok(None) => MISSING.into(),
            Err(_) => UNREADABLE.into(),
        };
        contents.insert(file, content);
    }
    contents
}
