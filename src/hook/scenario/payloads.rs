//! The hosts' side of a scenario: each step's events, in the shapes of `tests/recordings`.

use cora_base::path::Path;
use cora_hosts::{CODEX_FIXER, Host, PROJECT_FIXER};
use serde_json::{Value, json};

use super::{Spawn, Step};

pub struct ToolCall {
    pub name: String,
    pub input: Value,
    pub response: Value,
}

pub fn fixer_name(host: Host) -> &'static str {
    if host == Host::Codex { CODEX_FIXER } else { PROJECT_FIXER }
}

pub fn agent_type(host: Host, agent: &str) -> &'static str {
    if agent.starts_with("fixer") { fixer_name(host) } else { "default" }
}

/// Codex's patch replaces a whole text, so that any piece of a line can be changed.
pub fn edit(host: Host, step: &Step, path: &Path, before: Option<&str>, after: Option<&str>) -> ToolCall {
    let marked = |mark: char, text: &str| -> String { text.lines().map(|line| format!("{mark}{line}\n")).collect() };
    if host == Host::Codex {
        let body = match (before.filter(|_| step.edit.is_some()), after) {
            (_, None) => format!("Delete File: {path}\n"),
            (None, Some(after)) => format!("Add File: {path}\n{}", marked('+', after)),
            (Some(before), Some(after)) => {
                format!("Update File: {path}\n@@\n{}{}", marked('-', before), marked('+', after))
            }
        };
        let input = json!({ "command": format!("*** Begin Patch\n*** {body}*** End Patch") });
        return call("apply_patch", input, "Exit code: 0\nOutput:\nSuccess.\n".into());
    }
    let response = json!({ "originalFile": before });
    match after {
        None => call("Bash", json!({ "command": format!("rm '{path}'") }), listing(vec![path.clone()])),
        Some(_) if step.edit.is_some() => {
            call("Edit", json!({ "file_path": path, "old_string": step.from, "new_string": step.to }), response)
        }
        Some(after) => call("Write", json!({ "file_path": path, "content": after }), response),
    }
}

pub fn shell(host: Host, step: &Step, command: &str, root: &Path) -> ToolCall {
    let is_listed = host == Host::Claude && step.listed;
    let response =
        if is_listed { listing(step.changes.keys().map(|file| root.join(file)).collect()) } else { "".into() };
    call("Bash", json!({ "command": command }), response)
}

pub fn spawn(host: Host, spawn: Spawn) -> ToolCall {
    let brief = "Check the edited pages.";
    if host != Host::Codex {
        return call("Agent", json!({ "subagent_type": PROJECT_FIXER, "prompt": brief }), json!({}));
    }
    let turns = if spawn == Spawn::WithHistory { "all" } else { "none" };
    let input = json!({ "agent_type": CODEX_FIXER, "task_name": "check", "message": brief, "fork_turns": turns });
    call("collaborationspawn_agent", input, "{}".into())
}

pub fn cora_tool(host: Host, step: &Step) -> ToolCall {
    let scanned = step.scan.clone().unwrap_or_else(|| vec!["/".into()]);
    let pages =
        scanned.iter().map(|route| (route, "scanned")).chain(step.not_scanned.iter().map(|it| (it, "not-scanned")));
    let pages: Vec<Value> = pages.map(|(route, status)| json!({ "route": route, "status": status })).collect();
    let issue = |id| json!({ "id": id, "rule": "axe/button-name", "routes": scanned, "baseline": false });
    let issues: Vec<Value> = step.finds.iter().map(issue).collect();
    let (name, input, mut result) = match &step.verify {
        Some(issue) => (
            "mcp__cora__verify_fix",
            json!({ "issue": issue }),
            json!({ "issue": issue, "outcome": step.outcome, "attemptsLeft": step.attempts_left, "pages": pages }),
        ),
        None => (
            "mcp__cora__scan",
            json!({ "files": step.files }),
            json!({ "pages": pages, "issues": issues, "unrendered": step.unrendered }),
        ),
    };
    if let Some(files) = &step.not_on_these_pages {
        result["notOnThesePages"] = json!(files);
    }
    call(
        name,
        input,
        if host == Host::Codex { json!({ "structuredContent": result }) } else { result.to_string().into() },
    )
}

/// Gemini has Claude Code's prompts, edits, commands and stops under other names.
pub fn for_gemini(mut payload: Value) -> Value {
    const NAMES: [(&str, &str, &str); 7] = [
        ("hook_event_name", "UserPromptSubmit", "BeforeAgent"),
        ("hook_event_name", "PreToolUse", "BeforeTool"),
        ("hook_event_name", "PostToolUse", "AfterTool"),
        ("hook_event_name", "Stop", "AfterAgent"),
        ("tool_name", "Write", "write_file"),
        ("tool_name", "Edit", "replace"),
        ("tool_name", "Bash", "run_shell_command"),
    ];
    for (key, claude, gemini) in NAMES {
        if payload[key] == claude {
            payload[key] = gemini.into();
        }
    }
    if let Some(response) = payload.get_mut("tool_response") {
        *response = json!({ "returnDisplay": { "originalContent": response["originalFile"] } });
    }
    if let Some(fields) = payload.as_object_mut() {
        fields.retain(|key, _| key != "prompt_id" && key != "tool_use_id");
    }
    payload
}

pub fn hand_back() -> ToolCall {
    call("SubagentHandback", json!({ "message": "Done." }), json!({ "success": true }))
}

pub fn notification(agent: &str, status: &str) -> String {
    format!("<task-notification>\n<task-id>{agent}</task-id>\n<status>{status}</status>\n</task-notification>")
}

pub fn background_tasks(running: &[String]) -> Value {
    let task = |id: &String| json!({ "id": id, "status": "running", "agent_type": agent_type(Host::Claude, id) });
    running.iter().map(task).collect()
}

fn listing(files: Vec<Path>) -> Value {
    json!({ "bashEditDiff": { "changedFiles": files } })
}

fn call(name: &str, input: Value, response: Value) -> ToolCall {
    ToolCall { name: name.into(), input, response }
}
