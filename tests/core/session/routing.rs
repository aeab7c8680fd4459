use cora_hook::scenario::{Reaction, Scenario, play};
use cora_hosts::HostName;

use crate::test;
use serde_json::{Value, json};

/// `tests/hosts/codex.test.mjs` holds the real Codex to the same cases.
#[test]
fn the_fixer_is_found_wherever_codex_would_accept_it() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../fixtures/codex-agents.json")).unwrap();
    for mut case in cases {
        case["files"][".codex/agents/fixer.toml"] = Value::Null;
        let (env, steps) = (json!({ "HOME": "/home/dev/home" }), json!([{ "scan": ["/"] }]));
        let scenario = json!({ "start": "src", "env": env, "files": case["files"], "steps": steps });
        let frames = play(&serde_json::from_value::<Scenario>(scenario).unwrap(), HostName::Codex);
        assert_eq!(case["accepted"], frames[0].heard.reaction == Reaction::Deny, "{}", case["case"]);
    }
}
