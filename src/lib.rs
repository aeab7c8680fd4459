//! Every decision that CORA makes. `docs/architecture.md` is the map.

pub mod account;
#[cfg(feature = "tools")]
pub mod app;
pub mod config;
pub mod decision;
pub mod digest;
pub mod edit;
pub mod event;
pub mod glob;
pub mod hook;
pub mod host;
pub mod json;
pub mod log;
pub mod messages;
#[cfg(feature = "tools")]
pub mod page;
pub mod path;
pub mod pattern;
pub mod secrets;
#[cfg(feature = "tools")]
pub mod setup;
pub mod state;
pub mod system;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
pub mod world;
