//! A modal that stays open when Escape is pressed inside it goes under `review`.
//!
//! **What it cannot see.** Whether the modal must be answered, and stays open on purpose.

use cora_model::config::Level;

use super::{DIALOG_FIX, of_modal};
use crate::facts::Need;
use crate::facts::opening::{ClosedBy, Modal};
use crate::rules::{Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/dialog-escape",
    wcag: &[],
    impact: Impact::Moderate,
    help: "Escape should close a modal",
    affects: "People who use a keyboard expect that key, and otherwise have to find the close button.",
    remedy: "Open a `dialog` with `showModal()`, or close it in a `keydown` handler.",
    level: Level::Error,
    needs: &[Need::Opening],
    fix: DIALOG_FIX,
    judge: |facts| of_modal(facts, judge),
};

const STAYS: &str = "Escape does not close it. Check that a keyboard user can leave it easily.";

fn judge(modal: &Modal) -> Option<Outcome> {
    match modal.closed_by {
        Some(ClosedBy::Escape) => Some(Outcome::passed(modal.element)),
        _ => (!modal.is_waiting).then(|| Outcome::undecided(modal.element, STAYS).step("Press Escape inside it")),
    }
}
