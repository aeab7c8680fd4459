//! A group of neighbouring stops goes under `review` where Tab runs along a line and then turns back, or goes straight
//! up.
//!
//! **What it cannot see.** Whether the order matters to the meaning, and jumps between distant parts of a page.

use cora_model::config::Level;

use crate::facts::tab_walk::TabStop;
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, InnerControls, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/focus-order",
    wcag: &["2.4.3"],
    impact: Impact::Moderate,
    help: "The Tab order should follow the order on the screen",
    affects: "People who use a keyboard, above all with a magnified screen, lose their place, and meet fields in an \
        order that makes no sense.",
    remedy: "Put the elements in the source in the order in which they are shown. Do not reorder them with `order`, \
        `float`, a reversed flex direction or `tabindex`.",
    level: Level::Error,
    needs: &[Need::TabWalk],
    fix: Fix { inner_controls: InnerControls::KeptInTabOrder, ..Fix::KEEP_ELEMENT },
    judge,
};

const TURNS_BACK: &str =
    "Tab moves against the order in which its controls are shown. Check that the order makes sense.";

#[derive(PartialEq)]
enum Move {
    Along,
    Back,
    Up,
}

fn judge(facts: &Facts) -> Vec<Outcome> {
    let stops = facts.tab_walk.as_ref().map_or(&[][..], |walk| &walk.stops);
    let move_to = |index: usize| movement(stops.get(index.checked_sub(1)?)?, stops.get(index)?);
    // Two buttons in reverse are a common and harmless way to put the main one first.
    let turns = |index: usize| match move_to(index) {
        Some(Move::Back) => move_to(index - 1) == Some(Move::Along),
        Some(Move::Up) => stops[index - 1].shared_parent == stops[index].shared_parent,
        _ => false,
    };
    let describe = |index: usize| {
        let outcome = Outcome::undecided(stops[index].shared_parent?, TURNS_BACK);
        Some(outcome.with("stop that comes late", stops[index].element).tab_to(index))
    };
    (1..stops.len()).filter(|&index| turns(index)).filter_map(describe).collect()
}

fn movement(from: &TabStop, to: &TabStop) -> Option<Move> {
    if to.shared_parent.is_none() || from.pane != to.pane || from.unseen.is_some() || to.unseen.is_some() {
        return None;
    }
    let (one, other) = (from.area, to.area);
    // A link that wraps has a box of two lines, which says nothing of where it starts.
    let is_same_line = (one.y - other.y).abs() < one.height.min(other.height) / 2.0
        && (one.bottom() - other.bottom()).abs() < one.height.min(other.height) / 2.0;
    let side = if other.x >= one.right() {
        to.direction
    } else if other.right() <= one.x {
        -to.direction
    } else {
        0
    };
    match side {
        1 if is_same_line => Some(Move::Along),
        -1 if is_same_line => Some(Move::Back),
        0 if other.bottom() <= one.y => Some(Move::Up),
        _ => None,
    }
}
