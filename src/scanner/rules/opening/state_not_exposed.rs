//! A control goes under `review` where a click changes neither its ARIA state nor its name, although it takes over a
//! sibling's look, or a second click undoes what the first did.
//!
//! **What it cannot see.** A state that only something other than a click changes, and a switch of the colour scheme.

use cora_model::config::Level;

use crate::facts::opening::{Toggle, ToggleBehaviour};
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/state-not-exposed",
    wcag: &["4.1.2"],
    impact: Impact::Serious,
    help: "A toggle or a tab must expose its state",
    affects: "A screen reader does not say whether it is open, pressed or selected.",
    remedy: "Keep `aria-expanded`, `aria-pressed` or, on a tab, `aria-selected` in step with what shows.",
    level: Level::Error,
    needs: &[Need::Opening],
    fix: Fix { may_change_role: true, may_move_action: true, may_leave_tab_order: true, ..Fix::PASS },
    judge,
};

fn judge(facts: &Facts) -> Vec<Outcome> {
    facts.opening.iter().filter_map(|opening| opening.toggle.as_ref()).filter_map(judge_toggle).collect()
}

fn judge_toggle(toggle: &Toggle) -> Option<Outcome> {
    if toggle.is_exposed {
        return Some(Outcome::passed(toggle.element));
    }
    let question = match toggle.behaviour? {
        ToggleBehaviour::Selects => {
            "Only its look says that it is chosen. Check if it needs `aria-selected` or `aria-pressed`."
        }
        ToggleBehaviour::Discloses => {
            "It shows and hides something, and does not say so. Check if it needs `aria-expanded`."
        }
        ToggleBehaviour::Switches => "Only its look says that it is on. Check if it needs `aria-pressed`.",
    };
    Some(Outcome::undecided(toggle.element, question))
}
