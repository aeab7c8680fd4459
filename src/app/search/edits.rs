//! From edited files to the pages that render them.

use std::collections::{BTreeMap, BTreeSet};

use super::kinds::{document_at, is_document_at, is_plain, leaves_no_trace};
use super::sightings::{Sighting, Sightings};
use super::{Visit, site::Site};
use crate::app::files::real;
use crate::app::imports::{Imports, squeezed};
use crate::{path::Path, system::System};

pub struct Edits {
    root: Path,
    /// Each file as the caller named it, by its real path.
    named: BTreeMap<Path, Path>,
    /// Those that exist.
    files: BTreeSet<Path>,
    rendered: BTreeSet<Path>,
    imports: Imports,
    /// For each route, the files that it imports, with their distance.
    reached: Vec<BTreeMap<Path, usize>>,
    /// For each known page, what is thought of it before it is loaded.
    leads: Vec<Lead>,
    modified: BTreeMap<String, Option<u64>>,
}

struct Lead {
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

impl Edits {
    pub fn new(system: &dyn System, root: &Path, site: &Site, files: &[String]) -> Self {
        let named: BTreeMap<_, _> =
            files.iter().map(|file| root.join(file)).map(|file| (real(system, &file), file)).collect();
        let files: BTreeSet<_> = named.keys().filter(|file| system.exists(file)).cloned().collect();
        let root = real(system, root);
        let mut imports = Imports::new(system, &root, site.routing.components.as_ref());
        let reached = site.routing.routes.iter().map(|route| imports.reach(system, &route.files, &files)).collect();
        let (rendered, leads, modified) = Default::default();
        Self { root, named, files, rendered, imports, reached, leads, modified }
    }

    pub fn unrendered(&self) -> Vec<Path> {
        self.named.iter().filter(|(real, _)| !self.rendered.contains(real)).map(|(_, named)| named.clone()).collect()
    }

    /// Whether a scanned page tells which of the files it shows. A production build or a server's template does not.
    pub fn can_place(&self, system: &dyn System, site: &Site, page: usize, visit: &Visit) -> bool {
        let has_document = || document_at(system, &self.root, &site.pages[page].page.path).is_some();
        !visit.rendered.is_empty() || site.route(page).is_some() || self.files.iter().all(is_plain) && has_document()
    }

    pub fn concerns_route(&self, route: usize) -> bool {
        !self.reached[route].is_empty()
    }

    /// Whether one of the files is the document that a path serves.
    pub fn has_document_at(&self, path: &str) -> bool {
        self.files.iter().any(|file| is_document_at(&self.root, file, path))
    }

    pub fn seen_in(&self, sightings: &Sightings, sighting: &Sighting) -> BTreeSet<Path> {
        sightings.files(sighting).map(|file| self.root.join(file)).filter(|file| self.files.contains(file)).collect()
    }

    /// Of the `waiting` pages, those worth loading, the best first.
    pub fn worth_loading(
        &mut self,
        system: &dyn System,
        site: &Site,
        sightings: &Sightings,
        waiting: &BTreeSet<usize>,
        hopes: &[usize],
    ) -> Vec<usize> {
        for page in self.leads.len()..site.pages.len() {
            let lead = self.lead(system, site, sightings, page);
            self.leads.push(lead);
        }
        let hoped: BTreeSet<_> = hopes.iter().flat_map(|page| &self.leads[*page].files).collect();
        let is_open = |file: &Path| !self.rendered.contains(file) && !hoped.contains(file);
        let is_lost = |file: &Path| is_open(file) && !self.reached.iter().any(|reached| reached.contains_key(file));
        let lists: Vec<_> = site.without_example().filter(|route| self.concerns_route(*route)).collect();
        let lists: Vec<_> =
            lists.into_iter().map(|it| site.routing.served(&site.routing.routes[it].pattern.fixed_start())).collect();
        // What is being loaded may end the need, so a long shot waits for it.
        let looks_further = hopes.is_empty() && (!lists.is_empty() || self.files.iter().any(is_lost));

        let mut pages: Vec<_> =
            waiting.iter().copied().filter(|page| looks_further || self.leads[*page].rank < Rank::Unlikely).collect();
        pages.sort_by_cached_key(|page| {
            let (lead, path) = (&self.leads[*page], &site.pages[*page].page.path);
            let nearness = lists.iter().filter(|list| list.starts_with(path)).map(|_| path.len()).max();
            // Each file gets a page before any gets a second.
            (!lead.files.iter().any(is_open), lead.rank, std::cmp::Reverse(nearness), !lead.alike)
        });
        pages
    }

