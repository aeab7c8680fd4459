//! Gemini CLI's side of an exchange.

use serde_json::{Value, json};

use super::Gemini;
use crate::samples::{Samples, ToolCall};

/// A field, its usual value and Gemini's.
const NAMES: [(&str, &str, &str); 7] = [
    ("hook_event_name", "UserPromptSubmit", "BeforeAgent"),
    ("hook_event_name", "PreToolUse", "BeforeTool"),
    ("hook_event_name", "PostToolUse", "AfterTool"),
    ("hook_event_name", "Stop", "AfterAgent"),
    ("tool_name", "Write", "write_file"),
    ("tool_name", "Edit", "replace"),
    ("tool_name", "Bash", "run_shell_command"),
];

impl Samples for Gemini {
    fn dress(&self, mut payload: Value, _turn: &str) -> Value {
        for (key, usual, own) in NAMES {
            if payload[key] == usual {
                payload[key] = own.into();
            }
        }
        if let Some(response) = payload.get_mut("tool_response") {
            *response = json!({ "returnDisplay": { "originalContent": response["originalFile"] } });
        }
        if let Some(fields) = payload.as_object_mut() {
            fields.remove("tool_use_id");
        }
        payload
    }

    fn spawn_call(&self, brief: &str, _with_history: bool) -> ToolCall {
        ToolCall::new("invoke_agent", json!({ "prompt": brief }), json!({}))
    }
}
