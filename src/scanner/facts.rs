//! What the gatherers of `npm/gather/` find out about one state of a page. They hold no threshold: the rules judge.

pub mod clickables;
pub mod hover;
pub mod key_answers;
pub mod layout;
pub mod opening;
pub mod tab_walk;

pub mod controls;
pub mod outline;
pub mod text;

use serde::{Deserialize, Serialize};
use tsify::{Tsify, declare};

/// An element's number in the probe's table.
#[declare]
pub type Handle = usize;

/// A kind of fact, named as its field in `Facts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Need {
    /// axe judges in the page, so its results are findings already.
    Axe,
    Clickables,
    Hover,
    KeyAnswers,
    Layout,
    Opening,
    TabWalk,

    Controls,
    TextLooks,
    Outline,
}

/// A kind that was not gathered is absent, which is not the same as empty.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Facts {
    pub clickables: Option<clickables::Clickables>,
    pub hover: Option<hover::Hover>,
    pub key_answers: Option<key_answers::KeyAnswers>,
    pub layout: Option<layout::Layout>,
    pub opening: Option<opening::Opening>,
    pub tab_walk: Option<tab_walk::TabWalk>,

    pub controls: Option<controls::Controls>,
    pub text_looks: Option<text::TextLooks>,
    pub outline: Option<outline::Outline>,

    /// Why a kind that a rule needs is absent, or covers only part of the page.
    pub shortfalls: Vec<Shortfall>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Shortfall {
    pub need: Need,
    pub cause: ShortfallCause,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum ShortfallCause {
    /// The browser would not open a context that can send nothing.
    Unguarded {
        error: String,
    },
    /// The guarded copy of the page has other controls than the page as loaded.
    CopyDiffers,
    CopyLacksText,
    Failed {
        error: String,
    },
    /// The gatherer stopped at this many of something, such as `Tab stops`.
    Limit {
        count: usize,
        of: String,
    },
    /// Focus cannot get past a dialog or a trap.
    Blocked,
    /// It would press Enter or Space, which the config does not allow on this app.
    NotAllowed,
}

/// In CSS pixels, from the top left of the page.
#[derive(Clone, Copy, Debug, Default, Deserialize, Tsify)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.y + self.height
    }
}
