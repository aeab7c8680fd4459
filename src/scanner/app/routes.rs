//! An app's routes: those of Next.js, SvelteKit, Nuxt and Astro from their files, and those of its client router.

mod astro;
mod client;
mod folder;
mod next;
mod nuxt;
mod sveltekit;

use std::collections::HashMap;

use cora_base::{path::Path, system::System};
use serde_json::Value;

pub use self::client::{ClientRoute, PathSyntax, RouteTable};
use self::folder::AppFolder;
use super::{manifest::Manifest, pattern::RoutePattern, scripts::Scripts};
use crate::page::address::{PageAddress, decoded, path_key};

/// Reads the routes, given the settings in the framework's config.
type Reader = fn(&AppFolder, &Value) -> Routing;

/// Each one's package, and the name of its config. An Astro app may have a Svelte config too, so the order counts.
const FRAMEWORKS: &[(&str, &str, Reader)] = &[
    ("next", "next", next::routing),
    ("astro", "astro", astro::routing),
    ("nuxt", "nuxt", nuxt::routing),
    ("@sveltejs/kit", "svelte", sveltekit::routing),
];

/// Empty for an app whose routes are not files.
#[derive(Debug, Default)]
pub struct Routing {
    /// Those of files in the order in which the router tries them, then those that the running app has named.
    pub routes: Vec<Route>,
    /// The path below which the app is served, with no slash at its end.
    pub base: String,
    pub trailing_slash: bool,
    /// The folder whose components a template may use without an import.
    pub components: Option<Path>,
}

#[derive(Debug)]
pub struct Route {
    pub pattern: RoutePattern,
    /// The page's own file, then the layouts around it. Empty where they are unknown, and for an endpoint.
    pub files: Vec<Path>,
    /// It answers with data, and is no page.
    is_endpoint: bool,
    /// Each of its pages has markup of its own, as the posts of a blog have.
    pub is_content: bool,
    /// Its file fills only a part of a page, which the app may not serve by itself.
    pub is_partial: bool,
    /// Of a client router's route, what stands before its path in an address.
    pub mount: Option<String>,
}

impl Routing {
    /// `start` is the path of the app's address. It is the base, where the framework's config names none.
    pub fn read(system: &dyn System, scripts: &dyn Scripts, root: &Path, start: &str) -> Self {
        let app = AppFolder { system, scripts, root, manifest: Manifest::read(system, root) };
        let routing = FRAMEWORKS.iter().find_map(|(package, name, read)| {
            let settings = app.config(name).map(|file| scripts.settings(&file, None));
            Some(read(&app, &settings.or_else(|| app.needs(package).then_some(Value::Null))?))
        });
        let mut routing = routing.unwrap_or_default();
        if routing.base.is_empty() && !routing.routes.is_empty() {
            routing.base = PageAddress::of_target(start).path().trim_end_matches('/').into();
        }
        routing.join_parts();
        routing.routes.sort_by_cached_key(|route| route.pattern.precedence());
        routing
    }

    /// The index of the route that serves a path.
    pub fn route_of(&self, path: &str) -> Option<usize> {
        let mut by_mount = HashMap::new();
        let mut fitting = self.routes.iter().enumerate().filter(|(_, route)| {
            let names = by_mount.entry(&route.mount).or_insert_with(|| self.names(route, path));
            names.as_ref().is_some_and(|names| route.pattern.matches(&names.iter().map(|it| &**it).collect::<Vec<_>>()))
        });
        let first = fitting.next()?;
        let of_files = first.1.has_file().then_some(first);
        of_files
            .or_else(|| [first].into_iter().chain(fitting).min_by_key(|(_, it)| it.pattern.precedence()))
            .map(|it| it.0)
    }

    /// Nuxt's router has the routes that its files gave already.
    pub fn add_of_router(&mut self, mount: String, pattern: RoutePattern) {
        let is_known = |it: &Route| it.mount.as_ref().unwrap_or(&self.base) == &mount && it.pattern.is_like(&pattern);
        if !self.routes.iter().any(is_known) {
            self.routes.push(Route { is_endpoint: false, mount: Some(mount), ..Route::new(pattern, Vec::new()) });
        }
    }

    /// A client router's `/admin/*` renders the routes below it, or is their not-found page.
    pub fn only_holds_others(&self, route: &Route) -> bool {
        let start = route.pattern.fixed_start() + "/";
        let is_below =
            |other: &Route| other.pattern != route.pattern && format!("{}/", other.pattern).starts_with(&start);
        route.mount.is_some() && route.pattern.is_catch_all() && self.routes.iter().any(is_below)
    }

    /// Such as `/shop/orders/[id]`.
    pub fn name(&self, route: &Route) -> String {
        format!("{}{}", route.mount.as_ref().unwrap_or(&self.base), route.pattern)
    }

    /// Of a path below the place where a route's router is mounted.
    pub fn address(&self, route: &Route, path: &str) -> String {
        let below = |mount: &String| format!("{mount}/{}", path.trim_matches('/'));
        route.mount.as_ref().map_or_else(|| self.served(path), below)
    }

    /// The folder at whose top the app is served, with no slash at its end.
    pub fn top_folder(&self, start: &str) -> String {
        let start = PageAddress::of_target(start);
        let folder = start.path().rsplit_once('/').map_or("", |(folder, _)| folder);
        if self.routes.is_empty() { folder.into() } else { self.base.clone() }
    }

    /// The decoded names of a target's path, below the place where a route's router is mounted.
    pub fn names(&self, route: &Route, target: &str) -> Option<Vec<String>> {
        let mount = route.mount.as_ref().unwrap_or(&self.base);
        let path = match mount.split_once('#') {
            Some((document, _)) => {
                let key = path_key(target);
                let (page, hash_route) = key.split_once('#').unwrap_or((&key, ""));
                (page == path_key(document)).then(|| hash_route.to_owned())?
            }
            None => PageAddress::of_target(target).path().strip_prefix(mount)?.into(),
        };
        (path.is_empty() || path.starts_with('/'))
            .then(|| path.split('/').filter(|it| !it.is_empty()).map(decoded).collect())
    }

    /// A route's path as the server wants it.
    pub fn served(&self, path: &str) -> String {
        let path = format!("{}{}", self.base, path.trim_end_matches('/'));
        if self.trailing_slash || path.is_empty() { path + "/" } else { path }
    }

    /// A slot of Next.js and a named view of Nuxt belong to the page at their address.
    fn join_parts(&mut self) {
        let (parts, whole): (Vec<_>, _) = std::mem::take(&mut self.routes).into_iter().partition(|it| it.is_partial);
        self.routes = whole;
        for part in parts {
            match self.routes.iter_mut().find(|route| route.is_page() && route.pattern == part.pattern) {
                Some(route) => route.files.extend(part.files),
                // It would take the links to other routes.
                None if part.pattern.is_catch_all() => {}
                None => self.routes.push(part),
            }
        }
    }
}

impl Route {
    /// With no files, it is an endpoint.
    fn new(pattern: RoutePattern, files: Vec<Path>) -> Self {
        Self {
            is_content: pattern.is_content(),
            is_partial: false,
            is_endpoint: files.is_empty(),
            mount: None,
            pattern,
            files,
        }
    }

    pub fn is_page(&self) -> bool {
        !self.is_endpoint
    }

    /// A route file gave it, so what it imports is known.
    pub fn has_file(&self) -> bool {
        self.is_endpoint || !self.files.is_empty()
    }
}
