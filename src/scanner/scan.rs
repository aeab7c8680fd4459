//! A scan as a whole: what it covers before any browser starts, and one result from those of its apps.

mod assignment;
mod changed;
mod gather;
mod plan;
mod ui_files;

pub use self::assignment::{Assignment, ScannedApp, assign};
pub use self::changed::ChangedSince;
pub use self::gather::{AppResult, gather};
pub use self::plan::{Plan, PlannedApp, ScanScope, plan};
