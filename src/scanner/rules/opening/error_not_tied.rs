//! CORA submits each form empty. Text that then appears beside a field goes under `review` where no field refers to it.
//!
//! **What it cannot see.** An error that the server sends, since the form never reaches it.

use cora_model::config::Level;

use super::{MESSAGE_FIX, of_messages};
use crate::facts::{Need, opening::Message};
use crate::rules::{Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/error-not-tied",
    wcag: &["1.3.1", "3.3.1"],
    impact: Impact::Serious,
    help: "An error must be tied to its field",
    affects: "A screen reader reads the field without the error, so its user cannot tell what to correct.",
    remedy: "Give the error an `id`, and name that in the `aria-describedby` of the field. Set `aria-invalid=\"true\"` \
        too.",
    level: Level::Error,
    needs: &[Need::Opening],
    fix: MESSAGE_FIX,
    judge: |facts| of_messages(facts, judge),
};

const LOOSE: &str =
    "It appears beside a field that does not refer to it. If it is an error, check for `aria-describedby`.";

fn judge(message: &Message) -> Option<Outcome> {
    let field = message.field.filter(|_| message.follows_submit)?;
    Some(match message.is_referenced {
        true => Outcome::passed(message.element),
        false => Outcome::undecided(message.element, LOOSE).with("field", field),
    })
}
