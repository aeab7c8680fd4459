//! The user's app: which project an edit belongs to, which server is that project's, and which pages to load.

mod files;
mod imports;
pub(crate) mod links;
mod manifest;
pub mod owner;
mod pattern;
pub mod projects;
mod resolve;
mod routing;
pub mod search;
pub mod server;
mod sitemap;
