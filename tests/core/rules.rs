//! Each of CORA's own rules, on the facts that `node scripts/record-rules.mjs` recorded from its pages in `tests/rules/`.

use std::collections::BTreeMap;
use std::fs;

use cora_model::config::{self, Level};
use cora_scanner::facts::{Facts, Need, Shortfall, ShortfallCause};
use cora_scanner::issues::verdict::{self, Failing};
use cora_scanner::page::{Capture, PageElement};
use cora_scanner::rules::{self, GatherPlan, PlacedElement, Rule};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::test;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Deserialize)]
struct Recorded {
    facts: Facts,
    placed: Vec<PlacedElement>,
    /// Only the fields that are filled.
    elements: Vec<Map<String, Value>>,
}

fn name_of(rule: &Rule) -> &str {
    rule.id.trim_start_matches("cora/")
}

fn read(file: &str) -> String {
    fs::read_to_string(format!("{ROOT}/{file}")).unwrap_or_else(|error| panic!("{file}: {error}"))
}

fn plan(rules: Value) -> Result<GatherPlan, String> {
    rules::plan(&config::parse(&json!({ "rules": rules }).to_string()).unwrap(), true)
}

fn captures(rule: &Rule) -> BTreeMap<String, Capture> {
    let text = read(&format!("tests/rules/{}/recorded.json", name_of(rule)));
    let element = |filled: Map<String, Value>| {
        let mut fields = serde_json::to_value(PageElement::default()).unwrap();
        fields.as_object_mut().unwrap().extend(filled);
        serde_json::from_value(fields).unwrap()
    };
    let capture = |page: Recorded| {
        let judged = rules::judge(&plan(json!({ "*": "off", rule.id: "error" })).unwrap(), &page.facts);
        let (ran, own) = (judged.ran.clone(), rules::findings(judged, &page.placed));
        let elements = page.elements.into_iter().map(element).collect();
        Capture { ran, findings: own.findings, passes: own.passes, elements, ..Capture::default() }
    };
    let pages: BTreeMap<String, Recorded> = serde_json::from_str(&text).unwrap();
    pages.into_iter().map(|(name, page)| (name, capture(page))).collect()
}

