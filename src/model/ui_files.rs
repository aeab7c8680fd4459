//! Which of a project's files are UI, so that an edit of them starts the check.

use cora_base::{file_kinds::FileKind, glob, lexer::has_jsx, path::Path, state, system::System};

use crate::config::Ui;
use crate::config::apps::{App, way_from};

/// What builds and package managers fill.
pub const FOREIGN_FOLDERS: [&str; 11] = [
    "node_modules",
    "bower_components",
    "vendor",
    "venv",
    "site-packages",
    "dist",
    "build",
    "out",
    "target",
    "obj",
    "coverage",
];
/// A larger script is a bundle.
const LARGEST_COMPONENT: u64 = 1 << 20;

/// `file` is a path from `root`. The settings of an app add to those of the project, for the files in that app.
pub fn is_ui(system: &dyn System, root: &Path, ui: &Ui, apps: &[App], file: &str) -> bool {
    let by_default = FileKind::Ui.includes(&Path::new(file)) && !is_test(file);
    let included = || settings(ui, apps, file).any(|(ui, way)| includes(system, ui, way, &root.join(file)));
    let is_foreign = file.split('/').any(|name| name == "node_modules" || name == state::FOLDER);
    !is_foreign && !is_excluded(ui, apps, file) && (by_default || included())
}

pub fn is_excluded(ui: &Ui, apps: &[App], file: &str) -> bool {
    settings(ui, apps, file).any(|(ui, way)| glob::any_matches(&ui.exclude, way))
}

/// Those that apply to a file, each with the path that its globs see.
pub fn settings<'a>(ui: &'a Ui, apps: &'a [App], file: &'a str) -> impl Iterator<Item = (&'a Ui, &'a str)> {
    let of_apps = apps.iter().filter_map(move |app| Some((&app.config.ui, way_from(&app.folder, file)?)));
    [(ui, file)].into_iter().chain(of_apps)
}

/// A glob takes in a test only where it is written for tests.
fn includes(system: &dyn System, ui: &Ui, way: &str, path: &Path) -> bool {
    // No glob tells a new component from a plain script beside it.
    let by_content = || {
        ui.include.iter().any(|glob| glob.as_str().rsplit('.').next() == Some(&path.extension()))
            && !is_test(way)
            && holds_component(system, path)
    };
    ui.include.iter().any(|glob| glob.matches(way) && (!is_test(way) || is_test(glob.as_str()))) || by_content()
}

/// Whether a script holds JSX, an Angular component or a Lit template.
pub fn holds_component(system: &dyn System, path: &Path) -> bool {
    let extension = path.extension();
    let is_script = FileKind::MaybeComponent.has_extension(&extension)
        && system.metadata(path).is_some_and(|metadata| metadata.size <= LARGEST_COMPONENT);
    let Some(text) = is_script.then(|| system.read_text(path).ok().flatten()).flatten() else { return false };
    is_angular_component(&text)
        || (text.contains("LitElement") && text.contains("html`"))
        || (extension == "js" && has_jsx(&text))
}

pub fn is_angular_component(text: &str) -> bool {
    text.contains("@angular/core") && text.lines().any(|line| line.trim_start().starts_with("@Component("))
}

pub fn is_test(file: &str) -> bool {
    let file = file.to_ascii_lowercase();
    let (folders, name) = file.rsplit_once('/').unwrap_or(("", &file));
    [".test.", ".spec.", ".cy."].iter().any(|mark| name.contains(mark))
        || folders.split('/').any(|it| it == "__tests__")
}
