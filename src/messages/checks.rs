//! What the opt-in checks say.

pub mod config;

pub const TOO_COSTLY: &str =
    "its pattern is too costly for a file of this size. Simplify the pattern, or list the file under `except`.";
