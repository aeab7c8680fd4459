//! Claude Code's events and replies.

use cora_base::path::Path;
use cora_model::decision::{Action, Decision};
use cora_model::edit::{Edit, Matching, Replacement};
use cora_model::event::{Agent, Event, Kind, Outcome, Tool};
use serde_json::Value;

use super::{PLUGIN_FIXER, PROJECT_FIXER};
use crate::payload::{Payload, tool_result};
use crate::reply::Reply;

pub fn event(payload: &Payload, start: &Path) -> Option<Event> {
    let cwd = payload.cwd(start);
    let kind = match payload.event_name() {
        "SessionStart" => Kind::SessionStart,
        "UserPromptSubmit" if payload.text("agent_id").is_none() => prompt(payload.text("prompt").unwrap_or_default()),
        "PreToolUse" => Kind::BeforeTool(tool(payload, &cwd)?),
        "PostToolUse" => {
            let tool = tool(payload, &cwd)?;
            let outcome = outcome(&tool, payload.get("tool_response"), &cwd);
            Kind::AfterTool(tool, outcome)
        }
        "PostToolUseFailure" => Kind::AfterTool(tool(payload, &cwd)?, Outcome { failed: true, ..Outcome::default() }),
        "SubagentStart" => Kind::SubagentStart,
        // Compaction ends with a stop of an agent that has no type.
        "SubagentStop" if payload.text("agent_type") != Some("") => {
            Kind::SubagentStop { report: payload.text("last_assistant_message").unwrap_or_default().into() }
        }
        "Stop" => Kind::Stop { background: payload.get("background_tasks").as_array().map(|tasks| running(tasks)) },
        "Interrupt" | "StopFailure" => Kind::Interrupt,
        _ => return None,
    };
    Some(payload.event(start, is_fixer(payload.text("agent_type")), kind))
}

pub fn reply(payload: &Payload, decision: &Decision) -> Option<Value> {
    let mut reply = Reply::new(payload, decision);
    match &decision.action {
        Action::Pass => {
            if let Some(run) = &decision.run {
                let mut input = payload.get("tool_input").as_object().cloned().unwrap_or_default();
                input.insert("run".into(), run.as_str().into());
                reply.set("updatedInput", input);
            }
        }
        Action::Ask(reason) => reply.permission("ask", reason),
        Action::Deny(reason) => reply.permission("deny", reason),
        // A block would be shown as an error.
        Action::KeepGoing(reason) if payload.event_name() == "Stop" => reply.set("additionalContext", reason.as_str()),
        // Inside a hand-back, only a block keeps a subagent going.
        Action::KeepGoing(reason) => reply.block(reason),
    }
    reply.finish()
}

fn is_fixer(agent_type: Option<&str>) -> bool {
    matches!(agent_type, Some(PROJECT_FIXER | PLUGIN_FIXER))
}

/// Only its opening tag tells a notification or a subagent's message from what the user typed.
fn prompt(text: &str) -> Kind {
    let start = text.trim_start();
    if start.starts_with("<task-notification") {
        let element = |name| Some(text.split_once(&format!("<{name}>"))?.1.split_once('<')?.0.trim());
        Kind::Notification { ended: element("task-id").filter(|_| has_ended(element("status"))).map(String::from) }
    } else if start.starts_with("<agent-message") {
        Kind::Notification { ended: None }
    } else {
        Kind::Prompt { text: text.into() }
    }
}

fn tool(payload: &Payload, cwd: &Path) -> Option<Tool> {
    let text = |key| payload.input(key).unwrap_or_default().to_owned();
    Some(match payload.text("tool_name")? {
        name @ ("Write" | "Edit" | "MultiEdit" | "NotebookEdit") => {
            edit(name, payload, cwd).map_or(Tool::Unreadable, Tool::Edit)
        }
        "Bash" | "PowerShell" => Tool::Shell { command: text("command") },
        "Agent" | "Task" => {
            let agent_type = payload.input("subagent_type");
            let brief = format!("{}\n{}", text("description"), text("prompt"));
            Tool::Spawn { is_fixer: is_fixer(agent_type), brief, with_history: false }
        }
        "SubagentHandback" => Tool::HandBack { report: text("message") },
        name if name.starts_with("mcp__cora__") || name.starts_with("mcp__plugin_cora_cora__") => {
            Tool::Cora { input: payload.get("tool_input").clone() }
        }
        _ => return None,
    })
}

fn edit(name: &str, payload: &Payload, cwd: &Path) -> Option<Edit> {
    let input = payload.get("tool_input");
    let text = |key| payload.input(key).map(String::from);
    let path = cwd.join(payload.input("file_path").or(payload.input("notebook_path"))?);
    Some(match (name, text("content"), text("old_string"), text("new_string")) {
        ("Write", Some(content), _, _) => Edit::Write { path, content },
        ("Edit", _, Some(old), Some(new)) => {
            let replacement = Replacement { old, new, all: input["replace_all"] == true, matching: Matching::Quotes };
            Edit::Replace { path, replacement }
        }
        _ => Edit::Opaque { path, text: payload.all_input() },
    })
}

fn outcome(tool: &Tool, response: &Value, cwd: &Path) -> Outcome {
    let mut outcome = Outcome { failed: response["success"] == false, ..Outcome::default() };
    match tool {
        Tool::Edit(_) => outcome.original = response["originalFile"].as_str().map(String::from),
        Tool::Shell { .. } => {
            let listed = response["bashEditDiff"]["changedFiles"].as_array();
            outcome.changed =
                listed.map(|files| files.iter().filter_map(|file| Some(cwd.join(file.as_str()?))).collect());
        }
        Tool::Cora { .. } => outcome.result = tool_result(response),
        _ => {}
    }
    outcome
}

fn running(tasks: &[Value]) -> Vec<Agent> {
    let agent = |task: &Value| Agent {
        id: task["id"].as_str().map(String::from),
        is_fixer: is_fixer(task["agent_type"].as_str()),
    };
    tasks.iter().filter(|task| !has_ended(task["status"].as_str())).map(agent).collect()
}

fn has_ended(status: Option<&str>) -> bool {
    matches!(status, Some("completed" | "killed" | "failed"))
}
