//! What answers a click or looks as if it did, and how near the keyboard gets to it.

use serde::Deserialize;
use tsify::Tsify;

use super::Handle;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct Clickables {
    /// The browser's own controls that are in the Tab order and do something.
    pub native: Vec<Handle>,
    pub custom: Vec<Clickable>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Clickable {
    pub element: Handle,
    pub tag: String,
    pub evidence: ClickEvidence,
    pub cursor: Cursor,
    /// A custom element may have one that no attribute shows.
    pub has_role: bool,
    pub reach: Reach,
    /// One of its own that is not empty.
    pub has_key_handler: bool,
    /// It is disabled, transparent or hidden from assistive technology.
    pub is_off: bool,
    /// It lies in a control or a composite widget that the keyboard reaches.
    pub is_part_of_control: bool,
    /// The field of the label that it is, or lies in.
    #[serde(default)]
    pub labelled: Option<LabelledField>,
    #[serde(default)]
    pub inner: Option<InnerControl>,
    /// It is a control's label, or a control near it has the same handler.
    pub has_twin_control: bool,
    /// The only control in its parent.
    #[serde(default)]
    pub beside: Option<Neighbour>,
    pub is_in_graphic: bool,
    /// It has no text and no picture.
    pub is_empty: bool,
    /// In percent.
    pub share_of_screen: u32,
}

impl Clickable {
    pub fn has_pointer(&self) -> bool {
        self.cursor == Cursor::Pointer
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Cursor {
    Pointer,
    /// Its style says that it is there to be read or edited.
    Text,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ClickEvidence {
    /// A framework's click handler, or an `onclick`.
    OwnHandler,
    /// One from `addEventListener`, which may be there for what lies inside.
    Listener,
    Label,
    /// This and the next two have a pointer for a cursor and no click handler. This one has a handler of a button's press.
    Press,
    /// A listener further out names its class, its id or its tag.
    NamedByDelegate,
    /// There is a listener further out.
    Delegate,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Reach {
    Tab,
    /// It has `tabindex="-1"`, so a script can give it the focus.
    Script,
    None,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LabelledField {
    pub element: Handle,
    pub is_reached: bool,
}

/// What the controls inside a clickable element do.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum InnerControl {
    /// One is a link, has the same handler, lets its click bubble, or is the element's first words.
    Equivalent,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Neighbour {
    Field,
    /// A checkbox, a switch, a radio button or a button that expands something.
    Toggle,
}
