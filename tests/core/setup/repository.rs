//! Wiring in several folders and worktrees of one repository.

use cora_base::path::Path;
use cora_hosts::HostName;
use cora_setup::wiring::{InitOptions, Scope};

use super::Computer;
use crate::test;

const WORKTREE: &str = "/app/.claude/worktrees/topic";

fn repository() -> Computer {
    Computer::with(&[
        ("cora.config.json", "{}"),
        (".git/HEAD", ""),
        (".git/worktrees/topic/gitdir", &format!("{WORKTREE}/.git\n")),
        (&format!("{WORKTREE}/.git"), "gitdir: /app/.git/worktrees/topic\n"),
    ])
}

fn init_in(computer: &Computer, folder: &str, scope: Scope, remove: bool) -> String {
    let there = Computer { disk: computer.disk.clone(), folder: Path::new(folder), env: computer.env.clone() };
    there.run(InitOptions { hosts: vec![HostName::Claude], scope, remove, ..Default::default() }).unwrap()
}

#[test]
fn the_local_server_goes_with_the_last_folder_that_uses_it() {
    let folders = ["/app", "/app/apps/web", "/app/.a/b/c/d/e/f/g", WORKTREE];
    for first in folders {
        for last in folders.into_iter().filter(|last| *last != first) {
            let computer = repository();
            init_in(&computer, first, Scope::Local, false);
            init_in(&computer, last, Scope::Local, false);

            let report = init_in(&computer, first, Scope::Local, true);
            assert!(report.contains("Kept the MCP server in /home/dev/.claude.json"), "{first}, {last}: {report}");
            assert!(computer.json("/home/dev/.claude.json")["projects"]["/app"]["mcpServers"]["cora"].is_object());
            init_in(&computer, last, Scope::Local, true);
            assert!(!computer.disk.paths().contains(&Path::new("/home/dev/.claude.json")), "{first}, {last}");
        }
    }
}

#[test]
fn a_nested_repository_does_not_hold_the_local_server() {
    let computer = repository();
    computer.write("vendor/lib/.git/HEAD", "");
    init_in(&computer, "/app", Scope::Local, false);
    init_in(&computer, "/app/vendor/lib", Scope::Local, false);
    init_in(&computer, "/app", Scope::Local, true);
    let projects = &computer.json("/home/dev/.claude.json")["projects"];
    assert_eq!(projects.as_object().unwrap().keys().collect::<Vec<_>>(), ["/app/vendor/lib"]);
}

#[test]
fn only_a_worktree_that_claude_code_made_is_served_by_the_main_checkouts_package() {
    let computer = repository();
    computer.write("node_modules/.bin/cora", "");
    computer.write("trees/own/.git", "gitdir: /app/.git/worktrees/own\n");
    for (worktree, is_served) in [(WORKTREE, true), ("/app/trees/own", false)] {
        computer.write(&format!("{worktree}/package.json"), r#"{ "devDependencies": { "@vispero/cora": "*" } }"#);
        let report = init_in(&computer, worktree, Scope::Project, false);
        assert_eq!(!report.contains("is not installed"), is_served, "{report}");
    }
}

#[test]
fn a_skill_that_a_subfolder_shares_by_a_link_stays() {
    let computer = repository();
    computer.disk.link(&Path::new("/app/web/.claude/skills"), &Path::new("/app/.claude/skills"));
    init_in(&computer, "/app", Scope::Project, false);
    init_in(&computer, "/app/web", Scope::Project, false);
    assert!(init_in(&computer, "/app", Scope::Project, true).contains("Kept the skill"));
    assert!(computer.read("web/.claude/skills/a11y-check-ui-edits/SKILL.md").contains("a11y"));
}
