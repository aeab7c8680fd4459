//! Codex's side of an exchange.

use serde_json::{Value, json};

use super::{Codex, FIXER};
use crate::samples::{AfterFailure, FileEdit, Samples, ToolCall};

impl Samples for Codex {
    fn dress(&self, mut payload: Value, turn: &str) -> Value {
        payload["turn_id"] = turn.into();
        payload
    }

    fn spawn_call(&self, brief: &str, with_history: bool) -> ToolCall {
        let turns = if with_history { "all" } else { "none" };
        let input = json!({ "agent_type": FIXER, "task_name": "check", "message": brief, "fork_turns": turns });
        ToolCall::new("collaborationspawn_agent", input, "{}".into())
    }

    fn fixer_file(&self) -> Option<(&'static str, &'static str)> {
        Some((
            ".codex/agents/fixer.toml",
            "name = 'a11y_fixer'\ndescription = 'Fixes'\ndeveloper_instructions = 'Fix.'\n",
        ))
    }

    /// The patch replaces a whole text, so that any piece of a line can be changed.
    fn edit_call(&self, edit: &FileEdit) -> ToolCall {
        let marked =
            |mark: char, text: &str| -> String { text.lines().map(|line| format!("{mark}{line}\n")).collect() };
        let path = edit.path;
        let body = match (edit.replaced.and(edit.before), edit.after) {
            (_, None) => format!("Delete File: {path}\n"),
            (None, Some(after)) => format!("Add File: {path}\n{}", marked('+', after)),
            (Some(before), Some(after)) => {
                format!("Update File: {path}\n@@\n{}{}", marked('-', before), marked('+', after))
            }
        };
        let input = json!({ "command": format!("*** Begin Patch\n*** {body}*** End Patch") });
        ToolCall::new("apply_patch", input, "Exit code: 0\nOutput:\nSuccess.\n".into())
    }

    fn tool_response(&self, result: Value) -> Value {
        json!({ "structuredContent": result })
    }

    fn after_failure(&self, call: &ToolCall) -> AfterFailure {
        if call.name == "Bash" { AfterFailure::AsUsual } else { AfterFailure::Nothing }
    }
}
