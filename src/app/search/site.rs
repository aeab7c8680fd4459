//! The pages of an app that are known so far, and how more are found.

use std::collections::{BTreeMap, BTreeSet};

use crate::app::links::{self, is_action, page_key};
use crate::app::routing::{Route, Routing};
use crate::app::sitemap;
use crate::config::{Address, Page};
use crate::{path::Path, system::System};

/// Ends a chain that has no end, such as a calendar's next month.
const MAX_DEPTH: usize = 20;
const MAX_KNOWN: usize = 20_000;
const MAX_SITEMAPS: usize = 12;
/// Pages of one route share their markup, unless the route serves content.
const EXAMPLES: usize = 1;
const CONTENT_EXAMPLES: usize = 20;

pub struct Site {
    pub routing: Routing,
    pub origin: String,
    /// In the order in which they were found.
    pub pages: Vec<Known>,
    /// The pages come from a list, and none is looked for.
    pub listed: bool,
    /// Pages beyond a limit of the search.
    pub beyond: BTreeSet<String>,
    /// For each route, the links to it beyond its examples.
    spare: BTreeMap<usize, Vec<String>>,
    examples: Vec<usize>,
    keys: BTreeSet<String>,
    locale: Option<String>,
    sitemaps: Vec<String>,
    sitemaps_read: usize,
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

impl Site {
    pub fn new(system: &dyn System, root: &Path, url: &Address, list: Option<Vec<Page>>) -> Self {
        let routing = Routing::read(system, root, Some(url));
        let start = links::path_of(url).unwrap_or("/".into());
        let folder = if routing.routes.is_empty() {
            start.rsplit_once('/').map_or("", |(folder, _)| folder)
        } else {
            &routing.base
        };
        let sitemaps = ["sitemap.xml", "sitemap-index.xml", "sitemap_index.xml"].map(|name| format!("{folder}/{name}"));
        let mut site = Self {
            examples: vec![0; routing.routes.len()],
            routing,
            origin: url.origin(),
            pages: Vec::new(),
            listed: list.is_some(),
            beyond: BTreeSet::new(),
            spare: BTreeMap::new(),
            keys: BTreeSet::new(),
            locale: None,
            sitemaps: sitemaps.into(),
            sitemaps_read: 0,
        };
        match list {
            Some(list) => list.into_iter().for_each(|page| site.push(page, FoundBy::List, 0)),
            None => site.add_starts(start),
        }
        site
    }

    pub fn route(&self, page: usize) -> Option<&Route> {
        self.pages[page].route.map(|route| &self.routing.routes[route])
    }

    /// The routes of pages for which no address is known.
    pub fn without_example(&self) -> impl Iterator<Item = usize> {
        let lacks = |(at, route): &(usize, &Route)| {
            !self.listed && route.is_page() && self.examples[*at] == 0 && !is_action(&route.pattern.to_string(), "")
        };
        self.routing.routes.iter().enumerate().filter(lacks).map(|(at, _)| at)
    }

    /// The pages that were passed over because their route has its examples.
    pub fn spare(&self) -> impl Iterator<Item = (&Route, usize)> {
        self.spare
            .iter()
            .map(|(route, paths)| (&self.routing.routes[*route], paths.len()))
            .filter(|(_, left)| *left > 0)
    }

    pub fn follow(&mut self, from: usize, url: &str, text: &str, is_wanted: impl Fn(&str) -> bool) {
        if let Some(path) = links::page_path(&self.origin, url).filter(|path| !is_action(path, text)) {
            self.add(&path, self.pages[from].depth + 1, is_wanted(&path));
        }
    }

    /// A page that `is_wanted` is taken even where its route has enough examples.
    pub fn add(&mut self, path: &str, depth: usize, is_wanted: bool) {
        let key = page_key(path);
        if self.listed || self.keys.len() >= MAX_KNOWN || self.keys.contains(&key) {
            return;
        }
        let route = self.routing.route_of(&key);
        if route.is_some_and(|route| !self.routing.routes[route].is_page())
            || key.starts_with("/api/") && route.is_none()
        {
            return;
        }
        if depth > MAX_DEPTH {
            self.beyond.insert(path.into());
            return;
        }
        self.beyond.remove(path);
        match route.filter(|route| !is_wanted && self.examples[*route] >= self.most_examples(*route)) {
            Some(route) => {
                self.keys.insert(key);
                self.spare.entry(route).or_default().push(path.into());
            }
            None => self.push(at(path), FoundBy::Link, depth),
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

    /// Where the routes are files, a sitemap only gives examples.
    pub fn next_sitemap(&mut self) -> Option<String> {
        let is_needed = !self.listed && (self.routing.routes.is_empty() || self.without_example().next().is_some());
        let path = self.sitemaps.get(self.sitemaps_read).filter(|_| is_needed && self.sitemaps_read < MAX_SITEMAPS)?;
        self.sitemaps_read += 1;
        Some(format!("{}{path}", self.origin))
    }

    pub fn read_sitemap(&mut self, xml: &str, is_wanted: impl Fn(&str) -> bool) {
        let sitemap = sitemap::read(xml);
        self.sitemaps.extend(sitemap.sitemaps.into_iter().filter(|path| path.starts_with('/')).take(MAX_SITEMAPS));
        for path in sitemap.pages.iter().filter(|path| !is_action(path, "")) {
            self.add(path, 0, is_wanted(path));
        }
    }

    fn add_starts(&mut self, start: String) {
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
                let is_guess =
                    self.routing.route_of(&path).is_some_and(|it| self.routing.routes[it].pattern.is_catch_all());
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
        self.pages.push(Known { page, route, found_by, depth });
    }

    fn most_examples(&self, route: usize) -> usize {
        if self.routing.routes[route].is_content { CONTENT_EXAMPLES } else { EXAMPLES }
    }
}

fn at(path: &str) -> Page {
    Page { path: path.into(), ..Page::default() }
}
