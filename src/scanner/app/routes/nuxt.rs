//! Nuxt's pages and layouts.

use cora_base::path::Path;
use serde_json::Value;

use super::folder::{AppFolder, base, is_test, last_name};
use super::{Route, Routing};
use crate::app::pattern::RoutePattern;

pub fn routing(app: &AppFolder, config: &Value) -> Routing {
    let newer_layout = ["app/pages", "app/app.vue"].iter().any(|name| app.system.exists(&app.root.join(name)));
    let source = app.root.join(config["srcDir"].as_str().unwrap_or(if newer_layout { "app" } else { "." }));
    let pages = source.join(config["dir"]["pages"].as_str().unwrap_or("pages"));
    let routes = app.files(&pages).into_iter().filter_map(|file| {
        let stem = file.stem.trim_end_matches(".client").trim_end_matches(".server");
        // `about@sidebar.vue` is a named view of `/about`.
        let (stem, view) = stem.rsplit_once('@').filter(|(page, _)| !page.is_empty()).unwrap_or((stem, "default"));
        let is_page = ["vue", "tsx", "jsx"].contains(&&*file.extension) && !stem.starts_with('-') && !is_test(stem);
        // `users.vue` is the frame of `users/index.vue`, where that exists.
        let is_frame = app.system.exists(&file.path.join(&format!("../{stem}/index.vue")));
        let pattern = RoutePattern::new(file.folder_names().chain(last_name(stem)), true);
        let route = || Route::new(pattern, with_frames(app, &source, &file.path));
        (is_page && !is_frame).then(|| Route { is_partial: view != "default", ..route() })
    });
    Routing {
        routes: routes.collect(),
        base: base(&config["app"]["baseURL"]),
        trailing_slash: false,
        components: Some(source.join("components")),
    }
}

fn with_frames(app: &AppFolder, source: &Path, page: &Path) -> Vec<Path> {
    let has_meta = app.system.text_or_empty(page).contains("definePageMeta");
    let meta = if has_meta { app.scripts.settings(page, Some("definePageMeta")) } else { Value::Null };
    let layout = meta["layout"].as_str().unwrap_or("default");
    let folders =
        page.ancestors().skip(1).take_while(|folder| folder.inside(source).is_some_and(|way| way.contains('/')));
    let parents = folders.map(|folder| Path::new(&format!("{folder}.vue")));
    let frames = parents.chain([source.join(&format!("layouts/{layout}.vue")), source.join("app.vue")]);
    std::iter::once(page.clone()).chain(frames.filter(|file| app.system.exists(file))).collect()
}
