//! Opening what a user would open. Node clicks, and what is worth a click, and what may leave the browser, is decided here.

mod click;
mod naming;
mod openers;
mod requests;
mod revealed;
mod trigger;

pub use self::click::{ClickEffect, ClickResult, judge_click};
pub use self::openers::{TriggerList, find_opener, openers};
pub use self::requests::{OutgoingRequest, may_send};
pub use self::revealed::{RevealedText, revealed_secrets};
pub use self::trigger::{Row, Trigger, TriggerKind};
