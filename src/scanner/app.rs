//! The user's app: which project an edit belongs to, which server is that project's, and which pages to load.

pub mod actions;
pub mod changes;
pub(crate) mod files;
pub mod frameworks;
mod imports;
pub(crate) mod kinds;
pub mod links;
mod manifest;
pub mod messages;
pub mod owner;
pub mod pattern;
pub mod projects;
pub mod rendering;
mod resolve;
pub mod routes;
pub mod scripts;
pub mod search;
pub mod server;
pub mod sitemap;
pub mod stories;
