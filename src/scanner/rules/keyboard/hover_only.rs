//! CORA rests the pointer on each kind of element that has a `:hover` style or a handler that may show more. It fails
//! where controls appear that the focus does not bring up too, or text does and nothing there takes the focus. A
//! tooltip that a control shows only on hover goes under `review`.
//!
//! **What it cannot see.** What a `title` attribute, a pseudo-element, a chart or a style sheet from another origin shows, and whether
//! another page offers the same links.

use cora_model::config::Level;

use crate::facts::hover::HoverContent;
use crate::facts::{Facts, Handle, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/hover-only",
    wcag: &["2.1.1"],
    impact: Impact::Serious,
    help: "What hovering shows, the keyboard must be able to show",
    affects: "People who use a keyboard, a switch or a touch screen never see the menu or the hint.",
    remedy: "Open a menu from a `button` with `aria-expanded`. Show a hint on `:focus-within` too, with a trigger that \
        takes the focus, or show it always.",
    level: Level::Error,
    needs: &[Need::Hover],
    fix: Fix { may_move_action: true, may_show_related: true, ..Fix::PASS },
    judge,
};

const CONTROLS: &str =
    "Controls appear only on hover. Open them from a `button` with `aria-expanded`, or on `:focus-within`.";
const TEXT: &str = "Text appears only on hover, and nothing here takes the focus. Show it always, or from a `button`.";
const TOOLTIP: &str = "Text appears on hover, but not on focus. Check that someone with a keyboard does not need it.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let Some(hover) = &facts.hover else { return Vec::new() };
    let shown =
        hover.contents.iter().flat_map(|content| content.triggers.iter().filter_map(|&it| judge_one(content, it)));
    shown.chain(hover.disclosures.iter().map(|&control| Outcome::passed(control))).collect()
}

fn judge_one(it: &HoverContent, trigger: Handle) -> Option<Outcome> {
    let outcome = match () {
        () if it.shows_on_focus || it.has_disclosure => return Some(Outcome::passed(trigger)),
        () if it.controls > 0 => Outcome::failed(trigger, CONTROLS),
        () if !it.has_new_words => return None,
        () if it.has_control_near => Outcome::undecided(trigger, TOOLTIP),
        () => Outcome::failed(trigger, TEXT),
    };
    Some(outcome.with("content", it.content).step("Rest the pointer on it"))
}
