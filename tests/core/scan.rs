use std::rc::Rc;

use cora_base::{path::Path, world::Memory};
use cora_scanner::app::rendering::{AppSources, PageSources};
use cora_scanner::app::scripts::Scripts;
use cora_scanner::app::search::{AbsentPage, SearchCoverage};
use cora_scanner::issues::{PageScan, ProjectScan};
use cora_scanner::scan::{self, AppResult, Assignment, Plan, ScannedApp};

use crate::app::{Reader, run};
use crate::test;
use serde_json::{Value, json};

fn disk() -> Memory {
    let disk = Memory::default();
    for file in ["/app/admin/cora.config.json", "/app/web/cora.config.json", "/app/package.json"] {
        disk.write(&Path::new(file), "{}");
    }
    for file in ["/app/Used.tsx", "/app/Draft.tsx", "/app/admin/Users.tsx", "/app/web/Cart.tsx"] {
        disk.write(&Path::new(file), "<p />");
    }
    disk
}

fn scripts() -> Rc<dyn Scripts> {
    Rc::new(Reader(disk()))
}

fn plan(config: Value, scope: Value) -> Result<Plan, String> {
    let top = serde_json::from_value(json!({ "root": "/app", "config": config })).unwrap();
    let scope = serde_json::from_value(scope).unwrap();
    run(&disk(), async move |world| scan::plan(world, &scripts(), top, scope).await)
}

fn two_apps() -> Value {
    json!({ "projects": ["admin", "web"] })
}

#[test]
fn whole_addresses_name_a_server_that_the_config_does_not_know() {
    let cases = [
        (json!(["https://Shop.example:443/a", "https://other.example/"]), Some("https://shop.example")),
        (json!(["https://shop.example/a", "/b"]), None),
        (json!(["http://localhost:3000/a"]), None),
        (json!([]), None),
    ];
    for (pages, expected) in cases {
        let plan = plan(json!({ "server": { "url": "http://localhost:3000" } }), json!({ "pages": pages })).unwrap();
        assert_eq!(plan.implied_base_url.as_deref(), expected, "{pages}");
    }
}

#[test]
fn naming_a_page_of_another_site_does_not_sign_in_there() {
    let signs_in = |scope| {
        let config = json!({ "browser": { "login": { "path": "/login", "steps": [{ "click": "button" }] } } });
        plan(config, scope).unwrap().apps[0].project.project.config.browser.login.is_some()
    };
    assert!(!signs_in(json!({ "pages": ["https://other.example/"] })));
    assert!(signs_in(json!({ "pages": ["https://staging.example/"], "baseUrl": "https://staging.example" })));
    assert!(signs_in(json!({ "pages": ["http://localhost:3000/orders"] })));
    assert!(signs_in(json!({ "pages": ["/orders"] })));

    let login = json!({ "path": "/login", "steps": [{ "click": "button" }] });
    let config = json!({ "baseUrl": "http://localhost:3000", "browser": { "login": login } });
    for (page, expected) in [("http://localhost:3000/orders", true), ("http://localhost:4000/orders", false)] {
        let plan = plan(config.clone(), json!({ "pages": [page] })).unwrap();
        assert_eq!(plan.apps[0].project.project.config.browser.login.is_some(), expected, "{page}");
    }
}

#[test]
fn a_base_url_or_a_baseline_is_refused_for_several_apps() {
    for scope in [json!({ "baseUrl": "http://localhost:3000" }), json!({ "baseline": "/app/own.json" })] {
        assert!(plan(two_apps(), scope).unwrap_err().contains("several: admin, web."));
    }
    assert!(plan(two_apps(), json!({ "baseUrl": "http://localhost:3000", "files": ["web/A.tsx"] })).is_ok());
}

#[test]
fn the_digest_follows_the_pages_and_rules_and_not_the_port() {
    let digest = |config, scope| plan(config, scope).unwrap().digest;
    let plain = digest(json!({}), json!({}));
    assert_eq!(digest(json!({ "baseUrl": "http://localhost:1" }), json!({})), plain);
    assert_ne!(digest(json!({ "rules": { "axe/label": "off" } }), json!({})), plain);
    assert_ne!(digest(json!({}), json!({ "pages": ["/a"] })), plain);
}

