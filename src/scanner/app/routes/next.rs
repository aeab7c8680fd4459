//! Next.js's two routers.

use cora_base::path::Path;
use serde_json::Value;

use super::folder::{AppFolder, RouteFile, base, is_error_page, is_test, last_name};
use super::{Route, Routing};
use crate::app::pattern::RoutePattern;

const USUAL_EXTENSIONS: [&str; 4] = ["tsx", "ts", "jsx", "js"];
const MARKDOWN: [&str; 2] = ["mdx", "md"];

pub fn routing(app: &AppFolder, config: &Value) -> Routing {
    let folder = |name: &str| first_folder(app, &[name, &format!("src/{name}")]);
    let (routes, pages, extensions) = (folder("app"), folder("pages"), page_extensions(app, config));
    let app_routes = app.files(&routes).into_iter().filter_map(|file| app_route(app, &routes, file, &extensions));
    let page_routes = app.files(&pages).into_iter().filter_map(|file| page_route(app, &pages, file, &extensions));
    Routing {
        routes: app_routes.chain(page_routes).collect(),
        base: base(&config["basePath"]),
        trailing_slash: config["trailingSlash"] == true,
        components: None,
    }
}

/// The longest first, since `page.tsx` may be one.
fn page_extensions<'a>(app: &AppFolder, config: &'a Value) -> Vec<&'a str> {
    let setting = config.get("pageExtensions");
    let listed = setting.and_then(Value::as_array);
    let is_computed = setting.is_some() && listed.is_none_or(|listed| listed.iter().any(Value::is_null));
    let mut extensions: Vec<_> = listed.into_iter().flatten().filter_map(Value::as_str).collect();
    if setting.is_none() || is_computed {
        extensions.extend(USUAL_EXTENSIONS);
    }
    // Nextra adds these by itself.
    if is_computed || app.needs("nextra") {
        extensions.extend(MARKDOWN);
    }
    extensions.sort_by_key(|extension| std::cmp::Reverse(extension.len()));
    extensions
}

fn stem<'a>(file: &'a RouteFile, extensions: &[&str]) -> Option<&'a str> {
    extensions.iter().find_map(|extension| file.path.name().strip_suffix(extension)?.strip_suffix('.'))
}

fn app_route(app: &AppFolder, top: &Path, file: RouteFile, extensions: &[&str]) -> Option<Route> {
    // Private folders and intercepting routes have no address of their own.
    if file.folders.iter().any(|name| name.starts_with('_') || name.starts_with("(.")) {
        return None;
    }
    let files = match stem(&file, extensions)? {
        "page" => app.with_layouts(top, &file.path, &["layout", "template"], extensions),
        "route" => Vec::new(),
        _ => return None,
    };
    // `%5F` is how a folder that is not private starts with an underscore.
    let names = file.folder_names().filter(|name| !name.starts_with('@')).map(|name| name.replace("%5F", "_"));
    let pattern = RoutePattern::new(names.collect::<Vec<_>>().iter().map(String::as_str), false);
    Some(Route { is_partial: file.folders.iter().any(|name| name.starts_with('@')), ..Route::new(pattern, files) })
}

fn page_route(app: &AppFolder, pages: &Path, file: RouteFile, extensions: &[&str]) -> Option<Route> {
    let stem = stem(&file, extensions)?;
    let is_special = matches!(stem, "_app" | "_document" | "_error") || is_error_page(stem);
    // Nextra keeps its navigation in `_meta`.
    if is_special && file.folders.is_empty() || is_test(stem) || stem == "_meta" && app.needs("nextra") {
        return None;
    }
    let is_api = file.folders.first().is_some_and(|first| first == "api");
    let frames = ["_app", "_document"];
    let files = if is_api { Vec::new() } else { app.with_layouts(pages, &file.path, &frames, extensions) };
    Some(Route::new(RoutePattern::new(file.folders.iter().map(String::as_str).chain(last_name(stem)), false), files))
}

fn first_folder(app: &AppFolder, names: &[&str; 2]) -> Path {
    let [first, second] = names.map(|name| app.root.join(name));
    if app.system.exists(&first) { first } else { second }
}
