//! Wiring CORA into hosts, and proving that the wiring works.

pub mod agents;
pub mod command;
pub mod doctor;
pub mod draft;
mod environment;
pub mod hooks;
mod init;
mod json_file;
mod layout;
pub mod messages;
mod needs;
pub mod piece;
pub mod place;
mod plugin;
mod removal;
pub mod stamp;
mod starter;
mod text_file;
mod unwatched;
mod wired_hook;

pub use self::init::{InitOptions, init, likely_hosts};
pub use self::place::Scope;
pub use self::plugin::plugin_files;
