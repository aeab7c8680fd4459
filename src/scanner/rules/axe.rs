//! axe's rules: which are on, and what a fix of each may do.

mod advice;
mod review;
mod table;

use cora_model::config::Level;

pub use self::review::what_to_check;
use super::{Fix, Impact, InnerControls, Rule};
use crate::facts::Need;

pub const PREFIX: &str = "axe/";
pub const DIALOG_NAME: &str = "axe/aria-dialog-name";

pub fn rules() -> impl Iterator<Item = Rule> {
    table::RULES.iter().map(|&(id, is_standard, wcag, help)| Rule {
        id,
        wcag,
        // axe gives each finding its own.
        impact: Impact::Moderate,
        help,
        affects: advice::of(&id[PREFIX.len()..]).0,
        remedy: advice::of(&id[PREFIX.len()..]).1,
        level: if is_standard { Level::Error } else { level_beyond_standard(&id[PREFIX.len()..]) },
        needs: &[Need::Axe],
        fix: fix(&id[PREFIX.len()..]),
        judge: |_| Vec::new(),
    })
}

pub fn help_url(id: &str) -> Option<String> {
    Some(format!("{}{}", table::HELP, id.strip_prefix(PREFIX)?))
}

pub fn is_of_missing_name(id: &str) -> bool {
    id.starts_with(PREFIX) && ["-name", "-alt", "/label"].iter().any(|end| id.ends_with(end))
}

pub fn is_of_colours(id: &str) -> bool {
    ["axe/color-contrast", "axe/color-contrast-enhanced", "axe/link-in-text-block"].contains(&id)
}

pub fn is_of_document(id: &str) -> bool {
    let starts =
        ["bypass", "document-title", "html-", "landmark-", "meta-", "page-has-heading-one", "region", "skip-link"];
    id.strip_prefix(PREFIX).is_some_and(|name| starts.iter().any(|start| name.starts_with(start)))
}

/// Of the experimental rules, `p-as-heading` is left to `cora/fake-heading`, and `css-orientation-lock` would fetch
/// style sheets a second time.
fn level_beyond_standard(name: &str) -> Level {
    match name {
        "td-has-header" | "table-fake-caption" => Level::Error,
        "empty-heading"
        | "heading-order"
        | "page-has-heading-one"
        | "tabindex"
        | "empty-table-header"
        | "scope-attr-valid"
        | "image-redundant-alt"
        | "aria-dialog-name" => Level::Warn,
        _ => Level::Off,
    }
}

fn fix(name: &str) -> Fix {
    let keep = Fix::KEEP_ELEMENT;
    match name {
        "meta-refresh" | "meta-refresh-no-exceptions" | "meta-viewport" | "blink" | "marquee" | "no-autoplay-audio" => {
            Fix { may_remove: true, ..keep }
        }
        "nested-interactive" => Fix {
            may_remove: true,
            may_change_role: true,
            may_leave_tab_order: true,
            inner_controls: InnerControls::Kept,
            ..keep
        },
        // Its element is meant to be out of reach.
        "aria-hidden-focus" => Fix { may_hide: true, inner_controls: InnerControls::Kept, ..keep },
        // These say that the role itself is wrong, or wrong for its place.
        "aria-roles"
        | "aria-allowed-role"
        | "aria-deprecated-role"
        | "aria-required-children"
        | "aria-required-parent"
        | "list"
        | "listitem"
        | "definition-list"
        | "dlitem"
        | "presentation-role-conflict" => Fix { may_change_role: true, ..keep },
        "image-alt" | "role-img-alt" | "svg-img-alt" | "image-redundant-alt" => Fix { may_be_decorative: true, ..keep },
        "color-contrast" | "color-contrast-enhanced" => Fix { keeps_text: true, ..keep },
        "empty-heading" => Fix { may_remove: true, may_hide: true, ..keep },
        // What was a heading only for its size may become plain text.
        "heading-order" => Fix { may_change_role: true, keeps_text: true, ..keep },
        "td-has-header" | "table-fake-caption" => Fix { keeps_text: true, ..keep },
        _ => keep,
    }
}
