//! The core's tests. They run natively, and as wasm in Node.

// Each module imports this name, which hides the built-in attribute there.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use core::prelude::v1::test;
#[cfg(target_arch = "wasm32")]
pub(crate) use wasm_bindgen_test::wasm_bindgen_test as test;

mod app;
mod checks;
mod config;
mod edit;
mod guard;
mod issues;
mod page;
mod path;
mod scan;
mod session;
mod setup;
