//! A link is reported where its whole name is a phrase such as "Read more", "here" or "Click here", and it has no
//! description.
//!
//! **What it cannot see.** Vague phrases in languages other than English.

use cora_model::config::Level;

use super::names;
use crate::facts::{Facts, Need};
use crate::rules::empty_words::{is_listed, words};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/vague-link",
    wcag: &[],
    impact: Impact::Moderate,
    help: "A link's text should say where it leads",
    affects: "People who use a screen reader often move from link to link, or list them, and so hear each without the \
        text around it.",
    remedy: "Put the subject into the link's text, if need be in a span that only screen readers get. \
        `aria-describedby` can also point to the heading that it belongs to.",
    level: Level::Warn,
    needs: &[Need::Controls],
    fix: Fix::KEEP_ELEMENT,
    judge,
};

const VAGUE: &str = "Its text does not say where it leads. Add the subject to it, or point `aria-describedby` to the \
                     heading that it belongs to.";
const HIDDEN_FROM_ALL: &str = "The rest of its text is hidden from screen readers too. Hide that with a \
                               visually-hidden class, not with `display`, `visibility` or `aria-hidden`.";

/// A vague name has one of these,
const POINTERS: &str = "here more this link page";
/// and otherwise only these.
const FILLERS: &str = "click tap press go read learn see view find out info information details for to the please";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let links = names(facts).filter(|it| it.role == "link" && !it.is_described && !it.is_unseen && is_vague(&it.name));
    links.map(|it| Outcome::failed(it.element, if it.has_hidden_text { HIDDEN_FROM_ALL } else { VAGUE })).collect()
}

fn is_vague(name: &str) -> bool {
    let name = name.to_lowercase();
    !name.contains(char::is_numeric)
        && words(&name).any(|word| is_listed(POINTERS, word))
        && words(&name).all(|word| is_listed(POINTERS, word) || is_listed(FILLERS, word))
}
