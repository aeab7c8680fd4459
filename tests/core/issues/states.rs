//! The baseline and coverage, for the states that CORA reaches by itself.

use cora_model::config::Level;
use cora_scanner::issues::{observe_after, without_repeats};
use cora_scanner::page::Contrast;
use cora_scanner::page::state::{Move, Obstacle, Opener, Shown, UnreachedState};

use super::*;
use crate::test;

const DARK: Move = Move::Dark { switch: Vec::new() };
const CONTRAST: &str = "axe/color-contrast";

fn click(name: &str) -> Move {
    Move::Click {
        opener: Opener {
            name: name.into(),
            key: name.into(),
            is_shared: true,
            shows: Shown::Modal,
            ..Opener::default()
        },
    }
}

fn app() -> App {
    App::with(&[BUTTON, ("Home.jsx", "<Menu />"), ("Orders.jsx", "<Menu />")])
}

fn scan(app: &App, route: &str, as_loaded: Capture, states: &[(&[Move], Capture)]) -> Scan {
    let mut scan = app.scan_of(&[(route, as_loaded)]);
    let project = ProjectConfig { root: root(), file: None, config: Config::default() };
    let mut scanned = scan.projects[0].pages.remove(0);
    scanned.states =
        states.iter().map(|(moves, it)| observe_after(&app.0, &project, &page(route), moves, it)).collect();
    scan.projects[0].pages.push(without_repeats(scanned));
    scan
}

fn in_menu(app: &App, route: &str, file: &str) -> Scan {
    scan(app, route, app.capture(&[]), &[(&[click("Menu")], app.capture(&[("#pay", &[BUTTON, (file, "<Menu />")])]))])
}

fn pale(app: &App, background: &str, ratio: f64) -> Capture {
    let mut capture = app.capture(&[("#pay", &[BUTTON])]);
    (capture.ran[0], capture.findings[0].rule) = (CONTRAST.into(), CONTRAST.into());
    capture.findings[0].contrast = Some(Contrast { background: background.into(), ratio, ..Contrast::default() });
    capture
}

#[test]
fn an_issue_in_a_state_warns_until_the_whole_app_is_accepted_and_then_holds_on_any_page() {
    let app = app();
    app.write(baseline::FILE, r#"{ "format": "cora-baseline", "version": 1, "fingerprintVersion": 2, "entries": [] }"#);
    assert_eq!(app.issues_of(&in_menu(&app, "/", "Home.jsx"))[0].level, Some(Level::Warn));

    app.change_by(ACCEPT, in_menu(&app, "/", "Home.jsx"));
    assert!(app.issues_of(&in_menu(&app, "/orders", "Orders.jsx"))[0].baseline);
    // The same use, as a fixer's own steps reach it.
    assert_eq!(app.accepted(&[("/orders", &[("#pay", &[BUTTON, ("Orders.jsx", "<Menu />")])])]), [true]);
    let other = scan(&app, "/", app.capture(&[]), &[(&[click("Help")], app.capture(&[("#help", &[])]))]);
    assert!(app.issues_of(&other)[0].is_new());
}

#[test]
fn an_entry_is_pruned_only_once_its_own_state_was_seen_whole() {
    let app = app();
    app.change_by(ACCEPT, in_menu(&app, "/", "Home.jsx"));
    let (clean, with_gap) = (app.capture(&[]), Capture { gaps: vec!["held".into()], ..app.capture(&[]) });
    // Its handler has broken, and shows an error or nothing.
    for shows in [Shown::Text, Shown::Nothing] {
        let opener = Opener { shows, ..click("Menu").opener().unwrap().clone() };
        app.change_by(PRUNE, scan(&app, "/", clean.clone(), &[(&[Move::Click { opener }], clean.clone())]));
        assert_eq!(app.entries(), 1);
    }
    for (moves, capture) in
        [([click("Help")], clean.clone()), ([click("Menu")], with_gap), ([Move::Narrow], clean.clone())]
    {
        app.change_by(PRUNE, scan(&app, "/", clean.clone(), &[(&moves, capture)]));
        assert_eq!(app.entries(), 1);
    }
    app.change_by(PRUNE, scan(&app, "/orders", clean.clone(), &[(&[click("Menu")], clean)]));
    assert_eq!(app.entries(), 0);
}

#[test]
fn a_colour_that_fails_in_the_dark_is_an_issue_of_its_own_unless_it_is_the_same_colour() {
    let app = app();
    let with_dark = |dark| scan(&app, "/", pale(&app, "#fff", 3.0), &[(&[DARK], dark)]);
    assert_eq!(app.issues_of(&with_dark(pale(&app, "#fff", 3.0))).len(), 1);
    assert_eq!(app.issues_of(&with_dark(pale(&app, "#000", 4.0))).len(), 2);

    app.change_by(ACCEPT, scan(&app, "/", pale(&app, "#fff", 3.0), &[]));
    let moved = scan(&app, "/", app.capture(&[]), &[(&[DARK], pale(&app, "#000", 4.0))]);
    assert!(app.issues_of(&moved)[0].is_new());
}

#[test]
fn coverage_leaves_out_an_opener_that_another_page_has_tried() {
    let app = app();
    let mut whole = scan(&app, "/", app.capture(&[]), &[]);
    let limit = Obstacle::Limit { count: 40, of: "openers on a page".into() };
    let past_limit = |name| UnreachedState { moves: vec![click(name)], cause: limit.clone() };
    whole.projects[0].pages[0].exploration.unreached = vec![past_limit("Menu"), past_limit("Help")];
    let mut other = in_menu(&app, "/orders", "Orders.jsx").projects.remove(0).pages.remove(0);
    other.exploration.tried = vec!["Menu".into()];
    whole.projects[0].pages.push(other);
    (whole.projects[0].known_routes, whole.unrendered_ui) = (5, Some(vec!["Cart.jsx".into()]));
    assert_eq!(
        report(&app.world(), &baselines(), &whole).unwrap().result.findings.coverage.line.summary,
        "Coverage: 2 of 5 routes; 1 state opened; 1 left (/ › Help: it is past the limit of 40 openers on a page); \
         1 UI file not rendered (Cart.jsx)."
    );
}
