//! What a host tells the hook, with none of the host's own words left in it.

use cora_base::path::Path;
use serde_json::Value;

use crate::edit::Edit;

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// Untrusted text.
    pub session: String,
    pub agent: Agent,
    /// Where the agent is now. It follows a `cd`, so it is never the project root.
    pub cwd: Path,
    /// The host's id for the tool call, where it gives one.
    pub call: Option<String>,
    pub kind: Kind,
}

/// Who acted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Agent {
    /// The main agent has none.
    pub id: Option<String>,
    /// The main agent is the fixer too, where a session was started as it.
    pub is_fixer: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    SessionStart,
    /// Only what the user typed.
    Prompt {
        text: String,
    },
    /// Text that reached the main agent as a prompt, though no user typed it. It may tell of a subagent's end.
    Notification {
        ended: Option<String>,
    },
    BeforeTool(Tool),
    AfterTool(Tool, Outcome),
    SubagentStart,
    /// `report` is what the subagent's caller gets.
    SubagentStop {
        report: String,
    },
    /// `background` holds the agents that still run, where the host lists them.
    Stop {
        background: Option<Vec<Agent>>,
    },
    /// The agent's turn was cut off, by the user or by a failure.
    Interrupt,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tool {
    Edit(Edit),
    /// An edit whose event does not even name the file.
    Unreadable,
    Shell {
        command: String,
    },
    /// One of CORA's own tools, with its arguments.
    Cora {
        input: Value,
    },
    /// Starts a subagent. `with_history` says that it would see its caller's conversation.
    Spawn {
        is_fixer: bool,
        brief: String,
        with_history: bool,
    },
    /// Delivers a subagent's report, and so ends its run.
    HandBack {
        report: String,
    },
}

/// How a tool call went.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub failed: bool,
    /// The files that a shell command created, changed or deleted, where the host lists them.
    pub changed: Option<Vec<Path>>,
    /// An edited file's text before the edit, where the host gives it.
    pub original: Option<String>,
    /// What one of CORA's tools answered.
    pub result: Value,
}
