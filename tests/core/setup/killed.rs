//! `init` and `init --remove`, ended before each of their writes.

use cora_base::world::{Machine, Request, Step, Task, World};
use cora_setup::wiring::{InitOptions, init};

use super::{CONFIG, Computer};
use crate::test;
use serde_json::json;

const FILES: [(&str, &str); 6] = [
    CONFIG,
    (".claude/settings.json", r#"{ "permissions": { "allow": [] }, "enabledMcpjsonServers": ["cora"] }"#),
    (".mcp.json", r#"{"mcpServers": {}}"#),
    (".codex/hooks.json", "{ }"),
    ("AGENTS.md", "\n"),
    (".claude/settings.json.mine.tmp", "mine"),
];

/// Says whether the run was still going. The write that it dies in leaves its temporary file.
fn kill_after(computer: &Computer, writes: usize, remove: bool) -> bool {
    let machine = Machine { now: 0, nonce: "n".into(), cwd: computer.folder.clone(), env: computer.env.clone() };
    let world = World::new(machine, Box::new(computer.disk.clone()));
    let mut task =
        Task::new(world, async move |world| init(world, &InitOptions { remove, ..Default::default() }).await);
    let (mut answer, mut done) = (None, 0);
    loop {
        answer = Some(match task.step(answer) {
            Step::Done(report) => return report.map(|_| false).unwrap(),
            Step::Request(Request::Variables { .. }) => Ok(json!({})),
            Step::Request(request) if done == writes => {
                if let Request::Write { path, .. } = request {
                    computer.write(&format!("{path}.4242.tmp"), "half");
                }
                return true;
            }
            Step::Request(request) => {
                done += 1;
                computer.disk.answer(request)
            }
        });
    }
}

#[test]
fn removal_gives_every_file_back_wherever_a_run_was_killed() {
    for (kills_removal, wires_again) in [(false, true), (false, false), (true, true), (true, false)] {
        let survived = (0..).find(|writes| {
            let computer = Computer::with(&FILES);
            let before = computer.files();
            if kills_removal {
                computer.wire();
            }
            let was_killed = kill_after(&computer, *writes, kills_removal);
            if wires_again {
                computer.wire();
            }
            computer.unwire();
            assert_eq!(computer.files(), before, "after {writes} writes; {kills_removal}, {wires_again}");
            !was_killed
        });
        assert!(survived > Some(10));
    }
}

#[test]
fn a_second_run_finishes_the_configs_of_a_workspace() {
    let files =
        [("package.json", r#"{ "workspaces": ["web"] }"#), ("web/package.json", r#"{ "scripts": { "dev": "vite" } }"#)];
    for writes in 0.. {
        let computer = Computer::with(&files);
        if !kill_after(&computer, writes, false) {
            break;
        }
        computer.wire();
        computer.unwire();
        assert_eq!(computer.json("web/cora.config.json")["server"]["command"], "npm run dev");
        assert_eq!(computer.files().len(), 4);
    }
}
