//! On a screen of 320 by 568 pixels, a modal fails where text or a control lies above or below the screen, and no
//! scrolling brings it into view.
//!
//! **What it cannot see.** A lower screen, such as a phone that is held sideways.

use cora_model::config::Level;

use super::{DIALOG_FIX, of_modal};
use crate::facts::{Need, opening::Modal};
use crate::rules::{Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/dialog-scroll",
    wcag: &["1.4.10"],
    impact: Impact::Serious,
    help: "All of a modal must be within reach on a small screen",
    affects: "People who zoom, or use a small phone, cannot read its start or reach its buttons.",
    remedy: "Give it a `max-height` of at most `100dvh`, and `overflow-y: auto`.",
    level: Level::Error,
    needs: &[Need::Opening],
    fix: DIALOG_FIX,
    judge: |facts| of_modal(facts, judge),
};

const CUT: &str = "On a small screen part of it cannot be scrolled to. Give it a `max-height` and `overflow-y: auto`.";

fn judge(modal: &Modal) -> Option<Outcome> {
    match modal.out_of_reach {
        Some(part) => Some(
            Outcome::failed(modal.element, CUT)
                .with("part out of reach", part)
                .step("Make the window 320 by 568 pixels"),
        ),
        None => modal.was_measured.then(|| Outcome::passed(modal.element)),
    }
}
