//! What a scan has covered, and what it has not.

mod messages;

use std::collections::{BTreeSet, HashSet};

use cora_base::text::plain;
use cora_model::config::Step;
use cora_model::tool_reply::CoverageLine;
use serde::Serialize;
use tsify::Tsify;

pub use self::messages::obstacle;
use super::{Comparison, PageScan, ProjectScan, Scan, messages::of_app};
use crate::app::search::LeftRoute;
use crate::page::address::page_key;
use crate::page::state::{Move, Restraint, Shown, state_name, steps_of};

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Coverage {
    #[serde(flatten)]
    pub line: CoverageLine,
    pub routes: RouteCoverage,
    pub states: StateCoverage,
    pub views: ViewCoverage,
    /// The UI files of which no state showed anything. Absent where the scan was of named pages, or cannot tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unrendered: Option<Vec<String>>,
    /// Of a scan with `--changed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed: Option<Comparison>,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct RouteCoverage {
    pub scanned: usize,
    pub known: usize,
    /// Those of which no page was loaded, in a scan of the whole app.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left: Vec<LeftRoute>,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StateCoverage {
    pub opened: Vec<OpenedState>,
    pub left: Vec<LeftState>,
    /// Why no control was clicked, in some app or all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_opened: Option<String>,
}

/// How many pages and states were seen in each.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct ViewCoverage {
    pub narrow: usize,
    pub dark: usize,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct OpenedState {
    pub name: String,
    /// They follow the page's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// Why part of it may be missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incomplete: Option<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LeftState {
    pub name: String,
    pub reason: String,
}

pub fn of_scan(scan: &Scan) -> Coverage {
    let (unrendered, changed) = (scan.unrendered_ui.clone(), scan.changed.clone());
    let mut coverage = Coverage { unrendered, changed, ..Coverage::default() };
    let changed = coverage.changed.iter_mut().flat_map(|it| it.files.iter_mut().chain([&mut it.reference]));
    coverage.unrendered.iter_mut().flatten().chain(changed).for_each(|name| *name = plain(name));
    let mut restraints = BTreeSet::<Restraint>::new();
    for project in &scan.projects {
        let routes = |is_counted: fn(&&PageScan) -> bool| {
            project.pages.iter().filter(is_counted).map(|page| page_key(&page.route)).collect::<HashSet<_>>().len()
        };
        coverage.routes.scanned += routes(|page| page.not_scanned.is_none());
        coverage.routes.known += routes(|_| true).max(project.known_routes);
        let of_project = |left: &LeftRoute| LeftRoute { route: of_app(&project.name, &left.route), ..left.clone() };
        coverage.routes.left.extend(project.left_routes.iter().map(of_project));
        restraints.extend(project.pages.iter().filter_map(|page| page.exploration.restraint));
        coverage.add_states(project);
    }
    coverage.states.not_opened = restraints.last().map(|restraint| messages::restraint(*restraint).into());
    coverage.line.summary = messages::summary(&coverage);
    coverage
}

impl Coverage {
    fn add_states(&mut self, project: &ProjectScan) {
        let tried: HashSet<_> = project.pages.iter().flat_map(|page| &page.exploration.tried).collect();
        // Each shard tries an opener that the pages share.
        let mut listed = HashSet::new();
        for page in project.pages_as_shown() {
            let name = |moves: &[Move]| of_app(&project.name, &page.name_with(&state_name(moves)));
            let mut is_first = |moves: &[Move]| PageScan::shared_key(moves).is_none_or(|key| listed.insert(key));
            for state in page.states.iter().filter(|state| is_first(&state.moves)) {
                let (moves, incomplete) = (&state.moves, state.notes.first().map(|note| plain(note)));
                match moves.last() {
                    _ if moves.iter().any(Move::is_dark) => self.views.dark += 1,
                    Some(Move::Narrow) => self.views.narrow += 1,
                    Some(Move::Click { opener }) if opener.shows == Shown::Nothing => {}
                    _ => {
                        self.states.opened.push(OpenedState { name: name(moves), steps: steps_of(moves), incomplete });
                        continue;
                    }
                }
                let partial = incomplete.filter(|_| moves.iter().any(Move::is_view));
                self.states.left.extend(partial.map(|reason| LeftState { name: name(moves), reason }));
            }
            for left in &page.exploration.unreached {
                let opener = left.moves.last().and_then(Move::opener);
                let is_tried = |key| !page.exploration.tried.contains(key) && tried.contains(key);
                if !opener.is_some_and(|opener| is_tried(&opener.key)) && is_first(&left.moves) {
                    self.states.left.push(LeftState { name: name(&left.moves), reason: obstacle(&left.cause) });
                }
            }
        }
    }

    /// For an agent, which has the counts in the summary. Tells whether anything was cut.
    pub fn shorten(&mut self, most: usize) -> bool {
        let StateCoverage { opened, left, .. } = &mut self.states;
        let is_long = [opened.len(), left.len(), self.routes.left.len(), self.unrendered.as_ref().map_or(0, Vec::len)]
            .iter()
            .any(|it| *it > most);
        opened.sort_by_key(|state| state.incomplete.is_none());
        opened.truncate(most);
        opened.iter_mut().for_each(|state| state.steps.clear());
        left.truncate(most);
        self.routes.left.truncate(most);
        self.unrendered.iter_mut().for_each(|files| files.truncate(most));
        is_long
    }
}
