//! A reply about some files lists their editor's work, and counts the rest.

use cora_scanner::issues::reply::{self, ScanCall, ScanReply};

use super::runs::run;
use super::*;
use crate::test;

fn answer(app: &App, capture: Capture, files: &[&str]) -> ScanReply {
    let scan = app.scan_of(&[("/", capture)]);
    let call = ScanCall { files: files.iter().map(|file| root().join(file)).collect(), base_url: None };
    app.run(async move |world| reply::answer(world, &run(), &scan, &call).await).unwrap()
}

fn for_review(mut capture: Capture, from: usize) -> Capture {
    for finding in &mut capture.findings[from..] {
        (finding.review, finding.rule) = (true, "axe/color-contrast".into());
    }
    capture
}

#[test]
fn accepted_issues_and_other_files_results_for_review_are_counted() {
    let app = App::with(&[("Edited.jsx", "<button a />\n<button b />"), ("Old.jsx", "<button a />\n<button b />")]);
    let sites =
        [("Old.jsx", "<button a"), ("Edited.jsx", "<button a"), ("Old.jsx", "<button b"), ("Edited.jsx", "<button b")];
    let failing: Vec<Failing> = sites.iter().map(|site| ("x", std::slice::from_ref(site))).collect();
    app.accept(&[("/", &failing[..1])]);
    let capture = for_review(app.capture(&failing), 2);
    let places = |issues: &[Issue]| issues.iter().flat_map(|issue| issue.source.clone()).collect::<Vec<_>>();

    let lean = answer(&app, capture.clone(), &["Edited.jsx"]);
    assert_eq!([places(&lean.summary.issues), places(&lean.review)], [["Edited.jsx:1"], ["Edited.jsx:2"]]);
    assert_eq!((lean.omitted, lean.summary.omitted_issues), (2, false));
    assert!(lean.more.unwrap().starts_with("Left out: 1 that the baseline accepts, 1 for review in other files,"));
    assert!(lean.review[0].check.as_ref().unwrap().starts_with("Check that the text has 4.5:1"));

    let whole = answer(&app, capture, &[]);
    assert_eq!((whole.summary.issues.len(), whole.review.len(), whole.more), (2, 2, None));
}

#[test]
fn a_result_lies_in_the_callers_that_pass_it_something() {
    let app = App::with(&[BUTTON, ("Page.jsx", "<Button icon='x' />"), ("App.jsx", "<Page />")]);
    let capture = for_review(app.capture(&[("x", &[BUTTON, ("Page.jsx", "<Button"), ("App.jsx", "<Page")])]), 0);
    let listed = ["Button.jsx", "Page.jsx", "App.jsx"].map(|file| answer(&app, capture.clone(), &[file]).review.len());
    assert_eq!(listed, [1, 1, 0]);
}
