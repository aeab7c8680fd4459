//! Gemini CLI's events and replies. Its payloads name no agent and no call, so the fixer's loop does not run there.

use cora_base::path::Path;
use cora_model::decision::{Action, Decision};
use cora_model::edit::{Edit, Matching, Replacement};
use cora_model::event::{Event, Kind, Outcome, Tool};
use serde_json::{Value, json};

use crate::payload::Payload;

pub fn sent(payload: &Payload) -> bool {
    matches!(payload.event_name(), "BeforeAgent" | "AfterAgent" | "BeforeTool" | "AfterTool" | "PreCompress")
        || (payload.event_name() == "SessionStart" && payload.text("timestamp").is_some())
}

pub fn event(payload: &Payload, start: &Path) -> Option<Event> {
    let mut cwd = payload.cwd(start);
    let kind = match payload.event_name() {
        "SessionStart" => Kind::SessionStart,
        "BeforeAgent" => Kind::Prompt { text: typed_by_user(payload.text("prompt").unwrap_or_default()).into() },
        "BeforeTool" => Kind::BeforeTool(tool(payload, &cwd)?),
        // What a subagent hands back has been judged before the call.
        "AfterTool" if payload.text("tool_name") == Some("complete_task") => return None,
        "AfterTool" => Kind::AfterTool(tool(payload, &cwd)?, outcome(payload.get("tool_response"))),
        "AfterAgent" => Kind::Stop { background: None },
        _ => return None,
    };
    if payload.text("tool_name") == Some("run_shell_command") {
        cwd = cwd.join(payload.input("dir_path").unwrap_or_default());
    }
    Some(Event { cwd, ..payload.event(start, false, kind) })
}

/// Gemini's `ask` hangs a run that has no user, so it is never sent.
pub fn reply(payload: &Payload, decision: &Decision) -> Option<Value> {
    let mut reply = json!({});
    let context = decision.context.join("\n\n");
    if let Action::Ask(reason) | Action::Deny(reason) = &decision.action {
        reply["decision"] = "deny".into();
        reply["reason"] = format!("{reason}\n\n{context}").trim_end().into();
    } else if !context.is_empty() && matches!(payload.event_name(), "SessionStart" | "BeforeAgent" | "AfterTool") {
        reply["hookSpecificOutput"] = json!({ "hookEventName": payload.event_name(), "additionalContext": context });
    }
    if !decision.warnings.is_empty() {
        reply["systemMessage"] = decision.warnings.join("\n").into();
    }
    (reply != json!({})).then_some(reply)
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
        "invoke_agent" => Tool::Spawn { is_fixer: false, brief: text("prompt"), with_history: false },
        "complete_task" => Tool::HandBack { report: payload.all_input() },
        _ => return None,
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

fn outcome(response: &Value) -> Outcome {
    let shown = &response["returnDisplay"];
    let original = shown["originalContent"].as_str().filter(|_| shown["isNewFile"] != true).map(String::from);
    Outcome { failed: !response["error"].is_null(), original, ..Outcome::default() }
}
