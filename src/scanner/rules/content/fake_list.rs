//! An element fails where three lines in a row start with the same bullet, or with 1, 2 and 3, and are no list. Code
//! and text that can be edited are left alone.
//!
//! **What it cannot see.** Lists whose bullets are icons, and lists with no bullets.

use cora_model::config::Level;

use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/fake-list",
    wcag: &["1.3.1"],
    impact: Impact::Moderate,
    help: "Lines that look like a list must be one",
    affects: "People who use a screen reader are not told how many items there are, and cannot skip them.",
    remedy: "Use a `<ul>` or an `<ol>` with an `<li>` for each line, and remove the typed bullets.",
    level: Level::Error,
    needs: &[Need::TextLooks],
    fix: Fix { keeps_text: true, may_change_role: true, ..Fix::KEEP_ELEMENT },
    judge,
};

const TYPED: &str = "Its lines are typed as a list. Use a `<ul>` or an `<ol>` with an `<li>` for each, and remove the \
                     typed bullets or numbers.";

const BULLETS: &str = "•◦‣▪●○·✓✔→";
/// These are also signs and footnote marks, so a space and a letter must follow.
const TYPED_BULLETS: &str = "*-–";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let runs = facts.text_looks.iter().flat_map(|looks| &looks.line_runs);
    runs.filter(|run| run.starts.windows(3).any(is_list)).map(|run| Outcome::failed(run.element, TYPED)).collect()
}

fn is_list(starts: &[String]) -> bool {
    let first = bullet(&starts[0]);
    let is_bulleted = first.is_some() && starts.iter().all(|start| bullet(start) == first);
    is_bulleted || starts.iter().zip('1'..).all(|(start, digit)| is_numbered(start, digit))
}

fn bullet(start: &str) -> Option<char> {
    let sign = start.chars().next()?;
    let rest = &start[sign.len_utf8()..];
    let is_bullet = BULLETS.contains(sign) && rest.trim_start().starts_with(char::is_alphanumeric);
    (is_bullet || (TYPED_BULLETS.contains(sign) && is_word_after_space(rest))).then_some(sign)
}

fn is_numbered(start: &str, digit: char) -> bool {
    start.strip_prefix(digit).and_then(|rest| rest.strip_prefix(['.', ')'])).is_some_and(is_word_after_space)
}

fn is_word_after_space(text: &str) -> bool {
    text.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}
