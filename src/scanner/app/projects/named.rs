//! Which apps of a monorepo a named page goes to.

use cora_base::system::System;
use cora_model::config::{Address, Config, Target};

use super::AppScope;
use crate::app::links::start_of;
use crate::app::{messages as text, routes::Routing, scripts::Scripts, stories::is_story};
use crate::page::address::path_key;

/// What an app's config and files say of its having a page.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    /// The page is among its `targets`, has a route file to itself, or is at its address.
    Certain,
    /// Only loading the page can tell.
    Possible,
    /// It has route files, and none fits.
    Unlikely,
    /// The page is at another address.
    Never,
}

/// Gives each app its pages, and leaves out those that get none, so that their servers are not started.
pub fn share_out(
    system: &dyn System,
    scripts: &dyn Scripts,
    mut apps: Vec<AppScope>,
    pages: &[Target],
) -> Result<Vec<AppScope>, String> {
    let mut routings = Vec::new();
    for app in &mut apps {
        let start = app.project.config.base_url.as_ref().map(start_of).unwrap_or_default();
        routings.push(Routing::read(system, scripts, &app.project.root, &start));
        (app.pages, app.guesses) = (None, Some(Vec::new()));
    }
    for page in pages {
        let path = page.path();
        let claims = apps.iter().zip(&routings).map(|(app, routing)| claim(&app.project.config, routing, path));
        let claims: Vec<_> = claims.collect();
        if claims.iter().all(|claim| *claim == Claim::Never) {
            return Err(text::in_no_app(path));
        }
        // A rewrite can serve a page that has no route file.
        let has_no_lead = claims.iter().all(|claim| *claim == Claim::Unlikely);
        for (app, claim) in apps.iter_mut().zip(claims) {
            if claim == Claim::Possible || has_no_lead {
                app.guesses.get_or_insert_default().push(path.into());
            } else if claim != Claim::Certain {
                continue;
            }
            app.pages.get_or_insert_default().push(page.clone());
        }
    }
    apps.retain(|app| app.pages.is_some());
    Ok(apps)
}

fn claim(config: &Config, routing: &Routing, path: &str) -> Claim {
    if is_story(path) {
        return if config.storybook.is_some() { Claim::Possible } else { Claim::Never };
    }
    if let Ok(address) = Address::try_from(path.to_owned()) {
        return if config.has_origin_of(&address) { Claim::Certain } else { Claim::Never };
    }
    if config.targets.iter().flatten().any(|target| path_key(target.path()) == path_key(path)) {
        return Claim::Certain;
    }
    match routing.route_of(&path_key(path)).map(|route| &routing.routes[route]).filter(|route| route.is_page()) {
        Some(route) if route.pattern.is_fixed() && !route.is_partial => Claim::Certain,
        None if !routing.routes.is_empty() => Claim::Unlikely,
        _ => Claim::Possible,
    }
}
