//! Where Tab goes round and round, CORA tries Escape, any key combination that the page's text names, and Enter on the
//! loop's own buttons. The loop fails where none of them lets the focus move on. One that only Shift+Tab leaves goes
//! under `review`, as does a dialog that none of its buttons closes.
//!
//! **What it cannot see.** A trap inside a frame, and one that only Shift+Tab meets.

use cora_model::config::Level;

use crate::facts::tab_walk::{FocusLoop, WayOut};
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, InnerControls, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/keyboard-trap",
    wcag: &["2.1.2"],
    impact: Impact::Critical,
    help: "The keyboard's focus must be able to leave",
    affects: "People who use a keyboard cannot reach the rest of the page, and may have to close it.",
    remedy: "Remove the handler that cancels Tab or takes the focus back. Where Tab has a use of its own, as in an \
        editor, let Escape and then Tab leave.",
    level: Level::Error,
    needs: &[Need::TabWalk],
    fix: Fix { inner_controls: InnerControls::KeptInTabOrder, ..Fix::KEEP_ELEMENT },
    judge,
};

const TRAP: &str = "Neither Tab, Shift+Tab nor Escape moves the focus out of it. Remove the handler that holds it.";
const ONE_WAY: &str = "Tab never leaves it, although Shift+Tab does. Check that what follows it can be reached.";
const DIALOG: &str =
    "Neither Escape nor Enter on its buttons lets the focus leave. Check that a keyboard can close it.";
const UNTRIED: &str = "Tab and Escape do not leave it. Check that one of its own controls does.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let Some(walk) = &facts.tab_walk else { return Vec::new() };
    let describe = |it: &FocusLoop| {
        let first = walk.stops.iter().position(|stop| it.stops.first() == Some(&stop.element));
        let outcome = judge_loop(it)?.tab_to(first.unwrap_or_default()).step("Keep pressing Tab");
        Some(it.stops.iter().take(2).fold(outcome, |outcome, &stop| outcome.with("stop", stop)))
    };
    walk.loops.iter().filter_map(describe).collect()
}

fn judge_loop(it: &FocusLoop) -> Option<Outcome> {
    match it.way_out {
        Some(WayOut::Escape | WayOut::AdvertisedKey | WayOut::Control) => None,
        // A dialog is meant to hold the focus until one of its buttons closes it.
        _ if it.in_dialog && it.has_untried_control => None,
        // It may wait for a field to be filled, or for the answer to a request that was held.
        _ if it.in_dialog && it.has_control => Some(Outcome::undecided(it.container, DIALOG)),
        Some(WayOut::ShiftTab) => Some(Outcome::undecided(it.container, ONE_WAY)),
        None if it.has_untried_control && it.stops.len() > 1 => Some(Outcome::undecided(it.container, UNTRIED)),
        None => Some(Outcome::failed(it.container, TRAP)),
    }
}
