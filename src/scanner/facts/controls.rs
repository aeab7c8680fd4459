//! What a page's controls and images are called, and how its fields are labelled, grouped and drawn.

use serde::Deserialize;
use tsify::Tsify;

use super::Handle;
use crate::page::Colour;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Controls {
    /// The links, buttons, images, frames and fields that have a name.
    pub names: Vec<Named>,
    pub fields: Vec<Field>,
    pub unnamed_fieldsets: Vec<Fieldset>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Named {
    pub element: Handle,
    pub tag: String,
    pub role: String,
    pub name: String,
    /// The name is its `aria-label`, `alt` or `title`, and no text that it shows.
    pub is_unseen: bool,
    pub is_described: bool,
    /// Part of its text is hidden from screen readers too.
    pub has_hidden_text: bool,
    /// As it is written.
    #[serde(default)]
    pub href: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    pub element: Handle,
    pub kind: FieldKind,
    pub name: String,
    pub is_named_by_placeholder: bool,
    pub is_described: bool,
    /// Its `<label>`s, and what its `aria-labelledby` names.
    pub labels: Vec<Handle>,
    /// A `<label>` just before it that is tied to nothing.
    #[serde(default)]
    pub stray_label: Option<StrayLabel>,
    /// Text between its label and it, or just below it.
    pub notes: Vec<Note>,
    /// The nearest form, group, row, section or dialog around it.
    pub section: Handle,
    pub headings_before: usize,
    #[serde(default)]
    pub choice: Option<Choice>,
    /// Absent where it is disabled, cannot be seen, or lies on a picture.
    #[serde(default)]
    pub look: Option<Look>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum FieldKind {
    /// One types into it.
    Text,
    Radio,
    Checkbox,
    Other,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct StrayLabel {
    pub element: Handle,
    pub text: String,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    pub element: Handle,
    pub text: String,
    pub colour: Colour,
    /// It stands between the label and the field.
    pub is_between: bool,
    /// Its size of type, as a share of the page's.
    pub scale: f64,
    /// It is part of the field's name or description, or a live region.
    pub is_announced: bool,
}

/// A radio button or a checkbox.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    /// Its `name` attribute.
    pub key: String,
    /// With a key, its form. Without one, the nearest element that holds another field.
    pub owner: Handle,
    /// The nearest group around it.
    #[serde(default)]
    pub group: Option<Handle>,
    pub is_in_named_group: bool,
    /// It is in a table's row, or in an item that has a link or a button of its own.
    pub is_in_record: bool,
}

/// Each colour is as it shows, over what lies behind it.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    pub around: Colour,
    pub fill: Colour,
    /// Of the borders, outlines and rings, its own and those of a box that is drawn for it.
    pub edges: Vec<Colour>,
    /// An icon, or more text than its label, stands with it.
    pub has_sign: bool,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Fieldset {
    pub element: Handle,
    pub has_legend: bool,
    pub has_border: bool,
}
