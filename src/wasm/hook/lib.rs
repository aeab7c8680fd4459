//! The exports of `hook.wasm`, which is all that an ordinary event loads. They decide nothing.
#![cfg(target_arch = "wasm32")]

mod hook;
mod playground;
