//! The exports of `hook.wasm`, which is all that an ordinary event loads. They decide nothing.

mod hook;
mod playground;
