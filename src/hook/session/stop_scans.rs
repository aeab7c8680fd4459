//! What the hook's own scans have run into, so that no later Stop waits for the same.

use cora_model::stop_scan::{StopOutcome, StopScan};
use serde_tuple::{Deserialize_tuple, Serialize_tuple};

use super::Contents;

#[derive(Clone, Debug, Default, Serialize_tuple, Deserialize_tuple)]
pub struct StopScans {
    /// The newest one's summary.
    pub last: Option<String>,
    pub has_failed: bool,
    pub slow_pages: Vec<String>,
    /// The files of each that ran out of time.
    slow_edits: Vec<Contents>,
}

impl StopScans {
    pub fn note(&mut self, files: &Contents, scan: StopScan) {
        self.has_failed |= scan.outcome == StopOutcome::Failed;
        if scan.outcome == StopOutcome::TimedOut {
            self.slow_edits.push(files.clone());
            self.slow_pages.extend(scan.slow);
        }
        self.last = Some(scan.summary);
    }

    /// More files only add pages to a scan that was too long already.
    pub fn is_worth_trying(&self, files: &[String]) -> bool {
        !self.has_failed && !self.slow_edits.iter().any(|slow| slow.keys().all(|file| files.contains(file)))
    }
}
