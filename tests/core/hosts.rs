//! What every adapter in the list must do. A test asks for an ability, never for a name.

use std::collections::BTreeSet;

use cora_base::world::{Machine, Memory, Ran, Request, Task, World};
use cora_base::{path::Path, system::System};
use cora_hook::scenario::{Frame, Reaction, Scenario, play};
use cora_hook::{decide, guard};
use cora_hosts::samples::FileEdit;
use cora_hosts::wiring::{Reach, Scope, hooks};
use cora_hosts::{HostName, Payload};
use cora_model::edit::Edit;
use cora_model::event::{Kind, Tool};
use cora_setup::doctor::{self, Section};
use cora_setup::wiring::{InitOptions, init};
use serde_json::{Value, json};

use crate::test;

const ROOT: &str = "/home/dev/app";

fn path(file: &str) -> Path {
    Path::new(ROOT).join(file)
}

fn repository() -> Memory {
    let disk = Memory::default();
    disk.write(&path(".git/HEAD"), "");
    disk.write(&path("cora.config.json"), "{}");
    disk
}

fn world(disk: &Memory) -> World {
    let env = [("HOME".into(), "/home/dev".into())].into();
    World::new(Machine { now: 0, nonce: "n".into(), cwd: path("."), env }, Box::new(disk.clone()))
}

fn run<T: 'static>(disk: &Memory, work: impl AsyncFnOnce(&World) -> T + 'static) -> T {
    Task::new(world(disk), work).finish(|request| match request {
        Request::Variables { .. } => Ok(json!({})),
        request => disk.answer(request),
    })
}

fn wire(disk: &Memory, host: HostName, scope: Scope, remove: bool) -> Result<String, String> {
    run(disk, async move |world| {
        init(world, &InitOptions { hosts: vec![host], scope, remove, ..Default::default() }).await
    })
}

fn section(disk: &Memory, host: HostName) -> Section {
    let sections = run(disk, doctor::examine).unwrap();
    sections.into_iter().find(|section| section.title == host.title()).expect("doctor sees the wiring")
}

fn scopes(host: HostName) -> Vec<Scope> {
    let local = host.wiring().conventions().has_local_scope.then_some(Scope::Local);
    [Scope::Project, Scope::User].into_iter().chain(local).collect()
}

fn hooks_file(host: HostName) -> Path {
    path(host.layout().folder).join(host.wiring().hooks_file(Scope::Project))
}

fn played(host: HostName, steps: Value) -> Vec<Frame> {
    let scenario = json!({ "files": { "a.css": "a {}\n", "cora.baseline.json": "{}" }, "steps": steps });
    play(&serde_json::from_value::<Scenario>(scenario).unwrap(), host)
}

#[test]
fn a_host_has_one_name_and_a_folder_of_its_own() {
    for host in HostName::all() {
        assert_eq!(json!(host), host.name());
        assert_eq!(HostName::named(&host.name().to_uppercase()), Some(host));
    }
    let folders: BTreeSet<_> = HostName::all().map(|host| host.layout().folder).collect();
    assert_eq!(folders.len(), HostName::ALL.len());
}

#[test]
fn each_event_of_a_turn_is_wired_understood_and_told_from_other_hosts() {
    let steps = json!([{ "prompt": "Go" }, { "write": "b.css", "text": "b {}" }, { "shell": "ls" }, { "stop": true }]);
    for host in HostName::all() {
        let mut kinds = Vec::new();
        for exchange in played(host, steps.clone()).into_iter().flat_map(|frame| frame.exchanges) {
            let payload = Payload(exchange.payload);
            assert_eq!(HostName::of(&payload), host, "{payload:?}");
            let wired = host.wiring().conventions().events.iter().find(|event| event.name == payload.event_name());
            let wired = wired.unwrap_or_else(|| panic!("{payload:?} is not wired"));
            assert!(payload.text("tool_name").is_none_or(|tool| wired.subjects.contains(&tool)), "{payload:?}");
            kinds.push(host.event(&payload, &path(".")).unwrap().kind);
        }
        let is_whole = matches!(
            kinds[..],
            [
                Kind::Prompt { .. },
                Kind::BeforeTool(Tool::Edit(_)),
                Kind::AfterTool(Tool::Edit(_), _),
                Kind::BeforeTool(Tool::Shell { .. }),
                Kind::AfterTool(Tool::Shell { .. }, _),
                Kind::Stop { .. }
            ]
        );
        assert!(is_whole, "{host:?}: {kinds:?}");
    }
}

#[test]
fn an_edit_is_read_as_the_text_that_it_leaves() {
    let (disk, file) = (repository(), path("a.css"));
    disk.write(&file, "a {}\n");
    for host in HostName::all() {
        for replaced in [None, Some(("a", "b"))] {
            let edit = FileEdit { path: &file, before: Some("a {}\n"), after: Some("b {}\n"), replaced };
            let mut payload = host.edit_call(&edit).fields("call");
            payload["hook_event_name"] = host.profile().before_tool.into();
            let event = host.event(&Payload(host.dress(payload, "turn")), &path(".")).unwrap();
            let Kind::BeforeTool(Tool::Edit(edit)) = event.kind else { panic!("{host:?} sees no edit") };
            let changes = edit.changes(&disk);
            assert_eq!((changes.len(), &changes[0].path, changes[0].after.text()), (1, &file, Some("b {}\n")));
        }
    }
}

#[test]
fn an_unknown_or_empty_event_gets_no_reply() {
    for host in HostName::all() {
        for input in [r#"{ "hook_event_name": "Novel" }"#, "{}"] {
            let options = decide::Options { agent: Some(host.name().into()), ..Default::default() };
            let answer = run(&repository(), async move |world| decide::answer(world, input.as_bytes(), &options).await);
            assert_eq!(answer.reply, None, "{host:?}");
        }
    }
}

