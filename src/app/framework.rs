//! The routes of Next.js, SvelteKit, Nuxt and Astro, read from their files.

use super::{manifest::Manifest, pattern::Pattern};
use crate::{path::Path, system::System};

const MAX_FILES: usize = 20_000;
const MAX_DEPTH: usize = 24;
const SCRIPTS: [&str; 6] = ["tsx", "jsx", "ts", "js", "mjs", "mts"];
const NEXT_PAGES: [&str; 6] = ["tsx", "jsx", "ts", "js", "mdx", "md"];

/// Empty for an app whose routes are not files.
#[derive(Debug, Default)]
pub struct Routing {
    /// In the order in which the router tries them.
    pub routes: Vec<Route>,
    /// The path below which the app is served, with no slash at its end.
    pub base: String,
    pub trailing_slash: bool,
    /// The folder whose components a template may use without an import.
    pub components: Option<Path>,
}

#[derive(Debug)]
pub struct Route {
    pub pattern: Pattern,
    /// The page's own file, then the layouts around it. Empty for an endpoint, which is no page.
    pub files: Vec<Path>,
    /// Each of its pages has markup of its own, as the posts of a blog have.
    pub is_content: bool,
}

impl Routing {
    pub fn read(system: &dyn System, root: &Path) -> Self {
        let manifest = Manifest::read(system, root);
        let config = |name: &str| {
            let file = with_extension(system, &root.join(&format!("{name}.config")), &SCRIPTS);
            file.map(|file| system.read_text(&file).ok().flatten().unwrap_or_default())
        };
        let uses = |package: &str| manifest.needs().any(|name| name == package);
        let app = App { system, root };
        let mut routing = if uses("next") || config("next").is_some() {
            app.next(&config("next").unwrap_or_default())
        } else if uses("astro") || config("astro").is_some() {
            app.astro(&config("astro").unwrap_or_default())
        } else if uses("nuxt") || config("nuxt").is_some() {
            app.nuxt(&config("nuxt").unwrap_or_default())
        } else if uses("@sveltejs/kit") || config("svelte").is_some() {
            app.sveltekit(&config("svelte").unwrap_or_default())
        } else {
            Self::default()
        };
        routing.routes.sort_by_cached_key(|route| route.pattern.precedence());
        routing
    }

    /// The index of the route that serves a path.
    pub fn route_of(&self, path: &str) -> Option<usize> {
        let names = self.names(path)?;
        self.routes.iter().position(|route| route.pattern.matches(&names))
    }

    /// The names of a path below the base.
    pub fn names<'a>(&self, path: &'a str) -> Option<Vec<&'a str>> {
        let path = path.split(['?', '#']).next().unwrap_or_default().strip_prefix(&self.base)?;
        (path.is_empty() || path.starts_with('/')).then(|| path.split('/').filter(|name| !name.is_empty()).collect())
    }

    /// A route's path as the server wants it.
    pub fn served(&self, path: &str) -> String {
        let path = format!("{}{}", self.base, path.trim_end_matches('/'));
        if self.trailing_slash || path.is_empty() { path + "/" } else { path }
    }
}

impl Route {
    pub fn is_page(&self) -> bool {
        !self.files.is_empty()
    }
}

struct App<'a> {
    system: &'a dyn System,
    root: &'a Path,
}

/// A file below a folder of routes.
struct RouteFile {
    path: Path,
    folders: Vec<String>,
    stem: String,
    extension: String,
}

