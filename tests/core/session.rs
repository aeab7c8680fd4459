//! The hook over whole sessions.

mod files;
mod journal;
// They hold or fail alike on any target, and take long as unoptimised wasm.
#[cfg(not(target_arch = "wasm32"))]
mod laws;
mod reasons;
mod routing;
mod scenarios;
