//! A modal fails where the focus is still outside it once it has opened. A drawer that may be meant as a disclosure goes
//! under `review`.
//!
//! **What it cannot see.** Whether the best element got the focus.

use cora_model::config::Level;

use super::{DIALOG_FIX, of_modal};
use crate::facts::{Need, opening::Modal};
use crate::rules::{Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/dialog-focus",
    wcag: &["2.4.3"],
    impact: Impact::Serious,
    help: "A modal must take the focus",
    affects: "People who use a keyboard or a screen reader stay on the page behind, and have to search for the \
        dialog.",
    remedy: "Open a `dialog` with `showModal()`, or give the focus to its first control or its heading.",
    level: Level::Error,
    needs: &[Need::Opening],
    fix: DIALOG_FIX,
    judge: |facts| of_modal(facts, judge),
};

const OUTSIDE: &str = "The focus stays on the page behind it. Move the focus into it as it opens.";
const DRAWER: &str = "The focus does not move into it. Check that the next press of Tab does.";

fn judge(modal: &Modal) -> Option<Outcome> {
    Some(match modal {
        Modal { took_focus: true, .. } => Outcome::passed(modal.element),
        Modal { is_waiting: true, .. } => return None,
        Modal { has_role: false, may_be_disclosure: true, .. } => Outcome::undecided(modal.element, DRAWER),
        _ => Outcome::failed(modal.element, OUTSIDE),
    })
}
