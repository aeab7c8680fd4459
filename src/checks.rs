//! The opt-in checks. `docs/checks.md` describes each kind.

#[cfg(feature = "tools")]
pub mod catalog;
mod command;
mod commit;
#[cfg(feature = "tools")]
pub mod diff;
mod disk;
mod edits;
mod events;
mod file;
mod git;
#[cfg(feature = "tools")]
mod history;
mod ids;
mod moves;
mod paths;
mod place;
mod prompt;
mod report;
mod shell;
mod tsconfig;

pub use self::events::decide;
pub use self::file::{DENY_AT, WARN_AT};
