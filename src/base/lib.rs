//! What any part may need: the machine as values and requests, paths, texts and kinds of file.

pub mod checkout;
pub mod digest;
pub mod file_kinds;
pub mod glob;
pub mod json;
pub mod lexer;
pub mod order;
pub mod path;
pub mod pattern;
pub mod state;
pub mod system;
pub mod text;
pub mod world;
