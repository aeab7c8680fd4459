//! The routes of Next.js, SvelteKit, Nuxt and Astro, read from their files.

mod astro;
mod folder;
mod next;
mod nuxt;
mod sveltekit;

use cora_base::{path::Path, system::System};
use serde_json::Value;

use self::folder::AppFolder;
use super::{manifest::Manifest, pattern::RoutePattern, scripts::Scripts};
use crate::page::address::{PageAddress, decoded};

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
        let names: Vec<_> = self.names(path)?.iter().map(|name| decoded(name)).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let mut fitting = self.routes.iter().enumerate().filter(|(_, route)| route.pattern.matches(&names));
        let first = fitting.next()?;
        let of_files = first.1.has_file().then_some(first);
        of_files
            .or_else(|| [first].into_iter().chain(fitting).min_by_key(|(_, it)| it.pattern.precedence()))
            .map(|it| it.0)
    }

    pub fn add_without_file(&mut self, pattern: &str) {
        let pattern = RoutePattern::new(pattern.split('/').filter(|name| !name.is_empty()), true);
        if self.routes.iter().all(|route| route.pattern != pattern) {
            self.routes.push(Route { is_endpoint: false, ..Route::new(pattern, Vec::new()) });
        }
    }

    /// The folder at whose top the app is served, with no slash at its end.
    pub fn top_folder(&self, start: &str) -> String {
        let start = PageAddress::of_target(start);
        let folder = start.path().rsplit_once('/').map_or("", |(folder, _)| folder);
        if self.routes.is_empty() { folder.into() } else { self.base.clone() }
    }

    /// The names of a path below the base.
    pub fn names(&self, target: &str) -> Option<Vec<String>> {
        let address = PageAddress::of_target(target);
        let path = address.path().strip_prefix(&self.base)?;
        (path.is_empty() || path.starts_with('/'))
            .then(|| path.split('/').filter(|name| !name.is_empty()).map(String::from).collect())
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
        Self { is_content: pattern.is_content(), is_partial: false, is_endpoint: files.is_empty(), pattern, files }
    }

    pub fn is_page(&self) -> bool {
        !self.is_endpoint
    }

    /// A route file gave it, so what it imports is known.
    pub fn has_file(&self) -> bool {
        self.is_endpoint || !self.files.is_empty()
    }
}
