//! One state's run of the rules: what the facts come to, and the findings that makes.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{GatherPlan, Outcome, OutcomeKind, Rule, find, messages as text};
use crate::facts::{Facts, Handle, ShortfallCause};
use crate::page::{Finding, Related};

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Judged {
    /// The rules that saw the whole page.
    pub ran: Vec<String>,
    /// Each rule has at most one for an element.
    #[tsify(type = "Record<string, Outcome[]>")]
    pub outcomes: BTreeMap<String, Vec<Outcome>>,
    /// Which rules should have and did not, and why.
    pub notes: Vec<String>,
    pub unfinished: bool,
    /// Which rules the config keeps from running on this app.
    pub app_notes: Vec<String>,
}

/// Where a handle's element is in a capture.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct PlacedElement {
    pub handle: Handle,
    pub element: usize,
    /// Those of the shadow hosts around it, then its own. Only the subjects of findings have any.
    #[serde(default)]
    pub selectors: Vec<String>,
    pub ignored: bool,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct OwnFindings {
    pub findings: Vec<Finding>,
    #[tsify(type = "Record<string, number[]>")]
    pub passes: BTreeMap<String, Vec<usize>>,
}

/// What a rule finds in part of a page stands, although it has not passed on the rest.
pub fn judge(plan: &GatherPlan, facts: &Facts) -> Judged {
    let mut judged = Judged::default();
    let mut short = Vec::<(&ShortfallCause, Vec<&str>)>::new();
    for rule in plan.own_rules.iter().filter_map(|id| find(id)) {
        judged.outcomes.insert(rule.id.into(), outcomes(rule, facts));
        match facts.shortfalls.iter().find(|shortfall| rule.needs.contains(&shortfall.need)) {
            None => judged.ran.push(rule.id.into()),
            Some(shortfall) => match short.iter_mut().find(|(cause, _)| **cause == shortfall.cause) {
                Some((_, rules)) => rules.push(rule.id),
                None => short.push((&shortfall.cause, vec![rule.id])),
            },
        }
    }
    for (cause, rules) in short {
        let notes = if *cause == ShortfallCause::NotAllowed { &mut judged.app_notes } else { &mut judged.notes };
        notes.push(text::shortfall(&rules, cause));
    }
    judged.unfinished = !judged.notes.is_empty();
    judged
}

/// The worst for each subject, in the order of the facts.
fn outcomes(rule: &Rule, facts: &Facts) -> Vec<Outcome> {
    let mut outcomes = (rule.judge)(facts);
    if facts.tab_walk.as_ref().is_some_and(|walk| walk.is_partial) {
        outcomes.iter_mut().for_each(Outcome::count_stops_within_state);
    }
    outcomes.sort_by_key(|outcome| outcome.kind);
    let mut seen = HashSet::new();
    outcomes.retain(|outcome| seen.insert(outcome.subject));
    outcomes
}

/// In document order within each rule. An element that only operating the page made has no place, and no finding.
pub fn findings(judged: Judged, placed: &[PlacedElement]) -> OwnFindings {
    let places: HashMap<_, _> = placed.iter().map(|place| (place.handle, place)).collect();
    let mut own = OwnFindings::default();
    for (rule, outcomes) in judged.outcomes {
        let mut outcomes: Vec<_> =
            outcomes.into_iter().filter_map(|it| Some((*places.get(&it.subject)?, it))).collect();
        outcomes.sort_by_key(|(place, _)| place.element);
        for (place, outcome) in outcomes.into_iter().filter(|(place, _)| !place.ignored) {
            if outcome.kind == OutcomeKind::Passed {
                own.passes.entry(rule.clone()).or_default().push(place.element);
                continue;
            }
            let mut path = place.selectors.clone();
            let in_capture = |it: Related| Some(Related { element: places.get(&it.element)?.element, ..it });
            own.findings.push(Finding {
                rule: rule.clone(),
                review: outcome.kind == OutcomeKind::Undecided,
                impact: find(&rule).map(|rule| rule.impact.name().into()).unwrap_or_default(),
                element: place.element,
                selector: path.pop().unwrap_or_default(),
                path,
                detail: outcome.detail,
                related: outcome.related.into_iter().filter_map(in_capture).collect(),
                steps: outcome.steps,
                stop: outcome.stop,
                ..Finding::default()
            });
        }
    }
    own
}
