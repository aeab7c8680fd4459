//! The only code that knows JavaScript. Each file exports one area of the core and decides nothing.

#[cfg(feature = "tools")]
mod account;
#[cfg(feature = "tools")]
mod app;
mod call;
#[cfg(feature = "tools")]
mod checks;
#[cfg(feature = "tools")]
mod config;
#[cfg(feature = "hook")]
mod hook;
#[cfg(feature = "tools")]
mod issues;
#[cfg(feature = "tools")]
mod page;
#[cfg(feature = "hook")]
mod playground;
#[cfg(feature = "tools")]
mod scan;
#[cfg(feature = "tools")]
mod session;
#[cfg(feature = "tools")]
mod setup;
mod system;
#[cfg(feature = "tools")]
pub mod value;

/// Less code than the default allocator, which every hook has to compile.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
