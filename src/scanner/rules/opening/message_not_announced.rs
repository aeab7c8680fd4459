//! A toast, or text that a submit brings and that stands with no field, goes under `review` where it is in no live
//! region and does not take the focus.
//!
//! **What it cannot see.** A message that follows a write, since no write reaches the server.

use cora_model::config::Level;

use super::{MESSAGE_FIX, of_messages};
use crate::facts::{Need, opening::Message};
use crate::rules::{Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/message-not-announced",
    wcag: &["4.1.3"],
    impact: Impact::Serious,
    help: "A status message must be announced",
    affects: "People who use a screen reader or a magnifier do not learn that something was saved, or failed.",
    remedy: "Put the text into an element with `role=\"status\"` that is on the page already. Use `role=\"alert\"` for \
        a failure.",
    level: Level::Error,
    needs: &[Need::Opening],
    fix: MESSAGE_FIX,
    judge: |facts| of_messages(facts, judge),
};

const SILENT: &str = "It appears in no live region. If it is a status message, check that a screen reader says it.";

fn judge(message: &Message) -> Option<Outcome> {
    if message.is_live || message.has_focus || message.is_referenced {
        return Some(Outcome::passed(message.element));
    }
    let is_status = message.is_toast || message.follows_submit && message.field.is_none();
    is_status.then(|| Outcome::undecided(message.element, SILENT))
}
