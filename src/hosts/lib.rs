//! The coding agents that call the hook. Nothing outside this folder knows their JSON.

mod claude;
mod codex;
pub mod dialect;
mod gemini;
mod payload;
mod reply;

use cora_base::{json, path::Path, world::World};
use cora_model::{decision::Decision, event::Event};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::claude::{PLUGIN_FIXER, PROJECT_FIXER};
pub use self::codex::FIXER as CODEX_FIXER;
pub use self::payload::{Payload, sniff};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "lowercase")]
#[tsify(rename = "HostName")]
pub enum Host {
    Claude,
    Codex,
    Gemini,
}

impl Host {
    pub const ALL: &[Self] = &[Self::Claude, Self::Codex, Self::Gemini];

    /// The value of `--agent`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|host| host.name().eq_ignore_ascii_case(name))
    }

    /// The environment is no guide, since each host sets some of Claude Code's variables.
    pub fn of(payload: &Payload) -> Self {
        if codex::sent(payload) {
            Self::Codex
        } else if gemini::sent(payload) {
            Self::Gemini
        } else {
            Self::Claude
        }
    }

    /// The folder in which the session was started.
    pub fn start(self, world: &World) -> Path {
        let named = match self {
            Self::Claude => world.path_variable("CLAUDE_PROJECT_DIR"),
            Self::Codex | Self::Gemini => None,
        };
        named.unwrap_or_else(|| world.machine.cwd.clone())
    }

    /// Nothing for an event or a tool that is none of CORA's business.
    pub fn event(self, payload: &Payload, start: &Path) -> Option<Event> {
        match self {
            Self::Claude => claude::event(payload, start),
            Self::Codex => codex::event(payload, start),
            Self::Gemini => gemini::event(payload, start),
        }
    }

    /// Nothing where the hook is silent.
    pub fn reply(self, payload: &Payload, decision: &Decision) -> Option<Value> {
        match self {
            Self::Claude => claude::reply(payload, decision),
            Self::Codex => codex::reply(payload, decision),
            Self::Gemini => gemini::reply(payload, decision),
        }
    }

    /// Whether the host can run the fixer, and tells its calls from other agents'.
    pub fn has_fixer(self) -> bool {
        matches!(self, Self::Claude | Self::Codex)
    }

    /// Gemini drops what a hook tells the agent before a tool call, unless it refuses the call.
    pub fn takes_context_before_a_tool(self) -> bool {
        self != Self::Gemini
    }

    /// Whether the host can put a tool call to the user. Where it cannot, the user approves by a phrase.
    pub fn can_ask(self) -> bool {
        self == Self::Claude
    }
}

/// An MCP tool's result, which a host passes on whole, as its content blocks, or as JSON text.
fn tool_result(response: &Value) -> Value {
    match response {
        Value::String(text) => json::parse(text).unwrap_or_default(),
        Value::Array(blocks) => {
            blocks.iter().map(|block| tool_result(&block["text"])).find(Value::is_object).unwrap_or_default()
        }
        _ if response["structuredContent"].is_object() => response["structuredContent"].clone(),
        _ if response["content"].is_array() => tool_result(&response["content"]),
        _ => response.clone(),
    }
}
