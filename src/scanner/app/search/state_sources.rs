//! Where the states to scan come from. A source only proposes: the frontier keeps the queue and the limits.

use std::collections::HashSet;

use cora_model::config::Page;

use super::PageVisit;
use super::frontier::{FoundBy, Frontier, Proposal, page_with_path};
use crate::app::links::is_path;
use crate::app::sitemap::{HttpResponse, Sitemaps};
use crate::app::{messages as text, routes::Route, routes::RouteTable};

pub trait StateSource {
    fn propose(&mut self, event: SearchEvent, frontier: &Frontier) -> Vec<Proposal>;

    /// A target to fetch before the first page. This source alone gets the response.
    fn request(&self) -> Option<&str> {
        None
    }

    /// What it could not read, for the result's notes.
    fn note(&self) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy)]
pub enum SearchEvent<'a> {
    Start,
    Response(&'a HttpResponse),
    /// One of the frontier's pages was loaded, whether or not it could be scanned.
    Loaded {
        page: usize,
        visit: &'a PageVisit,
    },
    /// A source has added routes.
    NewRoutes,
}

/// The pages that the config or the caller lists.
pub struct Targets(pub Vec<Page>);

impl StateSource for Targets {
    fn propose(&mut self, _: SearchEvent, _: &Frontier) -> Vec<Proposal> {
        self.0.drain(..).map(|page| Proposal::State(page, FoundBy::List)).collect()
    }
}

/// The routes that the pages' client routers hold.
#[derive(Default)]
pub struct ClientRouters {
    /// Most pages have the same table.
    seen: HashSet<String>,
    is_partial: bool,
}

impl StateSource for ClientRouters {
    fn propose(&mut self, event: SearchEvent, _: &Frontier) -> Vec<Proposal> {
        let SearchEvent::Loaded { visit, .. } = event else { return Vec::new() };
        self.is_partial |= visit.route_tables.iter().any(|table| table.is_partial);
        let is_in_app = |table: &&RouteTable| table.mount.is_empty() || is_path(&table.mount);
        let tables = visit.route_tables.iter().filter(is_in_app);
        let routes = tables.flat_map(|table| table.patterns().into_iter().map(|it| (table.mount.clone(), it)));
        let new = routes.filter(|(mount, pattern)| self.seen.insert(format!("{mount}{pattern}")));
        new.map(|(mount, pattern)| Proposal::Route { mount, pattern }).collect()
    }

    fn note(&self) -> Option<String> {
        self.is_partial.then(|| text::PARTIAL_ROUTER.into())
    }
}

pub struct Links;

impl StateSource for Links {
    fn propose(&mut self, event: SearchEvent, _: &Frontier) -> Vec<Proposal> {
        let SearchEvent::Loaded { page, visit } = event else { return Vec::new() };
        let links = visit.links.iter().map(|link| (link, false)).chain(visit.state_links.iter().map(|it| (it, true)));
        links.map(|(link, is_in_state)| Proposal::Link { from: page, link: link.clone(), is_in_state }).collect()
    }
}

/// The home page, and each route whose path can be written without an example.
pub struct Routes {
    /// The page at which the app's address points.
    start: String,
    /// The first page that loads under `[locale]` gives the value for all the routes there.
    locale: Option<String>,
}

impl StateSource for Routes {
    fn propose(&mut self, event: SearchEvent, frontier: &Frontier) -> Vec<Proposal> {
        let has_locale = |page| frontier.route(page).is_some_and(|route| route.pattern.starts_with_locale());
        match event {
            SearchEvent::Start => self.pages(frontier).into_iter().chain([self.home(frontier)]).collect(),
            SearchEvent::NewRoutes => self.pages(frontier),
            SearchEvent::Loaded { page, visit }
                if self.locale.is_none() && visit.not_scanned.is_none() && has_locale(page) =>
            {
                let names =
                    frontier.route(page).and_then(|it| frontier.routing.names(it, &frontier.pages[page].page.path));
                self.locale = names.into_iter().flatten().next();
                self.pages(frontier)
            }
            _ => Vec::new(),
        }
    }
}

impl Routes {
    pub fn new(start: &str) -> Self {
        Self { start: start.into(), locale: None }
    }

    /// The shallowest first.
    fn pages(&self, frontier: &Frontier) -> Vec<Proposal> {
        let routing = &frontier.routing;
        let address = |route: &Route| Some(routing.address(route, &route.pattern.path(self.locale.as_deref())?));
        let mut paths: Vec<_> = frontier.without_example().filter_map(|at| address(&routing.routes[at])).collect();
        paths.sort_by_cached_key(|path| (path.trim_end_matches('/').matches('/').count(), path.clone()));
        let proposal = |path: &String| {
            let route = routing.route_of(path).map(|route| &routing.routes[route]);
            let found_by = match route {
                Some(route) if route.mount.is_some() => FoundBy::Router,
                Some(route) if route.is_partial || route.pattern.is_catch_all() => FoundBy::Link,
                _ => FoundBy::App,
            };
            Proposal::State(page_with_path(path), found_by)
        };
        paths.iter().map(proposal).collect()
    }

    /// Where the home page has no file, it may still be there, or lead to a locale.
    fn home(&self, frontier: &Frontier) -> Proposal {
        match frontier.routing.routes.iter().any(Route::is_page) {
            true => Proposal::State(page_with_path(&frontier.routing.served("/")), FoundBy::Link),
            false => Proposal::State(page_with_path(&self.start), FoundBy::Start),
        }
    }
}

impl StateSource for Sitemaps {
    fn propose(&mut self, event: SearchEvent, _: &Frontier) -> Vec<Proposal> {
        let SearchEvent::Response(response) = event else { return Vec::new() };
        self.read(response).into_iter().map(Proposal::Mention).collect()
    }

    fn request(&self) -> Option<&str> {
        self.wanted()
    }

    fn note(&self) -> Option<String> {
        Some(self.unread()).filter(|unread| !unread.is_empty()).map(|unread| text::unread_sitemaps(&unread))
    }
}
