//! The states of an app that are known so far, and which of those that are proposed join them.

use std::collections::{BTreeMap, BTreeSet};

use cora_model::{config::Page, state_key::StateKey};

use super::skipped::SkippedLinks;
use crate::app::actions::{self, LinkKind, is_action};
use crate::app::links::{self, page_at};
use crate::app::pattern::RoutePattern;
use crate::app::routes::{Route, Routing};
use crate::page::PageLink;
use crate::page::address::{PageAddress, page_key, path_key};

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
    pub pages: Vec<KnownPage>,
    /// The pages come from a list, and none is looked for.
    pub listed: bool,
    /// Pages beyond a limit of the search.
    pub beyond: BTreeSet<String>,
    pub skipped: SkippedLinks,
    /// For each route, the links to it beyond its examples.
    spare: BTreeMap<usize, Vec<String>>,
    examples: Vec<usize>,
    /// For each route, whether the search looks for a page of it.
    is_wanted: Vec<bool>,
    /// The routes whose one address turned out to be no page of its own.
    no_pages: BTreeSet<usize>,
    keys: BTreeMap<StateKey, Option<usize>>,
    /// The paths of the pages, and for each how many queries of each kind were taken.
    queries: BTreeMap<String, BTreeMap<Option<String>, usize>>,
}

pub struct KnownPage {
    pub page: Page,
    pub route: Option<usize>,
    pub found_by: FoundBy,
    pub way: Way,
    is_dead_end: bool,
}

/// From a start to a page.
#[derive(Clone, Copy, Default)]
pub struct Way {
    /// How many links it takes.
    pub depth: usize,
    /// It leads through a state, which only the shard that audits that state's page sees.
    pub is_behind_state: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FoundBy {
    List,
    /// It is the base URL, of an app that has no route files.
    Start,
    /// The app says that it has it, as a route file does.
    App,
    /// A client router has it. It may be the app's error page, or lead elsewhere.
    Router,
    /// It may turn out to be no page.
    Link,
}

pub enum Proposal {
    /// Its source vouches that it is no action. It is taken as it stands, and its query is a part of its address.
    State(Page, FoundBy),
    /// A link on one of the pages. It may be an action, and only a sample of a route's or a path's links is taken.
    Link { from: usize, link: PageLink, is_in_state: bool },
    /// A target that is named outside any page. It is judged and sampled as a link is.
    Mention(String),
    /// A client router's route.
    Route { mount: String, pattern: RoutePattern },
}

impl Frontier {
    pub fn new(routing: Routing, origin: String, listed: bool) -> Self {
        let mut frontier = Self {
            routing,
            origin,
            pages: Vec::new(),
            listed,
            beyond: BTreeSet::new(),
            skipped: SkippedLinks::default(),
            spare: BTreeMap::new(),
            examples: Vec::new(),
            is_wanted: Vec::new(),
            no_pages: BTreeSet::new(),
            keys: BTreeMap::new(),
            queries: BTreeMap::new(),
        };
        frontier.notice_routes();
        frontier
    }

    pub fn route(&self, page: usize) -> Option<&Route> {
        self.pages[page].route.map(|route| &self.routing.routes[route])
    }

    /// The routes of pages for which no address is known.
    pub fn without_example(&self) -> impl Iterator<Item = usize> {
        (0..self.examples.len())
            .filter(|at| self.examples[*at] == 0 && self.is_wanted[*at] && !self.no_pages.contains(at))
    }

    /// Also where the pages come from a list, and none is looked for.
    pub fn routes_without_page(&self) -> impl Iterator<Item = &Route> {
        let routes = self.routing.routes.iter().enumerate();
        let routes = routes.filter(|(at, it)| it.is_page() && self.examples[*at] == 0 && !self.no_pages.contains(at));
        routes.map(|(_, route)| route).filter(|route| !self.routing.only_holds_others(route))
    }

    /// For each route, how many pages were passed over because it has its examples.
    pub fn spare(&self) -> impl Iterator<Item = (usize, usize)> {
        self.spare.iter().map(|(route, paths)| (*route, paths.len())).filter(|(_, left)| *left > 0)
    }

    pub fn has(&self, target: &str) -> bool {
        self.keys.contains_key(&key_of(&page_with_path(&page_at(target))))
    }

    /// The page that a link leads to, if it is one of those known.
    pub fn page_at(&self, url: &str) -> Option<usize> {
        *self.keys.get(&key_of(&page_with_path(&page_at(&links::target_in(&self.origin, url)?))))?
    }

    pub fn is_full(&self) -> bool {
        self.keys.len() >= MAX_KNOWN
    }

    /// Takes all of a page's links at once, since one may show that another, with no text, is an action. A page that
    /// `is_wanted` is taken even where its route has enough examples.
    pub fn take(&mut self, proposals: Vec<Proposal>, is_wanted: impl Fn(&str) -> bool) {
        let mut targets = Vec::new();
        for proposal in proposals {
            match proposal {
                Proposal::State(page, FoundBy::List) => self.push(page, FoundBy::List, Way::default()),
                Proposal::Route { mount, pattern } => {
                    self.routing.add_of_router(mount, pattern);
                }
                _ if self.listed => {}
                Proposal::State(page, _)
                    if self.keys.contains_key(&key_of(&page)) || self.skipped.forbids(&page.path) => {}
                Proposal::State(page, _) if self.is_full() => self.leave_out(page.path),
                Proposal::State(page, found_by) => self.push(page, found_by, Way::default()),
                Proposal::Link { from, link, is_in_state } => {
                    let Way { depth, is_behind_state } = self.pages[from].way;
                    let way = Way { depth: depth + 1, is_behind_state: is_behind_state || is_in_state };
                    targets.extend(self.page_behind(&link).map(|target| (target, way)))
                }
                Proposal::Mention(target) if is_action(&target) && !self.is_document(&target) => {
                    self.skipped.add_action(&target, LinkKind::Action)
                }
                Proposal::Mention(target) => targets.push((target, Way::default())),
            }
        }
        self.notice_routes();
        for (target, way) in targets {
            self.sample(&target, way, is_wanted(&target));
        }
    }

