//! SvelteKit's routes.

use super::folder::App;
use super::settings::{base, setting};
use super::{Route, Routing};
use crate::app::pattern::Pattern;

pub fn routing(app: &App, config: &str) -> Routing {
    let folder = app.root.join(setting(config, "routes").unwrap_or("src/routes"));
    let routes = app.files(&folder).into_iter().filter_map(|file| {
        let is_markup = ["svelte", "svx", "md"].contains(&&*file.extension);
        let files = match file.stem.split('@').next()? {
            "+page" if is_markup => {
                let mut files = app.with_layouts(&folder, &file.path, &["+layout"], &["svelte"]);
                files.push(app.root.join("src/app.html"));
                files
            }
            "+server" if !app.system.exists(&file.path.join("../+page.svelte")) => Vec::new(),
            _ => return None,
        };
        Some(Route::new(Pattern::new(file.folder_names(), true), files))
    });
    Routing { routes: routes.collect(), base: base(config, "base"), ..Routing::default() }
}
