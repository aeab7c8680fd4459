//! Wiring CORA into hosts, and proving that the wiring works.

pub mod doctor;
pub mod listed;
pub mod wiring;
