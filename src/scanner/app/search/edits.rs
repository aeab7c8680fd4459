//! From edited files to the pages that render them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use cora_base::{path::Path, system::System};

use super::frontier::Frontier;
use super::render_records::{RenderRecord, RenderRecords};
use crate::app::rendering::{PageSources, Presence, Tracer};
use crate::app::{imports::squeezed, kinds::is_document_at, scripts::Scripts};

/// After this many pages, the next long shot is unlikely to end the search, so several are loaded at once.
const SINGLE_SHOTS: usize = 10;

pub struct EditedFiles {
    root: Path,
    /// The real paths of those that exist.
    files: BTreeSet<Path>,
    rendered: BTreeSet<Path>,
    /// Those that a route imports, or that are the document of a known page.
    placed: BTreeSet<Path>,
    /// Those that have no such lead, and of which a page could not tell whether it shows them.
    untold: BTreeSet<Path>,
    tracer: Tracer,
    /// For each route that has a file, the files that it imports, with their distance.
    reached: Vec<BTreeMap<Path, usize>>,
    /// The routes with an import that could not be followed.
    open_ended: BTreeSet<usize>,
    /// For each known page, what is thought of it before it is loaded.
    leads: Vec<PageForecast>,
    modified: BTreeMap<String, Option<u64>>,
    pages_seen: usize,
}

/// What a scanned page has to do with the files.
pub struct PageRelevance {
    pub shown: BTreeSet<Path>,
    pub may_show_others: bool,
}

struct PageForecast {
    rank: Rank,
    /// The files that it is expected to render.
    files: BTreeSet<Path>,
    /// Its path shares a name with one of the files.
    alike: bool,
}

/// The likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// An edited file is the page's own.
    Own,
    Seen,
    Imported(usize),
    /// Nothing is known of it, or its files have changed since it was seen.
    Unknown,
    /// It is loaded only to look for a file that has no other lead, or for a link to a dynamic route.
    Unlikely,
}

impl EditedFiles {
    pub fn new(
        system: &dyn System,
        scripts: Rc<dyn Scripts>,
        root: &Path,
        frontier: &Frontier,
        files: &[String],
    ) -> Self {
        let files = files.iter().map(|file| system.real_or_given(&root.join(file)));
        let files: BTreeSet<_> = files.filter(|file| system.exists(file)).collect();
        let root = system.real_or_given(root);
        let mut tracer = Tracer::new(system, scripts, &root, &frontier.routing);
        let (mut reached, mut open_ended) = (Vec::new(), BTreeSet::new());
        for (at, route) in frontier.routing.routes.iter().enumerate() {
            let mut reach = tracer.imports.reach(system, &route.files, |_| false);
            reach.files.retain(|file, _| files.contains(file));
            reached.push(reach.files);
            open_ended.extend((reach.is_open_ended && !files.is_empty()).then_some(at));
        }
        let placed = reached.iter().flat_map(BTreeMap::keys).cloned().collect();
        let (rendered, untold, leads, modified) = Default::default();
        Self { root, files, rendered, placed, untold, tracer, reached, open_ended, leads, modified, pages_seen: 0 }
    }

    /// From the app's root.
    pub fn untold(&self) -> Vec<String> {
        self.untold.iter().map(|file| file.relative_to(&self.root)).collect()
    }

    /// Whether some file has not been seen yet, or may be on any page.
    pub fn is_searching(&self) -> bool {
        !self.untold.is_empty() || self.rendered.len() < self.files.len()
    }

    pub fn has_file_without_lead(&self) -> bool {
        self.placed.len() < self.files.len()
    }

    pub fn concerns_route(&self, route: usize) -> bool {
        // What a client router's route imports is unknown.
        self.reached.get(route).map_or_else(|| self.is_searching(), |files| !files.is_empty())
            || !self.untold.is_empty()
    }

    /// Whether one of the files is the document that a path serves.
    pub fn has_document_at(&self, path: &str) -> bool {
        self.files.iter().any(|file| is_document_at(&self.root, file, path))
    }

    pub fn seen_in(&self, render_records: &RenderRecords, record: &RenderRecord) -> BTreeSet<Path> {
        render_records.files(record).map(|file| self.root.join(file)).filter(|file| self.files.contains(file)).collect()
    }

    /// Of the `waiting` pages, those worth loading, the best first.
    pub fn worth_loading(
        &mut self,
        system: &dyn System,
        frontier: &Frontier,
        render_records: &RenderRecords,
        waiting: &BTreeSet<usize>,
        hopes: &[usize],
    ) -> Vec<usize> {
        self.add_leads(system, frontier, render_records);
        let hoped: BTreeSet<_> = hopes.iter().flat_map(|page| &self.leads[*page].files).collect();
        let is_open = |file: &Path| !self.rendered.contains(file) && !hoped.contains(file);
        let is_lost = |file: &Path| is_open(file) && !self.placed.contains(file);
        let lists: Vec<_> = frontier.without_example().filter(|route| self.concerns_route(*route)).collect();
        let lists: Vec<_> = lists
            .into_iter()
            .map(|it| &frontier.routing.routes[it])
            .map(|route| frontier.routing.address(route, &route.pattern.fixed_start()))
            .collect();
        // What is being loaded may end the need, so a long shot waits for it.
        let is_due = hopes.is_empty() || self.pages_seen >= SINGLE_SHOTS;
        let looks_further = !self.untold.is_empty() || is_due && (!lists.is_empty() || self.files.iter().any(is_lost));

        let mut pages: Vec<_> =
            waiting.iter().copied().filter(|page| looks_further || self.leads[*page].rank < Rank::Unlikely).collect();
        pages.sort_by_cached_key(|page| {
            let (lead, path) = (&self.leads[*page], &frontier.pages[*page].page.path);
            let nearness = lists.iter().filter(|list| list.starts_with(path)).map(|_| path.len()).max();
            // Each file gets a page before any gets a second.
            (!lead.files.iter().any(is_open), lead.rank, std::cmp::Reverse(nearness), !lead.alike)
        });
        pages
    }

