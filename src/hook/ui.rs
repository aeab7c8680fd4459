//! Which files are UI, and what they hold.

use super::Hook;
use crate::config::Ui;
use crate::guard::comments::UI_EXTENSIONS;
use crate::session::{Contents, MISSING, UNREADABLE};
use crate::{digest::digest, glob, path::Path, state};

/// The UI files among `paths`, from the project root.
pub fn files(hook: &Hook, ui: &Ui, paths: &[Path]) -> Vec<String> {
    let mut files: Vec<_> = paths.iter().filter_map(|path| in_project(hook, path)).collect();
    files.retain(|file| is_ui(ui, file));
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

/// A glob in `include` takes in a test only where it is written for tests.
fn is_ui(ui: &Ui, file: &str) -> bool {
    let by_default = UI_EXTENSIONS.contains(&Path::new(file).extension().as_str()) && !is_test(file);
    let included = ui.include.iter().any(|glob| glob.matches(file) && (!is_test(file) || is_test(glob.as_str())));
    let is_foreign = file.split('/').any(|name| name == "node_modules" || name == state::FOLDER);
    (by_default || included) && !is_foreign && !glob::any_matches(&ui.exclude, file)
}

fn is_test(file: &str) -> bool {
    let file = file.to_ascii_lowercase();
    let (folders, name) = file.rsplit_once('/').unwrap_or(("", &file));
    [".test.", ".spec.", ".cy."].iter().any(|mark| name.contains(mark))
        || folders.split('/').any(|it| it == "__tests__")
}
