//! Astro's pages.

use super::folder::{App, is_error_page, last_name};
use super::settings::{base, setting};
use super::{Route, Routing};
use crate::app::pattern::Pattern;

pub fn routing(app: &App, config: &str) -> Routing {
    let pages = app.root.join(setting(config, "srcDir").unwrap_or("src")).join("pages");
    let routes = app.files(&pages).into_iter().filter_map(|file| {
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
