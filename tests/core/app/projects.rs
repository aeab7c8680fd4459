use cora_base::path::Path;
use cora_scanner::app::projects::{AppScope, projects_for, with_pages};

use super::{App, Reader, run};
use crate::test;
use serde_json::{Value, json};

/// `web` needs `forms`, which needs `ui`. `admin` needs neither, and `api` has no config.
fn monorepo() -> App {
    let app = App::with(&[
        ("package.json", "{}"),
        ("apps/web/cora.config.json", "{}"),
        ("apps/web/package.json", r#"{ "dependencies": { "forms": "workspace:*" } }"#),
        ("apps/admin/cora.config.json", "{}"),
        ("apps/api/package.json", "{}"),
        ("packages/forms/package.json", r#"{ "peerDependencies": { "ui": "*" } }"#),
        ("packages/ui/package.json", r#"{ "devDependencies": { "forms": "*" } }"#),
        ("packages/aliased/package.json", "{}"),
    ]);
    for name in ["forms", "ui"] {
        app.disk.link(&Path::new("/app/node_modules").join(name), &Path::new("/app/packages").join(name));
    }
    app
}

fn projects(app: &App, globs: &[&str], subject: Value) -> Result<Vec<AppScope>, String> {
    let top = serde_json::from_value(json!({ "root": "/app", "config": { "projects": globs } })).unwrap();
    let subject = serde_json::from_value(subject).unwrap();
    run(&app.disk, async move |world| projects_for(world, &top, subject).await)
}

fn names(app: &App, globs: &[&str], file: Option<&str>) -> Result<Vec<String>, String> {
    let projects = projects(app, globs, json!({ "files": file.as_slice() }))?;
    Ok(projects.into_iter().map(|project| project.name).collect())
}

#[test]
fn the_apps_are_the_matching_folders_with_a_config() {
    for glob in ["apps/*", "./apps/*/", "apps\\*", "**", "apps/{web,admin}"] {
        assert_eq!(names(&monorepo(), &[glob], None).unwrap(), ["apps/admin", "apps/web"], "{glob}");
    }
    assert_eq!(names(&monorepo(), &["apps/*", "!apps/admin"], None).unwrap(), ["apps/web"]);
}

#[test]
fn an_edit_goes_to_the_apps_that_may_render_it() {
    let cases: [(&str, &[&str]); 5] = [
        ("apps/admin/src/A.tsx", &["apps/admin"]),
        ("packages/ui/Button.tsx", &["apps/web"]),
        ("packages/aliased/Card.tsx", &["apps/admin", "apps/web"]),
        ("theme.css", &["apps/admin", "apps/web"]),
        ("/elsewhere/A.tsx", &[]),
    ];
    for (file, apps) in cases {
        assert_eq!(names(&monorepo(), &["apps/*"], Some(file)).unwrap(), apps, "{file}");
    }
}

#[test]
fn a_pattern_without_an_app_or_an_app_with_a_broken_config_is_named() {
    let app = monorepo();
    assert!(names(&app, &["apps/*", "sites/*"], None).unwrap_err().contains("\"sites/*\""));
    app.write("apps/admin/cora.config.json", r#"{ "target": [] }"#);
    assert!(names(&app, &["apps/*"], None).unwrap_err().starts_with("apps/admin/cora.config.json: `target`"));
    assert!(names(&app, &["apps/*"], Some("apps/web/A.tsx")).is_ok());
}

/// The apps that a page goes to, with a question mark after each that need not have it.
fn apps_of(app: &App, page: &str) -> Result<String, String> {
    let pages = [serde_json::from_value(json!(page)).unwrap()];
    let projects = with_pages(&app.disk, &Reader(app.disk.clone()), projects(app, &["*"], json!({}))?, &pages)?;
    let marked = projects.into_iter().map(|it| it.name + if it.guesses.unwrap().is_empty() { "" } else { "?" });
    Ok(marked.collect::<Vec<_>>().join(" "))
}

#[test]
fn a_named_page_goes_to_the_apps_that_may_have_it() {
    let app = App::with(&[
        ("blog/cora.config.json", r#"{ "baseUrl": "http://localhost:4321", "targets": ["/listed/"] }"#),
        ("blog/astro.config.mjs", ""),
        ("blog/src/pages/index.astro", ""),
        ("shop/cora.config.json", "{}"),
        ("shop/next.config.js", ""),
        ("shop/app/page.tsx", ""),
        ("shop/app/orders/page.tsx", ""),
        ("shop/app/teas/[name]/page.tsx", ""),
    ]);
    for (page, apps) in [
        ("/", "blog shop"),
        ("/orders?open=1", "shop"),
        ("/teas/sencha", "shop?"),
        ("/listed", "blog"),
        ("/rewritten", "blog? shop?"),
        ("http://localhost:4321/orders", "blog"),
    ] {
        assert_eq!(apps_of(&app, page).unwrap(), apps, "{page}");
    }
    assert!(apps_of(&app, "http://localhost:9/").unwrap_err().contains("http://localhost:9/"));

    app.write("spa/cora.config.json", "{}");
    assert_eq!(apps_of(&app, "/orders").unwrap(), "shop spa?");
}

#[test]
fn only_a_guess_that_is_missing_or_leads_to_another_page_is_absent() {
    let mut app = App::default();
    app.lacks("/certain");
    app.lacks("/missing");
    app.redirects("/unknown", "/");
    app.redirects("/private", "/login");
    app.page("/broken").not_scanned = Some("HTTP 500".into());
    let pages = ["/certain", "/missing", "/unknown", "/private", "/broken", "/there"];
    let scan = app.search(json!({ "pages": pages, "guesses": pages[1..] }));
    let absent: Vec<_> = scan.coverage.absent.iter().map(|absent| &scan.reported[absent.at]).collect();
    assert_eq!(absent, ["/missing", "/unknown"]);
}
