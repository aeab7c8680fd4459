//! The user's app: which project an edit belongs to, which server is that project's, and which pages to load.

mod manifest;
pub mod owner;
pub mod projects;
pub mod search;
pub mod server;
