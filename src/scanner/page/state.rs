//! A state that CORA reaches by itself from a page as it loaded, and the moves that lead there.

use cora_model::config::{ColorScheme, Page, Step};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Capture;

/// Between the parts of a state's name, as in `/orders › Edit order`.
pub const SEPARATOR: &str = " › ";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Move {
    Click {
        opener: Opener,
    },
    /// The window becomes 320 pixels wide.
    Narrow,
    /// By these clicks, or with none by the media query. On a page that is loaded dark, it leads to the light scheme.
    Dark {
        switch: Vec<Opener>,
    },
    /// A toast that the page's loading or its last step brings is kept on the screen.
    Toast,
}

/// A control whose click may show more.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Opener {
    /// Unique among the openers of one state.
    pub name: String,
    /// The same in each row, and on each page where `is_shared`.
    pub key: String,
    pub is_shared: bool,
    /// Its place in the document, and a digest by which the probe knows that the same control is still there.
    pub path: String,
    pub digest: String,
    /// For a step of a target.
    pub selector: String,
    /// Its form is emptied before the click.
    pub submits: bool,
    /// Its own name says that it changes something.
    pub is_action: bool,
    /// That holds of it or of an opener before it, so its requests for data are held.
    pub follows_action: bool,
    /// A dialog lies over it.
    pub is_covered: bool,
    /// Its name is that of a menu or a sidebar, which a narrow window may show as a drawer.
    pub may_open_navigation: bool,
    /// It is a tab, a menu item or a plain button, or says that it opens something.
    pub may_open_part: bool,
    /// An edited file writes it, or a component that leads to it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub is_edited: bool,
    pub shows: Shown,
}

/// The most that a click showed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Shown {
    /// It only switched the control.
    #[default]
    Nothing,
    Text,
    Controls,
    Modal,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct ReachedState {
    pub moves: Vec<Move>,
    pub capture: Capture,
}

/// A state that may be there, and was not checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct UnreachedState {
    pub moves: Vec<Move>,
    pub cause: Obstacle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Obstacle {
    /// The click showed nothing, and sent a request that was held.
    HeldRequest,
    Covered,
    Limit {
        count: usize,
        of: String,
    },
    /// The opener is not there, or shows nothing any more.
    Gone,
    /// The guarded copy of the page shows other controls than the page.
    CopyDiffers,
    NotAllowed,
    Failed {
        error: String,
    },
}

/// Why no control of a page was clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Restraint {
    SwitchedOff,
    RemoteOrSignedIn,
}

impl Move {
    pub fn opener(&self) -> Option<&Opener> {
        if let Self::Click { opener } = self { Some(opener) } else { None }
    }

    pub fn is_dark(&self) -> bool {
        matches!(self, Self::Dark { .. })
    }

    pub fn is_view(&self) -> bool {
        matches!(self, Self::Narrow | Self::Dark { .. })
    }

    fn name(&self) -> &str {
        match self {
            Self::Click { opener } => &opener.name,
            Self::Narrow => "320 px",
            Self::Dark { .. } => "dark scheme",
            Self::Toast => "toast",
        }
    }

    /// Equal where two pages make the same move.
    pub fn key(&self) -> &str {
        self.opener().map_or(self.name(), |opener| &opener.key)
    }

    fn instructions(&self) -> Vec<String> {
        let click = |opener: &Opener| match opener.submits {
            true => format!("Empty the form, and click \"{}\"", opener.name),
            false => format!("Click \"{}\"", opener.name),
        };
        match self {
            Self::Click { opener } => vec![click(opener)],
            Self::Narrow => vec!["Make the window 320 pixels wide".into()],
            Self::Dark { switch } if switch.is_empty() => vec!["Switch the system to its dark scheme".into()],
            Self::Dark { switch } => switch.iter().map(click).collect(),
            Self::Toast => vec!["Look while the toast shows".into()],
        }
    }
}

/// How a person gets to a state, once the page's address is open. What a step types may be a secret.
pub fn instructions(page: &Page, moves: &[Move]) -> Vec<String> {
    let size = page.viewport.map(|it| format!("Make the window {} by {} pixels", it.width, it.height));
    let dark = (page.color_scheme == Some(ColorScheme::Dark)).then(|| Move::Dark { switch: Vec::new() });
    let steps = page.steps.iter().map(|step| match step {
        Step::Click { click } => format!("Click {click}"),
        Step::Fill { fill, .. } | Step::FillFromEnv { fill, .. } => format!("Fill in {fill}"),
        Step::Press { press } => format!("Press {press}"),
        Step::WaitFor { wait_for } => format!("Wait for {wait_for}"),
    });
    let of_page = size.into_iter().chain(dark.iter().flat_map(Move::instructions)).chain(steps);
    of_page.chain(moves.iter().flat_map(Move::instructions)).collect()
}

pub fn state_name(moves: &[Move]) -> String {
    moves.iter().map(Move::name).collect::<Vec<_>>().join(SEPARATOR)
}

/// As a target would have them.
pub fn steps_of(moves: &[Move]) -> Vec<Step> {
    moves.iter().filter_map(Move::opener).map(|opener| Step::Click { click: opener.selector.clone() }).collect()
}
