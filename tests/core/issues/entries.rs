//! What `accept` and `prune` may write, and what they must keep.

use cora_base::system::System;
use cora_base::world::{Request, Task};
use cora_scanner::issues::baseline::{self, AppRoute, BaselineChange, FILE};
use cora_scanner::page::{Capture, Contrast};

use super::{ACCEPT, App, Failing, PRUNE, baselines, root};
use crate::test;
use serde_json::json;

const ONE: &[Failing] = &[("x", &[])];

/// One tag, which renders a row for each ratio.
fn faint(app: &App, ratios: &[f64]) -> Capture {
    app.write("A.jsx", "<button />");
    let row: Failing = ("x", &[("A.jsx", "<button")]);
    let mut capture = app.capture(&vec![row; ratios.len()]);
    for (finding, &ratio) in capture.findings.iter_mut().zip(ratios) {
        finding.contrast = Some(Contrast { ratio, required: 4.5, ..Contrast::default() });
    }
    capture
}

#[test]
fn a_lower_ratio_is_new_until_it_is_accepted() {
    let app = App::default();
    let scan = |route, ratios: &[f64]| app.scan_of(&[(route, faint(&app, ratios))]);
    let is_accepted = |route, ratios: &[f64]| app.issues_of(&scan(route, ratios))[0].baseline;
    app.change_by(ACCEPT, scan("/", &[4.47]));
    assert!(is_accepted("/", &[4.47]) && is_accepted("/", &[4.49]) && is_accepted("/other", &[4.47]));
    assert!(!is_accepted("/", &[1.16]) && !is_accepted("/other", &[3.0]));
    let colors = app.issues_of(&scan("/", &[4.47, 2.0])).remove(0).contrast.unwrap();
    assert_eq!((colors.ratio, colors.accepted_ratio), (2.0, Some(4.47)));

    let before = app.read(FILE);
    app.change_by(PRUNE, scan("/", &[1.16]));
    assert_eq!(app.read(FILE), before);
    app.change_by(ACCEPT, scan("/", &[1.16]));
    assert!(is_accepted("/", &[1.16]) && app.entries() == 1);
}

#[test]
fn each_page_keeps_its_own_ratio_and_an_entry_with_none_accepts_any() {
    let app = App::default();
    let scan = |dark, light| app.scan_of(&[("/dark", faint(&app, &[dark])), ("/light", faint(&app, &[light]))]);
    app.change_by(ACCEPT, scan(2.0, 4.0));
    assert!(!app.issues_of(&scan(2.0, 3.0))[0].baseline);

    app.write(FILE, &app.read(FILE).lines().filter(|line| !line.contains("\"ratio\"")).collect::<String>());
    assert!(app.issues_of(&scan(1.1, 1.1))[0].baseline);
    app.change_by(PRUNE, scan(2.0, 4.0));
    assert!(!app.issues_of(&scan(1.1, 1.1))[0].baseline);
}

#[test]
fn only_a_whole_page_on_which_the_rule_ran_prunes() {
    let app = App::default();
    app.accept(&[("/", ONE)]);
    let clean = app.capture(&[]);
    let (gap, not_run) = (Capture { gaps: vec!["/api failed".into()], ..clean.clone() }, Capture::default());
    for pages in [vec![("/", gap.clone())], vec![("/", not_run)], vec![("/", clean.clone()), ("/", gap)]] {
        let lines = app.try_change(PRUNE, app.scan_of(&pages)).unwrap();
        assert!(app.entries() == 1 && lines[1].starts_with("1 of those could not be checked"), "{lines:?}");
    }
    app.change_by(PRUNE, app.scan_of(&[("/", Capture { notes: vec!["For information.".into()], ..clean })]));
    assert_eq!(app.entries(), 0);
}

#[test]
fn the_entries_of_a_page_that_is_missing_are_pruned_only_by_name() {
    let app = App::default();
    let routes = ["/", "/old", "/unlinked", "/logout", "/q?token=abc", "https://example.com/", "//example.com/"];
    app.accept(&routes.map(|route| (route, ONE)));
    let unvisited = |scan| baseline::unvisited_routes(&app.world(), &baselines(), &scan).unwrap();
    let route = |route: &str| AppRoute { project: String::new(), route: route.into() };
    assert_eq!(unvisited(app.scan(&[("/", ONE)])), [route("/old"), route("/unlinked")]);
    assert_eq!(unvisited(app.scan_of(&[("/", Capture { not_scanned: Some("404".into()), ..Capture::default() })])), []);

    let plain = BaselineChange::Prune { missing: vec![route("/old"), route("/a;b")], gone: Vec::new() };
    let lines = app.try_change(plain, app.scan(&[("/", ONE)])).unwrap();
    assert!(lines[0].ends_with("name it to `cora baseline prune`.") && lines[1].contains("`cora baseline prune /old`"));
    assert_eq!(app.entries(), routes.len());

    let failed = |missing| Capture { not_scanned: Some("failed".into()), missing, ..Capture::default() };
    let scan = app.scan_of(&[("/old", failed(true)), ("/typo", failed(true)), ("/unlinked", failed(false))]);
    let gone = baseline::missing_routes(&app.world(), &baselines(), &scan).unwrap();
    assert_eq!(gone, [route("/old")]);
    let lines = app.try_change(BaselineChange::Prune { missing: Vec::new(), gone }, scan).unwrap();
    assert!(lines[1].starts_with("Dropped 1 entry whose page is gone from"), "{lines:?}");
    assert!(app.entries() == routes.len() - 1 && !app.read(FILE).contains("/old"));
}

