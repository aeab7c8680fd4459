use cora_hook::scenario::{Exchange, Scenario, Step, play};
use cora_hosts::{HostName, Payload, sniff};

use super::files::read_folder;
use crate::test;
use serde_json::Value;

/// A step with no `expect` must be silent. `SCENARIOS` names another folder, by its path from `tests/`.
#[test]
fn every_scenario_plays_as_written() {
    let mut failures = Vec::new();
    for (name, text) in read_folder(&std::env::var("SCENARIOS").unwrap_or("scenarios".into())) {
        let mut scenario: Scenario = serde_json::from_str(&text).unwrap_or_else(|error| panic!("{name}: {error}"));
        for step in &mut scenario.steps {
            step.expect.get_or_insert_default();
        }
        for host in scenario.hosts() {
            for (index, frame) in play(&scenario, host).into_iter().enumerate() {
                frame.exchanges.iter().for_each(|exchange| assert_acceptable(host, exchange));
                failures
                    .extend(frame.unmet.iter().map(|it| format!("{name}, {}, step {}: {it}", host.name(), index + 1)));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_wrong_expectation_is_reported() {
    let wrong = r#"{ "steps": [
        { "write": "a.css", "expect": { "recorded": [] } },
        { "stop": true, "expect": { "says": ["b.css"], "omits": ["a.css"], "warns": ["b.css"] } },
        { "by": "fixer", "start": true, "expect": { "held": {}, "unchecked": ["a.css"] } }] }"#;
    let frames = play(&serde_json::from_str(wrong).unwrap(), HostName::Claude);
    assert_eq!(frames.iter().map(|frame| frame.unmet.len()).collect::<Vec<_>>(), [1, 4, 3]);
}

#[test]
fn every_recording_replays_without_a_warning() {
    for (folder, host) in [("claude-code", HostName::Claude), ("codex", HostName::Codex)] {
        for (name, text) in read_folder(&format!("recordings/{folder}")) {
            let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
            let payloads: Vec<Value> = lines.map(|line| line.get("stdin").cloned().unwrap_or(line)).collect();
            assert!(payloads.iter().all(|it| HostName::of(&Payload(it.clone())) == host), "{name} is from {folder}");
            let steps = payloads.into_iter().map(|payload| Step { raw: Some(payload), ..Step::default() }).collect();
            let frames = play(&Scenario { steps, ..Scenario::default() }, host);
            for frame in &frames {
                assert_eq!(frame.heard.user, [""; 0], "{folder}/{name}");
                assert_acceptable(host, &frame.exchanges[0]);
            }
            let asked =
                frames.iter().flat_map(|frame| &frame.heard.agent).any(|it| it.contains("UI files were edited"));
            let edits_ui = ["edit-fixer-stop", "hand-back", "cancelled-fixer", "background-fixer", "multi-file-patch"];
            assert!(asked || !edits_ui.iter().any(|it| name.starts_with(it)), "{folder}/{name} asks for the fixer");
        }
    }
}

/// Codex lets a call go ahead when a reply holds any other field.
pub fn assert_acceptable(host: HostName, Exchange { payload, decision, reply, .. }: &Exchange) {
    assert!(!decision.why.is_empty() || !decision.is_silent(), "silence has its reason: {payload}");
    let Some(reply) = reply else { return };
    let sent = payload.as_str().map_or_else(|| Payload(payload.clone()), |text| sniff(text.as_bytes()));
    let event = sent.event_name();
    let specific = &reply["hookSpecificOutput"];
    assert!(specific.is_null() || specific["hookEventName"] == event, "{reply}");
    let fields = [reply, specific].into_iter().filter_map(Value::as_object).flatten();
    for (key, value) in fields {
        assert!(value.as_str().is_none_or(|text| !text.is_empty() && text.len() < 10_000), "{key} of {reply}");
        let is_stop = matches!(event, "Stop" | "SubagentStop");
        let is_accepted = match key.as_str() {
            "systemMessage" => true,
            "decision" => is_stop && value == "block" && reply["reason"].is_string(),
            "reason" => is_stop,
            "hookSpecificOutput" | "hookEventName" | "additionalContext" => !is_stop,
            "permissionDecision" => event == "PreToolUse" && value == "deny",
            "permissionDecisionReason" => event == "PreToolUse",
            _ => false,
        };
        assert!(is_accepted || host != HostName::Codex, "Codex refuses {key} in {reply}");
    }
}
