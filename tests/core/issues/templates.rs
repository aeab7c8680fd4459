//! The baseline, for an element whose line was matched in a template and may be unknown in another scan.

use super::*;
use crate::test;

const NAV: (&str, &str) = ("nav.html", "<button class='menu'>");

fn on_pages(app: &App, is_known: bool, routes: &[&str]) -> Scan {
    let mut capture = app.capture(&[("#menu", if is_known { &[NAV] } else { &[] })]);
    capture.chains.iter_mut().flatten().for_each(|site| site.is_matched = true);
    app.scan_of(&routes.iter().map(|route| (*route, capture.clone())).collect::<Vec<_>>())
}

fn accepted(app: &App, scan: &Scan) -> Vec<bool> {
    app.issues_of(scan).iter().map(|issue| issue.baseline).collect()
}

#[test]
fn entries_with_no_source_accept_it_and_become_one_that_keeps_their_reason() {
    let app = App::with(&[NAV]);
    let unknown = on_pages(&app, false, &["/", "/orders"]);
    let (issue, reason) = (Some(app.issues_of(&unknown)[0].id.clone()), Some("The theme's".into()));
    app.change_by(BaselineChange::Accept { issue, reason, until: None, whole_app: false }, unknown);
    assert_eq!(app.entries(), 2);

    let known = on_pages(&app, true, &["/", "/orders", "/new"]);
    assert_eq!(accepted(&app, &known), [true]);
    app.change_by(PRUNE, known.clone());
    assert_eq!((app.entries(), accepted(&app, &known)), (1, vec![true]));
    assert!(["The theme's", "nav.html"].iter().all(|part| app.read(baseline::FILE).contains(part)));
}

#[test]
fn an_entry_holds_where_its_line_is_no_longer_known_but_not_for_another_element() {
    let app = App::with(&[NAV]);
    app.change_by(ACCEPT, on_pages(&app, true, &["/", "/orders"]));
    assert_eq!(accepted(&app, &on_pages(&app, false, &["/", "/orders"])), [true]);

    app.write("other.html", NAV.1);
    let mut elsewhere = app.capture(&[("#menu", &[("other.html", NAV.1)])]);
    elsewhere.chains[0][0].is_matched = true;
    assert_eq!(accepted(&app, &app.scan_of(&[("/", elsewhere)])), [false]);

    let mut other = app.capture(&[("#pay", &[])]);
    (other.elements[0].text, other.elements[0].attributes) = ("Pay".into(), [("class".into(), "pay".into())].into());
    assert_eq!(accepted(&app, &app.scan_of(&[("/", other)])), [false]);
}

#[test]
fn one_entry_for_rows_that_looked_alike_accepts_each_of_their_tags_and_becomes_one_for_each() {
    let app = App::with(&[("a.html", "<button a>\n<button b>")]);
    let rows = |is_known: bool| {
        let sites = [[("a.html", "<button a")], [("a.html", "<button b")]];
        let mut capture =
            app.capture(&sites.each_ref().map(|site| ("td > button", if is_known { &site[..] } else { &[] })));
        capture.elements.iter_mut().for_each(|element| element.repeated = true);
        capture.chains.iter_mut().flatten().for_each(|site| site.is_matched = true);
        app.scan_of(&[("/", capture)])
    };
    app.change_by(ACCEPT, rows(false));
    assert_eq!((app.entries(), accepted(&app, &rows(true))), (1, vec![true, true]));
    app.change_by(PRUNE, rows(true));
    assert_eq!((app.entries(), accepted(&app, &rows(true))), (2, vec![true, true]));
}
