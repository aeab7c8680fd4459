//! All that `cora hook` decides.

pub mod account;
pub mod checks;
mod context;
pub mod decide;
mod dispatch;
pub mod guard;
pub mod scenario;
pub mod session;