    fn page_behind(&mut self, link: &PageLink) -> Option<String> {
        let target = links::target_in(&self.origin, &link.url)?;
        match actions::judge(&target, &link.text, link.acts) {
            LinkKind::Action if self.is_document(&target) => return Some(target),
            LinkKind::Page if target.starts_with("/api/") && self.routing.route_of(&target).is_none() => {
                self.skipped.add_endpoint(&target)
            }
            LinkKind::Page => return Some(target),
            kind => self.skipped.add_action(&target, kind),
        }
        None
    }

    fn sample(&mut self, target: &str, way: Way, is_wanted: bool) {
        let path = page_at(target);
        let key = key_of(&page_with_path(&path));
        if links::loses_choice(target) {
            self.skipped.add_secret_query(target);
        }
        if self.keys.contains_key(&key) || self.skipped.forbids(target) {
            return;
        }
        let route = self.routing.route_of(&key.route);
        if route.is_some_and(|route| !self.routing.routes[route].is_page()) {
            return;
        }
        if way.depth > MAX_DEPTH || self.is_full() {
            return self.leave_out(path);
        }
        self.beyond.remove(&path);
        let is_new_path = !self.queries.contains_key(&path_key(&path));
        let is_full = |route: &usize| self.examples[*route] >= self.most_examples(*route);
        if let Some(route) = route.filter(|route| is_new_path && !is_wanted && is_full(route)) {
            self.keys.insert(key, None);
            self.spare.entry(route).or_default().push(path);
        } else if self.takes_query(&path) {
            self.push(page_with_path(&path), FoundBy::Link, way);
        } else {
            self.keys.insert(key, None);
            self.skipped.queries.push(path);
        }
    }

    /// An example that led nowhere makes room for the next link to its route.
    pub fn replace_example(&mut self, page: usize) {
        self.pages[page].is_dead_end = true;
        let Some(route) = self.pages[page].route else { return };
        self.examples[route] -= 1;
        let Route { pattern, mount, .. } = &self.routing.routes[route];
        self.no_pages.extend((mount.is_some() && pattern.is_fixed()).then_some(route));
        if let Some(spare) = self.spare.get_mut(&route).filter(|spare| !spare.is_empty()) {
            let path = spare.remove(0);
            self.push(page_with_path(&path), FoundBy::Link, self.pages[page].way);
        }
    }

    /// Whether a route file in Markdown serves the target, which therefore runs no code.
    fn is_document(&self, target: &str) -> bool {
        let route = self.routing.route_of(target).filter(|_| !target.contains('?'));
        route.is_some_and(|route| is_markdown(&self.routing.routes[route]))
    }

    fn takes_query(&mut self, path: &str) -> bool {
        let parameters = PageAddress::of_target(path).parameters();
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

    /// Takes in the routes that are new since the last call.
    fn notice_routes(&mut self) {
        if self.examples.len() == self.routing.routes.len() {
            return;
        }
        for route in &self.routing.routes[self.examples.len()..] {
            let (is_page, pattern) = (route.is_page() && !self.listed, self.routing.name(route));
            let acts = is_page && !is_markdown(route) && is_action(&pattern);
            self.is_wanted.push(is_page && !acts);
            if acts {
                self.skipped.add_action(&pattern, LinkKind::Action);
            }
        }
        self.examples.resize(self.routing.routes.len(), 0);
        // A new route may fit a page better than the one that it had.
        for known in self.pages.iter_mut().filter(|it| !it.is_dead_end) {
            let had = std::mem::replace(&mut known.route, self.routing.route_of(&page_key(&known.page.path)));
            had.into_iter().for_each(|route| self.examples[route] -= 1);
            known.route.into_iter().for_each(|route| self.examples[route] += 1);
        }
    }

    fn leave_out(&mut self, path: String) {
        self.beyond.extend((self.beyond.len() < MAX_KNOWN).then_some(path));
    }

    fn push(&mut self, page: Page, found_by: FoundBy, way: Way) {
        let key = key_of(&page);
        let route = self.routing.route_of(&key.route);
        if let Some(route) = route {
            self.examples[route] += 1;
        }
        self.keys.insert(key, Some(self.pages.len()));
        self.queries.entry(path_key(&page.path)).or_default();
        self.pages.push(KnownPage { page, route, found_by, way, is_dead_end: false });
    }

    fn most_examples(&self, route: usize) -> usize {
        if self.routing.routes[route].is_content { CONTENT_EXAMPLES } else { EXAMPLES }
    }
}

fn is_markdown(route: &Route) -> bool {
    route.pattern.is_fixed() && route.files.first().is_some_and(|file| file.extension().starts_with("md"))
}

/// The same for all the spellings of its address.
pub fn key_of(page: &Page) -> StateKey {
    StateKey { route: page_key(&page.path), ..StateKey::of(page) }
}

pub fn page_with_path(path: &str) -> Page {
    Page { path: path.into(), ..Page::default() }
}
