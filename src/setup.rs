//! Wiring CORA into hosts, and proving that the wiring works.

pub mod command;
mod dialect;
pub mod doctor;
pub mod draft;
pub mod hooks;
mod init;
mod json_file;
mod layout;
pub mod piece;
pub mod place;
mod plugin;
pub mod stamp;
mod starter;
mod text_file;

pub use self::init::{InitOptions, init, likely_hosts};
pub use self::place::Scope;
pub use self::plugin::plugin_files;
