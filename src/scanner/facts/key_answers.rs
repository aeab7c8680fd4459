//! Whether the controls that the browser does not work by itself answer Enter and Space.

use serde::Deserialize;
use tsify::Tsify;

use super::Handle;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct KeyAnswers {
    pub controls: Vec<CustomControl>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CustomControl {
    /// They have the same markup and handlers, and the keys were pressed on the first.
    pub elements: Vec<Handle>,
    /// `button`, `link`, `checkbox` or `switch`. Any other element is here for its click handler.
    #[serde(default)]
    pub role: Option<String>,
    pub has_key_handler: bool,
    /// The browser follows it on Enter.
    pub is_link: bool,
    /// Absent where the key was not pressed.
    #[serde(default)]
    pub enter: Option<KeyAnswer>,
    #[serde(default)]
    pub space: Option<KeyAnswer>,
}

/// What the page did that it does not do for every key.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum KeyAnswer {
    Acted,
    /// It called `preventDefault`, and nothing else that can be seen.
    Cancelled,
    Nothing,
}

impl CustomControl {
    pub fn answers_a_key(&self) -> bool {
        self.enter == Some(KeyAnswer::Acted) || self.space == Some(KeyAnswer::Acted)
    }
}
