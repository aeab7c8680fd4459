//! `inspect`: one state of a page as a screen reader and a keyboard meet it, as text that is worth an agent's context.

mod fit;
mod messages;
mod outline;
mod tab_order;
mod tree;

use serde::Deserialize;
use tsify::Tsify;

pub use self::tree::{InspectedState, NameSource, TreeNode};
use self::{messages as text, outline::TreeOutline, tab_order::TabOrder};

pub const MAX_BYTES: usize = 6000;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Inspection {
    /// Where the browser ended up.
    pub url: String,
    pub not_scanned: Option<String>,
    pub notes: Vec<String>,
    /// The folder that the files are named from, where that is not the session's own.
    pub folder: Option<String>,
    pub selector: Option<String>,
    pub state: InspectedState,
}

pub fn describe(inspection: &Inspection) -> Result<String, String> {
    let Inspection { url, not_scanned, notes, folder, selector, state } = inspection;
    if let Some(reason) = not_scanned {
        return Err(text::not_scanned(url, reason));
    }
    let narrowed = match (selector, state.matches) {
        (None, _) => None,
        (Some(selector), None) => return Err(text::bad_selector(selector)),
        (Some(selector), Some(0)) => return Err(text::no_match(selector, url)),
        (Some(selector), Some(matches)) => Some(text::narrowed(selector, matches)),
    };
    let order = TabOrder::of(state);
    let outline = TreeOutline::of(state, &order);
    let title = state.elements.first().map_or("", |document| &document.name);

    let mut head = vec![text::page(url, title)];
    head.extend(narrowed);
    head.extend(text::notes(notes));
    head.extend(order.summary(state));
    head.extend(folder.as_deref().map(text::folder));
    head.push(if outline.lines.is_empty() { text::NOTHING_EXPOSED } else { text::LEGEND }.into());
    let head = head.join("\n") + "\n";
    let body = fit::within(&outline, MAX_BYTES - head.len());
    Ok(head + &body)
}
