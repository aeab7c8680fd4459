//! A block of three words or more fails where its letters and its `lang` agree on one direction, and it is laid out in
//! the other. Right-to-left text with another `lang` in a left-to-right block goes under `review`.
//!
//! **What it cannot see.** Whether `lang` names the right language.

use cora_model::config::Level;

use crate::facts::text::DirectionMismatch;
use crate::facts::{Facts, Need};
use crate::rules::empty_words::is_listed;
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/text-direction",
    wcag: &["1.3.2"],
    impact: Impact::Moderate,
    help: "Text must be laid out in the direction of its language",
    affects: "Punctuation, numbers and foreign words land in the wrong place, which changes the order in which \
        everyone reads them.",
    remedy: "Set `dir=\"rtl\"` or `dir=\"ltr\"` beside the `lang`. Give text that users wrote `dir=\"auto\"`.",
    level: Level::Error,
    needs: &[Need::TextLooks],
    fix: Fix { keeps_text: true, ..Fix::KEEP_ELEMENT },
    judge,
};

const NEEDS_RTL: &str =
    "Its language is written from right to left, and it is laid out the other way. Set `dir=\"rtl\"`.";
const NEEDS_LTR: &str =
    "Its language is written from left to right, and it is laid out the other way. Set `dir=\"ltr\"`.";
const UNDECLARED: &str = "This right-to-left text is laid out from the left. Check whether it needs a `lang`, and `dir=\"rtl\"` or `\"auto\"`.";

const RTL_LANGUAGES: &str = "ar arc ckb dv fa he iw ks ps sd syr ug ur yi";
/// A name, such as a language's own in a menu, reads the same either way.
const LEAST_WORDS: usize = 3;

fn judge(facts: &Facts) -> Vec<Outcome> {
    let blocks = facts.text_looks.iter().flat_map(|looks| &looks.counterflows);
    blocks.filter(|block| block.words >= LEAST_WORDS).filter_map(judge_block).collect()
}

fn judge_block(block: &DirectionMismatch) -> Option<Outcome> {
    let lang = block.lang.to_lowercase();
    let is_rtl_language = is_listed(RTL_LANGUAGES, lang.split('-').next()?) || lang.contains("-arab");
    match (block.is_laid_out_rtl, is_rtl_language) {
        (false, true) => Some(Outcome::failed(block.declarer, NEEDS_RTL)),
        (false, false) => Some(Outcome::undecided(block.element, UNDECLARED)),
        (true, false) if !lang.is_empty() => Some(Outcome::failed(block.declarer, NEEDS_LTR)),
        // Product names and addresses in Latin letters are usual on such a page.
        (true, _) => None,
    }
}
