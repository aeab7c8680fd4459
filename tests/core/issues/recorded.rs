//! The baseline and `verify_fix` on what a browser gave for the tables of `tests/scan/fixes.mjs` and `edits.mjs`.
//! `node scripts/record-scans.mjs` records them.

use std::collections::BTreeMap;

use cora_model::tool_reply::FixOutcome;
use cora_scanner::issues::Issue;
use cora_scanner::page::{Capture, PageElement};
use regex::Regex;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::{ACCEPT, App, root};
use crate::test;

#[derive(Deserialize)]
struct Fix {
    name: String,
    rule: String,
    /// A pattern for why the change is no fix.
    reason: Option<String>,
    captures: [Capture; 2],
}

#[derive(Deserialize)]
struct State {
    kind: String,
    name: String,
    #[serde(default)]
    expected: String,
    files: BTreeMap<String, String>,
    captures: [Capture; 1],
}

fn recording<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let text = std::fs::read_to_string(format!("{}/tests/scan/recorded/{name}.jsonl", env!("CARGO_MANIFEST_DIR")));
    let Ok(Value::Object(empty)) = serde_json::to_value(PageElement::default()) else { unreachable!() };
    let read = |line| {
        let mut case: Value = serde_json::from_str(line).unwrap();
        for capture in case["captures"].as_array_mut().unwrap() {
            for element in capture["elements"].as_array_mut().unwrap() {
                *element = empty.clone().into_iter().chain(element.as_object().unwrap().clone()).collect();
            }
        }
        serde_json::from_value(case).unwrap()
    };
    text.unwrap().lines().map(read).collect()
}

impl App {
    fn issues_on(&self, capture: &Capture) -> Vec<Issue> {
        self.issues_of(&self.scan_of(&[("/", capture.clone())]))
    }

    fn assert_verdict(&self, id: &str, capture: &Capture, refusal: Option<&str>, case: &str) {
        let verdict = self.verify(id, capture.clone()).unwrap();
        let outcome = if refusal.is_some() { FixOutcome::NotFixed } else { FixOutcome::Fixed };
        let has_reason = refusal.is_none_or(|pattern| Regex::new(pattern).unwrap().is_match(&verdict.reason));
        assert!(verdict.outcome == outcome && has_reason, "{case}: {verdict:?}");
    }
}

#[test]
fn a_change_of_a_page_is_a_fix_or_is_refused_for_its_reason() {
    for Fix { name, rule, reason, captures: [before, after] } in recording("fixes") {
        let app = App::default();
        app.fixer_scans("/", before.clone());
        let of_rule = app.issues_on(&before).into_iter().filter(|issue| issue.rule == rule);
        let issue = of_rule.min_by_key(|issue| issue.selector.as_deref() != Some("#first")).expect(&name);
        app.assert_verdict(&issue.id, &after, reason.as_deref(), &name);
    }
}

/// The last line of `Orders` that holds the text.
fn line_of(state: &State, text: &str) -> String {
    let (file, source) = state.files.iter().find(|(file, _)| file.starts_with("src/Orders.")).unwrap();
    format!("{file}:{}", source[..source.rfind(text).unwrap()].split('\n').count())
}

/// In each framework: scans and accepts the original, makes each edit of a kind, and checks the app as it then is.
fn each_edit(kind: &str, check: impl Fn(&App, &Original, &State, &str)) {
    for framework in ["react", "vue", "svelte"] {
        let states: Vec<State> = recording(framework);
        let (first, edits) = (&states[0], states.iter().filter(|state| state.kind == kind).collect::<Vec<_>>());
        assert!(!edits.is_empty(), "{framework} has no edit of the kind {kind}");
        for edit in edits {
            let (app, [capture]) = (App::default(), &first.captures);
            first.files.iter().for_each(|(file, text)| app.write(file, text));
            let ids = app.fixer_scans("/", capture.clone());
            let close = app.issues_on(capture).into_iter().find(|it| it.source == Some(line_of(first, "\"close\"")));
            app.change_by(ACCEPT, app.scan_of(&[("/", capture.clone())]));

            first.files.keys().for_each(|file| app.0.remove(&root().join(file)));
            edit.files.iter().for_each(|(file, text)| app.write(file, text));
            check(
                &app,
                &Original { ids, close: close.unwrap().summary.id },
                edit,
                &format!("{framework}, {}", edit.name),
            );
        }
    }
}

/// The ids of its issues, and of the one at the close button.
struct Original {
    ids: Vec<String>,
    close: String,
}

#[test]
fn the_baseline_survives_ordinary_edits() {
    each_edit("ordinary", |app, _, edit, case| {
        let accepted: Vec<_> = app.issues_on(&edit.captures[0]).iter().map(|issue| issue.baseline).collect();
        assert_eq!(accepted, [true; 3], "{case}");
    });
}

#[test]
fn the_baseline_catches_a_new_fault_at_its_line() {
    each_edit("new fault", |app, _, edit, case| {
        let found: Vec<_> = app.issues_on(&edit.captures[0]).into_iter().filter(|issue| !issue.baseline).collect();
        let [issue] = &found[..] else { panic!("{case}: {found:?}") };
        let places = [issue.source.as_ref(), issue.used_at.first()];
        assert!(issue.count == 1 && places.contains(&Some(&line_of(edit, &edit.expected))), "{case}: {issue:?}");
    });
}

#[test]
fn a_false_fix_in_a_component_is_refused_for_its_reason() {
    each_edit("false fix", |app, original, edit, case| {
        app.assert_verdict(&original.close, &edit.captures[0], Some(&edit.expected), case);
    });
}

#[test]
fn real_fixes_in_components_are_verified() {
    each_edit("real fixes", |app, original, edit, case| {
        assert_eq!(original.ids.len(), 3, "{case}");
        original.ids.iter().for_each(|id| app.assert_verdict(id, &edit.captures[0], None, case));
    });
}
