//! A short line fails where it is bold, clearly larger than the paragraph, table, list or form below it, and no
//! heading. One that is only much larger, or only a little larger and bold, goes under `review`, as does one in a
//! `<header>`, which may be the name of the site. Figures, sentences and the subtitles of real headings are left alone.
//!
//! **What it cannot see.** Headings that stand out only by colour, capitals or weight.

use cora_model::config::Level;

use crate::facts::text::ProminentText;
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/fake-heading",
    wcag: &["1.3.1"],
    impact: Impact::Moderate,
    help: "Text that looks like a heading must be one",
    affects: "People who use a screen reader move through a page by its headings, and never come to this one.",
    remedy: "Make it an `<h1>` to `<h6>` of the level that fits the page's outline, and keep its classes.",
    level: Level::Error,
    needs: &[Need::TextLooks],
    fix: Fix { keeps_text: true, ..Fix::KEEP_ELEMENT },
    judge,
};

const LOOKS_LIKE_ONE: &str = "It looks like a heading and is none. Make it an `<h1>` to `<h6>` of the level that fits \
                              the page's outline, and keep its classes.";
const MAY_BE_ONE: &str = "It stands out like a heading. Check whether it heads what follows, and if so make it one.";

const BOLD: f64 = 600.0;
/// In CSS pixels. Smaller bold text is mostly the name in a row or a card.
const LEAST_SIZE: f64 = 18.0;
const MOST_WORDS: usize = 10;
/// Shorter text below it is a caption, as under a figure or a person's name.
const LEAST_PARAGRAPH: usize = 40;

fn judge(facts: &Facts) -> Vec<Outcome> {
    facts.text_looks.iter().flat_map(|looks| &looks.leads).filter_map(judge_lead).collect()
}

fn judge_lead(lead: &ProminentText) -> Option<Outcome> {
    let heads_something = lead.leads_structure || lead.next_text.chars().count() >= LEAST_PARAGRAPH;
    if !heads_something || lead.is_beside_heading || lead.font.size < LEAST_SIZE || !reads_as_title(&lead.text) {
        return None;
    }
    match (lead.font.weight >= BOLD, lead.font.size / lead.next_font.size) {
        // One word above a sentence may be a status and its caption.
        (true, 1.25..) if !lead.is_in_header && (lead.leads_structure || lead.text.contains(' ')) => {
            Some(Outcome::failed(lead.element, LOOKS_LIKE_ONE))
        }
        (true, 1.1..) | (false, 1.5..) => Some(Outcome::undecided(lead.element, MAY_BE_ONE)),
        _ => None,
    }
}

/// Not a figure, a price, a quotation or a sentence.
fn reads_as_title(text: &str) -> bool {
    let count = |is: fn(char) -> bool| text.chars().filter(|&it| is(it)).count();
    text.starts_with(char::is_alphabetic)
        && count(char::is_alphabetic) > (2 * count(char::is_numeric)).max(2)
        && !text.ends_with(['.', ',', ';', '…', '。'])
        && text.split(' ').count() <= MOST_WORDS
}
