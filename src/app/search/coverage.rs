//! What a search has left undone, and why.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Search, edits::Edits};
use crate::{messages::app as text, path::Path, system::System};

const MAX_LISTED: usize = 20;

/// What a scan's pages leave uncovered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Coverage {
    pub unrendered: Vec<Path>,
    /// The first of the routes that a limit left out.
    pub left_out: Vec<String>,
    /// Dynamic routes to which no link was found.
    pub need_example: Vec<String>,
    pub absent: Vec<Absent>,
    pub notes: Vec<String>,
}

/// A guess that the app turned out to lack. It is no failure where another app has the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Absent {
    /// Its place among the pages of the result.
    pub at: usize,
    /// What to say in its place.
    pub note: String,
}

impl Search {
    pub(super) fn coverage(&mut self, system: &dyn System) -> Coverage {
        let left = self.worth_loading(system, usize::MAX);
        let left = left.into_iter().map(|page| &self.site.pages[page].page.path);
        let left_out: Vec<_> = left.chain(self.site.beyond.iter().filter(|_| self.edits.is_none())).cloned().collect();
        let concerns = |route: &usize| self.edits.as_ref().is_none_or(|edits| edits.concerns_route(*route));
        let routes = self.site.without_example().filter(concerns).map(|route| &self.site.routing.routes[route]);
        let need_example: Vec<_> = routes.map(|route| format!("{}{}", self.site.routing.base, route.pattern)).collect();
        let unrendered = self.edits.as_ref().map(Edits::unrendered).unwrap_or_default();
        let spare: Vec<_> = self
            .site
            .spare()
            .filter(|(route, _)| route.is_content)
            .map(|(route, pages)| (route.pattern.to_string(), pages))
            .collect();

        let is_whole = !self.named && self.edits.is_none();
        let limit = if self.edits.is_some() { text::left_out_for_files } else { text::left_out_of_search };
        let notes = [
            (!left_out.is_empty()).then(|| limit(&left_out, self.limit())),
            (!need_example.is_empty()).then(|| text::need_example(&need_example)),
            (is_whole && !spare.is_empty()).then(|| text::sampled(&spare)),
            (is_whole && !self.dead_ends.is_empty()).then(|| text::dead_ends(&self.dead_ends)),
            (!unrendered.is_empty() && self.has_blind_page).then(|| text::NO_SOURCES.into()),
        ];
        Coverage {
            unrendered,
            left_out: left_out.into_iter().take(MAX_LISTED).collect(),
            need_example,
            absent: self.absent.clone(),
            notes: notes.into_iter().flatten().collect(),
        }
    }
}
