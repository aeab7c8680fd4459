//! Codex's events and replies. Codex lets a call go ahead when the reply holds a field that it does not know.

use cora_base::path::Path;
use cora_model::decision::{Action, Decision};
use cora_model::edit::Edit;
use cora_model::event::{Event, Kind, Outcome, Tool};
use serde_json::Value;

use super::FIXER;
use crate::payload::{Payload, tool_result};
use crate::reply::Reply;

const QUESTION_REPLY: &str = "send_user_message_question_reply";

pub fn sent(payload: &Payload) -> bool {
    let transcript = payload.text("transcript_path").and_then(|path| path.rsplit(['/', '\\']).next());
    payload.text("turn_id").is_some()
        || transcript.is_some_and(|name| name.starts_with("rollout-"))
        || payload.text("tool_name") == Some("apply_patch")
}

pub fn event(payload: &Payload, start: &Path) -> Option<Event> {
    let kind = match payload.event_name() {
        "SessionStart" => Kind::SessionStart,
        // A subagent's prompt is its brief, which a model wrote.
        "UserPromptSubmit" if payload.text("agent_id").is_none() => {
            Kind::Prompt { text: typed_by_user(payload.text("prompt").unwrap_or_default()) }
        }
        "PreToolUse" => Kind::BeforeTool(tool(payload, start)?),
        "PostToolUse" => {
            let tool = tool(payload, start)?;
            let outcome = outcome(&tool, payload.get("tool_response"));
            Kind::AfterTool(tool, outcome)
        }
        "SubagentStart" => Kind::SubagentStart,
        "SubagentStop" => {
            Kind::SubagentStop { report: payload.text("last_assistant_message").unwrap_or_default().into() }
        }
        "Stop" => Kind::Stop { background: None },
        "Interrupt" => Kind::Interrupt,
        _ => return None,
    };
    Some(payload.event(start, is_fixer(payload.text("agent_type")), kind))
}

/// The run is left out: each agent has a server of its own, and `updatedInput` would need an `allow`.
pub fn reply(payload: &Payload, decision: &Decision) -> Option<Value> {
    let mut reply = Reply::new(payload, decision);
    match &decision.action {
        Action::Pass => {}
        Action::Ask(reason) | Action::Deny(reason) => {
            reply.permission("deny", reason);
            // A script in code mode can catch a denial and hide it. Context reaches the model regardless.
            let told: Vec<&str> = [reason].into_iter().chain(&decision.context).map(String::as_str).collect();
            reply.set("additionalContext", told.join("\n\n"));
        }
        Action::KeepGoing(reason) => reply.block(reason),
    }
    reply.finish()
}

fn is_fixer(agent_type: Option<&str>) -> bool {
    agent_type.map(str::trim) == Some(FIXER)
}

/// The reply to a model's question comes with that question, which must not pass for the user's words.
fn typed_by_user(prompt: &str) -> String {
    let Some((_, rest)) = prompt.split_once(&format!("<{QUESTION_REPLY}>")) else {
        return prompt.into();
    };
    let list = rest.rsplit_once(&format!("</{QUESTION_REPLY}>")).map_or(rest, |(list, _)| list);
    let replies: Value = serde_json::from_slice(list.as_bytes()).unwrap_or_default();
    let answers = replies.as_array().into_iter().flatten().filter_map(|reply| reply["answer"].as_str());
    answers.collect::<Vec<_>>().join("\n")
}

fn tool(payload: &Payload, start: &Path) -> Option<Tool> {
    let text = |key| payload.input(key).unwrap_or_default().to_owned();
    Some(match payload.text("tool_name")? {
        "apply_patch" => match payload.input("command") {
            Some(patch) => Tool::Edit(Edit::Patch { cwd: payload.cwd(start), text: patch.into() }),
            None => Tool::Unreadable,
        },
        "Bash" => Tool::Shell { command: text("command") },
        name if name.starts_with("mcp__cora__") => Tool::Cora { input: payload.get("tool_input").clone() },
        // The namespace, which a user can choose, is put in front with no separator.
        name if name.ends_with("spawn_agent") && !name.starts_with("mcp__") => Tool::Spawn {
            is_fixer: is_fixer(payload.input("agent_type")),
            brief: text("message"),
            with_history: hands_over_history(name, payload),
        },
        _ => return None,
    })
}

/// The older spawn tool has no task name, and hands over no history unless asked to. The newer one does by default.
fn hands_over_history(name: &str, payload: &Payload) -> bool {
    let input = payload.get("tool_input");
    let is_older = matches!(name, "spawn_agent" | "multi_agent_v1spawn_agent") && input["task_name"].is_null();
    match payload.input("fork_turns") {
        Some(turns) => !turns.trim().eq_ignore_ascii_case("none"),
        None => !is_older || input["fork_context"] == true,
    }
}

fn outcome(tool: &Tool, response: &Value) -> Outcome {
    let exit_code = response.as_str().and_then(|text| text.strip_prefix("Exit code: ")?.lines().next());
    match tool {
        Tool::Edit(_) => Outcome { failed: exit_code.is_some_and(|code| code.trim() != "0"), ..Outcome::default() },
        Tool::Cora { .. } => {
            Outcome { failed: response["isError"] == true, result: tool_result(response), ..Outcome::default() }
        }
        _ => Outcome::default(),
    }
}
