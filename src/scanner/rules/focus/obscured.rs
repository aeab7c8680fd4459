//! CORA presses Tab down the page and Shift+Tab back up. A fixed or sticky layer goes under `review` where it lies over
//! the whole of a stop that has the focus.
//!
//! **What it cannot see.** Whether the layer lets the stop show through, and stops that it covers in part. It goes back
//! over the last 80 stops only.

use cora_model::config::Level;

use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/focus-obscured",
    wcag: &["2.4.11"],
    impact: Impact::Moderate,
    help: "A fixed layer must not hide what has the keyboard's focus",
    affects: "Sighted people who use a keyboard cannot see what they are on.",
    remedy: "Give the page or the pane a `scroll-padding` as large as the layer, so that the browser scrolls each stop \
        clear of it.",
    level: Level::Error,
    needs: &[Need::TabWalk],
    fix: Fix::KEEP_ELEMENT,
    judge,
};

const COVERS: &str =
    "It lies over a control that has the focus. Check that the control shows; `scroll-padding` moves it clear.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let stops = facts.tab_walk.iter().flat_map(|walk| walk.stops.iter().enumerate());
    let covered = stops.filter_map(|(index, stop)| {
        let cover = stop.cover.as_ref()?;
        let outcome = Outcome::undecided(cover.element, COVERS).with("covered stop", stop.element);
        Some(if cover.backwards {
            outcome.step("From the end of the page, keep pressing Shift+Tab")
        } else {
            outcome.tab_to(index)
        })
    });
    covered.collect()
}
