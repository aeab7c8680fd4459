//! Where an issue shows, and what helps a person to fix it.

use std::collections::{HashMap, HashSet};

use cora_base::{path::Path, text::plain};
use cora_model::state_key::StateKey;

use super::result::{IssueDetails, Showing};
use super::{PageScan, Scan, group::Group};
use crate::page::state::state_name;
use crate::rules;

/// The index of each page in the result.
pub struct PageIndexes(HashMap<StateKey, usize>);

impl PageIndexes {
    pub fn of(scan: &Scan) -> Self {
        let keys = scan.projects.iter().flat_map(|app| app.pages_as_shown().into_iter().map(|it| key(&app.name, it)));
        Self(keys.zip(0..).collect())
    }
}

fn key(app: &str, state: &PageScan) -> StateKey {
    StateKey { app: app.into(), reached: None, ..state.key() }
}

pub fn details(root: &Path, group: &Group, pages: &PageIndexes) -> IssueDetails {
    let rule = rules::find(&group.occurrences[0].1.rule);
    let mut listed = HashSet::new();
    let showings =
        group.occurrences.iter().filter(|(state, _)| listed.insert(state.key())).filter_map(|(state, seen)| {
            Some(Showing {
                page: *pages.0.get(&key(&group.project.name, state))?,
                state: state.is_reached().then(|| plain(&state_name(&state.moves))),
                steps: seen.steps.iter().map(|step| plain(step)).collect(),
            })
        });
    let all = group.occurrences.iter().filter_map(|(_, occurrence)| occurrence.evidence.as_ref());
    let mut evidence = all.min_by_key(|evidence| evidence.screenshot.is_none()).cloned().unwrap_or_default();
    for excerpt in &mut evidence.excerpts {
        excerpt.file = plain(&root.join(&group.project.name).join(&excerpt.file).relative_to(root));
        excerpt.text = excerpt.text.split('\n').map(plain).collect::<Vec<_>>().join("\n");
    }
    IssueDetails {
        affects: rule.map_or("", |rule| rule.affects).into(),
        remedy: rule.map_or("", |rule| rule.remedy).into(),
        showings: showings.collect(),
        evidence,
    }
}

/// The states of one route show the same elements, so a use counts for the one that shows the most.
pub fn count_elements(group: &Group) -> usize {
    let mut most = HashMap::<_, usize>::new();
    for (state, occurrence) in &group.occurrences {
        let known = most.entry((&state.route, &occurrence.identity.fingerprint)).or_default();
        *known = occurrence.findings.len().max(*known);
    }
    most.values().sum()
}

/// A target with steps or a size of its own is named only where its plain page does not show the issue too.
pub fn state_names(group: &Group) -> impl Iterator<Item = String> {
    let states = || group.occurrences.iter().map(|(state, _)| *state);
    let is_plain = |state: &PageScan| state.key() == StateKey { route: state.route.clone(), ..StateKey::default() };
    let plain_routes: HashSet<_> = states().filter(|state| is_plain(state)).map(|state| &state.route).collect();
    let named = states().filter(move |state| state.is_reached() || !plain_routes.contains(&state.route));
    named.map(|state| state.name_with(&state_name(&state.moves)))
}
