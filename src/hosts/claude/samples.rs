//! Claude Code's side of an exchange.

use cora_base::path::Path;
use serde_json::{Value, json};

use super::{Claude, PROJECT_FIXER};
use crate::samples::{AfterFailure, Samples, ToolCall};

impl Samples for Claude {
    fn dress(&self, mut payload: Value, turn: &str) -> Value {
        payload["prompt_id"] = turn.into();
        payload
    }

    /// A subagent never gets its caller's history.
    fn spawn_call(&self, brief: &str, _with_history: bool) -> ToolCall {
        ToolCall::new("Agent", json!({ "subagent_type": PROJECT_FIXER, "prompt": brief }), json!({}))
    }

    fn fixer_file(&self) -> Option<(&'static str, &'static str)> {
        Some((".claude/agents/cora-a11y-fixer.md", ""))
    }

    fn shell_call(&self, command: &str, changed: Option<Vec<Path>>) -> ToolCall {
        let response = changed.map_or("".into(), |files| json!({ "bashEditDiff": { "changedFiles": files } }));
        ToolCall::new("Bash", json!({ "command": command }), response)
    }

    fn after_failure(&self, _call: &ToolCall) -> AfterFailure {
        AfterFailure::Event("PostToolUseFailure")
    }

    fn hand_back_call(&self) -> Option<ToolCall> {
        Some(ToolCall::new("SubagentHandback", json!({ "message": "Done." }), json!({ "success": true })))
    }

    fn notification(&self, agent: &str, was_cancelled: bool) -> Option<String> {
        let status = if was_cancelled { "killed" } else { "completed" };
        Some(format!(
            "<task-notification>\n<task-id>{agent}</task-id>\n<status>{status}</status>\n</task-notification>"
        ))
    }

    fn list_running(&self, stop: &mut Value, running: &[(&str, &str)]) {
        let task = |(id, agent_type): &(&str, &str)| json!({ "id": id, "status": "running", "agent_type": agent_type });
        stop["background_tasks"] = running.iter().map(task).collect();
    }
}
