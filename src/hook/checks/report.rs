//! What the checks found, and what kept one from running.

use std::collections::BTreeMap;

use cora_base::text::plain;
use cora_model::config::{Active, CheckAction};

use super::{messages as text, place::fill};

#[derive(Debug, Default)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub failures: Vec<Failure>,
}

#[derive(Debug)]
pub struct Finding {
    pub check: String,
    pub action: CheckAction,
    /// What was found, on one line. It is all that the log gets.
    pub found: String,
    /// What to do about it.
    pub advice: String,
}

#[derive(Debug)]
pub struct Failure {
    pub check: String,
    pub cause: String,
}

impl Finding {
    /// The check's own `message` takes the place of the usual advice.
    pub fn new(check: &Active, way: &str, found: String, usual_advice: &str) -> Self {
        let advice = check.fields.message.as_ref().map_or(usual_advice.into(), |message| fill(message, &plain(way)));
        Self { check: check.name.clone(), action: check.action(), found: plain(&found), advice }
    }

    pub fn text(&self) -> String {
        text::finding(&self.check, &self.found, &self.advice)
    }
}

impl Failure {
    pub fn new(check: &Active, cause: String) -> Self {
        Self { check: check.name.clone(), cause: plain(&cause) }
    }

    pub fn text(&self) -> String {
        text::failure(&self.check, &self.cause)
    }
}

impl Report {
    /// An app and its root may have the same check, as from a preset or the user config. The stricter one stays.
    pub fn drop_repeats(&mut self) {
        let mut strictest = BTreeMap::new();
        for finding in &self.findings {
            let action = strictest.entry(finding.text()).or_insert(finding.action);
            *action = finding.action.max(*action);
        }
        self.findings.retain_mut(|it| strictest.remove(&it.text()).map(|action| it.action = action).is_some());
    }

    pub fn add(&mut self, other: Self) {
        self.findings.extend(other.findings);
        self.failures.extend(other.failures);
    }
}

impl FromIterator<Finding> for Report {
    fn from_iter<T: IntoIterator<Item = Finding>>(findings: T) -> Self {
        Self { findings: findings.into_iter().collect(), failures: Vec::new() }
    }
}
