//! What appears while the pointer rests on an element.

use serde::Deserialize;
use tsify::Tsify;

use super::Handle;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct Hover {
    pub contents: Vec<HoverContent>,
    /// The controls in the Tab order that say that they open something, and have a handler that could.
    pub disclosures: Vec<Handle>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct HoverContent {
    /// They have the same markup, and the pointer rested on the first.
    pub triggers: Vec<Handle>,
    pub content: Handle,
    /// How many controls it holds, but for links that the page shows elsewhere.
    pub controls: usize,
    /// It is only text, and says what the trigger does not.
    pub has_new_words: bool,
    /// The Tab key reaches the trigger, or something in or around it.
    pub has_control_near: bool,
    /// One of those says that it opens something.
    pub has_disclosure: bool,
    /// The focus on one of those shows it too, or Tab goes into it.
    pub shows_on_focus: bool,
}
