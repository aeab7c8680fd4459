//! CORA closes a modal from inside, with Escape or else its close button. It fails where the focus is then on `body`, or
//! on something that no longer shows. The focus need not go back to the opener.
//!
//! **What it cannot see.** Closing by a save, and a modal whose opener cannot take the focus.

use cora_model::config::Level;

use super::{DIALOG_FIX, of_modal};
use crate::facts::Need;
use crate::facts::opening::{ClosedBy, Modal};
use crate::rules::{Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/focus-return",
    wcag: &["2.4.3"],
    impact: Impact::Serious,
    help: "The focus must not be lost when a modal closes",
    affects: "People who use a keyboard or a screen reader lose their place, and start again from the top.",
    remedy: "Give the focus back to the opener. Where that has gone, as the item of a menu has, give it to the button \
        of the menu.",
    level: Level::Error,
    needs: &[Need::Opening],
    fix: DIALOG_FIX,
    judge: |facts| of_modal(facts, judge),
};

const LOST: &str = "When it closes, the focus falls to the page's body. Give it back to the control that opened it.";

fn judge(modal: &Modal) -> Option<Outcome> {
    let step = match modal.closed_by? {
        ClosedBy::Escape => "Press Escape inside it",
        ClosedBy::Button => "Press Enter on its close button",
    };
    match modal.lost_focus {
        true => modal.had_focused_opener.then(|| Outcome::failed(modal.element, LOST).step(step)),
        false => Some(Outcome::passed(modal.element)),
    }
}
