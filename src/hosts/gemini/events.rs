//! Gemini CLI's events and replies. Its payloads name no agent and no call.

use cora_base::{digest::digest, path::Path};
use cora_model::decision::{Action, Decision};
use cora_model::edit::{Edit, Matching, Replacement};
use cora_model::event::{Event, Kind, Outcome, Tool};
use cora_model::tool_reply::TOOL_NAMES;
use serde_json::{Value, json};

use super::{FIXER, messages};
use crate::payload::{Payload, tool_result};

pub fn sent(payload: &Payload) -> bool {
    matches!(payload.event_name(), "BeforeAgent" | "AfterAgent" | "BeforeTool" | "AfterTool" | "PreCompress")
        || (payload.event_name() == "SessionStart" && payload.text("timestamp").is_some())
}

pub fn event(payload: &Payload, start: &Path) -> Option<Event> {
    let mut cwd = payload.cwd(start);
    let kind = match payload.event_name() {
        "SessionStart" => Kind::SessionStart,
        "BeforeAgent" if is_from_hook(payload) => return None,
        "BeforeAgent" => Kind::Prompt { text: typed_by_user(payload.text("prompt").unwrap_or_default()).into() },
        "BeforeTool" => Kind::BeforeTool(tool(payload, &cwd)?),
        // What a subagent hands back has been judged before the call.
        "AfterTool" if payload.text("tool_name") == Some("complete_task") => return None,
        "AfterTool" => {
            let tool = tool(payload, &cwd)?;
            let outcome = outcome(&tool, payload.get("tool_response"));
            Kind::AfterTool(tool, outcome)
        }
        // The main agent waits for each subagent.
        "AfterAgent" => Kind::Stop { background: Some(Vec::new()) },
        _ => return None,
    };
    if payload.text("tool_name") == Some("run_shell_command") {
        cwd = cwd.join(payload.input("dir_path").unwrap_or_default());
    }
    Some(Event { cwd, call: cora_call(payload), ..payload.event(start, false, kind) })
}

/// Gemini's `ask` hangs a run that has no user, so it is never sent.
pub fn reply(payload: &Payload, decision: &Decision) -> Option<Value> {
    let mut reply = json!({});
    let context = decision.context.join("\n\n");
    if let Some(reason) = decision.action.reason() {
        let reason = match &decision.action {
            Action::KeepGoing(_) if payload.event_name() == "AfterAgent" => {
                format!("{}\n{reason}", messages::FROM_HOOK)
            }
            Action::KeepGoing(_) => format!("{reason}\n\n{}", messages::COMPLETE_AGAIN),
            _ => reason.into(),
        };
        reply["decision"] = "deny".into();
        reply["reason"] = format!("{reason}\n\n{context}").trim_end().into();
    } else if let Some(input) = changed_input(payload, decision, &context) {
        reply["hookSpecificOutput"] = json!({ "hookEventName": payload.event_name(), "tool_input": input });
    } else if !context.is_empty() && matches!(payload.event_name(), "SessionStart" | "BeforeAgent" | "AfterTool") {
        reply["hookSpecificOutput"] = json!({ "hookEventName": payload.event_name(), "additionalContext": context });
    }
    if !decision.warnings.is_empty() {
        reply["systemMessage"] = decision.warnings.join("\n").into();
    }
    (reply != json!({})).then_some(reply)
}

/// Gemini drops context before a tool, so what a fixer is told as it starts goes into its brief.
fn changed_input(payload: &Payload, decision: &Decision, context: &str) -> Option<Value> {
    let (key, value) = match &decision.run {
        Some(run) => ("run", run.clone()),
        None if payload.event_name() == "BeforeTool" && spawns_fixer(payload) && !context.is_empty() => {
            ("prompt", format!("{}\n\n{context}", payload.input("prompt")?))
        }
        None => return None,
    };
    let mut input = payload.get("tool_input").as_object().cloned().unwrap_or_default();
    input.insert(key.into(), value.into());
    Some(input.into())
}

