//! A component may look otherwise in each file that uses it, and only pages that show it as they load are sure to be found.

use std::rc::Rc;

use cora_base::{path::Path, system::System};

use super::EditedApp;
use crate::app::changes::{ImportGraph, is_style_module};
use crate::app::kinds::has_markup;
use crate::app::{routes::Routing, scripts::Scripts};

/// An edited file, and a component that uses it and that no scanned state showed.
pub fn unseen_use(system: &dyn System, scripts: &Rc<dyn Scripts>, app: &EditedApp) -> Option<(Path, Path)> {
    let root = system.real_or_given(&app.root);
    let is_component = |file: &Path| has_markup(system, &root, file);
    let files = app.files.iter().map(|file| system.real_or_given(file));
    let files: Vec<_> = files.filter(|file| is_component(file) || is_style_module(file)).collect();
    if files.is_empty() {
        return None;
    }
    let rendered: Vec<_> = app.sources.pages.iter().flat_map(|page| &page.rendered).map(|it| root.join(it)).collect();
    let routing = Routing::read(system, &**scripts, &root, &app.sources.start);
    let mut graph = ImportGraph::read(system, Rc::clone(scripts), &root, routing.components.as_ref(), &rendered);
    files.into_iter().find_map(|file| {
        let users = graph.nearest_users(system, &file, is_component);
        // The entry only mounts the app, and Angular names a component by its template.
        let is_seen = |user: &Path| {
            user.name().starts_with("main.") || rendered.contains(user) || is_beside_template(user, &rendered)
        };
        Some((file, users.into_iter().find(|user| !is_seen(user))?))
    })
}

fn is_beside_template(component: &Path, rendered: &[Path]) -> bool {
    let template = component.as_str().strip_suffix(".ts").map(|stem| Path::new(&format!("{stem}.html")));
    template.is_some_and(|template| rendered.contains(&template))
}
