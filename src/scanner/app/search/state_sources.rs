//! Where the states to scan come from. A source only proposes: the frontier keeps the queue and the limits.

use cora_model::config::Page;

use super::PageVisit;
use super::frontier::{FoundBy, Frontier, Proposal, page_with_path};
use crate::app::sitemap::{HttpResponse, Sitemaps};
use crate::app::{messages as text, routes::Route};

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

pub struct Links;

impl StateSource for Links {
    fn propose(&mut self, event: SearchEvent, _: &Frontier) -> Vec<Proposal> {
        let SearchEvent::Loaded { page, visit } = event else { return Vec::new() };
        visit.links.iter().map(|link| Proposal::Link { from: page, link: link.clone() }).collect()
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
                self.locale = frontier.routing.names(&frontier.pages[page].page.path).into_iter().flatten().next();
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
        let paths = frontier.without_example().filter_map(|at| routing.routes[at].pattern.path(self.locale.as_deref()));
        let mut paths: Vec<_> = paths.map(|path| routing.served(&path)).collect();
        paths.sort_by_cached_key(|path| (path.trim_end_matches('/').matches('/').count(), path.clone()));
        let proposal = |path: &String| {
            let route = routing.route_of(path).map(|route| &routing.routes[route]);
            let is_guess = route.is_some_and(|route| route.is_partial || route.pattern.is_catch_all());
            Proposal::State(page_with_path(path), if is_guess { FoundBy::Link } else { FoundBy::App })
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
