//! What the Tab key reaches, from the start of the page to its end.

use serde::Deserialize;
use tsify::Tsify;

use super::{Area, Handle};
use crate::page::{Colour, contrast_ratio};

/// Of 255. Two pictures of the same thing can differ by less.
const NOISE: u8 = 8;
/// The palest rings and tints of the common libraries have a ratio of about 1.3.
const FAINT: f64 = 1.2;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TabWalk {
    /// It went only through what a state adds.
    #[serde(default)]
    pub is_partial: bool,
    /// In order, each element once.
    pub stops: Vec<TabStop>,
    pub loops: Vec<FocusLoop>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TabStop {
    pub element: Handle,
    pub kind: StopKind,
    /// As if no pane were scrolled.
    pub area: Area,
    /// 1 where text runs from left to right, and -1 where it runs the other way.
    pub direction: i8,
    /// The nearest box around it that is fixed, sticky or scrolls by itself. Areas compare only within one.
    #[serde(default)]
    pub pane: Option<Handle>,
    /// It and the stop before it are children or grandchildren of this element.
    #[serde(default)]
    pub shared_parent: Option<Handle>,
    /// Why it cannot be seen while it has the focus.
    #[serde(default)]
    pub unseen: Option<Unseen>,
    /// Absent where it would not hold the focus for a picture.
    #[serde(default)]
    pub mark: Option<FocusMark>,
    #[serde(default)]
    pub cover: Option<Cover>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum StopKind {
    Control,
    /// It shows a caret.
    TextField,
    /// The focus is on something inside it that the page does not draw: a frame, or a player's own controls.
    Embedded,
    /// The browser makes it a stop because it scrolls.
    Scroller,
    /// It has no content, name or role. Libraries put these around a dialog to turn the focus back.
    Sentinel,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Unseen {
    pub how: Concealment,
    /// The outermost element that is so: the stop itself, or a closed drawer around it.
    pub by: Handle,
    /// A label or a wrapper shows in its place, as for a styled checkbox.
    pub has_stand_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Concealment {
    Transparent,
    OffScreen,
    Clipped,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum FocusMark {
    /// The browser's own ring, which has two tones and so shows on any background.
    BrowserRing,
    /// Of the pixels around it, the one that focus changes most.
    Pixel { unfocused: Colour, focused: Colour },
}

impl FocusMark {
    pub fn shows(&self) -> bool {
        self.change().is_none_or(|(difference, _)| difference > NOISE)
    }

    /// A change of hue can be plain to see at the same lightness.
    pub fn is_clear(&self) -> bool {
        self.change().is_none_or(|(difference, ratio)| ratio >= FAINT && difference > NOISE || difference >= 4 * NOISE)
    }

    fn change(&self) -> Option<(u8, f64)> {
        let Self::Pixel { unfocused, focused } = *self else { return None };
        let difference = unfocused.into_iter().zip(focused).map(|(one, other)| one.abs_diff(other)).max()?;
        Some((difference, contrast_ratio(unfocused, focused)))
    }
}

/// A fixed or sticky layer on which every point of a focused stop lies.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Cover {
    pub element: Handle,
    /// It happens on Shift+Tab.
    pub backwards: bool,
}

/// Stops through which Tab goes round and round.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FocusLoop {
    pub stops: Vec<Handle>,
    /// The nearest element that holds them all.
    pub container: Handle,
    pub in_dialog: bool,
    /// It has a button or a link.
    pub has_control: bool,
    /// One of those was not pressed.
    pub has_untried_control: bool,
    #[serde(default)]
    pub way_out: Option<WayOut>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum WayOut {
    Escape,
    /// A key that the page's text names.
    AdvertisedKey,
    /// Enter on one of its buttons or links.
    Control,
    ShiftTab,
}
