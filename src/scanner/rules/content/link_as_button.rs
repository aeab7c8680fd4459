//! A link is reported where its `href` is a `javascript:` address. One whose `href` is `#` goes under `review`, since
//! it is either a button in disguise or a link that was never finished, unless it says that it leads to the top.
//!
//! **What it cannot see.** Whether any other address exists.

use cora_model::config::Level;

use super::names;
use crate::facts::controls::Named;
use crate::facts::{Facts, Need};
use crate::rules::empty_words::words;
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/link-as-button",
    wcag: &[],
    impact: Impact::Moderate,
    help: "A link should lead somewhere",
    affects: "A screen reader announces a link, so people expect a new page. Space scrolls the page and does not press \
        it, and `#` can throw the keyboard back to the start.",
    remedy: "Make it a `<button type=\"button\">` if it acts, or give it its real address.",
    level: Level::Warn,
    needs: &[Need::Controls],
    fix: Fix::KEEP_ELEMENT,
    judge,
};

const SCRIPT: &str = "This link only runs a script. Make it a `<button type=\"button\">`, or give it its real address.";
const NOWHERE: &str = "This link leads nowhere. Check whether it should be a `<button>`, or still lacks its address.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    names(facts).filter(|it| it.role == "link").filter_map(judge_link).collect()
}

fn judge_link(link: &Named) -> Option<Outcome> {
    let leads_to_top = words(&link.name).any(|word| word.eq_ignore_ascii_case("top"));
    match link.href.as_ref()?.trim().to_lowercase().as_str() {
        "#" | "#!" if !leads_to_top => Some(Outcome::undecided(link.element, NOWHERE)),
        address => address.starts_with("javascript:").then(|| Outcome::failed(link.element, SCRIPT)),
    }
}
