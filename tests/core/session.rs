//! The hook over whole sessions.

mod files;
mod journal;
mod laws;
mod routing;
mod scenarios;
