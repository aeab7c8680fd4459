//! Next.js's two routers.

use super::folder::{App, RouteFile, SCRIPTS, is_error_page, is_test, last_name};
use super::settings::{base, setting};
use super::{Route, Routing};
use crate::{app::pattern::Pattern, path::Path};

const PAGES: [&str; 6] = ["tsx", "jsx", "ts", "js", "mdx", "md"];

pub fn routing(app: &App, config: &str) -> Routing {
    let folder = |name: &str| first_folder(app, &[name, &format!("src/{name}")]);
    let (routes, pages) = (folder("app"), folder("pages"));
    let app_routes = app.files(&routes).into_iter().filter_map(|file| app_route(app, &routes, file));
    let page_routes = app.files(&pages).into_iter().filter_map(|file| page_route(app, &pages, file, config));
    Routing {
        routes: app_routes.chain(page_routes).collect(),
        base: base(config, "basePath"),
        trailing_slash: setting(config, "trailingSlash") == Some("true"),
        components: None,
    }
}

fn app_route(app: &App, top: &Path, file: RouteFile) -> Option<Route> {
    // Private folders, parallel slots and intercepting routes have no address of their own.
    let hidden = file.folders.iter().any(|name| name.starts_with(['_', '@']) || name.starts_with("(."));
    if hidden || !PAGES.contains(&&*file.extension) {
        return None;
    }
    let files = match &*file.stem {
        "page" => app.with_layouts(top, &file.path, &["layout", "template"], &SCRIPTS),
        "route" => Vec::new(),
        _ => return None,
    };
    Some(Route::new(Pattern::new(file.folder_names(), false), files))
}

fn page_route(app: &App, pages: &Path, file: RouteFile, config: &str) -> Option<Route> {
    // `pageExtensions: ['page.tsx']` keeps other files beside the pages.
    let stem = if config.contains("page.ts") || config.contains("page.js") {
        file.stem.strip_suffix(".page")?
    } else {
        &file.stem
    };
    let is_special = stem.starts_with('_') || file.folders.is_empty() && is_error_page(stem);
    if is_special || is_test(stem) || !PAGES.contains(&&*file.extension) {
        return None;
    }
    let is_api = file.folders.first().is_some_and(|first| first == "api");
    let files = if is_api { Vec::new() } else { app.with_layouts(pages, &file.path, &["_app", "_document"], &SCRIPTS) };
    Some(Route::new(Pattern::new(file.folders.iter().map(String::as_str).chain(last_name(stem)), false), files))
}

fn first_folder(app: &App, names: &[&str; 2]) -> Path {
    let [first, second] = names.map(|name| app.root.join(name));
    if app.system.exists(&first) { first } else { second }
}
