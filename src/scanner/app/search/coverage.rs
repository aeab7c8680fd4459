//! What a search has left undone, and why.

use std::collections::BTreeSet;

use cora_base::{system::System, text::plain};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Search, edits::EditedFiles};
use crate::app::{actions::is_action, messages as text};
use crate::page::address::{page_key, shown};

const MAX_LISTED: usize = 20;

/// What a scan's pages leave uncovered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SearchCoverage {
    /// How many routes the app is known to have.
    pub known: usize,
    /// The first of the routes that a limit left out.
    pub left_out: Vec<String>,
    /// Dynamic routes to which no link was found.
    pub need_example: Vec<String>,
    pub left: Vec<LeftRoute>,
    /// The keys of the pages to which only a client router or a state led.
    pub unlinked: Vec<String>,
    /// Those of them that show nothing by themselves, as the app's error page or a sign-in's callback does.
    pub idle: Vec<String>,
    pub absent: Vec<AbsentPage>,
    pub notes: Vec<String>,
}

/// A route that the app has, and of which no page was scanned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct LeftRoute {
    pub route: String,
    pub reason: String,
}

/// A guess that the app turned out to lack. It is no failure where another app has the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct AbsentPage {
    /// Its place among the pages of the result.
    pub at: usize,
    /// What to say in its place.
    pub note: String,
}

impl Search {
    pub(super) fn coverage(&mut self, system: &dyn System) -> SearchCoverage {
        let left = self.worth_loading(system, usize::MAX);
        let (frontier, edits) = (&self.frontier, self.edits.as_ref());
        // Once each file has its pages, what else the search passed over does not bear on the result.
        let is_wide = !frontier.listed && edits.is_none_or(EditedFiles::is_searching);
        let if_wide = |items: Vec<String>| if is_wide { items } else { Vec::new() };
        let left = left.into_iter().map(|page| &frontier.pages[page].page.path);
        let left_out: Vec<_> = left.chain(frontier.beyond.iter().filter(|_| is_wide)).map(|path| shown(path)).collect();
        let queries = if_wide(frontier.skipped.queries.iter().map(|path| shown(path)).collect());
        let concerns = |route: &usize| edits.is_none_or(|edits| edits.concerns_route(*route));
        let name = |route: usize| frontier.routing.name(&frontier.routing.routes[route]);
        let is_own = |route: &usize| !frontier.routing.only_holds_others(&frontier.routing.routes[*route]);
        let need_example: Vec<_> = frontier.without_example().filter(concerns).filter(is_own).map(name).collect();
        let spare = frontier.spare().filter(|(route, _)| concerns(route));
        let spare: Vec<_> = spare.map(|(route, pages)| (name(route), pages)).collect();

        let note = |items: &[String], say: fn(&[String]) -> String| (!items.is_empty()).then(|| say(items));
        let limit = if edits.is_some() { text::left_out_for_files } else { text::left_out_of_search };
        let pages = if edits.is_some() { self.loaded } else { self.limit() };
        let notes = [
            note(&edits.map(EditedFiles::untold).unwrap_or_default(), text::cannot_place),
            (!left_out.is_empty()).then(|| limit(&left_out, pages)),
            note(&need_example, text::need_example),
            (!spare.is_empty()).then(|| text::sampled(&spare)),
            note(&queries, text::sampled_queries),
            note(&if_wide(frontier.skipped.actions(|it| frontier.has(it))), text::skipped_actions),
            note(&if_wide(frontier.skipped.endpoints(|it| frontier.has(it))), text::skipped_endpoints),
            note(&if_wide(frontier.skipped.secret_queries()), text::dropped_secrets),
        ];
        let unread = self.state_sources.iter().filter(|_| is_wide).filter_map(|source| source.note());
        let dead_ends = note(&self.dead_ends, text::dead_ends).filter(|_| !self.named && edits.is_none());
        let addresses: BTreeSet<_> = frontier.pages.iter().map(|known| page_key(&known.page.path)).collect();
        let without_page: Vec<_> = frontier.routes_without_page().map(|it| frontier.routing.name(it)).collect();
        let unlisted = frontier.beyond.len() + without_page.iter().filter(|route| !is_action(route)).count();
        let explain = |route: String| {
            let reason = match () {
                () if frontier.listed => text::NOT_IN_TARGETS,
                () if is_action(&route) => text::LOOKS_LIKE_ACTION,
                () => text::NO_LINK_FITS,
            };
            LeftRoute { route: plain(&route), reason: reason.into() }
        };
        let key = |page: usize| page_key(&frontier.pages[page].page.path);
        let unlinked = (0..frontier.pages.len()).filter(|page| !self.linked.has(frontier, *page));
        SearchCoverage {
            left: without_page.into_iter().filter(|_| !self.named && edits.is_none()).map(explain).collect(),
            idle: unlinked.clone().filter(|page| self.idle.contains(page)).map(key).collect(),
            unlinked: unlinked.map(key).collect(),
            known: (addresses.len() + unlisted).saturating_sub(self.no_pages + self.absent.len()),
            left_out: left_out.into_iter().chain(queries).take(MAX_LISTED).collect(),
            need_example,
            absent: self.absent.clone(),
            notes: notes.into_iter().flatten().chain(unread).chain(dead_ends).collect(),
        }
    }
}