/// Runs a check on the pages of each rule whose names start so, and demands at least one for each.
fn each_page(start: &str, check: impl Fn(&Rule, &str, &Capture, &Capture) -> Result<(), String>) {
    let mut faults = Vec::new();
    for rule in rules::OWN {
        let all = captures(rule);
        let pages: Vec<_> = all.iter().filter(|(name, _)| name.starts_with(start)).collect();
        faults.extend(pages.is_empty().then(|| format!("{} has no {start}*.html", rule.id)));
        for (name, page) in pages {
            faults
                .extend(check(rule, name, &all["fail.html"], page).err().map(|it| format!("{} {name}: {it}", rule.id)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn check_marks(page: &Capture) -> Result<(), String> {
    let describe =
        |kind: &str, at: usize| format!("{kind} {at} <{}> {}", page.elements[at].tag, page.elements[at].text);
    let marks = |at: usize| {
        let has = move |kind: &&str| page.elements[at].attributes.contains_key(&format!("data-{kind}"));
        ["failed", "undecided"].into_iter().filter(has).map(move |kind| describe(kind, at))
    };
    let marked: Vec<_> = (0..page.elements.len()).flat_map(marks).collect();
    let found: Vec<_> =
        page.findings.iter().map(|it| describe(if it.review { "undecided" } else { "failed" }, it.element)).collect();
    if found == marked { Ok(()) } else { Err(format!("found {found:#?}, marked {marked:#?}")) }
}

fn verdicts(before: &Capture, after: &Capture) -> Vec<String> {
    let judge = |at| verdict::judge(Failing { capture: before, findings: &[at] }, None, after);
    (0..before.findings.len())
        .map(|at| judge(at).map_or_else(|fault| format!("{fault:?}"), |()| "Fixed".into()))
        .collect()
}

#[test]
fn every_rule_says_whom_it_affects_and_how_to_fix_it() {
    for rule in cora_scanner::rules::all() {
        assert!(rule.affects.ends_with('.') && rule.remedy.ends_with('.'), "{}", rule.id);
    }
}

#[test]
fn a_rule_finds_just_the_elements_that_are_marked() {
    each_page(
        "fail",
        |_, _, _, page| if page.findings.is_empty() { Err("no finding".into()) } else { check_marks(page) },
    );
}

#[test]
fn a_rule_finds_nothing_on_pages_that_pass() {
    each_page("pass", |_, _, _, page| {
        check_marks(page).and(page.findings.first().map_or(Ok(()), |_| Err("marked".into())))
    });
}

#[test]
fn a_real_fix_is_verified() {
    each_page("fixed", |_, _, before, after| {
        let verdicts = verdicts(before, after);
        if verdicts.iter().all(|verdict| verdict == "Fixed") { Ok(()) } else { Err(format!("{verdicts:?}")) }
    });
}

#[test]
fn a_false_fix_is_refused_for_the_reason_that_its_page_gives() {
    each_page("false", |rule, name, before, after| {
        let text = read(&format!("tests/rules/{}/{name}", name_of(rule)));
        let reason = text.split_once("<!-- refused: ").and_then(|(_, rest)| rest.split(' ').next());
        let (reason, verdicts) = (reason.ok_or("it lacks `<!-- refused: FAULT -->`")?, verdicts(before, after));
        if verdicts.iter().all(|verdict| verdict.starts_with(reason)) { Ok(()) } else { Err(format!("{verdicts:?}")) }
    });
}

#[test]
fn a_rule_says_whom_it_affects_how_to_fix_it_and_what_it_cannot_see() {
    let manual = read("docs/rules.md");
    for rule in rules::OWN {
        let section = manual.split("\n### ").find(|it| it.lines().next() == Some(rule.id)).unwrap_or_default();
        for part in ["**Whom it affects.**", "**How to fix it.**", "**What it cannot see.**"] {
            assert!(section.contains(part), "{} lacks {part}", rule.id);
        }
    }
}

#[test]
fn a_rule_whose_facts_fall_short_has_not_run_and_verifies_nothing() {
    let rule = rules::find("cora/focus-visible").unwrap();
    let shortfalls = vec![Shortfall { need: Need::TabWalk, cause: ShortfallCause::CopyDiffers }];
    let plan = plan(json!({ "*": "off", rule.id: "warn" })).unwrap();
    let judged = rules::judge(&plan, &Facts { shortfalls, ..Facts::default() });
    assert!(judged.ran.is_empty() && judged.unfinished);
    assert!(judged.notes[0].starts_with("cora/focus-visible did not run"), "{:?}", judged.notes);

    let all = captures(rule);
    let unchecked = Capture { ran: Vec::new(), passes: BTreeMap::new(), ..all["fixed.html"].clone() };
    assert_eq!(verdicts(&all["fail.html"], &unchecked)[0], "RuleNotRun");
}

#[test]
fn a_rules_own_key_wins_over_patterns_and_a_longer_pattern_over_a_shorter() {
    let text = r#"{ "rules": { "*": "warn", "axe/*": "off", "axe/color-*": "warn", "axe/color-contrast": "error" } }"#;
    let config = config::parse(text).unwrap();
    let levels = ["cora/focus-visible", "axe/label", "axe/color-contrast-enhanced", "axe/color-contrast"];
    assert_eq!(levels.map(|id| rules::level(&config, id)), [Level::Warn, Level::Off, Level::Warn, Level::Error]);
}

#[test]
fn an_axe_rule_has_its_criteria_and_its_page_of_help() {
    let rule = rules::find("axe/color-contrast").unwrap();
    assert_eq!(rule.wcag, ["1.4.3"]);
    assert!(rule.help_url().is_some_and(|url| url.starts_with("https://") && url.ends_with("/color-contrast")));
}

#[test]
fn only_what_an_enabled_rule_needs_is_gathered() {
    let plan = plan(json!({ "*": "off", "axe/label": "warn" })).unwrap();
    assert_eq!((plan.needs, plan.axe_rules), (vec![Need::Axe], vec!["label".to_owned()]));
}

#[test]
fn a_key_that_fits_no_rule_is_refused_with_the_nearest() {
    for key in ["focus-visible", "cora/focus-visibel", "Cora/focus-visibl*"] {
        assert!(plan(json!({ key: "off" })).unwrap_err().ends_with("Did you mean \"cora/focus-visible\"?"), "{key}");
    }
}

#[test]
fn the_manual_gives_the_level_of_each_axe_rule_that_was_turned_on_later() {
    let manual = read("docs/rules.md");
    let listed: Vec<_> = manual.lines().filter(|line| line.starts_with("| `axe/")).collect();
    let later: Vec<_> = rules::added_since_first_release().filter_map(rules::find).filter(|it| it.is_axes()).collect();
    assert_eq!(listed.len(), later.len());
    for rule in later {
        let start = format!("| `{}` | {} |", rule.id, if rule.level == Level::Warn { "warn" } else { "error" });
        assert!(listed.iter().any(|line| line.starts_with(&start)), "{start}");
    }
}
