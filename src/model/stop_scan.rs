//! What the scanner tells the hook of its scan at Stop. The journal stores it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default)]
pub struct StopScan {
    pub outcome: StopOutcome,
    /// One sentence, for the user.
    pub summary: String,
    /// A line for each, with its id, rule and source.
    pub issues: Vec<String>,
    /// The pages that were under way when the time ran out.
    pub slow: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum StopOutcome {
    Clean,
    /// It found issues, or has no full answer.
    #[default]
    NotClean,
    TimedOut,
    /// By a cause that any other edit would meet too, such as the server, the browser or the sign-in.
    Failed,
}

impl StopScan {
    pub fn new(outcome: StopOutcome, summary: impl Into<String>) -> Self {
        Self { outcome, summary: summary.into(), ..Self::default() }
    }
}
