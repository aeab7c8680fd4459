//! A Tab stop fails where it is transparent, off the screen or in a box that has no room for it, and taking the focus
//! changes no pixel. The issue is put on what hides it, such as a closed drawer, however many stops that holds.
//!
//! **What it cannot see.** Stops that are hidden only at another width, or behind an element that is not fixed.

use cora_model::config::Level;

use crate::facts::tab_walk::{Concealment, StopKind, TabStop};
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, InnerControls, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/focus-hidden",
    wcag: &["2.4.7", "2.4.3"],
    impact: Impact::Serious,
    help: "What takes the keyboard's focus must be on the screen",
    affects: "Sighted people who use a keyboard lose the focus for as many presses as there are hidden stops, and may \
        set off what they cannot see.",
    remedy: "Give what is closed `inert`, `hidden` or `visibility: hidden`. Show a skip link or a row's actions on \
        `:focus-within`.",
    level: Level::Error,
    needs: &[Need::TabWalk],
    fix: Fix {
        may_hide: true,
        may_remove: true,
        inner_controls: InnerControls::InTabOrderOrHidden,
        ..Fix::KEEP_ELEMENT
    },
    judge,
};

fn judge(facts: &Facts) -> Vec<Outcome> {
    let stops = facts.tab_walk.iter().flat_map(|walk| walk.stops.iter().enumerate());
    stops.filter_map(|(index, stop)| Some(judge_stop(stop)?.tab_to(index))).collect()
}

fn judge_stop(stop: &TabStop) -> Option<Outcome> {
    let unseen = stop.unseen.as_ref().filter(|unseen| !unseen.has_stand_in)?;
    if stop.mark.as_ref()?.shows() || !matches!(stop.kind, StopKind::Control | StopKind::TextField) {
        return None;
    }
    let how = match unseen.how {
        Concealment::Transparent => "transparent",
        Concealment::OffScreen => "off the screen",
        Concealment::Clipped => "clipped away",
    };
    let detail = format!("Tab stops here while it is {how}. Show it on focus, or make it `inert` while it is closed.");
    Some(Outcome::failed(unseen.by, detail).with("first hidden stop", stop.element))
}
