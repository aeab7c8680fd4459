//! The exports of `tools.wasm`, for every other command. Each file exports one area of the core and decides nothing.

mod account;
mod app;
mod checks;
mod config;
mod explore;
mod inspect;
mod issues;
mod page;
mod rules;
mod scan;
mod session;
mod setup;
mod stop;
mod stories;
mod templates;
mod value;
