//! What a rule makes of one element.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::{facts::Handle, page::Related};

const PAGE_START: &str = "From the start of the page";

/// An issue is known by its rule and its subject alone, so a change to the rest reopens nothing.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Outcome {
    pub kind: OutcomeKind,
    pub subject: Handle,
    /// What is wrong and what to do, or the one thing for a person to check.
    pub detail: String,
    /// Each `element` is a handle.
    pub related: Vec<Related>,
    /// How a person gets to see it.
    pub steps: Vec<String>,
    /// The index of the Tab stop that the steps lead to.
    #[serde(default)]
    pub stop: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum OutcomeKind {
    Failed,
    /// It goes under `review`.
    Undecided,
    Passed,
}

impl Outcome {
    pub fn passed(subject: Handle) -> Self {
        Self {
            kind: OutcomeKind::Passed,
            subject,
            detail: String::new(),
            related: Vec::new(),
            steps: Vec::new(),
            stop: None,
        }
    }

    pub fn failed(subject: Handle, detail: impl Into<String>) -> Self {
        Self { kind: OutcomeKind::Failed, detail: detail.into(), ..Self::passed(subject) }
    }

    pub fn undecided(subject: Handle, question: impl Into<String>) -> Self {
        Self { kind: OutcomeKind::Undecided, ..Self::failed(subject, question) }
    }

    /// `part` says what the element has to do with it, such as `cover`.
    pub fn with(mut self, part: &str, element: Handle) -> Self {
        if element != self.subject {
            self.related.push(Related { part: part.into(), element });
        }
        self
    }

    pub fn step(mut self, step: impl Into<String>) -> Self {
        self.steps.push(step.into());
        self
    }

    /// The step that leads to the stop with this index in the Tab order.
    pub fn tab_to(self, index: usize) -> Self {
        Self { stop: Some(index), ..self }.step(format!("{PAGE_START}, press Tab to reach stop {}", index + 1))
    }

    pub(super) fn count_stops_within_state(&mut self) {
        self.steps.iter_mut().for_each(|step| *step = step.replace(PAGE_START, "Within what has appeared"));
    }
}
