//! The pages of an app that are known so far, and how more are found.

use std::collections::{BTreeMap, BTreeSet};

use cora_model::config::Page;

use super::skipped::Skipped;
use crate::app::actions::{self, Verdict, is_action};
use crate::app::links::{self, page_at, page_key, path_key};
use crate::app::routes::{Route, Routing};
use crate::app::sitemap::{Fetched, Sitemaps};
use crate::page::PageLink;

/// Ends a chain that has no end, such as a calendar's next month.
const MAX_DEPTH: usize = 20;
const MAX_KNOWN: usize = 20_000;
/// Pages of one route share their markup, unless the route serves content.
const EXAMPLES: usize = 1;
const CONTENT_EXAMPLES: usize = 20;
/// Of one path, as with `?page=about`.
const QUERIES: usize = 20;
/// Of one path and the same parameters, where the values are numbers, as with `?page=2`.
const NUMBERED_QUERIES: usize = 3;

pub struct Frontier {
    pub routing: Routing,
    pub origin: String,
    /// In the order in which they were found.
    pub pages: Vec<Known>,
    /// The pages come from a list, and none is looked for.
    pub listed: bool,
    /// Pages beyond a limit of the search.
    pub beyond: BTreeSet<String>,
    pub skipped: Skipped,
    pub sitemaps: Sitemaps,
    /// For each route, the links to it beyond its examples.
    spare: BTreeMap<usize, Vec<String>>,
    examples: Vec<usize>,
    /// For each route, whether the search looks for a page of it.
    is_wanted: Vec<bool>,
    keys: BTreeSet<String>,
    locale: Option<String>,
    /// The paths of the pages, and for each how many queries of each kind were taken.
    queries: BTreeMap<String, BTreeMap<Option<String>, usize>>,
}

pub struct Known {
    pub page: Page,
    pub route: Option<usize>,
    pub found_by: FoundBy,
    /// The links between a start and this page.
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FoundBy {
    List,
    /// It is the base URL, of an app that has no route files.
    Start,
    RouteFile,
    Link,
}

impl Frontier {
    pub fn new(routing: Routing, origin: String, start: String, list: Option<Vec<Page>>) -> Self {
        let path = start.split(['?', '#']).next().unwrap_or_default();
        let folder = if routing.routes.is_empty() {
            path.rsplit_once('/').map_or("", |(folder, _)| folder)
        } else {
            &routing.base
        };
        let sitemaps = Sitemaps::new(&origin, folder);
        let mut frontier = Self {
            examples: vec![0; routing.routes.len()],
            is_wanted: vec![false; routing.routes.len()],
            routing,
            origin,
            pages: Vec::new(),
            listed: list.is_some(),
            beyond: BTreeSet::new(),
            spare: BTreeMap::new(),
            keys: BTreeSet::new(),
            locale: None,
            skipped: Skipped::default(),
            sitemaps,
            queries: BTreeMap::new(),
        };
        match list {
            Some(list) => list.into_iter().for_each(|page| frontier.push(page, FoundBy::List, 0)),
            None => frontier.add_starts(start),
        }
        frontier
    }

    pub fn route(&self, page: usize) -> Option<&Route> {
        self.pages[page].route.map(|route| &self.routing.routes[route])
    }

    /// The routes of pages for which no address is known.
    pub fn without_example(&self) -> impl Iterator<Item = usize> {
        (0..self.examples.len()).filter(|at| self.examples[*at] == 0 && self.is_wanted[*at])
    }

    /// For each route, how many pages were passed over because it has its examples.
    pub fn spare(&self) -> impl Iterator<Item = (usize, usize)> {
        self.spare.iter().map(|(route, paths)| (*route, paths.len())).filter(|(_, left)| *left > 0)
    }

    pub fn has(&self, target: &str) -> bool {
        self.keys.contains(&page_key(&page_at(target)))
    }

    /// Takes all of a page's links at once, since one may show that another, with no text, is an action.
    pub fn follow(&mut self, from: usize, links: &[PageLink], is_wanted: impl Fn(&str) -> bool) {
        let mut targets = Vec::new();
        for link in links.iter().filter(|_| !self.listed) {
            let Some(target) = links::target_in(&self.origin, &link.url) else { continue };
            match actions::judge(&target, &link.text, link.acts) {
                Verdict::Action if self.is_document(&target) => targets.push(target),
                Verdict::Page if target.starts_with("/api/") && self.routing.route_of(&target).is_none() => {
                    self.skipped.add_endpoint(&target)
                }
                Verdict::Page => targets.push(target),
                verdict => self.skipped.add_action(&target, verdict),
            }
        }
        for target in targets {
            self.add(&target, self.pages[from].depth + 1, is_wanted(&target));
        }
    }

    /// A page that `is_wanted` is taken even where its route has enough examples.
    pub fn add(&mut self, target: &str, depth: usize, is_wanted: bool) {
        let path = page_at(target);
        let key = page_key(&path);
        if !self.listed && links::loses_choice(target) {
            self.skipped.add_secret_query(target);
        }
        if self.listed || self.keys.contains(&key) || self.skipped.forbids(target) {
            return;
        }
        let route = self.routing.route_of(&key);
        if route.is_some_and(|route| !self.routing.routes[route].is_page()) {
            return;
        }
        if depth > MAX_DEPTH || self.keys.len() >= MAX_KNOWN {
            self.beyond.extend((self.beyond.len() < MAX_KNOWN).then_some(path));
            return;
        }
        self.beyond.remove(&path);
        let is_new_path = !self.queries.contains_key(&path_key(&path));
        let is_full = |route: &usize| self.examples[*route] >= self.most_examples(*route);
        if let Some(route) = route.filter(|route| is_new_path && !is_wanted && is_full(route)) {
            self.keys.insert(key);
            self.spare.entry(route).or_default().push(path);
        } else if self.takes_query(&path) {
            self.push(at(&path), FoundBy::Link, depth);
        } else {
            self.keys.insert(key);
            self.skipped.queries.push(path);
        }
    }