/// Gemini joins the reasons of all hooks that held up the stop, so CORA's need not be the first.
fn is_from_hook(payload: &Payload) -> bool {
    payload.text("prompt").is_some_and(|prompt| typed_by_user(prompt).lines().any(|line| line == messages::FROM_HOOK))
}

fn spawns_fixer(payload: &Payload) -> bool {
    payload.text("tool_name") == Some("invoke_agent") && payload.input("agent_name") == Some(FIXER)
}

fn cora_tool(payload: &Payload) -> Option<&str> {
    payload.text("tool_name")?.strip_prefix("mcp_cora_").filter(|name| TOOL_NAMES.contains(name))
}

/// Calls run side by side, and only their arguments pair an end with its beginning. The hook adds `run` in between.
fn cora_call(payload: &Payload) -> Option<String> {
    let name = cora_tool(payload)?;
    let arguments = crate::settings::entries(payload.get("tool_input")).filter(|(key, _)| *key != "run");
    Some(digest(arguments.fold(name.to_owned(), |call, (key, value)| format!("{call} {key}={value}"))))
}

/// A prompt may start with what the hooks of `SessionStart` added, and end with the files that it names by `@`.
fn typed_by_user(prompt: &str) -> &str {
    let after_context = prompt.strip_prefix("<hook_context>").and_then(|rest| rest.split_once("</hook_context>"));
    let typed = after_context.map_or(prompt, |(_, typed)| typed.trim_start());
    typed.split_once("--- Content from referenced files ---").map_or(typed, |(typed, _)| typed)
}

fn tool(payload: &Payload, cwd: &Path) -> Option<Tool> {
    let text = |key| payload.input(key).unwrap_or_default().to_owned();
    Some(match payload.text("tool_name")? {
        name @ ("write_file" | "replace") => edit(name, payload, cwd).map_or(Tool::Unreadable, Tool::Edit),
        "run_shell_command" => Tool::Shell { command: text("command") },
        "invoke_agent" => Tool::Spawn { is_fixer: spawns_fixer(payload), brief: text("prompt"), with_history: false },
        "complete_task" => Tool::HandBack { report: payload.all_input() },
        _ => cora_tool(payload).map(|_| Tool::Cora { input: payload.get("tool_input").clone() })?,
    })
}

fn edit(name: &str, payload: &Payload, cwd: &Path) -> Option<Edit> {
    let text = |key| payload.input(key).map(String::from);
    let named = payload.input("file_path")?;
    // Gemini drops the `@` that a model copies from a prompt.
    let bare = named.strip_prefix('@').filter(|rest| !rest.starts_with("types/"));
    let path = cwd.join(bare.map_or(named, |rest| rest.trim_start_matches('/')));
    // It also searches the project for a path that does not exist, and tells only afterwards what it found.
    let found = payload.get("tool_response")["returnDisplay"]["filePath"].as_str().map(|found| cwd.join(found));
    if let Some(found) = found.filter(|found| *found != path && found.as_str().ends_with(&format!("/{named}"))) {
        return Some(Edit::Opaque { path: found, text: payload.all_input() });
    }
    Some(match (name, text("content"), text("old_string"), text("new_string")) {
        ("write_file", Some(content), _, _) => Edit::Write { path, content },
        ("replace", _, Some(old), Some(new)) => {
            let all = payload.get("tool_input")["allow_multiple"] == true;
            Edit::Replace { path, replacement: Replacement { old, new, all, matching: Matching::Indentation } }
        }
        _ => Edit::Opaque { path, text: payload.all_input() },
    })
}

fn outcome(tool: &Tool, response: &Value) -> Outcome {
    let shown = &response["returnDisplay"];
    let original = shown["originalContent"].as_str().filter(|_| shown["isNewFile"] != true).map(String::from);
    // The model's copy of a result is wrapped and escaped. The one to display is as the server gave it.
    let result = if matches!(tool, Tool::Cora { .. }) { tool_result(shown) } else { Value::Null };
    Outcome { failed: !response["error"].is_null(), original, result, ..Outcome::default() }
}
