//! The words that the parts share: the config, an edit, an event, a decision, a state's key and a tool's reply.

pub mod config;
pub mod decision;
pub mod edit;
pub mod event;
pub mod holding;
pub mod log;
pub mod secrets;
pub mod state_key;
pub mod stop_scan;
pub mod tool_reply;
pub mod ui_files;
