//! A box that opens over a backdrop fails where it has no dialog role, and a modal with that role where it has no name.
//! A native `dialog` with no name goes under `review`, as does a drawer that may be meant as a disclosure.
//!
//! **What it cannot see.** A box with neither a role nor a backdrop.

use cora_model::config::Level;

use super::{DIALOG_FIX, of_modal};
use crate::facts::{Need, opening::Modal};
use crate::rules::{Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/dialog-role",
    wcag: &["4.1.2"],
    impact: Impact::Serious,
    help: "A modal must have a role and a name",
    affects: "A screen reader does not say that a dialog has opened, or what it is for.",
    remedy: "Use a `dialog` with `showModal()`, or add `role=\"dialog\"` and `aria-modal=\"true\"`. Point \
        `aria-labelledby` at its heading.",
    level: Level::Error,
    needs: &[Need::Opening],
    fix: DIALOG_FIX,
    judge: |facts| of_modal(facts, judge),
};

const NO_ROLE: &str = "It covers the page as a modal does, but has no role. Make it a `dialog`, named by its heading.";
const NO_NAME: &str = "It has no name. Point `aria-labelledby` at its heading.";
const NATIVE: &str = "It has no name. Check that what gets the focus says what the dialog is for.";
const DRAWER: &str =
    "It covers the page, and has no dialog role. Check that a screen reader is told that it has opened.";

fn judge(modal: &Modal) -> Option<Outcome> {
    Some(match modal {
        Modal { has_role: false, may_be_disclosure: true, .. } => Outcome::undecided(modal.element, DRAWER),
        Modal { has_role: false, .. } => Outcome::failed(modal.element, NO_ROLE),
        Modal { is_named: true, .. } => Outcome::passed(modal.element),
        Modal { is_waiting: true, .. } => return None,
        Modal { is_native: true, .. } => Outcome::undecided(modal.element, NATIVE),
        _ => Outcome::failed(modal.element, NO_NAME),
    })
}