#[test]
fn the_guard_asks_in_the_way_that_the_host_can() {
    for host in HostName::all() {
        let frame = played(host, json!([{ "write": "cora.baseline.json", "text": "[]" }])).remove(0);
        assert_eq!((frame.heard.reaction, frame.exchanges.len()), (Reaction::Ask, 1), "{host:?}");
        let (decision, reason) = host.wiring().read_decision(frame.exchanges[0].reply.as_ref().unwrap());
        assert_eq!(decision, if host.profile().can_ask { "ask" } else { "deny" });
        assert_eq!(reason.as_str().unwrap().contains("cora allow "), !host.profile().can_ask, "{reason}");
    }
}

#[test]
fn a_stop_after_a_ui_edit_asks_for_the_fixer_where_there_is_one() {
    for host in HostName::all() {
        let heard = played(host, json!([{ "write": "b.css", "text": "b {}" }, { "stop": true }])).remove(1).heard;
        assert_eq!(heard.reaction == Reaction::KeepGoing, host.has_fixer(), "{host:?}");
        let how = host.profile().fixer.map(|fixer| host.how_to_dispatch(fixer));
        assert!(how.is_none_or(|how| heard.agent[0].contains(&how)), "{heard:?}");
    }
}

#[test]
fn init_is_found_by_the_hook_and_removed_without_a_trace() {
    for host in HostName::all() {
        for scope in scopes(host) {
            let disk = repository();
            let before = disk.paths();
            assert!(wire(&disk, host, scope, false).unwrap().contains(host.wiring().first_step(scope)));
            assert!(wire(&disk, host, scope, false).unwrap().contains("No file was changed"));
            let definition = disk.paths().into_iter().find(|file| file.as_str().contains("/agents/"));
            let consent = definition.and_then(|file| host.fixer_consent(&path("."), &disk.text_or_empty(&file)));
            let consent = consent.map(|(file, text)| (path("..").join(&file), text));
            consent.iter().for_each(|(file, text)| disk.write(file, text.as_str()));
            assert_eq!(host.find_fixer(&world(&disk), &path(".")), host.profile().fixer, "{host:?} in {scope:?}");
            consent.iter().for_each(|(file, _)| disk.remove(file));
            wire(&disk, host, scope, true).unwrap();
            assert_eq!(disk.paths(), before, "{host:?} in {scope:?}");
        }
        assert_eq!(wire(&repository(), host, Scope::Local, false).is_ok(), scopes(host).contains(&Scope::Local));
    }
}

#[test]
fn doctor_finds_what_init_wrote_and_the_hook_stops_its_probe() {
    for host in HostName::all() {
        for scope in scopes(host) {
            let disk = repository();
            wire(&disk, host, scope, false).unwrap();
            let mut section = section(&disk, host);
            assert!(section.findings[0].text.contains("has the hooks"), "{:?}", section.findings);
            assert_eq!((section.hooks.len(), section.servers.len()), (1, usize::from(host.has_fixer())));

            let probe = section.hooks.remove(0);
            let (input, agent) = (probe.input.clone(), Some(host.name().into()));
            let options = decide::Options { agent, ..Default::default() };
            let answer = run(&disk, async move |world| decide::answer(world, input.as_bytes(), &options).await);
            let ran = Ran { code: Some(0), stdout: answer.reply.unwrap().to_string(), ..Ran::default() };
            assert!(!doctor::judge_hook(&probe, &Ok(ran)).failed, "{host:?} in {scope:?}");
        }
    }
}

#[test]
fn the_guard_and_doctor_agree_on_what_stops_the_hooks() {
    for host in HostName::all() {
        let (disk, file, layout) = (repository(), hooks_file(host), host.layout());
        wire(&disk, host, Scope::Project, false).unwrap();
        let wired = disk.read_text(&file).unwrap().unwrap();
        let failures = || section(&disk, host).findings.iter().filter(|finding| finding.failed).count();
        let at_first = failures();
        let timeout = |seconds| format!("\"timeout\": {}", seconds * layout.second);
        for (content, stops) in [
            (format!("{wired}\n"), false),
            (format!("// A note\n{wired}"), !layout.reads_comments),
            (format!("\u{feff}{wired}"), !layout.reads_byte_order_mark),
            (format!("{},}}", wired.trim_end().strip_suffix('}').unwrap()), true),
            (wired.replace(&format!("{}\n", timeout(60)), &format!("{}\n", timeout(1))), true),
            (wired.replace(host.profile().before_tool, "Novel"), true),
        ] {
            let changes = Edit::Write { path: file.clone(), content: content.clone() }.changes(&disk);
            assert_eq!(guard::judge_edit(&world(&disk), &path("."), &changes).is_some(), stops, "{host:?}: {content}");
            disk.write(&file, content.as_str());
            assert_eq!(failures() > at_first, stops, "{host:?}: {content}");
            disk.write(&file, wired.as_str());
        }
    }
}

#[test]
fn a_plugin_has_hooks_that_the_host_loads() {
    for host in HostName::all().filter(|host| host.wiring().plugin_server().is_some()) {
        let Ok(settings) = host.load(&path("hooks.json"), &hooks::of_plugin(host).to_string()) else {
            panic!("{host:?} refuses them")
        };
        for (event, _) in hooks::groups(host, Reach::AnyProject) {
            let wired = hooks::wired_among(&settings["hooks"][event]);
            assert_eq!(host.layout().disarming_keys(&wired[0].handler), [""; 0], "{host:?}: {event}");
        }
    }
}
