//! From captured pages to issues: identity, the baseline, and the verdict on a fix. It knows no browser and no host.
//!
//! An **occurrence** is one use of a failing element on one page, with all the rows that it renders. The baseline accepts
//! uses, and an **issue** joins the uses that have one cause.

pub mod attempt;
pub mod baseline;
pub mod coverage;
mod details;
mod group;
pub(crate) mod identity;
pub mod input;
mod mark;
pub(crate) mod markup;
pub mod messages;
mod occurrence;
mod repair;
pub mod reply;
mod report;
mod result;
pub mod run;
mod scan;
pub mod shards;
pub mod stop;
pub mod test_results;
pub mod verdict;
mod views;

pub use self::occurrence::{Occurrence, observe, observe_after};
pub use self::report::report;
pub use self::result::{Issue, ScanReport, ScanResult};
pub use self::scan::{Comparison, Exploration, PageScan, ProjectScan, Scan};
pub use self::views::without_repeats;
