//! What a click or a step has opened, and how that behaves.

use serde::Deserialize;
use tsify::Tsify;

use super::Handle;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Opening {
    pub modal: Option<Modal>,
    pub toggle: Option<Toggle>,
    pub messages: Vec<Message>,
}

/// A dialog that declares itself modal, or a box over a backdrop.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Modal {
    pub element: Handle,
    pub has_role: bool,
    pub is_native: bool,
    pub is_named: bool,
    /// It is navigation that slides in, or its opener has `aria-expanded`, so it may be meant as a disclosure.
    pub may_be_disclosure: bool,
    /// It waits for a request that was held.
    pub is_waiting: bool,
    pub took_focus: bool,
    /// The first stop on the page behind that Tab or Shift+Tab reached.
    #[serde(default)]
    pub reached_behind: Option<Handle>,
    /// A part that no scrolling brings onto a small screen.
    #[serde(default)]
    pub out_of_reach: Option<Handle>,
    /// It was still open on that screen.
    pub was_measured: bool,
    #[serde(default)]
    pub closed_by: Option<ClosedBy>,
    /// Once it had closed, the focus was on nothing that shows.
    pub lost_focus: bool,
    /// A keyboard user would have had the focus on its opener.
    pub had_focused_opener: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ClosedBy {
    Escape,
    Button,
}

/// The control that was clicked.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Toggle {
    pub element: Handle,
    /// The click changed an ARIA state, a native one or its name.
    pub is_exposed: bool,
    #[serde(default)]
    pub behaviour: Option<ToggleBehaviour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ToggleBehaviour {
    /// It took over the look of a sibling, which took its own.
    Selects,
    /// One click shows something, and the next hides it.
    Discloses,
    /// One click changes its look, and the next brings that back.
    Switches,
}

/// Text that a click has brought.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    pub element: Handle,
    pub follows_submit: bool,
    /// It floats over the page, and a timer is set to end it.
    pub is_toast: bool,
    /// It is in a live region, or one repeats it.
    pub is_live: bool,
    pub has_focus: bool,
    /// A field names it as its description or its error, or it is in a field's label.
    pub is_referenced: bool,
    /// The one field that it stands with.
    #[serde(default)]
    pub field: Option<Handle>,
}
