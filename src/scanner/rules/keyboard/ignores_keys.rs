//! CORA presses the keys of each kind of control that the browser does not work by itself: Enter and Space on a button,
//! Enter on a link, Space on a checkbox or a switch, and either on any other element that has a `tabindex` and a click
//! handler. It fails where the page does nothing for a key. A request counts as an answer, although it is never sent.
//! This runs only [where Enter and Space are allowed](#nothing-is-written).
//! A key that is only cancelled goes under `review`, as does a key handler that changes nothing.
//!
//! **What it cannot see.** Whether a key does the same as a click, and the arrow keys of menus, tabs and sliders.

use cora_model::config::Level;

use crate::facts::key_answers::{CustomControl, KeyAnswer};
use crate::facts::{Facts, Handle, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/ignores-keys",
    wcag: &["2.1.1"],
    impact: Impact::Critical,
    help: "A control that takes the focus must answer its keys",
    affects: "People who use a keyboard or a switch reach the control, and then cannot use it.",
    remedy: "Use a `button`, a link or an `input`, which bring their keys with them. Otherwise handle each key in \
        `keydown`.",
    level: Level::Error,
    needs: &[Need::KeyAnswers, Need::Clickables],
    fix: Fix { may_leave_tab_order: true, may_move_action: true, keeps_text: true, ..Fix::PASS },
    judge,
};

const NO_EFFECT: &str = "It has a key handler, but a key changed nothing. Check that its keys do what a click does.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let Some(answers) = &facts.key_answers else { return Vec::new() };
    // A custom control that became one of the browser's own has passed, as long as it does something.
    let native = facts.clickables.iter().flat_map(|clickables| &clickables.native).map(|&it| Outcome::passed(it));
    let custom =
        answers.controls.iter().flat_map(|control| control.elements.iter().filter_map(|&it| judge_one(control, it)));
    custom.chain(native).collect()
}

fn judge_one(control: &CustomControl, subject: Handle) -> Option<Outcome> {
    let keys = [("Enter", control.enter), ("Space", control.space)];
    let ignored: Vec<_> = keys
        .iter()
        .filter(|(_, answer)| answer.is_some_and(|it| it != KeyAnswer::Acted))
        .map(|(key, _)| *key)
        .collect();
    let ignored = ignored.join(" and ");
    if control.answers_a_key() && (ignored.is_empty() || control.role.is_none()) {
        return Some(Outcome::passed(subject));
    }
    let is_unheard = keys.iter().any(|(_, answer)| *answer == Some(KeyAnswer::Nothing));
    let outcome = match () {
        () if ignored.is_empty() => return None,
        // What it does may be done already, as with the row that is chosen.
        () if !is_unheard || (control.has_key_handler && !control.answers_a_key()) => {
            Outcome::undecided(subject, NO_EFFECT)
        }
        () => {
            Outcome::failed(subject, format!("It does nothing on {ignored}. Use a native control, or handle the key."))
        }
    };
    Some(outcome.step("Press Tab until it has the focus").step(format!("Press {ignored}")))
}
