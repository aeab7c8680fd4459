//! What the probe tells of a control that a click may make show more.

use serde::Deserialize;
use tsify::Tsify;

use crate::page::SourceLocation;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Trigger {
    pub path: String,
    pub digest: String,
    pub kind: TriggerKind,
    pub tag: String,
    pub role: String,
    /// Its accessible name, or its text where it has no role.
    pub name: String,
    /// The names that its icon has in the markup.
    pub icon: String,
    /// How many controls before it have the same role and name.
    pub namesakes: usize,
    /// CSS that holds no class, and no place of a row.
    pub structure: String,
    /// Equal for the controls that one piece of markup renders, as far as the page tells.
    pub markup: String,
    pub row: Option<Row>,
    pub is_in_main: bool,
    pub is_covered: bool,
    /// Its own, then each caller's.
    pub sites: Vec<SourceLocation>,
}

/// The likeliest to show more come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum TriggerKind {
    Tab,
    /// Its markup says that it opens something.
    Declared,
    MenuItem,
    #[default]
    Button,
    Submit,
    /// It has only a handler, as a row or a card may.
    Clickable,
    /// A checkbox, a switch or a radio button.
    Choice,
}

/// What lies around a control and may be one of many.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// Tells it from the page's other rows.
    pub number: usize,
    /// It is a row of a table or an item of a list. Any other only has a sibling that looks the same.
    pub is_declared: bool,
}
