//! Which text and controls reach past an edge, in four layouts of one state.

use serde::Deserialize;
use tsify::Tsify;

use super::Handle;

/// In CSS pixels. Less can be the space after a letter, or a field's border.
const SLACK_ACROSS: f64 = 4.0;
/// In lines. A font's box is taller than its letters.
const SLACK_DOWN: f64 = 0.3;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    pub as_loaded: Vec<Overflow>,
    /// With the text spacing of WCAG 1.4.12.
    pub spaced: Vec<Overflow>,
    /// At 640 by 512 pixels.
    pub zoomed: Vec<Overflow>,
    /// At a width of 320 pixels.
    pub narrow: Vec<Overflow>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Overflow {
    /// The outermost element that sticks out, or the one whose content does.
    pub element: Handle,
    pub edge: Edge,
    /// The box whose edge it is. Absent for the screen.
    #[serde(default)]
    pub by: Option<Handle>,
    /// How far it sticks out sideways, in CSS pixels.
    pub across: f64,
    /// How far it sticks out below, in lines.
    pub down: f64,
    /// How much wider than the box its longest line of running text is.
    pub line_excess: f64,
    /// It is a table, code, a toolbar or a figure.
    pub is_two_dimensional: bool,
    /// The box ends its text with an ellipsis, or shows just one whole line.
    pub is_truncated: bool,
    /// The box is most of the screen's height.
    pub is_page_sized: bool,
    /// The box shows a few whole lines, fades out, or has a button beside it that may show the rest.
    pub is_preview: bool,
    /// No text is cut through. What is lost lies wholly outside, as the labels of a collapsed menu do.
    pub is_wholly_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Edge {
    /// The page scrolls sideways to it.
    Page,
    Scroller,
    /// Nothing scrolls to it.
    Clip,
}

impl Overflow {
    pub fn matters(&self) -> bool {
        self.across > SLACK_ACROSS || self.down > SLACK_DOWN
    }

    /// Some of it is lost, and not on purpose.
    pub fn is_cut_off(&self) -> bool {
        self.edge == Edge::Clip && self.matters() && !self.is_truncated
    }
}

impl Layout {
    /// The same box cut something off already, as the page was loaded.
    pub fn was_cut_off(&self, overflow: &Overflow) -> bool {
        self.as_loaded.iter().any(|before| before.by == overflow.by && before.is_cut_off())
    }
}
