//! Where the keyboard's focus goes, and whether it shows.

pub mod hidden;
pub mod obscured;
pub mod order;
pub mod trap;
pub mod visible;