    /// An example that led nowhere makes room for the next link to its route.
    pub fn replace_example(&mut self, page: usize) {
        let Some(route) = self.pages[page].route else { return };
        self.examples[route] -= 1;
        if let Some(spare) = self.spare.get_mut(&route).filter(|spare| !spare.is_empty()) {
            let path = spare.remove(0);
            self.push(at(&path), FoundBy::Link, self.pages[page].depth);
        }
    }

    /// The first page that loads under `[locale]` gives the value for all the routes there.
    pub fn learn_locale(&mut self, page: usize) {
        if self.listed
            || self.locale.is_some()
            || !self.route(page).is_some_and(|route| route.pattern.starts_with_locale())
        {
            return;
        }
        let names = self.routing.names(&self.pages[page].page.path).unwrap_or_default();
        self.locale = names.first().map(|name| name.to_string());
        self.add_routes();
    }

    pub fn next_sitemap(&self) -> Option<&str> {
        self.sitemaps.wanted().filter(|_| !self.listed && self.keys.len() < MAX_KNOWN)
    }

    pub fn read_sitemap(&mut self, answer: &Fetched, is_wanted: impl Fn(&str) -> bool) {
        for target in self.sitemaps.read(answer) {
            if is_action(&target) && !self.is_document(&target) {
                self.skipped.add_action(&target, Verdict::Action);
            } else {
                self.add(&target, 0, is_wanted(&target));
            }
        }
    }

    /// Whether a route file in Markdown serves the target, which therefore runs no code.
    fn is_document(&self, target: &str) -> bool {
        let route = self.routing.route_of(target).filter(|_| !target.contains('?'));
        route.is_some_and(|route| is_markdown(&self.routing.routes[route]))
    }

    fn takes_query(&mut self, path: &str) -> bool {
        let parameters = links::parameters(path);
        if parameters.is_empty() {
            return true;
        }
        let is_numbered = parameters.iter().all(|(_, value)| value.parse::<u64>().is_ok());
        let kind = is_numbered.then(|| parameters.into_iter().map(|(name, _)| name).collect());
        let taken = self.queries.entry(path_key(path)).or_default();
        let has_room = taken.values().sum::<usize>() < QUERIES
            && (!is_numbered || taken.get(&kind).is_none_or(|taken| *taken < NUMBERED_QUERIES));
        *taken.entry(kind).or_default() += usize::from(has_room);
        has_room
    }

    fn add_starts(&mut self, start: String) {
        for (at, route) in self.routing.routes.iter().enumerate().filter(|(_, route)| route.is_page()) {
            let pattern = format!("{}{}", self.routing.base, route.pattern);
            self.is_wanted[at] = is_markdown(route) || !is_action(&pattern);
            if !self.is_wanted[at] {
                self.skipped.add_action(&pattern, Verdict::Action);
            }
        }
        self.add_routes();
        // Where the home page has no file, it may still be there, or lead to a locale.
        let (home, found_by) = match self.routing.routes.iter().any(Route::is_page) {
            true => (self.routing.served("/"), FoundBy::Link),
            false => (start, FoundBy::Start),
        };
        if !self.keys.contains(&page_key(&home)) {
            self.push(at(&home), found_by, 0);
        }
    }

    fn add_routes(&mut self) {
        let paths =
            self.without_example().filter_map(|route| self.routing.routes[route].pattern.path(self.locale.as_deref()));
        let mut paths: Vec<_> = paths.map(|path| self.routing.served(&path)).collect();
        paths.sort_by_cached_key(|path| (path.trim_end_matches('/').matches('/').count(), path.clone()));
        for path in paths {
            if !self.keys.contains(&page_key(&path)) {
                let route = self.routing.route_of(&path).map(|route| &self.routing.routes[route]);
                let is_guess = route.is_some_and(|route| route.is_partial || route.pattern.is_catch_all());
                self.push(at(&path), if is_guess { FoundBy::Link } else { FoundBy::RouteFile }, 0);
            }
        }
    }

    fn push(&mut self, page: Page, found_by: FoundBy, depth: usize) {
        let key = page_key(&page.path);
        let route = self.routing.route_of(&key);
        if let Some(route) = route {
            self.examples[route] += 1;
        }
        self.keys.insert(key);
        self.queries.entry(path_key(&page.path)).or_default();
        self.pages.push(Known { page, route, found_by, depth });
    }

    fn most_examples(&self, route: usize) -> usize {
        if self.routing.routes[route].is_content { CONTENT_EXAMPLES } else { EXAMPLES }
    }
}

fn is_markdown(route: &Route) -> bool {
    route.pattern.is_fixed() && route.files.first().is_some_and(|file| file.extension().starts_with("md"))
}

fn at(path: &str) -> Page {
    Page { path: path.into(), ..Page::default() }
}
