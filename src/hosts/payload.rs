//! An event as it arrives. A field that is missing, or has another type, counts as absent.

use cora_base::{json, order, path::Path};
use cora_model::event::{Agent, Event, Kind};
use memchr::memmem;
use serde_json::Value;

const NOT_AN_OBJECT: &str = "it is not an object";

#[derive(Clone, Debug, Default)]
pub struct Payload(pub Value);

impl Payload {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let value: Value = serde_json::from_slice(bytes)
            .or_else(|_| json::parse(&repaired(bytes)))
            .map_err(|error| error.to_string())?;
        if value.is_object() { Ok(Self(value)) } else { Err(NOT_AN_OBJECT.into()) }
    }

    pub fn get(&self, key: &str) -> &Value {
        &self.0[key]
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.0[key].as_str()
    }

    /// One of the tool's arguments.
    pub fn input(&self, key: &str) -> Option<&str> {
        self.0["tool_input"][key].as_str()
    }

    /// The text of all the tool's arguments, each on lines of its own.
    pub fn all_input(&self) -> String {
        all_text(self.get("tool_input"))
    }

    pub fn event_name(&self) -> &str {
        self.text("hook_event_name").unwrap_or_default()
    }

    pub fn cwd(&self, start: &Path) -> Path {
        start.join(self.text("cwd").unwrap_or_default())
    }

    /// Adds the fields that the hosts have in common.
    pub fn event(&self, start: &Path, is_fixer: bool, kind: Kind) -> Event {
        let owned = |key| self.text(key).filter(|text| !text.is_empty()).map(String::from);
        Event {
            session: owned("session_id").unwrap_or_default(),
            agent: Agent { id: owned("agent_id"), is_fixer },
            cwd: self.cwd(start),
            // Codex announces a patch that a shell command brings twice, and they are one call.
            call: owned("parent_tool_use_id").or_else(|| owned("tool_use_id")),
            kind,
        }
    }
}

/// What can be told of an event that is too large to parse, or that broke the hook: enough to answer it.
pub fn sniff(bytes: &[u8]) -> Payload {
    let field = |key: &str| {
        let after = &bytes[memmem::find(bytes, format!("\"{key}\"").as_bytes())? + key.len() + 2..];
        let value = after.trim_ascii_start().strip_prefix(b":")?.trim_ascii_start().strip_prefix(b"\"")?;
        Some((key.into(), String::from_utf8_lossy(&value[..memchr::memchr(b'"', value)?]).into()))
    };
    let fields = ["hook_event_name", "tool_name", "turn_id"].into_iter().filter_map(field);
    Payload(Value::Object(order::insert_all(fields)))
}

/// An MCP tool's result, which a host passes on whole, as its content blocks, or as JSON text.
pub(crate) fn tool_result(response: &Value) -> Value {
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

fn all_text(value: &Value) -> String {
    match value {
        Value::String(text) => format!("{text}\n"),
        Value::Array(items) => items.iter().map(all_text).collect(),
        Value::Object(fields) => fields.values().map(all_text).collect(),
        _ => String::new(),
    }
}

/// JavaScript writes half of a surrogate pair for text that was cut inside an emoji, and serde_json refuses that.
fn repaired(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut rest, mut whole) = (json::without_mark(&text), String::with_capacity(text.len()));
    while let Some(at) = rest.find('\\') {
        whole.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, replacement) = match unit(rest) {
            Some(0xd800..0xdc00) if matches!(unit(&rest[6..]), Some(0xdc00..0xe000)) => (12, None),
            Some(0xd800..0xe000) => (6, Some("\u{fffd}")),
            _ => (if rest.starts_with("\\\\") { 2 } else { 1 }, None),
        };
        whole.push_str(replacement.unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
    whole + rest
}
