//! A `div`, a `span` or a picture fails where it is in the Tab order and has a click handler of its own, but no role.
//!
//! **What it cannot see.** Whether a role that it has is the right one.

use cora_model::config::Level;

use crate::facts::clickables::{ClickEvidence, Clickable, Reach};
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/control-role",
    wcag: &["4.1.2"],
    impact: Impact::Serious,
    help: "A control must have a role",
    affects: "A screen reader reads it as plain text, so its user does not know that it does anything. Voice control \
        cannot name it.",
    remedy: "Make it a `button` or a link. Failing that, give it the `role` that fits.",
    level: Level::Error,
    needs: &[Need::Clickables],
    fix: Fix { may_leave_tab_order: true, may_move_action: true, keeps_text: true, ..Fix::PASS },
    judge,
};

const PLAIN_TAGS: [&str; 7] = ["div", "span", "a", "i", "p", "img", "svg"];

const NO_ROLE: &str = "It takes the focus and answers a click, but is announced as plain content. Make it a `button`.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let Some(clickables) = &facts.clickables else { return Vec::new() };
    let native = clickables.native.iter().map(|&control| Outcome::passed(control));
    native.chain(clickables.custom.iter().filter(|it| it.reach == Reach::Tab).filter_map(judge_custom)).collect()
}

fn judge_custom(it: &Clickable) -> Option<Outcome> {
    if it.has_role {
        return Some(Outcome::passed(it.element));
    }
    let is_control =
        it.evidence == ClickEvidence::OwnHandler || (it.evidence == ClickEvidence::Listener && it.has_pointer());
    let stands_alone = it.inner.is_none() && !it.is_part_of_control && !it.is_in_graphic && !it.is_off;
    (is_control && stands_alone && PLAIN_TAGS.contains(&&*it.tag)).then(|| Outcome::failed(it.element, NO_ROLE))
}
