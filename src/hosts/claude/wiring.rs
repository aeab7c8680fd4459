//! What `cora init` writes for Claude Code.

use cora_base::{checkout, path::Path, world::World};
use serde_json::{Value, json};

use super::settings::{HOME_VARIABLE, SERVERS_FILE};
use super::{Claude, PROFILE, PROJECT_FIXER, doctor};
use crate::wiring::command::{self, HOOK_MARK};
use crate::wiring::hooks::{Handler, SECONDS, SECONDS_AFTER_TOOL, SECONDS_ON_INTERRUPT, WiredEvent};
use crate::wiring::{
    Content, Conventions, Environment, Examination, Finding, Installation, ManagedEntry, Reach, Role, Scope, Server,
    ServerList, Wired, Wiring, agents, home,
};

const TOOLS: &str =
    "^(Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|Agent|Task|SubagentHandback|mcp__(plugin_cora_)?cora__.+)$";
const FAILURES: &str = "^(Bash|PowerShell|mcp__(plugin_cora_)?cora__.+)$";
const FIXERS: &str = "^cora[:-]a11y-fixer$";
const NEEDED_TOOLS: &[&str] =
    &["Write", "Edit", "Bash", "mcp__cora__scan", "mcp__cora__verify_fix", "mcp__cora__inspect"];

const BASH_VARIABLE: &str = "CLAUDE_CODE_GIT_BASH_PATH";
/// Holds the servers of the user and local scopes, beside the details of the user's account.
const USER_FILE: &str = ".claude.json";

const CONVENTIONS: Conventions = Conventions {
    events: &[
        WiredEvent::new("SessionStart", SECONDS),
        WiredEvent::new("UserPromptSubmit", SECONDS),
        WiredEvent::new("PreToolUse", SECONDS).matching(TOOLS).about(NEEDED_TOOLS),
        WiredEvent::new("PostToolUse", SECONDS_AFTER_TOOL).matching(TOOLS).about(NEEDED_TOOLS),
        WiredEvent::new("PostToolUseFailure", SECONDS_AFTER_TOOL).matching(FAILURES),
        // Another subagent's start says nothing to CORA, but its report is checked at its stop.
        WiredEvent::new("SubagentStart", SECONDS).matching(FIXERS).replacing("").about(&[PROJECT_FIXER]),
        WiredEvent::new("SubagentStop", SECONDS).about(&[PROJECT_FIXER]),
        WiredEvent::new("Stop", SECONDS),
        WiredEvent::new("StopFailure", SECONDS),
        WiredEvent::new("Interrupt", SECONDS_ON_INTERRUPT),
    ],
    variables: &[HOME_VARIABLE, BASH_VARIABLE],
    has_local_scope: true,
    reads_folders_above: false,
    reads_hooks_of_main_checkout: false,
    stops_at_bad_settings: false,
    names_project: true,
    plugin_suffices: true,
    private_file: Some(USER_FILE),
};

impl Wiring for Claude {
    fn conventions(&self) -> &'static Conventions {
        &CONVENTIONS
    }

    fn handler(&self, reach: Reach, timeout: u32) -> Handler {
        // `claude --worktree` starts in `.claude/worktrees/NAME`, which has the main checkout's packages above it.
        let at_root = r#"[ -e "$dir/.git" ] && [ ! "$dir/../.." -ef "$dir/../../../.claude" ]"#;
        let posix = command::posix(PROFILE.name, reach, "${CLAUDE_PROJECT_DIR:-.}", at_root);
        Handler::new(format!("{posix} {HOOK_MARK}"), timeout)
    }

    fn moved_settings(&self, world: &World, environment: &Environment) -> Option<Path> {
        environment.path(world, HOME_VARIABLE)
    }

    fn hooks_file(&self, scope: Scope) -> &'static str {
        if scope == Scope::Local { "settings.local.json" } else { "settings.json" }
    }

    fn first_step(&self, scope: Scope) -> &'static str {
        match scope {
            Scope::User => "Restart Claude Code.",
            _ => "Start Claude Code in this folder, and trust the folder if it asks.",
        }
    }

    fn examine(&self, examination: &Examination, wired: &Wired) -> Vec<Finding> {
        doctor::examine(examination, wired)
    }

    fn server_list(
        &self,
        world: &World,
        environment: &Environment,
        scope: Scope,
        folder: &Path,
    ) -> Result<Option<ServerList>, String> {
        let file = match scope {
            Scope::Project => folder.join(SERVERS_FILE),
            _ => self.moved_settings(world, environment).map_or_else(|| home(world), Ok)?.join(USER_FILE),
        };
        let mut way = vec!["mcpServers".into()];
        if scope == Scope::Local {
            let project = checkout::main(&*world.system, folder).unwrap_or_else(|| folder.clone());
            way.splice(..0, ["projects".into(), project.to_string()]);
        }
        Ok(Some(ServerList { file, way }))
    }

    fn entries(&self, installation: &Installation, reach: Reach, _variables: &[String]) -> Vec<ManagedEntry> {
        let server = |ServerList { file, way }| {
            ManagedEntry::new(file, Role::Server, Content::Server { way, server: Server::new(reach) })
        };
        let listed = |way: &[&str], item| {
            let way = way.iter().map(ToString::to_string).collect();
            ManagedEntry::new(installation.hooks_file(), Role::Approval, Content::Listed { way, item })
        };
        let file = |name, role, text| ManagedEntry::new(installation.settings.join(name), role, Content::File(text));
        let mut entries = Vec::from_iter(installation.servers.clone().map(server));
        entries.extend([
            listed(&["permissions", "allow"], "mcp__cora"),
            file("agents/cora-a11y-fixer.md", Role::Fixer, agents::fixer(PROJECT_FIXER)),
            file("skills/a11y-check-ui-edits/SKILL.md", Role::Skill, agents::skill()),
        ]);
        entries.extend((installation.scope == Scope::Project).then(|| listed(&["enabledMcpjsonServers"], "cora")));
        entries
    }

    fn plugin_server(&self) -> Option<Value> {
        Some(json!(Server::new(Reach::AnyProject)))
    }

    fn posix_shell(&self, examination: &Examination) -> Option<Path> {
        if !examination.folder.is_windows() {
            return Some(Path::new("/bin/sh"));
        }
        // The `bash` on Windows's PATH is often that of WSL.
        let git = || examination.program("git").unwrap_or_else(|| Path::new("C:/Program Files/Git/cmd/git.exe"));
        Some(examination.environment.get(BASH_VARIABLE).map_or_else(|| git().join("../../bin/bash.exe"), Path::new))
    }
}
