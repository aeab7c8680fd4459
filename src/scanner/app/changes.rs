//! How far a change of an app's files reaches. Whatever cannot be told reaches every page.

mod bystanders;
mod global;
mod graph;
pub mod messages;
mod route_uses;

use cora_base::{file_kinds::FileKind, path::Path, system::System};
use cora_model::ui_files::holds_component;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::bystanders::{Bystanders, is_of_storybook};
pub use self::global::{has_global_effect, is_style_module};
pub use self::graph::ImportGraph;
use super::kinds::is_script;

/// The changed files that concern one app.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct AppChanges {
    pub files: Vec<Path>,
    /// Why every page is checked, where that is known before any is loaded.
    pub widened: Vec<Widening>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Widening {
    pub file: Path,
    pub cause: WideningCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum WideningCause {
    Baseline,
    Deleted,
    Helper,
    /// A lockfile, a config, data, an image or a server's code.
    NoMarkup,
    GlobalEffect,
    Unrendered,
    SharedTemplate,
    /// Something uses it by a way that is no import.
    Untraced,
    /// What every page starts from leads to it, other than through a route.
    Everywhere,
}

/// Nothing where the pages may tell which of them show the file.
pub fn widening_by_kind(system: &dyn System, file: &Path) -> Option<WideningCause> {
    let has_markup = [FileKind::Ui, FileKind::Document, FileKind::Template].iter().any(|kind| kind.includes(file));
    match system.metadata(file) {
        None => Some(WideningCause::Deleted),
        Some(found) if found.is_folder || system.link_target(file).is_some() => Some(WideningCause::NoMarkup),
        _ if has_markup || holds_component(system, file) => None,
        _ if is_script(file) && !file.name().contains(".config.") => Some(WideningCause::Helper),
        _ => Some(WideningCause::NoMarkup),
    }
}
