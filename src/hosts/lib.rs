//! The coding agents that call the hook. Each is one folder, and this file is the one list of them.

mod host;
mod list;
mod payload;
mod reply;
pub mod samples;
pub mod settings;
pub mod wiring;

mod claude;
mod codex;
mod gemini;

pub use self::host::{Host, Profile};
pub use self::payload::{Payload, sniff};

// The first also takes the events that no host knows for its own.
list::hosts![claude::Claude, codex::Codex, gemini::Gemini];
