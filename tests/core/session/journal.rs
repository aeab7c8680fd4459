use cora_base::{path::Path, system::System, world::Request};
use cora_hook::scenario::{Frame, Player, Reaction, Scenario};
use cora_hook::session::status;
use cora_hosts::HostName;

use crate::test;

use serde_json::{Value, json};

struct Session(Player);

impl Session {
    fn new() -> Self {
        let mut session = Self(Player::new(&Scenario::default(), HostName::Codex));
        session.play(json!({ "prompt": "Go" }));
        session
    }

    fn play(&mut self, step: Value) -> Frame {
        self.0.play(&serde_json::from_value(step).unwrap())
    }

    fn recorded(&mut self) -> Vec<String> {
        self.play(json!({})).state.unwrap().recorded
    }

    fn files(&self, suffix: &str) -> Vec<Path> {
        self.0.disk.paths().into_iter().filter(|path| path.as_str().ends_with(suffix)).collect()
    }

    fn append(&self, text: &str) {
        self.0.disk.answer(Request::Append { path: self.files(".jsonl").remove(0), text: text.into() }).unwrap();
    }

    fn text(&self, suffix: &str) -> String {
        self.0.disk.read_text(&self.files(suffix)[0]).unwrap().unwrap()
    }
}

#[test]
fn torn_lines_are_skipped_silently() {
    let mut session = Session::new();
    session.append("\n{\"version\":1,\"id\":\"torn\",\"at\":1,\"fact\":{\"edi");
    session.play(json!({ "write": "a.css" }));
    session.append("\0\0\u{fffd}\n[]\n{\"version\":1");
    session.play(json!({ "write": "b.css" }));
    assert_eq!(session.play(json!({ "prompt": "Go on" })).heard.user, [""; 0]);
    assert_eq!(session.recorded(), ["a.css", "b.css"]);
}

#[test]
fn a_newer_journal_is_refused_by_name_and_left_as_it_is() {
    let mut session = Session::new();
    session.play(json!({ "write": "a.css" }));
    session.append("\n{\"version\":2,\"shape\":\"unknown\"}\n");
    let before = session.text(".jsonl");
    assert!(session.play(json!({ "prompt": "Go on" })).heard.user[0].contains("newer format version 2"));
    for step in [json!({ "write": "b.css" }), json!({ "stop": true })] {
        assert!(session.play(step).exchanges.iter().all(|exchange| exchange.reply.is_none()));
    }
    assert_eq!(session.play(json!({ "write": "cora.baseline.json" })).heard.reaction, Reaction::Deny);
    assert_eq!(session.text(".jsonl"), before);
}

#[test]
fn a_journal_that_cannot_be_read_warns_at_a_prompt() {
    let mut session = Session::new();
    let journal = session.files(".jsonl").remove(0);
    session.0.disk.remove(&journal);
    session.0.disk.write(&journal.join("inner"), "");
    assert!(session.play(json!({ "prompt": "Go on" })).heard.user[0].contains("cannot be read"));
    assert!(session.play(json!({ "stop": true })).exchanges[0].reply.is_none());
    assert!(session.text("hooks.log").contains("cannot be read"));
}

#[test]
fn a_snapshot_changes_nothing_but_the_cost() {
    let mut session = Session::new();
    for number in 0..100 {
        session.play(json!({ "write": format!("{number}.css") }));
    }
    let snapshot = session.files(".snapshot").remove(0);
    let (recorded, saved) = (session.recorded(), session.text(".snapshot"));
    assert_eq!(recorded.len(), 100);
    let fields: serde_json::Value = serde_json::from_str(&saved).unwrap();
    let of_another_shape = json!([fields[0], { "paused": true }, fields[2], fields[3]]).to_string();
    assert!(fields[2].as_u64() > Some(0), "the snapshot still fits its journal");
    for text in ["{ broken", &of_another_shape] {
        session.0.disk.write(&snapshot, text);
        assert_eq!(session.recorded(), recorded);
    }

    // It must not outlive its journal.
    session.0.disk.write(&snapshot, saved);
    session.0.disk.remove(&session.files(".jsonl")[0]);
    session.play(json!({ "write": "new.css" }));
    assert_eq!(session.recorded(), ["new.css"]);
}

#[test]
fn a_session_id_never_becomes_a_path() {
    let mut session = Session::new();
    let id = format!("../../../{}\0", "x".repeat(5000));
    session.play(json!({ "raw": { "session_id": id, "hook_event_name": "UserPromptSubmit", "prompt": "Go" } }));
    let journals = session.files(".jsonl");
    assert_eq!(journals.len(), 2);
    assert!(journals.iter().all(|file| file.name().len() == 38 && file.parent() == journals[0].parent()));
}

