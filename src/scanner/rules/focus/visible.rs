//! CORA presses Tab through the page, and compares a picture of each kind of stop with and without the focus. A stop
//! fails where no pixel in or around it changes. A very faint change goes under `review`, as does a text field that
//! shows only its caret.
//!
//! **What it cannot see.** Whether the mark has the 3:1 contrast that WCAG 1.4.11 asks for, and the items that only
//! arrow keys reach.

use cora_model::config::Level;

use crate::facts::tab_walk::{StopKind, TabStop};
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/focus-visible",
    wcag: &["2.4.7"],
    impact: Impact::Serious,
    help: "The element that has the keyboard's focus must show it",
    affects: "Sighted people who use a keyboard or a switch cannot tell where they are.",
    remedy: "Remove the `outline: none`, or give `:focus-visible` an outline or a ring. Where the real input is hidden \
        behind a styled one, mark that with `:has(:focus-visible)` or a sibling selector.",
    level: Level::Error,
    needs: &[Need::TabWalk],
    fix: Fix::PASS,
    judge,
};

const NO_MARK: &str =
    "Nothing on the screen changes when it takes the focus. Give `:focus-visible` an outline or a ring.";
const ONLY_CARET: &str =
    "Only the caret shows that this field has the focus. Check that it is easy to find by keyboard.";
const FAINT_MARK: &str = "Its focus mark is very faint. Check that it can be seen.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let stops = facts.tab_walk.iter().flat_map(|walk| walk.stops.iter().enumerate());
    stops.filter_map(|(index, stop)| Some(judge_stop(stop)?.tab_to(index))).collect()
}

fn judge_stop(stop: &TabStop) -> Option<Outcome> {
    if !matches!(stop.kind, StopKind::Control | StopKind::TextField) {
        return None;
    }
    let (subject, mark) = (stop.element, stop.mark.as_ref()?);
    // A stop that cannot be seen at all has a rule of its own.
    if !mark.shows() && stop.unseen.as_ref().is_some_and(|unseen| !unseen.has_stand_in) {
        return None;
    }
    Some(match stop.kind {
        StopKind::TextField if !mark.shows() => Outcome::undecided(subject, ONLY_CARET),
        _ if !mark.shows() => Outcome::failed(subject, NO_MARK),
        StopKind::Control if !mark.is_clear() => Outcome::undecided(subject, FAINT_MARK),
        _ => Outcome::passed(subject),
    })
}