impl App<'_> {
    fn next(&self, config: &str) -> Routing {
        let folder = |name: &str| self.first_folder(&[name, &format!("src/{name}")]);
        let (app, pages) = (folder("app"), folder("pages"));
        let app_routes = self.files(&app).into_iter().filter_map(|file| self.next_app_route(&app, file));
        let page_routes = self.files(&pages).into_iter().filter_map(|file| self.next_page_route(&pages, file, config));
        Routing {
            routes: app_routes.chain(page_routes).collect(),
            base: base(config, "basePath"),
            trailing_slash: setting(config, "trailingSlash") == Some("true"),
            components: None,
        }
    }

    fn next_app_route(&self, app: &Path, file: RouteFile) -> Option<Route> {
        // Private folders, parallel slots and intercepting routes have no address of their own.
        let hidden = file.folders.iter().any(|name| name.starts_with(['_', '@']) || name.starts_with("(."));
        if hidden || !NEXT_PAGES.contains(&&*file.extension) {
            return None;
        }
        let files = match &*file.stem {
            "page" => self.with_layouts(app, &file.path, &["layout", "template"], &SCRIPTS),
            "route" => Vec::new(),
            _ => return None,
        };
        Some(route(Pattern::new(file.folder_names(), false), files))
    }

    fn next_page_route(&self, pages: &Path, file: RouteFile, config: &str) -> Option<Route> {
        // `pageExtensions: ['page.tsx']` keeps other files beside the pages.
        let stem = if config.contains("page.ts") || config.contains("page.js") {
            file.stem.strip_suffix(".page")?
        } else {
            &file.stem
        };
        let is_special = stem.starts_with('_') || file.folders.is_empty() && is_error_page(stem);
        if is_special || is_test(stem) || !NEXT_PAGES.contains(&&*file.extension) {
            return None;
        }
        let is_api = file.folders.first().is_some_and(|first| first == "api");
        let files =
            if is_api { Vec::new() } else { self.with_layouts(pages, &file.path, &["_app", "_document"], &SCRIPTS) };
        Some(route(Pattern::new(file.folders.iter().map(String::as_str).chain(last_name(stem)), false), files))
    }

    fn sveltekit(&self, config: &str) -> Routing {
        let folder = self.root.join(setting(config, "routes").unwrap_or("src/routes"));
        let routes = self.files(&folder).into_iter().filter_map(|file| {
            let is_markup = ["svelte", "svx", "md"].contains(&&*file.extension);
            let files = match file.stem.split('@').next()? {
                "+page" if is_markup => {
                    let mut files = self.with_layouts(&folder, &file.path, &["+layout"], &["svelte"]);
                    files.push(self.root.join("src/app.html"));
                    files
                }
                "+server" if !self.system.exists(&file.path.join("../+page.svelte")) => Vec::new(),
                _ => return None,
            };
            Some(route(Pattern::new(file.folder_names(), true), files))
        });
        Routing { routes: routes.collect(), base: base(config, "base"), ..Routing::default() }
    }

    fn nuxt(&self, config: &str) -> Routing {
        let newer_layout = ["app/pages", "app/app.vue"].iter().any(|name| self.system.exists(&self.root.join(name)));
        let source = self.root.join(setting(config, "srcDir").unwrap_or(if newer_layout { "app" } else { "." }));
        let pages = source.join("pages");
        let routes = self.files(&pages).into_iter().filter_map(|file| {
            let stem = file.stem.trim_end_matches(".client").trim_end_matches(".server");
            let is_page = ["vue", "tsx", "jsx"].contains(&&*file.extension) && !stem.starts_with('-') && !is_test(stem);
            // `users.vue` is the frame of `users/index.vue`, where that exists.
            let is_frame = self.system.exists(&file.path.join(&format!("../{stem}/index.vue")));
            let pattern = Pattern::new(file.folder_names().chain(last_name(stem)), true);
            (is_page && !is_frame).then(|| route(pattern, self.with_nuxt_frames(&source, &file.path)))
        });
        Routing {
            routes: routes.collect(),
            // Modules have a `baseURL` too, such as `/api`. Nuxt prints its own with the server's address.
            base: String::new(),
            trailing_slash: false,
            components: Some(source.join("components")),
        }
    }

    fn with_nuxt_frames(&self, source: &Path, page: &Path) -> Vec<Path> {
        let text = self.system.read_text(page).ok().flatten().unwrap_or_default();
        let layout =
            text.split_once("definePageMeta").and_then(|(_, meta)| setting(meta, "layout")).unwrap_or("default");
        let folders =
            page.ancestors().skip(1).take_while(|folder| folder.inside(source).is_some_and(|way| way.contains('/')));
        let parents = folders.map(|folder| Path::new(&format!("{folder}.vue")));
        let frames = parents.chain([source.join(&format!("layouts/{layout}.vue")), source.join("app.vue")]);
        std::iter::once(page.clone()).chain(frames.filter(|file| self.system.exists(file))).collect()
    }

    fn astro(&self, config: &str) -> Routing {
        let pages = self.root.join(setting(config, "srcDir").unwrap_or("src")).join("pages");
        let routes = self.files(&pages).into_iter().filter_map(|file| {
            let hidden = file.folders.iter().chain([&file.stem]).any(|name| name.starts_with('_'));
            let files = match &*file.extension {
                _ if hidden || is_error_page(&file.stem) => return None,
                "astro" | "md" | "mdx" | "html" => vec![file.path.clone()],
                "js" | "ts" => Vec::new(),
                _ => return None,
            };
            let pattern = Pattern::new(file.folders.iter().map(String::as_str).chain(last_name(&file.stem)), true);
            Some(Route { is_content: true, pattern, files })
        });
        Routing {
            routes: routes.collect(),
            base: base(config, "base"),
            trailing_slash: setting(config, "trailingSlash") == Some("always"),
            components: None,
        }
    }

    fn first_folder(&self, names: &[&str; 2]) -> Path {
        let [first, second] = names.map(|name| self.root.join(name));
        if self.system.exists(&first) { first } else { second }
    }

    /// A page, then the layouts in its folder and in each one above, as far as `top`.
    fn with_layouts(&self, top: &Path, page: &Path, stems: &[&str], extensions: &[&str]) -> Vec<Path> {
        let folders = page.ancestors().skip(1).take_while(|folder| folder.inside(top).is_some());
        let layouts = folders.flat_map(|folder| stems.iter().map(move |stem| folder.join(stem)));
        std::iter::once(page.clone())
            .chain(layouts.filter_map(|it| with_extension(self.system, &it, extensions)))
            .collect()
    }

    fn files(&self, top: &Path) -> Vec<RouteFile> {
        let describe = |path: Path| {
            let mut folders: Vec<String> = path.inside(top)?.split('/').map(String::from).collect();
            let name = folders.pop()?;
            let (stem, extension) = name.rsplit_once('.')?;
            Some(RouteFile { folders, stem: stem.into(), extension: extension.into(), path })
        };
        files_below(self.system, top).into_iter().filter_map(describe).collect()
    }
}