#[test]
fn a_new_session_removes_those_that_were_idle_for_30_days() {
    let mut session = Session::new();
    let first = session.files(".jsonl").remove(0);
    session.0.disk.write(&Path::new(&format!("{first}.snapshot")), "");
    session.0.disk.write(&first.join("../notes.md"), "");
    let begin = |id| json!({ "session_id": id, "hook_event_name": "UserPromptSubmit" });
    session.play(json!({ "wait": 29 * 1440, "raw": begin("second") }));
    assert!(session.0.disk.exists(&first));
    session.play(json!({ "wait": 2 * 1440, "raw": begin("third") }));
    assert!(!session.0.disk.exists(&first));
    assert_eq!([".jsonl", ".snapshot", "notes.md"].map(|suffix| session.files(suffix).len()), [2, 0, 1]);
}

#[test]
fn a_long_list_goes_on_in_a_file() {
    let mut session = Session::new();
    let name = |number| format!("src/päges/a-page-with-a-long-name-{number}.tsx");
    let changes: Value = (1000..1400).map(|number| (name(number), "x")).collect();
    session.play(json!({ "shell": "./generate", "changes": changes }));
    let ask = session.play(json!({ "stop": true })).heard.agent.remove(0);
    assert!(ask.len() < 10_000 && ask.contains("a11y_fixer") && ask.contains(&name(1000)));
    assert!(ask.ends_with(session.files(".txt")[0].as_str()));
    assert!((1000..1400).all(|number| session.text(".txt").contains(&name(number))));
}

#[test]
fn a_probe_leaves_no_trace_and_no_variable_makes_an_event_one() {
    let scenario = Scenario { env: [("CORA_PROBE".into(), "1".into())].into(), ..Scenario::default() };
    let mut session = Session(Player::new(&scenario, HostName::Codex));
    let event = |id: &str| {
        let input = json!({ "command": "rm cora.baseline.json" });
        json!({ "raw": { "session_id": id, "hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": input } })
    };
    assert_eq!(session.play(event(cora_hook::decide::PROBE_SESSION)).heard.reaction, Reaction::Ask);
    assert!(!session.0.disk.exists(&session.0.root.join(".cora")));
    session.play(event("real"));
    session.play(json!({ "write": "src/Cart.tsx" }));
    assert_eq!(session.recorded(), ["src/Cart.tsx"]);
}

#[test]
fn each_hosts_last_call_is_kept() {
    let mut session = Session::new();
    let now = session.play(json!({ "wait": 5, "stop": true })).now;
    let last_call = |host| cora_hook::session::last_call(&session.0.disk, &session.0.root, host);
    assert_eq!([last_call(HostName::Codex), last_call(HostName::Claude)], [Some(now), None]);
}

#[test]
fn a_journal_of_format_version_1_opens() {
    let session = Session::new();
    session.0.disk.write(&session.files(".jsonl")[0], include_str!("../../formats/journal-1.jsonl"));
    let status = status::newest(&session.0.disk, &session.0.root).unwrap().unwrap();
    assert_eq!((status.session.as_str(), status.paused), ("sample", true));
    assert_eq!(status.recorded, ["src/Header.vue"]);
    assert_eq!(status.unchecked.keys().collect::<Vec<_>>(), ["src/Draft.tsx"]);
    assert_eq!(status.fixers[0].issues[0].attempts, 1);
    for line in session.text(".jsonl").lines().filter(|line| !line.is_empty()) {
        serde_json::from_str::<cora_hook::session::Record>(line).unwrap();
    }
}

#[test]
fn a_fixer_that_ran_under_format_version_1_keeps_its_files() {
    let mut session = Session::new();
    let file = session.files(".jsonl").remove(0);
    session.0.disk.write(&file, include_str!("../../formats/journal-1-running.jsonl"));
    let snapshot = Path::new(&format!("{file}.snapshot"));
    session.0.disk.write(&snapshot, include_str!("../../formats/journal-1-running.jsonl.snapshot"));
    let status =
        session.play(json!({ "changes": { "src/Cart.tsx": "<button />", "src/Header.vue": "<p />" } })).state.unwrap();
    assert_eq!(status.recorded, ["src/a.css"]);
    assert!(status.fixers[0].running);
    assert_eq!(status.fixers[0].holds, ["src/Cart.tsx", "src/Header.vue"]);

    let kept = session.play(json!({ "by": "fixer", "stop": true }));
    assert!(kept.heard.agent[0].contains("3f9a1c (2 attempts left)"), "{:?}", kept.heard);
    session.play(json!({ "by": "fixer", "stop": true }));
    let status = session.play(json!({ "by": "fixer", "stop": true })).state.unwrap();
    assert_eq!((status.fixers[0].running, status.recorded), (false, vec!["src/a.css".into()]));
}
