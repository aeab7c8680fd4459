//! A state's key, and the replies that the scanner writes and the hook reads.

use cora_model::config::{ColorScheme, Level, Target, Viewport};
use cora_model::state_key::StateKey;
use cora_model::tool_reply::{
    AssignmentReport, CoverageLine, FixOutcome, FixVerdict, FromReply, IssueSummary, PageResult, PageStatus,
    ScanSummary, VerifiedIssue, VerifiedIssues,
};
use serde_json::{Value, json};

use crate::test;

fn key(target: Value) -> StateKey {
    let mut target: Target = serde_json::from_value(target).unwrap();
    target.name_after_steps();
    StateKey::of(&target.into_page())
}

fn page() -> PageResult {
    PageResult {
        project: Some("apps/shop".into()),
        route: "/cart".into(),
        name: Some("Checkout".into()),
        viewport: Some(Viewport { width: 375, height: 667 }),
        color_scheme: Some(ColorScheme::Light),
        status: PageStatus::NotScanned,
        incomplete: true,
        reason: Some("HTTP 500".into()),
        notes: vec!["A script threw.".into()],
    }
}

#[test]
fn two_unnamed_states_of_one_path_stay_two() {
    let [menu, help] = ["#menu", "#help"].map(|opener| key(json!({ "path": "/", "steps": [{ "click": opener }] })));
    let stored = |key: &StateKey| StateKey::named(&key.route, key.name.as_deref(), key.viewport, None);
    for (one, other) in [(&menu, &help), (&menu, &key(json!("/")))] {
        assert_ne!(one, other);
        assert_ne!(stored(one), stored(other));
        assert_ne!(stored(one).to_string(), stored(other).to_string());
    }
}

#[test]
fn typed_text_tells_states_apart_and_is_never_shown() {
    let [tea, milk] =
        ["tea", "milk"].map(|text| key(json!({ "path": "/", "steps": [{ "fill": "#q", "value": text }] })));
    assert_ne!(tea, milk);
    assert_eq!(tea.to_string(), "/ (fill #q, +1)");
}

#[test]
fn a_key_is_spelled_as_the_journal_has_it() {
    assert_eq!(page().key().to_string(), "/cart (apps/shop, Checkout, 375x667)");
    let usual = key(json!({ "path": "/cart", "viewport": { "width": 1280, "height": 720 } }));
    assert_eq!((usual.to_string(), usual), ("/cart".into(), key(json!("/cart"))));
    assert_eq!(key(json!({ "path": "/cart", "colorScheme": "dark" })).to_string(), "/cart (dark)");
}

#[test]
fn every_field_that_is_written_is_read() {
    fn check<T: FromReply + serde::Serialize + PartialEq + std::fmt::Debug>(written: T) {
        assert_eq!(T::from_reply(&json!(written)), Some(written));
    }
    let files = || vec!["src/Cart.tsx".to_owned()];
    let issue = IssueSummary {
        id: "3f9a1c".into(),
        rule: "axe/label".into(),
        level: Some(Level::Warn),
        project: Some("apps/shop".into()),
        source: Some("src/Cart.tsx:3".into()),
        routes: vec!["/cart".into()],
        baseline: true,
    };
    let coverage = CoverageLine { summary: "Coverage: 1 of 1 route.".into() };
    check(ScanSummary {
        pages: vec![page()],
        issues: vec![issue],
        unrendered: files(),
        omitted_issues: true,
        coverage,
    });
    let (issue, reason) = ("3f9a1c".into(), "It is hidden.".into());
    let verdict = FixVerdict { issue, outcome: FixOutcome::NotFixed, reason, attempts_left: 2 };
    check(VerifiedIssue { verdict: verdict.clone(), pages: vec![page()] });
    check(VerifiedIssues { verdicts: vec![verdict], pages: vec![page()] });
    let checkout = Some(String::from("/home/dev/other").into());
    check(AssignmentReport { checkout, not_on_these_pages: Some(files()), newer_than_build: files() });
}

#[test]
fn what_cannot_be_read_is_passed_over() {
    for reply in [json!(null), json!("Error"), json!([1]), json!({ "pages": 3, "issues": {}, "outcome": "maybe" })] {
        assert_eq!((ScanSummary::from_reply(&reply), FixVerdict::from_reply(&reply)), (None, None));
    }
    let pages = json!([7, { "route": "/a", "status": "new" }, { "route": "/b", "status": "scanned", "viewport": 1 }]);
    let read = ScanSummary::from_reply(&json!({ "pages": pages, "issues": [{ "id": 1 }], "later": true })).unwrap();
    assert_eq!(read.pages.iter().map(|page| page.key().to_string()).collect::<Vec<_>>(), ["/b"]);
    assert_eq!(read.issues, []);
}
