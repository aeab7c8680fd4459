//! CORA presses Tab and Shift+Tab past the ends of a modal. It fails where the focus lands on a control of the page
//! behind while the modal stays open. The browser's own controls are no leak.
//!
//! **What it cannot see.** Whether a screen reader's own cursor can leave the modal.

use cora_model::config::Level;

use super::{DIALOG_FIX, of_modal};
use crate::facts::{Need, opening::Modal};
use crate::rules::{Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/dialog-containment",
    wcag: &["2.4.3"],
    impact: Impact::Serious,
    help: "Tab must not reach the page behind a modal",
    affects: "People who use a keyboard lose sight of the focus, and work controls that they cannot see.",
    remedy: "Open a `dialog` with `showModal()`, or make the rest of the page `inert` while it is open.",
    level: Level::Error,
    needs: &[Need::Opening],
    fix: DIALOG_FIX,
    judge: |facts| of_modal(facts, judge),
};

const LEAK: &str = "Tab leaves it for the page behind. Make that page `inert`, or open a `dialog` with `showModal()`.";

fn judge(modal: &Modal) -> Option<Outcome> {
    Some(match modal.reached_behind {
        None => Outcome::passed(modal.element),
        Some(_) if modal.is_waiting => return None,
        Some(stop) => Outcome::failed(modal.element, LEAK).with("stop behind it", stop).step("Keep pressing Tab"),
    })
}
