//! A rule that an upgrade brings fails no gate until the whole app is accepted again.

use cora_model::config::{self, Level};
use cora_scanner::page::{Contrast, HiddenFromAxe};

use super::*;
use crate::test;

const LATER: &str = "cora/focus-visible";
const OF_FIRST_RELEASE: &str = r#"{ "format": "cora-baseline", "version": 1, "fingerprintVersion": 2, "entries": [] }"#;

fn scan(app: &App, rule: &str, route: &str, config: &str) -> Scan {
    let mut capture = app.capture(&[("#pay", &[])]);
    capture.findings[0].rule = rule.into();
    capture.elements[0].text = route.into();
    let project = ProjectConfig { root: root(), file: None, config: config::parse(config).unwrap() };
    let pages = vec![observe(&app.0, &project, &page(route), &capture)];
    Scan { projects: vec![ProjectScan { pages, ..ProjectScan::default() }], ..Scan::default() }
}

/// The exit code, the issue's level, and how many notes there are.
fn gate(app: &App, rule: &str, config: &str) -> (u8, Option<Level>, usize) {
    let result = report(&app.world(), &baselines(), &scan(app, rule, "/new", config)).unwrap().result;
    (result.exit_code, result.findings.issues[0].level, result.findings.caveats.notes.len())
}

const FAILS: (u8, Option<Level>, usize) = (1, None, 0);
const WARNS: (u8, Option<Level>, usize) = (0, Some(Level::Warn), 1);

#[test]
fn a_later_rule_warns_until_the_whole_app_is_accepted() {
    let app = App::with(&[(baseline::FILE, OF_FIRST_RELEASE)]);
    assert_eq!([LATER, "axe/td-has-header", RULE].map(|rule| gate(&app, rule, "{}")), [WARNS, WARNS, FAILS]);

    let of_one_page = BaselineChange::Accept { issue: None, reason: None, until: None, whole_app: false };
    app.change_by(of_one_page, scan(&app, LATER, "/old", "{}"));
    app.change_by(PRUNE, scan(&app, LATER, "/old", "{}"));
    let mut with_a_page_missed = scan(&app, LATER, "/old", "{}");
    with_a_page_missed.projects[0].pages[0].not_scanned = Some("HTTP 500".into());
    app.change_by(ACCEPT, with_a_page_missed);
    assert_eq!(gate(&app, LATER, "{}"), WARNS);

    app.change_by(ACCEPT, scan(&app, LATER, "/old", "{}"));
    assert_eq!(gate(&app, LATER, "{}"), FAILS);
}

#[test]
fn it_is_an_error_with_no_baseline_or_a_new_one_or_where_the_config_says_so() {
    let app = App::default();
    assert_eq!(gate(&app, LATER, "{}"), FAILS);
    app.change_by(ACCEPT, scan(&app, RULE, "/old", "{}"));
    assert_eq!(gate(&app, LATER, "{}"), FAILS);

    app.write(baseline::FILE, OF_FIRST_RELEASE);
    assert_eq!(gate(&app, LATER, r#"{ "rules": { "cora/*": "error" } }"#), FAILS);
}

#[test]
fn a_part_of_a_page_that_the_first_release_missed_warns_until_the_whole_app_is_accepted() {
    let app = App::with(&[(baseline::FILE, OF_FIRST_RELEASE)]);
    let exit_codes = || {
        [(HiddenFromAxe::All, false), (HiddenFromAxe::Colours, true), (HiddenFromAxe::Colours, false)].map(
            |(part, is_colour)| {
                let mut capture = app.capture(&[("#pay", &[])]);
                capture.elements[0].hidden_from_axe = Some(part);
                capture.findings[0].contrast = is_colour.then(Contrast::default);
                report(&app.world(), &baselines(), &app.scan_of(&[("/new", capture)])).unwrap().result.exit_code
            },
        )
    };
    assert_eq!(exit_codes(), [0, 0, 1]);
    app.change_by(ACCEPT, scan(&app, LATER, "/old", "{}"));
    assert_eq!(exit_codes(), [1, 1, 1]);
}

#[test]
fn a_rule_that_did_not_run_keeps_its_entries() {
    let app = App::default();
    app.change_by(ACCEPT, scan(&app, LATER, "/old", "{}"));
    let clean = |rule: &str| app.scan_of(&[("/old", Capture { ran: vec![rule.into()], ..Capture::default() })]);
    app.change_by(PRUNE, clean(RULE));
    assert_eq!(app.entries(), 1);
    app.change_by(PRUNE, clean(LATER));
    assert_eq!(app.entries(), 0);
}

#[test]
fn a_page_that_only_a_router_leads_to_fails_no_gate_until_the_whole_app_is_accepted() {
    let app = App::with(&[(baseline::FILE, OF_FIRST_RELEASE)]);
    let exit_codes = || {
        [None, Some("redirected to /login".to_owned())].map(|not_scanned| {
            let mut scan = scan(&app, RULE, "/new", "{}");
            (scan.projects[0].pages[0].is_unlinked, scan.projects[0].pages[0].not_scanned) = (true, not_scanned);
            report(&app.world(), &baselines(), &scan).unwrap().result.exit_code
        })
    };
    assert_eq!(exit_codes(), [0, 0]);
    app.change_by(ACCEPT, scan(&app, LATER, "/old", "{}"));
    assert_eq!(exit_codes(), [1, 2]);
}
