//! What a scan saw, before any baseline is applied. A shard hands this to `cora merge`.

use cora_model::config::{Page, Viewport};
use cora_model::state_key::StateKey;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Occurrence, run::Replay};
use crate::page::{Capture, route_name};

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scan {
    pub projects: Vec<ProjectScan>,
    /// From the root, the files asked about that no page renders.
    pub unrendered: Vec<String>,
    pub left_out: Vec<String>,
    pub need_example: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ProjectScan {
    /// The app's folder in a monorepo, else empty.
    pub name: String,
    /// The baseline's path as the config gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
    pub ignore: Vec<String>,
    pub pages: Vec<PageScan>,
    /// The user gave the pages their order. Pages that were found have none.
    pub listed: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PageScan {
    pub route: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub viewport: Viewport,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub not_scanned: Option<String>,
    /// The app says that it has no such page.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub missing: bool,
    pub notes: Vec<String>,
    #[serde(default)]
    pub app_notes: Vec<String>,
    /// Part of it may be missing, and issues with that. The notes say why.
    #[serde(default)]
    pub incomplete: bool,
    /// The rules that ran on it.
    #[serde(default)]
    pub ran: Vec<String>,
    /// A shard's result has them under this key.
    #[serde(rename = "sightings")]
    pub occurrences: Vec<Occurrence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<Replay>,
}

impl PageScan {
    /// With no occurrences yet. `page.path` is the route.
    pub fn new(page: &Page, capture: &Capture) -> Self {
        Self {
            route: route_name(&page.path),
            name: page.name.clone(),
            viewport: page.viewport.unwrap_or_default(),
            not_scanned: capture.not_scanned.clone(),
            missing: capture.missing,
            notes: capture.notes.clone(),
            incomplete: capture.not_scanned.is_none() && (capture.unfinished || !capture.gaps.is_empty()),
            app_notes: capture.app_notes.clone(),
            ran: capture.ran.clone(),
            ..Self::default()
        }
    }

    pub fn is_whole(&self) -> bool {
        self.not_scanned.is_none() && !self.incomplete
    }

    pub fn key(&self) -> StateKey {
        StateKey::named(&self.route, self.name.as_deref(), self.viewport)
    }
}

impl ProjectScan {
    pub fn pages_as_shown(&self) -> Vec<&PageScan> {
        if self.listed { self.pages.iter().collect() } else { self.sorted_pages() }
    }

    /// By page, so that nothing depends on the order in which the pages were scanned.
    pub fn occurrences(&self) -> impl Iterator<Item = (&PageScan, &Occurrence)> {
        self.sorted_pages()
            .into_iter()
            .flat_map(|page| page.occurrences.iter().map(move |occurrence| (page, occurrence)))
    }

    fn sorted_pages(&self) -> Vec<&PageScan> {
        let mut pages: Vec<_> = self.pages.iter().collect();
        pages.sort_by_cached_key(|page| page.key());
        pages
    }
}
