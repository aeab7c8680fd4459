//! SvelteKit's routes.

use serde_json::Value;

use super::folder::{AppFolder, base};
use super::{Route, Routing};
use crate::app::{files::with_extension, pattern::RoutePattern};

const LOADERS: [&str; 2] = ["ts", "js"];

pub fn routing(app: &AppFolder, config: &Value) -> Routing {
    // Settings that are passed to the Vite plugin take the place of `svelte.config.js`.
    let inline = app.config("vite").map(|file| app.scripts.settings(&file, Some("sveltekit")));
    let kit = inline.as_ref().filter(|settings| settings.is_object()).unwrap_or(&config["kit"]);
    let source = app.root.join(kit["files"]["src"].as_str().unwrap_or("src"));
    let place =
        |key: &str, usual| kit["files"][key].as_str().map_or_else(|| source.join(usual), |it| app.root.join(it));
    let folder = place("routes", "routes");
    let routes = app.files(&folder).into_iter().filter_map(|file| {
        let is_markup = ["svelte", "svx", "md"].contains(&&*file.extension);
        let files = match file.stem.split('@').next()? {
            "+page" if is_markup => {
                let mut files = app.with_layouts(&folder, &file.path, &["+layout"], &["svelte"]);
                let loaders = ["../+page", "../+page.server"].map(|stem| file.path.join(stem));
                files.extend(loaders.iter().filter_map(|stem| with_extension(app.system, stem, &LOADERS)));
                files.extend(
                    app.with_layouts(&folder, &file.path, &["+layout", "+layout.server"], &LOADERS).split_off(1),
                );
                files.push(place("appTemplate", "app.html"));
                files
            }
            "+server" if !app.system.exists(&file.path.join("../+page.svelte")) => Vec::new(),
            _ => return None,
        };
        Some(Route::new(RoutePattern::new(file.folder_names(), true), files))
    });
    Routing { routes: routes.collect(), base: base(&kit["paths"]["base"]), ..Routing::default() }
}
