use cora_scanner::app::pattern::RoutePattern;
use cora_scanner::app::search::{FoundBy, Frontier, Proposal, SearchEvent, StateSource};
use serde_json::{Value, json};

use super::{App, numbered};

/// Proposes all that it has at the start, or once a page has loaded.
struct Index {
    proposals: Vec<Proposal>,
    needs_page: bool,
}

impl StateSource for Index {
    fn propose(&mut self, event: SearchEvent, _: &Frontier) -> Vec<Proposal> {
        let is_due = !self.needs_page || matches!(event, SearchEvent::Loaded { .. });
        if is_due { std::mem::take(&mut self.proposals) } else { Vec::new() }
    }
}

fn with_states(pages: impl IntoIterator<Item = Value>) -> App {
    let state = |page| Proposal::State(serde_json::from_value(page).unwrap(), FoundBy::App);
    let proposals = pages.into_iter().map(state).collect();
    App { source: Some(Box::new(Index { proposals, needs_page: false })), ..App::default() }
}

fn with_router(routes: &[&str]) -> App {
    let pattern = |route: &str| RoutePattern::new(route.split('/').filter(|name| !name.is_empty()), true);
    let proposals =
        routes.iter().map(|route| Proposal::Route { mount: String::new(), pattern: pattern(route) }).collect();
    App { source: Some(Box::new(Index { proposals, needs_page: true })), ..App::default() }
}

#[test]
fn pages_that_differ_only_in_a_query_that_their_source_vouches_for_stay_apart() {
    let mut paths = numbered("/iframe.html?id=", 30);
    paths.extend(["/list?sort=name", "/list?sort=date"].map(String::from));
    let mut linked = App::default();
    linked.links("/", &paths);
    assert_eq!(linked.scan().reported, ["/", "/iframe.html?id=0", "/iframe.html?id=1", "/iframe.html?id=2", "/list"]);

    let scanned = with_states(paths.iter().map(|path| json!({ "path": path }))).scan();
    assert_eq!(scanned.reported[1..], paths);
    assert!(scanned.coverage.left_out.is_empty());
}

#[test]
fn each_state_of_a_path_is_loaded_once() {
    let opened = |opener| json!({ "path": "/", "steps": [{ "click": opener }] });
    let mut app = with_states([opened("#menu"), opened("#help"), opened("#menu"), json!({ "path": "/index.html" })]);
    assert_eq!(app.scan().reported, ["/", "/", "/"]);
}

#[test]
fn the_limit_holds_for_any_source_and_is_reported() {
    let scanned = with_states(numbered("/p", 1001).iter().map(|path| json!({ "path": path }))).scan();
    assert_eq!(scanned.reported.len(), 1000);
    assert_eq!(scanned.coverage.left_out, ["/p999", "/p1000"]);
}

#[test]
fn a_route_with_no_file_is_scanned_or_named() {
    let mut app = with_router(&["/", "/orders/[id]", "/orders/new", "/users/[id]", "/logout"]);
    app.links("/orders/new", &["/orders/7", "/orders/8"]);
    let scanned = app.scan();
    assert_eq!(scanned.reported, ["/", "/orders/new", "/orders/7"]);
    assert_eq!(scanned.coverage.need_example, ["/users/[id]"]);
    assert!(scanned.coverage.notes.iter().any(|note| note.contains("/logout")));
}

#[test]
fn an_edit_is_looked_for_on_a_route_with_no_file() {
    let mut app = with_router(&["/", "/cart", "/users/[id]"]);
    for file in ["src/Home.tsx", "src/Cart.tsx"] {
        app.write(file, "<button>Buy</button>");
    }
    app.renders("/", &["src/Home.tsx"]);
    app.renders("/cart", &["src/Cart.tsx"]);
    let scanned = app.scan_files(&["src/Cart.tsx"]);
    assert_eq!(scanned.reported, ["/cart"]);
    assert!(scanned.unrendered.is_empty());
}
