//! `cora init`: what each host needs, and the edits of users' settings that put it there.

pub mod agents;
pub mod command;
pub mod draft;
pub(crate) mod environment;
pub mod hooks;
mod init;
pub mod installation;
pub(crate) mod json_file;
pub(crate) mod layout;
pub mod managed_entry;
pub mod messages;
pub(crate) mod needs;
pub(crate) mod plugin;
mod removal;
pub mod stamp;
mod starter;
pub(crate) mod text_file;
pub(crate) mod unwatched;
pub(crate) mod wired_hook;

pub use self::init::{InitOptions, init, likely_hosts};
pub use self::installation::Scope;
pub use self::plugin::plugin_files;