    /// The files, from the app's root, where other pages have shown them all and nothing points to this one.
    pub fn found_elsewhere(&self, page: usize) -> Option<Vec<String>> {
        let has_no_lead = self.leads.get(page).is_some_and(|lead| lead.rank >= Rank::Unknown);
        (has_no_lead && !self.is_searching()).then(|| self.files.iter().map(|it| it.relative_to(&self.root)).collect())
    }

    /// Whether a page that could not be scanned may have shown one of the files.
    pub fn may_render(&self, page: usize) -> bool {
        let is_lost = |file: &Path| !self.rendered.contains(file) && !self.placed.contains(file);
        self.leads.get(page).is_none_or(|lead| lead.rank < Rank::Unlikely)
            || !self.untold.is_empty()
            || self.files.iter().any(is_lost)
    }

    pub fn saw(
        &mut self,
        system: &dyn System,
        frontier: &Frontier,
        render_records: &RenderRecords,
        page: &PageSources,
    ) -> PageRelevance {
        self.pages_seen += 1;
        self.add_leads(system, frontier, render_records);
        self.tracer.learn(page.named());
        let trace = self.tracer.trace(system, &frontier.routing, page, &self.files);
        let mut relevance = PageRelevance { shown: BTreeSet::new(), may_show_others: false };
        for (file, presence) in trace.presence {
            match presence {
                Presence::Shown => drop(relevance.shown.insert(file)),
                Presence::Unknown if self.placed.contains(&file) => relevance.may_show_others |= trace.is_open_ended,
                Presence::Unknown => {
                    relevance.may_show_others = true;
                    self.untold.insert(file);
                }
                // The page has it, in a state that was not opened.
                Presence::Absent => relevance.may_show_others |= page.hidden.contains(&file.relative_to(&self.root)),
            }
        }
        self.untold.retain(|file| !self.placed.contains(file) && !self.tracer.is_named_by_pages(system, file));
        self.rendered.extend(relevance.shown.iter().cloned());
        relevance
    }

    fn add_leads(&mut self, system: &dyn System, frontier: &Frontier, render_records: &RenderRecords) {
        for page in self.leads.len()..frontier.pages.len() {
            let lead = self.lead(system, frontier, render_records, page);
            self.leads.push(lead);
        }
    }

    fn lead(
        &mut self,
        system: &dyn System,
        frontier: &Frontier,
        render_records: &RenderRecords,
        page: usize,
    ) -> PageForecast {
        let known = &frontier.pages[page];
        let (path, record) = (&known.page.path, render_records.of(&known.page));
        let own_file = frontier.route(page).and_then(|route| route.files.first());
        let is_own = |file: &&Path| Some(*file) == own_file || is_document_at(&self.root, file, path);
        let own: BTreeSet<_> = self.files.iter().filter(is_own).cloned().collect();
        self.placed.extend(own.iter().cloned());
        let seen = record.map(|record| self.seen_in(render_records, record)).unwrap_or_default();
        let route = known.route.filter(|route| frontier.routing.routes[*route].has_file());
        let imported = route.map(|route| self.reached[route].clone()).unwrap_or_default();
        let rank = match imported.values().min() {
            _ if self.files.is_empty() => Rank::Unlikely,
            _ if !own.is_empty() => Rank::Own,
            _ if !seen.is_empty() => Rank::Seen,
            Some(distance) => Rank::Imported(*distance),
            None if route.is_some_and(|route| self.open_ended.contains(&route)) => Rank::Unknown,
            None if route.is_some() => Rank::Unlikely,
            None if record.is_some_and(|it| self.is_current(system, render_records, it)) => Rank::Unlikely,
            None => Rank::Unknown,
        };
        let names: Vec<_> = path.split(['/', '#']).map(squeezed).filter(|name| name.len() > 2).collect();
        let ways = self.files.iter().map(|file| squeezed(&file.relative_to(&self.root)));
        let alike = ways.into_iter().any(|way| names.iter().any(|name| way.contains(name.trim_end_matches('s'))));
        PageForecast { rank, files: own.into_iter().chain(seen).chain(imported.into_keys()).collect(), alike }
    }

    fn is_current(&mut self, system: &dyn System, render_records: &RenderRecords, record: &RenderRecord) -> bool {
        render_records.files(record).all(|file| {
            let read = || system.metadata(&self.root.join(file)).map(|metadata| metadata.modified);
            self.modified.entry(file.into()).or_insert_with(read).is_some_and(|modified| modified < record.at)
        })
    }
}
