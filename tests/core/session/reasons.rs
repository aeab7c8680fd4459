//! Why the hook answers as it does, as the playground shows it.

use cora_hook::scenario::{Exchange, play};
use cora_hosts::HostName;
use serde_json::{Value, json};

use crate::test;

/// The first run of the hook in the last step.
fn last_of(steps: Value) -> Exchange {
    let scenario = serde_json::from_value(json!({ "steps": steps })).unwrap();
    play(&scenario, HostName::Claude).pop().unwrap().exchanges.remove(0)
}

#[test]
fn a_pass_says_what_the_guard_looked_for() {
    for (step, why) in [
        (json!({ "write": "src/a.tsx", "text": "<p />" }), "no comment that silences"),
        (json!({ "write": "src/a.tsz", "text": "/* eslint-disable */" }), "no comments in a file of this kind"),
        (json!({ "write": ".eslintrc.json", "text": "{}" }), "turns no accessibility rule down"),
        (json!({ "write": ".claude/settings.json", "text": "{}" }), "does not turn CORA's hook off"),
        (json!({ "shell": "ls" }), "the command changes no baseline"),
    ] {
        let exchange = last_of(json!([step]));
        assert!(exchange.understood && exchange.decision.why.concat().contains(why), "{exchange:?}");
    }
}

#[test]
fn an_event_that_was_not_understood_says_what_it_lacks() {
    for (payload, why) in [
        (json!({ "tool_name": "Write" }), "no `hook_event_name`"),
        (json!({ "hook_event_name": "PreTooluse", "tool_name": "Write" }), "`PreTooluse` with the tool `Write`"),
        (json!({ "hook_event_name": "PreToolUse" }), "no `tool_name`"),
        (json!({ "hook_event_name": "Stpo" }), "`Stpo`"),
        (json!({ "hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": { "cmd": "ls" } }), "no command"),
    ] {
        let exchange = last_of(json!([{ "raw": payload }]));
        assert!(!exchange.understood && exchange.decision.why.concat().contains(why), "{exchange:?}");
    }
}

#[test]
fn a_deletion_reaches_the_guard_whatever_its_path_holds() {
    let reason = last_of(json!([{ "delete": "Jo's app/cora.baseline.json" }])).decision.action;
    assert!(reason.reason().is_some_and(|reason| reason.contains("Jo's app/cora.baseline.json")), "{reason:?}");
}

#[test]
fn a_fixer_that_is_kept_going_is_kept_for_a_named_issue_or_file() {
    let why_after = |step: Value| {
        let (start, scan) = (json!({ "by": "fixer", "start": true }), json!({ "by": "fixer", "scan": ["/"] }));
        let steps = json!([{ "write": "a.tsx", "text": "<p />" }, start, scan, step, { "by": "fixer", "stop": true }]);
        last_of(steps).decision.why
    };
    assert_eq!(
        why_after(json!({ "by": "fixer", "verify": "3f9a1c", "outcome": "not-fixed", "attemptsLeft": 2 })),
        ["The fixer has attempts left for 3f9a1c, and no fix is confirmed."]
    );
    assert_eq!(
        why_after(json!({ "by": "fixer", "write": "a.tsx", "text": "<b />" })),
        ["a.tsx changed after a page's last scan."]
    );
}
