//! Nuxt's pages and layouts.

use super::folder::{App, is_test, last_name};
use super::{Route, Routing, settings::setting};
use crate::app::{files::text_of, pattern::Pattern};
use crate::path::Path;

pub fn routing(app: &App, config: &str) -> Routing {
    let newer_layout = ["app/pages", "app/app.vue"].iter().any(|name| app.system.exists(&app.root.join(name)));
    let source = app.root.join(setting(config, "srcDir").unwrap_or(if newer_layout { "app" } else { "." }));
    let pages = source.join("pages");
    let routes = app.files(&pages).into_iter().filter_map(|file| {
        let stem = file.stem.trim_end_matches(".client").trim_end_matches(".server");
        let is_page = ["vue", "tsx", "jsx"].contains(&&*file.extension) && !stem.starts_with('-') && !is_test(stem);
        // `users.vue` is the frame of `users/index.vue`, where that exists.
        let is_frame = app.system.exists(&file.path.join(&format!("../{stem}/index.vue")));
        let pattern = Pattern::new(file.folder_names().chain(last_name(stem)), true);
        (is_page && !is_frame).then(|| Route::new(pattern, with_frames(app, &source, &file.path)))
    });
    Routing {
        routes: routes.collect(),
        // Modules have a `baseURL` too, such as `/api`. Nuxt prints its own with the server's address.
        base: String::new(),
        trailing_slash: false,
        components: Some(source.join("components")),
    }
}

fn with_frames(app: &App, source: &Path, page: &Path) -> Vec<Path> {
    let text = text_of(app.system, page);
    let layout = text.split_once("definePageMeta").and_then(|(_, meta)| setting(meta, "layout")).unwrap_or("default");
    let folders =
        page.ancestors().skip(1).take_while(|folder| folder.inside(source).is_some_and(|way| way.contains('/')));
    let parents = folders.map(|folder| Path::new(&format!("{folder}.vue")));
    let frames = parents.chain([source.join(&format!("layouts/{layout}.vue")), source.join("app.vue")]);
    std::iter::once(page.clone()).chain(frames.filter(|file| app.system.exists(file))).collect()
}
