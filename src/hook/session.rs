//! What CORA knows of one session: a journal of facts, and the state that a fold over them gives.
//!
//! A hook appends its fact, reads the journal again, and says what the fold made of that fact. The journal's order
//! settles every race, so there is no lock. The fold reads no file and no clock, and knows no host.

mod delivery;
mod edits;
mod effect;
mod fact;
mod folder;
mod holding;
mod journal;
pub mod messages;
mod open_issues;
mod run;
mod state;
pub mod status;
mod stop_scans;

pub use self::delivery::Delivery;
pub use self::effect::{Effect, Quiet, Unchecked};
pub use self::fact::{
    Ask, Attempt, Contents, Ending, Fact, FixOutcome, Found, Look, MISSING, NewIssue, Record, Running, Scan, Tree,
    UNREADABLE,
};
pub use self::folder::{FOLDER, last_call, note_call};
pub use self::holding::holding;
pub use self::journal::{Fault, Journal};
pub use self::state::State;
