//! `accept --until` and `baseline list`.

use cora_scanner::issues::baseline::{Day, ListedBy};
use serde_json::Value;

use super::*;
use crate::test;

/// The start of 1 April 2027.
const APRIL: u64 = 1_806_537_600_000;
const ON_HOME: [(&str, &[Failing]); 1] = [("/", &[("a", &[("A.jsx", "<button")])])];

fn app() -> App {
    App::with(&[("A.jsx", "<button a />"), ("B.jsx", "<button b />")])
}

fn accept(issue: Option<String>, reason: Option<&str>, day: Option<&str>) -> BaselineChange {
    let until = day.map(|day| Day::try_from(day.to_owned()).unwrap());
    BaselineChange::Accept { issue, reason: reason.map(String::from), until, whole_app: true }
}

#[test]
fn an_entry_counts_as_new_after_its_day_and_outlasts_a_prune() {
    let app = app();
    app.change(accept(None, None, Some("2027-03-31")), &ON_HOME);
    app.1.set(APRIL - 1);
    app.accept(&ON_HOME);
    assert_eq!(app.accepted(&ON_HOME), [true]);

    app.1.set(APRIL);
    app.change(PRUNE, &ON_HOME);
    let [issue] = &app.issues(&ON_HOME)[..] else { panic!("it is one issue") };
    assert_eq!((issue.is_new(), json!(issue)["acceptedUntil"].clone()), (true, json!("2027-03-31")));

    app.change(accept(Some(issue.id.clone()), None, Some("2027-04-30")), &ON_HOME);
    assert_eq!((app.accepted(&ON_HOME), app.entries()), (vec![true], 1));
    app.1.set(2 * APRIL);
    app.accept(&ON_HOME);
    assert!(!app.read(baseline::FILE).contains("acceptedUntil"));
}

#[test]
fn a_day_for_all_is_only_for_what_is_new() {
    let (app, both) = (app(), [ON_HOME[0], ("/b", &[("b", &[("B.jsx", "<button")])])]);
    app.accept(&ON_HOME);
    app.change(accept(None, None, Some("2027-03-31")), &both);
    app.1.set(APRIL);
    let new: Vec<_> = app.issues(&both).into_iter().filter(|it| it.is_new()).map(|it| it.summary.source).collect();
    assert_eq!(new, [Some("B.jsx:1".into())]);
}

#[test]
fn a_day_that_is_none_or_is_over_is_refused() {
    let app = app();
    app.1.set(APRIL);
    let refusal = |day: &str| baseline::coming_day(&app.world(), day.into()).err();
    for day in ["", "2027-02-29", "2027-13-01", "31.03.2028", "2028-3-1", "2028-03-01T00:00:00Z", "２０２８-03-01"]
    {
        assert!(refusal(day).unwrap().contains("is not a day"), "{day}");
    }
    assert!(refusal("2027-03-31").unwrap().contains("is over"));
    assert_eq!(["2027-04-01", "2028-02-29"].map(refusal), [None, None]);

    app.change(accept(None, None, Some("2028-01-01")), &ON_HOME);
    let error = Baseline::parse(&app.read(baseline::FILE).replace("2028-01-01", "soon")).unwrap_err();
    assert!(error.contains("entries[0].acceptedUntil: \"soon\" is not a day"), "{error}");
}

#[test]
fn a_result_names_as_fixed_only_what_its_pages_show_to_be_gone() {
    let app = app();
    app.accept(&[ON_HOME[0], ("/b", &[("b", &[("B.jsx", "<button")])])]);
    let fixed = |capture| {
        let result = report(&app.world(), &baselines(), &app.scan_of(&[("/", capture)])).unwrap().result;
        result.fixed.into_iter().flat_map(|issue| issue.files).collect::<Vec<_>>()
    };
    assert_eq!(fixed(app.capture(&[])), ["A.jsx"]);
    assert!(fixed(app.capture(ON_HOME[0].1)).is_empty());
    assert!(fixed(Capture { gaps: vec!["It did not settle.".into()], ..app.capture(&[]) }).is_empty());
}

#[test]
fn the_list_has_the_ids_of_a_scan_and_the_reasons_by_cause_file_or_page() {
    let (app, a): (_, Failing) = (app(), ON_HOME[0].1[0]);
    let pages: [(&str, &[Failing]); 2] = [ON_HOME[0], ("/b", &[a, ("b", &[("B.jsx", "<button")]), ("#chat", &[])])];
    app.accept(&pages);
    let id = app.issues(&ON_HOME)[0].id.clone();
    app.change(accept(Some(id.clone()), Some("Rebrand\u{1b}[2J"), Some("2027-03-31")), &pages);
    app.1.set(APRIL);

    let list = |by| json!(baseline::list(&app.world(), &baselines(), &[ProjectScan::default()], by).unwrap());
    let sizes = |by| -> Value {
        let size = |group: &Value| json!([group["name"], group["issues"].as_array().unwrap().len()]);
        list(by)["groups"].as_array().unwrap().iter().map(size).collect()
    };
    assert_eq!(sizes(ListedBy::Cause), json!([[RULE, 3]]));
    assert_eq!(sizes(ListedBy::File), json!([[null, 1], ["A.jsx", 1], ["B.jsx", 1]]));
    assert_eq!(sizes(ListedBy::Page), json!([["/b", 3], ["/", 1]]));
    let by_page = list(ListedBy::Page);
    assert_eq!((&by_page["issues"], &by_page["expired"]), (&json!(3), &json!(1)));
    let first = json!({
        "id": id, "rule": RULE, "files": ["A.jsx"], "element": "<button a />", "uses": 1, "pages": ["/", "/b"],
        "reason": "Rebrand\\u{1b}[2J", "acceptedUntil": "2027-03-31", "expired": true,
    });
    assert_eq!(by_page["groups"][0]["issues"][0], first);
}
