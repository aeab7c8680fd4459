//! Gemini CLI's side of an exchange.

use cora_base::path::Path;
use serde_json::{Value, json};

use super::{FIXER, Gemini, fixer, settings::LAYOUT};
use crate::samples::{Samples, ToolCall};

/// A field, its usual value and Gemini's.
const NAMES: [(&str, &str, &str); 9] = [
    ("hook_event_name", "UserPromptSubmit", "BeforeAgent"),
    ("hook_event_name", "PreToolUse", "BeforeTool"),
    ("hook_event_name", "PostToolUse", "AfterTool"),
    ("hook_event_name", "Stop", "AfterAgent"),
    ("tool_name", "Write", "write_file"),
    ("tool_name", "Edit", "replace"),
    ("tool_name", "Bash", "run_shell_command"),
    ("tool_name", "mcp__cora__scan", "mcp_cora_scan"),
    ("tool_name", "mcp__cora__verify_fix", "mcp_cora_verify_fix"),
];

impl Samples for Gemini {
    fn dress(&self, mut payload: Value, _turn: &str) -> Value {
        for (key, usual, own) in NAMES {
            if payload[key] == usual {
                payload[key] = own.into();
            }
        }
        if let Some(response) = payload.get_mut("tool_response").filter(|it| it["llmContent"].is_null()) {
            *response = json!({ "returnDisplay": { "originalContent": response["originalFile"] } });
        }
        if payload["tool_name"] == "invoke_agent" && payload["agent_type"].is_string() {
            payload["tool_input"]["agent_name"] = payload["agent_type"].clone();
        }
        if let Some(fields) = payload.as_object_mut() {
            fields.retain(|key, _| !key.starts_with("agent_"));
            // Only its time tells a call from an earlier one that is like it.
            if let Some(id) = fields.remove("tool_use_id") {
                fields.insert("timestamp".into(), id);
            }
        }
        payload
    }

    fn spawn_call(&self, brief: &str, _with_history: bool) -> ToolCall {
        ToolCall::new("invoke_agent", json!({ "agent_name": FIXER, "prompt": brief }), json!({ "llmContent": "Done." }))
    }

    /// In the user's home, where it needs no acknowledgment.
    fn fixer_file(&self) -> Option<(&'static str, &'static str)> {
        Some(("../.gemini/agents/cora-a11y-fixer.md", ""))
    }

    fn fixer_consent(&self, project: &Path, definition: &str) -> Option<(String, String)> {
        let acknowledged = json!({ project.as_str(): { FIXER: fixer::digest(definition.as_bytes()) } });
        Some((format!("{}/{}", LAYOUT.folder, fixer::ACKNOWLEDGMENTS), acknowledged.to_string()))
    }

    fn tool_response(&self, result: Value) -> Value {
        let wrapped = format!("<untrusted_context>\n{result}\n</untrusted_context>");
        json!({ "llmContent": [{ "text": wrapped }], "returnDisplay": result.to_string() })
    }

    fn hand_back_call(&self) -> Option<ToolCall> {
        Some(ToolCall::new("complete_task", json!({ "result": "Done." }), json!({ "llmContent": "Submitted." })))
    }
}
