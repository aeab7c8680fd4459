//! `cora init`: the edits of users' settings that put there what each host needs.

mod backend;
pub mod draft;
mod init;
pub(crate) mod json_file;
pub(crate) mod layout;
pub mod managed_entry;
pub mod messages;
pub(crate) mod needs;
mod plugin;
mod removal;
mod starter;
pub(crate) mod text_file;
pub(crate) mod unwatched;
pub(crate) mod wired_hook;
mod workflow;

pub use cora_hosts::wiring::Scope;

pub use self::init::{InitOptions, init, likely_hosts};
pub use self::plugin::plugin_files;
pub use self::workflow::offers_workflow;