    /// Whether a page that could not be scanned may have shown one of the files.
    pub fn may_render(&self, page: usize) -> bool {
        self.leads.get(page).is_none_or(|lead| lead.rank < Rank::Unlikely)
    }

    /// The edited files that a scanned page shows.
    pub fn shown_by(&mut self, system: &dyn System, site: &Site, page: usize, visit: &Visit) -> BTreeSet<Path> {
        let (path, route) = (&site.pages[page].page.path, site.route(page));
        let absolute = |files: &[String]| files.iter().map(|file| self.root.join(file)).collect::<Vec<_>>();
        let styles = absolute(&visit.styles);
        let own = route
            .map_or_else(|| document_at(system, &self.root, path).into_iter().collect(), |route| route.files.clone());
        let seen = [own, absolute(&visit.rendered), styles.clone()].concat();
        let is_seen = |file: &&Path| seen.contains(file) || is_document_at(&self.root, file, path);
        let mut shown: BTreeSet<_> = self.files.iter().filter(is_seen).cloned().collect();

        // A browser names no file that has no element of its own, so for those an import has to do.
        let is_blind = visit.rendered.is_empty() && route.is_some();
        let traceless = self.files.difference(&shown).filter(|file| is_blind || leaves_no_trace(system, file));
        let traceless: BTreeSet<_> = traceless.cloned().collect();
        shown.extend(self.imports.reach(system, &styles, &traceless).into_keys());
        // Without routes, the entry imports every page, so only what a rendered file imports itself counts.
        let reached = self.imports.reach(system, &seen, &traceless).into_iter();
        shown.extend(reached.filter(|(_, distance)| route.is_some() || *distance <= 1).map(|(file, _)| file));
        self.rendered.extend(shown.iter().cloned());
        shown
    }

    fn lead(&mut self, system: &dyn System, site: &Site, sightings: &Sightings, page: usize) -> Lead {
        let known = &site.pages[page];
        let (path, sighting) = (&known.page.path, sightings.of(&known.page));
        let own_file = site.route(page).and_then(|route| route.files.first());
        let is_own = |file: &&Path| Some(*file) == own_file || is_document_at(&self.root, file, path);
        let own: BTreeSet<_> = self.files.iter().filter(is_own).cloned().collect();
        let seen = sighting.map(|sighting| self.seen_in(sightings, sighting)).unwrap_or_default();
        let imported = known.route.map(|route| self.reached[route].clone()).unwrap_or_default();
        let rank = match imported.values().min() {
            _ if !own.is_empty() => Rank::Own,
            _ if !seen.is_empty() => Rank::Seen,
            Some(distance) => Rank::Imported(*distance),
            None if known.route.is_some() => Rank::Unlikely,
            None if sighting.is_some_and(|it| self.is_current(system, sightings, it)) => Rank::Unlikely,
            None => Rank::Unknown,
        };
        let names: Vec<_> = path.split(['/', '#']).map(squeezed).filter(|name| name.len() > 2).collect();
        let ways = self.files.iter().map(|file| squeezed(&file.relative_to(&self.root)));
        let alike = ways.into_iter().any(|way| names.iter().any(|name| way.contains(name.trim_end_matches('s'))));
        Lead { rank, files: own.into_iter().chain(seen).chain(imported.into_keys()).collect(), alike }
    }

    fn is_current(&mut self, system: &dyn System, sightings: &Sightings, sighting: &Sighting) -> bool {
        sightings.files(sighting).all(|file| {
            let read = || system.metadata(&self.root.join(file)).map(|metadata| metadata.modified);
            self.modified.entry(file.into()).or_insert_with(read).is_some_and(|modified| modified < sighting.at)
        })
    }
}
