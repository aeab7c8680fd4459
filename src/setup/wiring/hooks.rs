//! The events that each host sends to the hook. They serve every config, so turning a check on needs no new wiring.

use cora_hosts::{CODEX_FIXER, Host, PROJECT_FIXER};
use serde::Serialize;

use super::command::{self, Reach};

const CLAUDE_TOOLS: &str =
    "^(Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|Agent|Task|SubagentHandback|mcp__(plugin_cora_)?cora__.+)$";
const CLAUDE_FAILURES: &str = "^(Bash|PowerShell|mcp__(plugin_cora_)?cora__.+)$";
const CODEX_TOOLS: &str = "^(apply_patch|Bash|mcp__cora__.+)$|spawn_agent$";
const GEMINI_TOOLS: &str = "^(write_file|replace|run_shell_command|invoke_agent|complete_task)$";

const SECONDS: u32 = 60;
/// `command` checks run after a tool, and may compile a project.
const SECONDS_AFTER_TOOL: u32 = 600;
/// The most that Codex allows while the user waits.
const SECONDS_ON_INTERRUPT: u32 = 3;

#[derive(Clone, Debug, Serialize)]
pub struct Group {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matcher: Option<&'static str>,
    pub hooks: [Handler; 1],
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Handler {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'static str>,
    pub r#type: &'static str,
    pub command: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command_windows: Option<String>,
    pub timeout: u32,
}

/// Each event's name, with CORA's entry for it.
pub fn groups(host: Host, reach: Reach) -> Vec<(&'static str, Group)> {
    let handler = |seconds| Handler {
        name: (host == Host::Gemini).then_some("cora"),
        r#type: "command",
        command: command::hook(host, reach),
        command_windows: (host == Host::Codex).then(|| command::powershell(host, reach)),
        timeout: if host == Host::Gemini { seconds * 1000 } else { seconds },
    };
    let group = |&(event, matcher, seconds)| (event, Group { matcher, hooks: [handler(seconds)] });
    events(host).iter().map(group).collect()
}

/// The event that the guard answers.
pub fn before_tool(host: Host) -> &'static str {
    if host == Host::Gemini { "BeforeTool" } else { "PreToolUse" }
}

fn events(host: Host) -> &'static [(&'static str, Option<&'static str>, u32)] {
    match host {
        Host::Claude => &[
            ("SessionStart", None, SECONDS),
            ("UserPromptSubmit", None, SECONDS),
            ("PreToolUse", Some(CLAUDE_TOOLS), SECONDS),
            ("PostToolUse", Some(CLAUDE_TOOLS), SECONDS_AFTER_TOOL),
            ("PostToolUseFailure", Some(CLAUDE_FAILURES), SECONDS_AFTER_TOOL),
            ("SubagentStart", None, SECONDS),
            ("SubagentStop", None, SECONDS),
            ("Stop", None, SECONDS),
            ("StopFailure", None, SECONDS),
            ("Interrupt", None, SECONDS_ON_INTERRUPT),
        ],
        Host::Codex => &[
            ("SessionStart", None, SECONDS),
            ("UserPromptSubmit", None, SECONDS),
            ("PreToolUse", Some(CODEX_TOOLS), SECONDS),
            ("PostToolUse", Some(CODEX_TOOLS), SECONDS_AFTER_TOOL),
            ("SubagentStart", None, SECONDS),
            ("SubagentStop", None, SECONDS),
            ("Stop", None, SECONDS),
            ("Interrupt", None, SECONDS_ON_INTERRUPT),
        ],
        Host::Gemini => &[
            ("SessionStart", None, SECONDS),
            ("BeforeAgent", None, SECONDS),
            ("BeforeTool", Some(GEMINI_TOOLS), SECONDS),
            ("AfterTool", Some(GEMINI_TOOLS), SECONDS_AFTER_TOOL),
            ("AfterAgent", None, SECONDS),
        ],
    }
}

/// The tools or agents that an event's matcher must not leave out.
pub fn subjects(host: Host, event: &str) -> &'static [&'static str] {
    match (host, event) {
        (Host::Claude, "PreToolUse" | "PostToolUse") => {
            &["Write", "Edit", "Bash", "mcp__cora__scan", "mcp__cora__verify_fix"]
        }
        (Host::Claude, "SubagentStart" | "SubagentStop") => &[PROJECT_FIXER],
        (Host::Codex, "PreToolUse" | "PostToolUse") => {
            &["apply_patch", "Bash", "mcp__cora__scan", "mcp__cora__verify_fix"]
        }
        (Host::Codex, "SubagentStart" | "SubagentStop") => &[CODEX_FIXER],
        (Host::Gemini, "BeforeTool" | "AfterTool") => &["write_file", "replace", "run_shell_command"],
        _ => &[],
    }
}
