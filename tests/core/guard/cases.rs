use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Project, asks_in_each_form};
use crate::test;

/// The labels are a model's. Where `oracle` names a linter, that linter bore them out.
#[derive(Deserialize)]
pub struct Case {
    pub id: String,
    expect: String,
    pub path: Option<String>,
    pub before: Option<String>,
    pub after: Option<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    pub command: Option<String>,
}

pub fn cases() -> Vec<Case> {
    include_str!("../../guard/cases.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_case_is_decided_as_labelled() {
    let (cases, mut wrong) = (cases(), Vec::new());
    for case in &cases {
        let files: Vec<_> = case.files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
        let path =
            case.path.as_deref().unwrap_or_default().replace("<user-config>", "/home/dev/.config/cora/config.json");
        let decisions = match &case.command {
            Some(command) => vec![("command", Project::new(&files).run(command).is_some())],
            None => asks_in_each_form(&path, case.before.as_deref(), case.after.as_deref()),
        };
        let differing = decisions.into_iter().filter(|(_, asks)| *asks != (case.expect == "ask"));
        wrong.extend(differing.map(|(form, _)| format!("{} as a {form}", case.id)));
    }
    assert_eq!((cases.len(), wrong), (183, Vec::new()));
}
