//! The opt-in checks. `docs/checks.md` describes each kind.

pub mod catalog;
mod command;
mod commit;
pub mod diff;
mod disk;
mod edits;
mod events;
mod file;
mod git;
mod history;
mod ids;
pub mod messages;
mod moves;
mod paths;
mod place;
mod prompt;
mod report;
mod shell;
mod tsconfig;

pub(crate) use self::events::decide;
pub use self::file::{DENY_AT, WARN_AT};
