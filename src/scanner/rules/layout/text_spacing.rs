//! CORA sets the line, paragraph, word and letter spacing that WCAG lets a reader choose. A box goes under `review`
//! where it then cuts off text that was whole. An ellipsis is spared.
//!
//! **What it cannot see.** Text that comes to overlap other text.

use cora_model::config::Level;

use crate::facts::layout::Overflow;
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/text-spacing",
    wcag: &["1.4.12"],
    impact: Impact::Moderate,
    help: "Text must not be cut off by wider spacing",
    affects: "People with dyslexia or low vision who widen the spacing lose the words that no longer fit.",
    remedy: "Replace a fixed `height` or `width` with a minimum, or remove the `overflow: hidden`.",
    level: Level::Error,
    needs: &[Need::Layout],
    fix: Fix { keeps_text: true, ..Fix::KEEP_ELEMENT },
    judge,
};

const CUT_OFF: &str =
    "With wider text spacing it cuts off its text. Check that nothing needed is lost, or let it grow.";
const STEP: &str =
    "Set a line height of 1.5, and 0.12em between letters, 0.16em between words and 2em after paragraphs";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let Some(layout) = &facts.layout else { return Vec::new() };
    let describe = |it: &Overflow| Some(Outcome::undecided(it.by?, CUT_OFF).step(STEP));
    layout.spaced.iter().filter(|it| it.is_cut_off() && !layout.was_cut_off(it)).filter_map(describe).collect()
}
