//! What a step should bring. It is held against the replies as a host reads them, not against the decision.

use std::collections::BTreeMap;

use cora_base::order;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use crate::session::status::Status;

/// Without `says` the agent must be told nothing, and without `warns` the user. The state is compared where given.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(deny_unknown_fields, default)]
pub struct Expect {
    pub reaction: Reaction,
    /// Pieces of what the agent is told, each of which must occur. `{fixer}` stands for the fixer's name.
    pub says: Vec<String>,
    pub omits: Vec<String>,
    pub warns: Vec<String>,
    pub recorded: Option<Vec<String>>,
    /// By fixer, for those that hold a file.
    #[tsify(type = "Record<string, string[]>")]
    pub held: Option<BTreeMap<String, Vec<String>>>,
    pub unchecked: Option<Vec<String>>,
    /// How often the hook itself scans.
    pub scans: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Reaction {
    #[default]
    Pass,
    /// The call goes to the user: by a prompt in Claude Code, and by a denial with a code in Codex.
    Ask,
    Deny,
    /// A stop or a hand-back is held up.
    KeepGoing,
}

/// What came of all the replies to one step.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Heard {
    pub reaction: Reaction,
    /// One text for each reply that told the agent something.
    pub agent: Vec<String>,
    pub user: Vec<String>,
    #[serde(skip)]
    pub scans: u32,
}

impl Heard {
    /// Gives this reply's own reaction.
    pub(super) fn add(&mut self, payload: &Value, reply: &Value) -> Reaction {
        let specific = &reply["hookSpecificOutput"];
        let texts = [
            &specific["additionalContext"],
            &specific["permissionDecisionReason"],
            &reply["reason"],
            &specific["tool_input"]["prompt"],
        ];
        let mut told = String::new();
        for text in texts.into_iter().filter_map(Value::as_str) {
            told += if told.contains(text) { "" } else { text };
        }
        let denial = reply["decision"].as_str().filter(|decision| *decision == "deny");
        let reaction = match specific["permissionDecision"].as_str().or(denial) {
            Some("ask") => Reaction::Ask,
            Some(_) if told.contains("cora allow ") => Reaction::Ask,
            Some(_) if matches!(payload["tool_name"].as_str(), Some("SubagentHandback" | "complete_task")) => {
                Reaction::KeepGoing
            }
            Some(_) if payload["hook_event_name"] == "AfterAgent" => Reaction::KeepGoing,
            Some(_) => Reaction::Deny,
            None if reply["decision"] == "block" => Reaction::KeepGoing,
            None if payload["hook_event_name"] == "Stop" && !told.is_empty() => Reaction::KeepGoing,
            None => Reaction::Pass,
        };
        self.agent.extend((!told.is_empty()).then_some(told));
        self.user.extend(reply["systemMessage"].as_str().map(String::from));
        if reaction != Reaction::Pass {
            self.reaction = reaction;
        }
        reaction
    }
}

impl Expect {
    pub(super) fn unmet(&self, heard: &Heard, state: Option<&Status>, fixer: &str) -> Vec<String> {
        let mut unmet = Vec::new();
        let mut compare = |name: &str, wanted: Option<String>, found: String| {
            unmet.extend(wanted.filter(|it| *it != found).map(|wanted| format!("{name} is {found}, not {wanted}")));
        };
        compare("reaction", Some(json(&self.reaction)), json(&heard.reaction));
        let fixers = state.iter().flat_map(|state| &state.fixers).filter(|fixer| !fixer.holds.is_empty());
        let held: BTreeMap<_, _> = order::insert_all(fixers.map(|fixer| (fixer.id.clone(), fixer.holds.clone())));
        let recorded = state.map(|state| state.recorded.clone()).unwrap_or_default();
        let unchecked: Vec<String> = state.iter().flat_map(|state| state.unchecked.keys().cloned()).collect();
        compare("recorded", self.recorded.as_ref().map(json), json(&recorded));
        compare("scans", self.scans.map(|it| it.to_string()), heard.scans.to_string());
        compare("held", self.held.as_ref().map(json), json(&held));
        compare("unchecked", self.unchecked.as_ref().map(json), json(&unchecked));

        for (reader, pieces, texts) in [("agent", &self.says, &heard.agent), ("user", &self.warns, &heard.user)] {
            let whole = texts.join("\n");
            if pieces.is_empty() && !texts.is_empty() {
                unmet.push(format!("the {reader} is told: {whole}"));
            }
            if texts.len() > 1 && texts != pieces && heard.reaction != Reaction::Ask && heard.reaction != Reaction::Deny
            {
                unmet.push(format!("the {reader} is told more than once: {whole}"));
            }
            let missing = pieces.iter().filter(|piece| !whole.contains(&piece.replace("{fixer}", fixer)));
            unmet.extend(missing.map(|piece| format!("the {reader} is not told \"{piece}\", but: {whole}")));
            let present = self.omits.iter().filter(|piece| whole.contains(*piece));
            unmet.extend(present.map(|piece| format!("the {reader} is told \"{piece}\" in: {whole}")));
        }
        unmet
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
