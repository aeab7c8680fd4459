//! Which pages a search finds without a client router's table and without opening a state. The first release found only
//! those, so a baseline that it wrote says nothing of the others.

use std::collections::{BTreeSet, HashMap};

use super::PageVisit;
use super::frontier::{FoundBy, Frontier};

#[derive(Default)]
pub struct LinkedPages {
    linked: BTreeSet<usize>,
    /// Where the loaded pages lead that nothing is known to link to yet.
    onward: HashMap<usize, Vec<usize>>,
}

impl LinkedPages {
    pub fn saw(&mut self, frontier: &Frontier, page: usize, visit: &PageVisit) {
        let urls = visit.links.iter().map(|link| &link.url).chain([&visit.url]);
        self.onward.insert(page, urls.filter_map(|url| frontier.page_at(url)).collect());
        let mut waiting = Vec::from_iter(self.has(frontier, page).then_some(page));
        while let Some(next) = waiting.pop() {
            self.linked.insert(next);
            waiting.extend(self.onward.remove(&next).unwrap_or_default());
        }
    }

    pub fn has(&self, frontier: &Frontier, page: usize) -> bool {
        let known = &frontier.pages[page];
        self.linked.contains(&page) || known.way.depth == 0 && known.found_by != FoundBy::Router
    }
}
