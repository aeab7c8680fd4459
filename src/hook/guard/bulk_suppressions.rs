//! `eslint-suppressions.json`, in which ESLint keeps how many findings of each rule it hides in each file.

use std::collections::BTreeSet;

use cora_base::{json, path::Path};
use cora_hosts::settings::entries;

use super::comments::{Silenced, Strength};
use super::{protected::plain_name, rules::Rule};

pub fn is_list(path: &Path) -> bool {
    plain_name(path.name()) == "eslint-suppressions.json"
}

/// The accessibility rules whose count for some file is new or higher.
pub fn raised(before: &str, after: &str) -> Vec<Silenced> {
    let [old, new] = [before, after].map(|text| json::parse_relaxed(text).unwrap_or_default());
    let mut seen = BTreeSet::new();
    let counts = entries(&new).flat_map(|(file, rules)| entries(rules).map(move |(rule, entry)| (file, rule, entry)));
    let raised = counts.filter(|(file, rule, entry)| {
        let [was, is] = [&old[file][rule], entry].map(|entry| entry["count"].as_f64().unwrap_or(0.0));
        is > was && Rule::eslint(rule).is_some() && seen.insert(rule.as_str())
    });
    let show = |(file, rule, _): (&String, &String, _)| {
        let start = after.find(&format!("\"{file}\"")).unwrap_or(0);
        let at = start + after[start..].find(rule.as_str()).unwrap_or(0);
        let line = after[..at].matches('\n').count() + 1;
        Silenced { line, rule: Some(rule.clone()), strength: Strength::Off, covers: None }
    };
    // Each costs a search for its line, and a prompt names only the first few.
    raised.take(16).map(show).collect()
}