impl RouteFile {
    /// A `(group)` is no part of the address.
    fn folder_names(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(String::as_str).filter(|name| !(name.starts_with('(') && name.ends_with(')')))
    }
}

/// The shallowest first. The limits end a walk that a link has led into a circle.
pub fn files_below(system: &dyn System, top: &Path) -> Vec<Path> {
    let (mut files, mut level, mut room) = (Vec::new(), vec![top.clone()], MAX_FILES);
    for _ in 0..MAX_DEPTH {
        let entries = level.iter().flat_map(|folder| system.list(folder).into_iter().map(|name| folder.join(&name)));
        let entries = entries.filter(|path| !["node_modules", "__tests__"].contains(&path.name())).take(room);
        let (folders, found): (Vec<_>, Vec<_>) = entries.partition(|path| system.is_folder(path));
        room -= folders.len() + found.len();
        files.extend(found);
        level = folders;
    }
    files
}

pub fn with_extension(system: &dyn System, stem: &Path, extensions: &[&str]) -> Option<Path> {
    extensions.iter().map(|extension| Path::new(&format!("{stem}.{extension}"))).find(|file| system.exists(file))
}

fn route(pattern: Pattern, files: Vec<Path>) -> Route {
    Route { is_content: pattern.is_content(), pattern, files }
}

fn last_name(stem: &str) -> Option<&str> {
    (stem != "index").then_some(stem)
}

fn is_error_page(stem: &str) -> bool {
    matches!(stem, "404" | "500")
}

fn is_test(stem: &str) -> bool {
    [".test", ".spec", ".stories", ".d"].iter().any(|end| stem.ends_with(end))
}

fn base(config: &str, key: &str) -> String {
    setting(config, key).filter(|path| path.starts_with('/')).unwrap_or_default().trim_end_matches('/').into()
}

/// The value of `key: 'text'` or `key: true` in a script. A computed value is unknown, since the script is not run.
fn setting<'a>(script: &'a str, key: &str) -> Option<&'a str> {
    let mut lines = script.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    lines.find_map(|line| {
        let (before, after) = line.split_once(&format!("{key}:"))?;
        let value = after.trim_start();
        if before.ends_with(char::is_alphanumeric) {
            return None;
        }
        match value.chars().next()? {
            quote @ ('\'' | '"') => value[1..].split(quote).next(),
            _ => ["true", "false"].into_iter().find(|word| value.starts_with(word)),
        }
    })
}
