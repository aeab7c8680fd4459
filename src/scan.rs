//! A scan as a whole: what it covers before any browser starts, and one result from those of its apps.

mod gather;
mod plan;

pub use self::gather::{AppResult, gather, unrendered};
pub use self::plan::{Plan, PlannedApp, ScanScope, plan};
