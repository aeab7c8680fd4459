//! What a scan saw, before any baseline is applied. A shard hands this to `cora merge`.

use cora_base::{digest::digest, text::plain};
use cora_model::config::{ColorScheme, Page, Viewport};
use cora_model::state_key::StateKey;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Occurrence, run::Replay};
use crate::app::search::LeftRoute;
use crate::page::state::{Move, Restraint, SEPARATOR, Shown, UnreachedState, state_name};
use crate::page::{Capture, route_name};

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scan {
    pub projects: Vec<ProjectScan>,
    /// From the root, the files asked about that no page renders.
    pub unrendered: Vec<String>,
    /// The same of all the UI files that the scan answers for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unrendered_ui: Option<Vec<String>>,
    pub left_out: Vec<String>,
    pub need_example: Vec<String>,
    pub notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed: Option<Comparison>,
}

/// What `--changed` compared.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    #[serde(rename = "ref")]
    pub reference: String,
    /// The commit with which the files were compared.
    pub merge_base: String,
    /// Those that differ, from the root.
    pub files: Vec<String>,
    /// Why every page of an app was checked.
    pub widened: Vec<String>,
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
    #[serde(default)]
    pub known_routes: usize,
    #[serde(default)]
    pub left_routes: Vec<LeftRoute>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PageScan {
    pub route: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub viewport: Viewport,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color_scheme: Option<ColorScheme>,
    /// Empty for a page as it loads and its steps leave it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Move>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub not_scanned: Option<String>,
    /// The app says that it has no such page.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub missing: bool,
    /// One of the team's own tests reached it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub is_of_test: bool,
    /// Only a client router or a state led to it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub is_unlinked: bool,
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
    /// Those that CORA reached from the page. Each has only what it adds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<PageScan>,
    #[serde(default)]
    pub exploration: Exploration,
}

/// What else came of looking for a page's states.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Exploration {
    pub restraint: Option<Restraint>,
    pub unreached: Vec<UnreachedState>,
    /// The keys of the shared openers that this page tried for all.
    pub tried: Vec<String>,
    /// The page as an agent gave it, where its steps reach what no other scan would.
    pub missing_target: Option<Page>,
}

impl PageScan {
    /// With no occurrences yet. `page.path` is the route.
    pub fn new(page: &Page, capture: &Capture) -> Self {
        Self {
            route: route_name(&page.path),
            name: page.name.clone(),
            viewport: page.viewport.unwrap_or_default(),
            color_scheme: page.color_scheme,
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
        let page = StateKey::named(&self.route, self.name.as_deref(), self.viewport, self.color_scheme);
        StateKey { reached: self.is_reached().then(|| state_name(&self.moves)), ..page }
    }

    pub fn is_reached(&self) -> bool {
        !self.moves.is_empty()
    }

    /// What each of its clicks showed.
    pub fn shown(&self) -> Vec<Shown> {
        self.moves.iter().filter_map(Move::opener).map(|opener| opener.shows).collect()
    }

    pub fn is_dark(&self) -> bool {
        self.color_scheme == Some(ColorScheme::Dark) || self.moves.iter().any(Move::is_dark)
    }

    /// As in `/orders › Edit order`.
    pub fn name_with(&self, reached: &str) -> String {
        plain([&self.key().to_string(), SEPARATOR, reached].concat().trim_end_matches(SEPARATOR))
    }

    /// Equal on all the pages that have the state, where a scan opens it on only one of them.
    pub fn shared_key(moves: &[Move]) -> Option<String> {
        let is_shared = moves.iter().find_map(Move::opener)?.is_shared;
        is_shared.then(|| digest(moves.iter().map(Move::key).collect::<Vec<_>>().join(" "))[..12].into())
    }

    pub fn with_states(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.states)
    }
}

impl ProjectScan {
    pub fn pages_as_shown(&self) -> Vec<&PageScan> {
        if self.listed { self.pages.iter().collect() } else { self.sorted_pages() }
    }

    /// By page, so that nothing depends on the order in which the pages were scanned. Their states come last.
    pub fn occurrences(&self) -> impl Iterator<Item = (&PageScan, &Occurrence)> {
        let pages = self.sorted_pages();
        let states: Vec<_> = pages.iter().flat_map(|page| &page.states).collect();
        pages
            .into_iter()
            .chain(states)
            .flat_map(|page| page.occurrences.iter().map(move |occurrence| (page, occurrence)))
    }

    fn sorted_pages(&self) -> Vec<&PageScan> {
        let mut pages: Vec<_> = self.pages.iter().collect();
        pages.sort_by_cached_key(|page| page.key());
        pages
    }
}
