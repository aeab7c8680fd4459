//! Astro's pages.

use serde_json::Value;

use super::folder::{AppFolder, base, is_error_page, last_name};
use super::{Route, Routing};
use crate::app::pattern::RoutePattern;

pub fn routing(app: &AppFolder, config: &Value) -> Routing {
    let pages = app.root.join(config["srcDir"].as_str().unwrap_or("src")).join("pages");
    let routes = app.files(&pages).into_iter().filter_map(|file| {
        let hidden = file.folders.iter().chain([&file.stem]).any(|name| name.starts_with('_'));
        let files = match &*file.extension {
            _ if hidden || is_error_page(&file.stem) => return None,
            "astro" | "md" | "mdx" | "html" => vec![file.path.clone()],
            "js" | "ts" => Vec::new(),
            _ => return None,
        };
        let pattern = RoutePattern::new(file.folders.iter().map(String::as_str).chain(last_name(&file.stem)), true);
        Some(Route { is_content: true, ..Route::new(pattern, files) })
    });
    Routing {
        routes: routes.collect(),
        base: base(&config["base"]),
        trailing_slash: config["trailingSlash"] == "always",
        components: None,
    }
}
