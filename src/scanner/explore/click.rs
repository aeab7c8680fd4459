//! What a click came to.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Of the page's text, the share that must move onto a dark background.
const DARKENING: f64 = 0.4;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct ClickEffect {
    /// The opener's markup says that it opens something.
    pub is_declared: bool,
    /// Text or a control has appeared, or been drawn anew.
    pub shows_content: bool,
    /// Some of it has markup that was not on the screen before, which the next page of a table has not.
    pub shows_new_markup: bool,
    pub shows_modal: bool,
    /// The opener's state or look has changed, or something has gone from the screen.
    pub switched: bool,
    /// The app's router went to another path.
    pub left_page: bool,
    /// How much more of the text lies on a dark background than before, from -1 to 1.
    pub darkening: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ClickResult {
    Opened,
    /// Only the control itself is worth a look.
    Switched,
    DarkScheme,
    /// The page is another now, or has gone from dark to light.
    Elsewhere,
    Nothing,
}

pub fn judge_click(effect: &ClickEffect) -> ClickResult {
    match effect {
        ClickEffect { shows_modal: true, .. } => ClickResult::Opened,
        ClickEffect { left_page: true, .. } => ClickResult::Elsewhere,
        _ if effect.darkening >= DARKENING => ClickResult::DarkScheme,
        _ if effect.darkening <= -DARKENING => ClickResult::Elsewhere,
        _ if effect.shows_new_markup || effect.is_declared && effect.shows_content => ClickResult::Opened,
        ClickEffect { switched: true, .. } => ClickResult::Switched,
        _ => ClickResult::Nothing,
    }
}
