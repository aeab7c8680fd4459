//! The words that the parts share: the config, an edit, an event and a decision.

pub mod config;
pub mod decision;
pub mod edit;
pub mod event;
pub mod holding;
pub mod log;
pub mod secrets;
pub mod ui_files;
