//! An app's UI files, for a scan of all its pages to be held against.

use cora_base::{path::Path, system::System};
use cora_model::config::ProjectConfig;
use cora_model::ui_files::{FOREIGN_FOLDERS, is_ui};

use crate::app::files::files_among;

/// Each is traced for each page.
const MOST_FILES: usize = 5000;

/// Nothing where there are too many.
pub fn of_app(system: &dyn System, app: &ProjectConfig) -> Option<Vec<Path>> {
    let is_own = |name: &str| !name.starts_with('.') && !FOREIGN_FOLDERS.contains(&name);
    let mut files = files_among(system, &app.root, is_own);
    files.retain(|file| is_ui(system, &app.root, &app.config.ui, &[], &file.relative_to(&app.root)));
    files.sort();
    (files.len() <= MOST_FILES).then_some(files)
}