#[test]
fn an_entry_matches_under_either_spelling_and_loses_its_token_at_the_next_rewrite() {
    for (name, stored, asked) in [
        ("/café", "/caf%C3%A9", "/café"),
        ("/café", "/café", "/caf%c3%a9"),
        ("/a%20b", "/a b", "/a%20b"),
        ("/q?token=•••", "/q?token=SECRET-1", "/q?token=SECRET-2"),
    ] {
        let app = App::default();
        app.accept(&[(asked, &[("a[href$='SECRET-1']", &[])])]);
        let fingerprint = app.scan(&[(asked, ONE)]).projects[0].pages[0].occurrences[0].identity.fingerprint.clone();
        app.write(FILE, &app.read(FILE).replace(name, stored).replace(&fingerprint, "of another spelling"));
        assert_eq!(app.accepted(&[(asked, ONE)]), [true], "{stored}");
        app.accept(&[("/", ONE)]);
        assert!(app.read(FILE).contains(name) && app.read(FILE).contains("SECRET") != stored.contains("SECRET"));
    }
}

#[test]
fn a_file_that_a_rewrite_would_damage_is_refused_and_stays() {
    let sample = include_str!("../../formats/baseline-1.json");
    let windows_1252 = sample.replace("The icon", "Gepr\u{fc}ft").chars().map(|letter| letter as u8).collect();
    for (bytes, cause) in [
        (format!("\u{feff}// ours\n{sample}").into_bytes(), "a comment at line 1,"),
        (sample.replace("\"rule\":", "/* Ask Design */ \"rule\":").into_bytes(), "a comment at line 8,"),
        (windows_1252, "it is not UTF-8 text. Save it as UTF-8."),
        (sample.encode_utf16().flat_map(u16::to_le_bytes).collect(), "it is not UTF-8 text. Save it as UTF-8."),
    ] {
        let app = App::default();
        app.0.write(&root().join(FILE), bytes.clone());
        let error = app.try_change(ACCEPT, app.scan(&[("/new", ONE)])).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(app.0.read(&root().join(FILE)), Ok(Some(bytes)));
    }
    let app = App::with(&[(FILE, &sample.replace("The icon", "See https://a/*b*/").replace("1\n      }", "1,}"))]);
    app.accept(&[("/new", ONE)]);
    assert_eq!(app.entries(), 2, "a trailing comma and slashes in a string are no comments");
}

#[test]
fn a_config_that_is_not_utf_8_is_refused_by_that_name() {
    let wide: Vec<_> = "\u{feff}export default {}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, bytes) in [("cora.config.json", b"{\"targets\":[\"/caf\xe9\"]}".to_vec()), ("cora.config.ts", wide)] {
        let app = App::default();
        app.0.write(&root().join(file), bytes);
        let error = app.run(async |world| cora_model::config::load(world, &root()).await).unwrap_err();
        assert_eq!(error.to_string(), format!("{file}: it is not UTF-8 text. Save it as UTF-8."));
    }
}

#[test]
fn a_module_of_the_config_that_is_not_utf_8_is_refused_too() {
    let (app, module) = (App::with(&[("cora.config.ts", "")]), root().join("pages.json"));
    app.0.write(&module, b"[\"/caf\xe9\"]");
    let task = Task::new(app.world(), async |world| cora_model::config::load(world, &root()).await);
    let error = task.finish(|_| Ok(json!({ "value": {}, "files": [module] }))).unwrap_err();
    assert_eq!(error.to_string(), "cora.config.ts: pages.json: it is not UTF-8 text. Save it as UTF-8.");
}

#[test]
fn what_another_process_accepts_meanwhile_is_kept() {
    let app = App::default();
    let (scan, mut others) = (app.scan(&[("/a", ONE)]), vec!["/b", "/c"]);
    let task = Task::new(app.world(), async move |world| baseline::change(world, &baselines(), &scan, &ACCEPT).await);
    let outcome = task.finish(|request| match request {
        Request::Lock { .. } => {
            others.pop().into_iter().for_each(|route| app.accept(&[(route, ONE)]));
            Ok(json!(null))
        }
        request => app.0.answer(request),
    });
    assert_eq!((outcome.is_ok(), app.entries()), (true, 3));
}
