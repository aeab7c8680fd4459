//! A host's own side of an exchange, for scenarios and for `doctor`'s probe, in the shapes of `tests/recordings`.
//!
//! The defaults are the shapes that most hosts have. An event comes to `dress` under its usual name.

use cora_base::path::Path;
use serde_json::{Value, json};

pub struct ToolCall {
    pub name: &'static str,
    pub input: Value,
    pub response: Value,
}

pub struct FileEdit<'a> {
    pub path: &'a Path,
    pub before: Option<&'a str>,
    /// Absent where the file is deleted.
    pub after: Option<&'a str>,
    /// The old piece and the new one, unless the file is written whole.
    pub replaced: Option<(&'a str, &'a str)>,
}

/// What a host sends after a tool call that failed.
pub enum AfterFailure {
    Nothing,
    /// The event that follows any call, with the tool's response.
    AsUsual,
    Event(&'static str),
}

pub trait Samples {
    /// Gives an event the host's own names and fields.
    fn dress(&self, payload: Value, turn: &str) -> Value;

    fn spawn_call(&self, brief: &str, with_history: bool) -> ToolCall;

    /// The path and the text of the least file that gives a project the fixer.
    fn fixer_file(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    /// The path from the user's home and the text of the file in which they accept a project's fixer, if they must.
    fn fixer_consent(&self, _project: &Path, _definition: &str) -> Option<(String, String)> {
        None
    }

    fn edit_call(&self, edit: &FileEdit) -> ToolCall {
        let (path, response) = (edit.path, json!({ "originalFile": edit.before }));
        match (edit.after, edit.replaced) {
            (None, _) => {
                let command = format!("rm '{}'", path.as_str().replace('\'', r"'\''"));
                self.shell_call(&command, Some(vec![path.clone()]))
            }
            (_, Some((old, new))) => {
                ToolCall::new("Edit", json!({ "file_path": path, "old_string": old, "new_string": new }), response)
            }
            (Some(after), None) => ToolCall::new("Write", json!({ "file_path": path, "content": after }), response),
        }
    }

    /// `changed` are the files for the host to name, if it ever does.
    fn shell_call(&self, command: &str, _changed: Option<Vec<Path>>) -> ToolCall {
        ToolCall::new("Bash", json!({ "command": command }), "".into())
    }

    /// An MCP tool's result, as the host passes it on.
    fn tool_response(&self, result: Value) -> Value {
        result.to_string().into()
    }

    fn after_failure(&self, _call: &ToolCall) -> AfterFailure {
        AfterFailure::Nothing
    }

    /// Absent where a subagent only ever stops.
    fn hand_back_call(&self) -> Option<ToolCall> {
        None
    }

    /// The prompt that tells the main agent of a subagent's end.
    fn notification(&self, _agent: &str, _was_cancelled: bool) -> Option<String> {
        None
    }

    /// Adds the subagents that still run, each as its id and its type, to a stop.
    fn list_running(&self, _stop: &mut Value, _running: &[(&str, &str)]) {}
}

impl ToolCall {
    pub fn new(name: &'static str, input: Value, response: Value) -> Self {
        Self { name, input, response }
    }

    /// The fields that the events before and after the call share.
    pub fn fields(&self, id: &str) -> Value {
        json!({ "tool_name": self.name, "tool_input": self.input, "tool_use_id": id })
    }
}
