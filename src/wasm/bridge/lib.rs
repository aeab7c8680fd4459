//! How JavaScript drives the core, and the `System` that it lends it.

pub mod call;
pub mod system;

/// Less code than the default allocator, which every hook has to compile.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
