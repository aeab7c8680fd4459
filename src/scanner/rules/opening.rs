//! Rules for what a click or a step opens.

pub mod dialog_containment;
pub mod dialog_escape;
pub mod dialog_focus;
pub mod dialog_role;
pub mod dialog_scroll;
pub mod error_not_tied;
pub mod focus_return;
pub mod message_not_announced;
pub mod state_not_exposed;

use super::{Fix, InnerControls, Outcome};
use crate::facts::Facts;
use crate::facts::opening::{Message, Modal};

/// A box may become a `dialog`, or get one around it.
const DIALOG_FIX: Fix = Fix {
    may_change_role: true,
    may_move_action: true,
    may_leave_tab_order: true,
    inner_controls: InnerControls::KeptInTabOrder,
    ..Fix::PASS
};
const MESSAGE_FIX: Fix = Fix { may_change_role: true, may_move_action: true, keeps_text: true, ..Fix::PASS };

fn of_modal(facts: &Facts, judge: fn(&Modal) -> Option<Outcome>) -> Vec<Outcome> {
    facts.opening.iter().filter_map(|opening| opening.modal.as_ref()).filter_map(judge).collect()
}

fn of_messages(facts: &Facts, judge: fn(&Message) -> Option<Outcome>) -> Vec<Outcome> {
    facts.opening.iter().flat_map(|opening| &opening.messages).filter_map(judge).collect()
}