#[test]
fn a_file_is_unrendered_only_where_no_app_renders_it() {
    let plan = plan(two_apps(), json!({ "files": ["Used.tsx", "Draft.tsx", "./Draft.tsx"] })).unwrap();
    let results = vec![rendering(&["../Shell.tsx"]), rendering(&["../Used.tsx"])];
    assert_eq!(scan::gather(&disk(), &scripts(), &plan, results).unrendered, ["Draft.tsx"]);
}

#[test]
fn files_that_are_not_the_plans_are_judged_by_the_apps_that_were_scanned() {
    let plan = plan(two_apps(), json!({ "files": ["web/Cart.tsx"] })).unwrap();
    let held = ["/app/web/Cart.tsx", "/app/Used.tsx", "/app/admin/Users.tsx"].map(Path::new);
    let (home, root) = (Path::new("/app"), Path::new("/app"));
    let assignment = Assignment { home, root, files: Vec::new(), held: Some(held.into()) };
    let scanned = [ScannedApp { root: Path::new("/app/web"), sources: rendering(&[]).sources, built_at: None }];
    assert_eq!(
        assignment.report(&disk(), &scripts(), &plan.top, &scanned).not_on_these_pages.unwrap(),
        ["admin/Users.tsx"]
    );
}

/// The result of an app with one page.
fn rendering(files: &[&str]) -> AppResult {
    let named: Vec<_> = files.iter().map(|file| file.to_string()).collect();
    let pages = vec![PageSources { path: "/".into(), rendered: named.clone(), ..PageSources::default() }];
    AppResult { sources: AppSources { start: "/".into(), pages, named }, ..AppResult::default() }
}

#[test]
fn a_page_that_one_app_has_is_no_failure_of_the_others() {
    let result = |name: &str, absent: &[usize]| {
        let pages = ["/orders", "/nowhere"].map(|route| PageScan { route: route.into(), ..PageScan::default() });
        let absent = absent.iter().map(|&at| AbsentPage { at, note: format!("lacks page {at}") }).collect();
        AppResult {
            scanned: ProjectScan { name: name.into(), pages: pages.into(), ..ProjectScan::default() },
            coverage: SearchCoverage { absent, ..SearchCoverage::default() },
            ..AppResult::default()
        }
    };
    let scan = scan::gather(
        &disk(),
        &scripts(),
        &plan(two_apps(), json!({})).unwrap(),
        vec![result("admin", &[0, 1]), result("web", &[1])],
    );
    let routes = |app: usize| scan.projects[app].pages.iter().map(|page| &*page.route).collect::<Vec<_>>();
    assert_eq!((routes(0), routes(1)), (vec!["/nowhere"], vec!["/orders", "/nowhere"]));
    assert_eq!(scan.notes, ["admin: lacks page 0"]);
}

#[test]
fn a_call_is_about_the_checkout_that_its_files_are_in() {
    let assign = |files: &[&str]| {
        let disk = disk();
        disk.write(&Path::new("/app/.git/HEAD"), "");
        disk.write(&Path::new("/app/.git/worktrees/tea/commondir"), "../..");
        disk.write(&Path::new("/app/.claude/worktrees/tea/.git"), "gitdir: /app/.git/worktrees/tea");
        let files: Vec<String> = files.iter().map(|&file| file.into()).collect();
        let assigned = run(&disk, async move |world| scan::assign(world, None, &files));
        assigned.map(|it| (it.root.to_string(), it.files))
    };
    let in_worktree = ".claude/worktrees/tea/src/Cart.tsx";
    assert_eq!(assign(&["src/Cart.tsx"]), Ok(("/app".into(), vec!["src/Cart.tsx".into()])));
    assert_eq!(assign(&[in_worktree]), Ok(("/app/.claude/worktrees/tea".into(), vec!["src/Cart.tsx".into()])));
    assert!(assign(&[in_worktree, "src/Cart.tsx"]).unwrap_err().contains("Call `scan` once for each"));
}
