//! The only code that knows JavaScript. Each file exports one area of the core and decides nothing.

#[cfg(feature = "tools")]
mod app;
mod call;
#[cfg(feature = "tools")]
mod config;
mod system;
#[cfg(feature = "tools")]
pub mod value;
