//! An element goes under `review` where `::before` or `::after` adds a word to its text. Icon fonts, tooltips and
//! content with a text alternative of its own are left alone.
//!
//! **What it cannot see.** Whether the words matter, and elements with no text of their own.

use cora_model::config::Level;

use crate::facts::{Facts, Need};
use crate::rules::empty_words::words;
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/css-text",
    wcag: &["1.3.1"],
    impact: Impact::Minor,
    help: "Words that matter should be in the markup, not in CSS",
    affects: "People who use their own styles, a reader view or a translator do not get the words.",
    remedy: "Put the words in the markup. Mark a decoration with an empty alternative, as in `content: \"new\" / \
        \"\"`.",
    level: Level::Warn,
    needs: &[Need::TextLooks],
    fix: Fix { keeps_text: true, ..Fix::KEEP_ELEMENT },
    judge,
};

const ADDED: &str = "CSS adds words to this text. Check that nothing is lost without them, or put them in the markup.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let generated = facts.text_looks.iter().flat_map(|looks| &looks.generated);
    let worded = generated.filter(|it| words(&it.text).any(|word| word.chars().count() >= 3));
    worded.map(|it| Outcome::undecided(it.element, ADDED)).collect()
}
