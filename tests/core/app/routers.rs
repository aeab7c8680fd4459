//! The routes of client routers. `tests/slow/routers.test.mjs` reads them from the real ones.

use cora_scanner::app::routes::RouteTable;
use cora_scanner::page::PageLink;
use serde_json::{Value, json};

use super::{App, ORIGIN};

fn view(path: &str) -> Value {
    json!({ "path": path, "hasView": true })
}

fn layout(path: &str, children: &[Value]) -> Value {
    json!({ "path": path, "hasView": true, "children": children })
}

fn table(syntax: &str, mount: &str, routes: &[Value]) -> RouteTable {
    serde_json::from_value(json!({ "syntax": syntax, "mount": mount, "routes": routes })).unwrap()
}

fn patterns(syntax: &str, routes: &[Value]) -> Vec<String> {
    table(syntax, "", routes).patterns().iter().map(ToString::to_string).collect()
}

fn with_router(mount: &str, paths: &[&str]) -> App {
    let mut app = App::default();
    app.page("/").route_tables = vec![table("colons", mount, &paths.iter().map(|path| view(path)).collect::<Vec<_>>())];
    app
}

#[test]
fn each_routers_parameters_are_read() {
    let colons = [
        ("/orders/:id", "/orders/[id]"),
        (r"/orders/:id(\d+)/edit", "/orders/[id]/edit"),
        ("/:lang?/about", "/[[lang]]/about"),
        ("/teas/:name()", "/teas/[name]"),
        ("/files/:name.pdf", "/files/[name].pdf"),
        ("/docs/*", "/docs/[[...rest]]"),
        ("/docs/:path(.*)", "/docs/[[...path]]"),
        ("/docs/:path+", "/docs/[...path]"),
    ];
    let dollars =
        [("$id", "/[id]"), ("{-$lang}/a", "/[[lang]]/a"), ("tea-{$id}", "/tea-[id]"), ("a/$", "/a/[[...rest]]")];
    for (syntax, cases) in [("colons", &colons[..]), ("dollars", &dollars)] {
        cases.iter().for_each(|(path, pattern)| assert_eq!(patterns(syntax, &[view(path)]), [*pattern]));
    }
}

#[test]
fn a_layout_a_redirect_and_the_fallback_are_no_pages() {
    let routes = [
        layout("/auth", &[view("login"), view("/join")]),
        layout("/settings", &[view(""), view("*")]),
        layout("/inbox", &[view("new"), view(":id")]),
        json!({ "path": "/old", "hasView": true, "redirects": true }),
        view("**"),
        view("/:pathMatch(.*)*"),
    ];
    assert_eq!(
        patterns("colons", &routes),
        ["/auth/login", "/join", "/settings", "/inbox", "/inbox/new", "/inbox/[id]"]
    );
}

#[test]
fn a_hash_routers_pages_keep_their_hash() {
    let mut app = with_router("/#", &["/", "/cart", "/orders/:id"]);
    app.links("/#/cart", &["/#/orders/7", "/#/orders/8"]);
    let scanned = app.scan();
    assert_eq!(scanned.reported, ["/", "/#/cart", "/#/orders/7"]);
    assert_eq!((scanned.coverage.known, scanned.coverage.left), (3, vec![]));
}

#[test]
fn a_table_cannot_lead_out_of_the_app() {
    for mount in ["//example.com", "/\\example.com", "https://example.com"] {
        assert_eq!(with_router(mount, &["/cart"]).scan().loaded, ["/"]);
    }
}

#[test]
fn only_a_crash_or_a_sign_in_among_its_routes_is_reported() {
    let mut app = with_router("", &["/", "/oops", "/lost", "/moved", "/account", "/broken", "/logout", "/users/:id"]);
    app.lacks("/lost");
    app.redirects("/moved", "/");
    app.redirects("/account", "/login");
    for (path, is_idle) in [("/oops", true), ("/broken", false)] {
        (app.page(path).not_scanned, app.page(path).is_idle) = (Some("it shows an error view".into()), is_idle);
    }
    let scanned = app.scan();
    assert_eq!(scanned.reported, ["/", "/account", "/broken", "/oops", "/login"]);
    assert_eq!(scanned.coverage.idle, ["/oops"]);
    let left: Vec<_> = scanned.coverage.left.iter().map(|it| format!("{}: {}", it.route, it.reason)).collect();
    assert_eq!(left, ["/logout: it looks like an action", "/users/[id]: no link fits it"]);
    assert_eq!(scanned.coverage.known, 6);
}

#[test]
fn a_link_that_no_route_takes_is_broken_and_a_blank_page_that_one_does_is_not() {
    let mut app = with_router("", &["/", "/cart"]);
    app.links("/", &["/cart", "/gone"]);
    for path in ["/cart", "/gone"] {
        (app.page(path).not_scanned, app.page(path).is_idle) = (Some("the app's root stayed empty".into()), true);
    }
    let scanned = app.scan();
    assert_eq!((scanned.reported, scanned.coverage.idle), (vec!["/".into(), "/cart".into()], vec![]));
}

#[test]
fn targets_name_what_they_leave_out_and_discover_scans_it() {
    let mut app = with_router("", &["/", "/cart"]);
    app.config = Some(json!({ "targets": ["/", "/secret"] }));
    let listed = app.scan();
    assert_eq!((listed.reported, &*listed.coverage.left[0].route), (vec!["/".into(), "/secret".into()], "/cart"));

    app.config = Some(json!({ "targets": ["/", "/secret"], "discover": true }));
    assert_eq!(app.scan().reported, ["/", "/secret", "/cart"]);
    assert_eq!(app.search(json!({ "pages": ["/"] })).reported, ["/"]);
}

#[test]
fn a_page_is_unlinked_until_a_page_that_links_alone_lead_to_links_to_it() {
    let mut app = with_router("", &["/", "/about", "/cart", "/hidden", "/hidden/more"]);
    app.links("/", &["/help"]);
    app.links("/help", &["/help/faq"]);
    app.links("/help/faq", &["/about"]);
    app.links("/about", &["/cart"]);
    app.links("/hidden", &["/hidden/more"]);
    app.page("/").state_links.push(PageLink { url: format!("{ORIGIN}/menu"), ..PageLink::default() });
    assert_eq!(app.scan().coverage.unlinked, ["/menu", "/hidden", "/hidden/more"]);
}

#[test]
fn a_page_behind_a_state_is_audited_by_the_shard_that_found_it() {
    for index in [1, 2] {
        let mut app = with_router("", &["/", "/orders/:id"]);
        app.page("/").state_links.push(PageLink { url: format!("{ORIGIN}/orders/7"), ..PageLink::default() });
        assert!(app.search(json!({ "shard": { "index": index, "count": 2 } })).reported.contains(&"/orders/7".into()));
    }
}
