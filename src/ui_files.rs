//! Which of a project's files are UI, so that an edit of them starts the check.

use crate::config::Ui;
use crate::guard::comments::{UI_EXTENSIONS, has_jsx};
use crate::{glob, path::Path, state, system::System};

/// Scripts with these extensions may or may not hold a component.
pub const SCRIPT_EXTENSIONS: [&str; 2] = ["js", "ts"];
/// A larger script is a bundle.
const LARGEST_COMPONENT: u64 = 1 << 20;

/// `file` is a path from `root`. A glob in `include` takes in a test only where it is written for tests.
pub fn is_ui(system: &dyn System, root: &Path, ui: &Ui, file: &str) -> bool {
    let extension = Path::new(file).extension();
    let by_default = UI_EXTENSIONS.contains(&extension.as_str()) && !is_test(file);
    let included = ui.include.iter().any(|glob| glob.matches(file) && (!is_test(file) || is_test(glob.as_str())));
    // No glob tells a new component from a plain script beside it.
    let by_content = || {
        ui.include.iter().any(|glob| glob.as_str().rsplit('.').next() == Some(&extension))
            && !is_test(file)
            && holds_component(system, &root.join(file))
    };
    let is_foreign = file.split('/').any(|name| name == "node_modules" || name == state::FOLDER);
    !is_foreign && !glob::any_matches(&ui.exclude, file) && (by_default || included || by_content())
}

/// Whether a script holds JSX, an Angular component or a Lit template.
pub fn holds_component(system: &dyn System, path: &Path) -> bool {
    let extension = path.extension();
    let is_script = SCRIPT_EXTENSIONS.contains(&extension.as_str())
        && system.metadata(path).is_some_and(|metadata| metadata.size <= LARGEST_COMPONENT);
    let Some(text) = is_script.then(|| system.read_text(path).ok().flatten()).flatten() else { return false };
    (text.contains("@angular/core") && text.lines().any(|line| line.trim_start().starts_with("@Component(")))
        || (text.contains("LitElement") && text.contains("html`"))
        || (extension == "js" && has_jsx(&text))
}

pub fn is_test(file: &str) -> bool {
    let file = file.to_ascii_lowercase();
    let (folders, name) = file.rsplit_once('/').unwrap_or(("", &file));
    [".test.", ".spec.", ".cy."].iter().any(|mark| name.contains(mark))
        || folders.split('/').any(|it| it == "__tests__")
}
