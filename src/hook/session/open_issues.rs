//! The new issues that fixers' scans have found, and that no later scan or verdict has cleared.

use serde_tuple::{Deserialize_tuple, Serialize_tuple};

use super::{Contents, Effect, FixOutcome, NewIssue, Scan};

/// Every hook loads them.
const MOST_KEPT: usize = 50;

#[derive(Clone, Debug, Default, Serialize_tuple, Deserialize_tuple)]
pub struct OpenIssues {
    issues: Vec<Open>,
    /// A scan found more than are kept here.
    pub has_more: bool,
}

#[derive(Clone, Debug, Serialize_tuple, Deserialize_tuple)]
struct Open {
    issue: NewIssue,
    /// The last to see it.
    fixer: String,
    /// Its last fix was refused, so a scan without it may only mean that it is hidden.
    refused: bool,
    reported: bool,
}

impl OpenIssues {
    pub fn list(&self) -> impl Iterator<Item = &NewIssue> {
        self.issues.iter().map(|open| &open.issue)
    }

    pub fn update(&mut self, fixer: &str, scan: &Scan) {
        for attempt in scan.attempt.iter().chain(&scan.further_attempts) {
            let is_fixed = attempt.verdict == FixOutcome::Fixed;
            self.issues.retain(|open| !(is_fixed && open.issue.id == attempt.issue));
            for open in self.issues.iter_mut().filter(|open| open.issue.id == attempt.issue) {
                (open.refused, open.fixer) = (true, fixer.into());
            }
        }
        let Some(found) = &scan.found else { return };
        for open in self.issues.iter_mut().filter(|open| !(found.has_more || open.refused && open.fixer == fixer)) {
            open.issue.pages.retain(|page| !scan.pages.contains(page) || found.incomplete.contains(page));
        }
        for issue in &found.issues {
            match self.issues.iter_mut().find(|open| open.issue.id == issue.id) {
                Some(open) => {
                    let earlier = std::mem::replace(&mut open.issue, issue.clone()).pages;
                    open.issue.pages.extend(earlier.into_iter().filter(|page| !issue.pages.contains(page)));
                    open.fixer = fixer.into();
                }
                None => {
                    self.issues.push(Open {
                        issue: issue.clone(),
                        fixer: fixer.into(),
                        refused: false,
                        reported: false,
                    });
                }
            }
        }
        self.issues.retain(|open| !open.issue.pages.is_empty());
        self.has_more = found.has_more || self.issues.len() > MOST_KEPT;
        self.issues.drain(..self.issues.len().saturating_sub(MOST_KEPT));
    }

    /// These files were found clean.
    pub fn clear_in(&mut self, files: &Contents) {
        let lies_in = |source: &String| files.contains_key(source.rsplit_once(':').map_or(&**source, |(file, _)| file));
        self.issues.retain(|open| !open.issue.source.as_ref().is_some_and(lies_in));
    }

    /// Those of runs that are over, each once.
    pub fn report(&mut self, is_running: impl Fn(&str) -> bool) -> Option<Effect> {
        let due = self.issues.iter_mut().filter(|open| !open.reported && !is_running(&open.fixer));
        let issues: Vec<_> = due
            .map(|open| {
                open.reported = true;
                open.issue.clone()
            })
            .collect();
        (!issues.is_empty()).then_some(Effect::LeftOpen { issues, has_more: self.has_more })
    }
}
