//! What a host makes of its settings. The guard, `init` and `doctor` all go by this.

use cora_base::json::{self, without_mark};
use cora_base::order;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use serde_json::Value;
use toml_edit::{Document, Item};

use crate::Host;

/// A hook that is ended sooner lets edits through on a busy machine.
const LEAST_SECONDS: f64 = 3.0;

/// Codex passes over whatever stands under another name.
const CODEX_EVENTS: &str = "PreToolUse PermissionRequest PostToolUse PreCompact PostCompact SessionStart SessionEnd \
    UserPromptSubmit SubagentStart SubagentStop Stop Interrupt";

/// Why a host loads none of a JSON file.
pub enum Fault {
    NotJson,
    ByteOrderMark,
    Comment { line: usize },
    TrailingComma { line: usize },
    StrayKey(String),
    MalformedHook { event: String },
}

/// CORA reads comments, trailing commas and a byte order mark, but each host reads only some of those.
pub fn load_json(host: Host, source: &str) -> Result<Value, Fault> {
    if host != Host::Claude && without_mark(source) != source {
        return Err(Fault::ByteOrderMark);
    }
    let settings = json::parse_relaxed(source).map_err(|_| Fault::NotJson)?;
    let options =
        ParseOptions { allow_comments: host == Host::Gemini, allow_trailing_commas: false, ..Default::default() };
    if let Err(error) = parse_to_ast(without_mark(source), &CollectOptions::default(), &options) {
        let line = error.line_display();
        let is_comment = matches!(error.kind(), ParseErrorKind::CommentsNotAllowed);
        return Err(if is_comment { Fault::Comment { line } } else { Fault::TrailingComma { line } });
    }
    if host != Host::Codex {
        return Ok(settings);
    }
    let stray = entries(&settings).find(|(key, _)| !["hooks", "description"].contains(&key.as_str()));
    let fault = stray.map(|(key, _)| Fault::StrayKey(key.clone())).or_else(|| malformed_for_codex(&settings));
    fault.map_or(Ok(settings), Err)
}

/// A TOML file as the JSON that it stands for. Null where it is broken.
pub fn load_toml(source: &str) -> Value {
    Document::parse(source).map(|document| to_json(document.as_item())).unwrap_or_default()
}

/// The keys of a hook's handler whose values keep it from stopping anything.
pub fn disarming_keys(host: Host, handler: &Value) -> impl Iterator<Item = &'static str> + use<> {
    let least = LEAST_SECONDS * if host == Host::Gemini { 1000.0 } else { 1.0 };
    let keys = [
        ("type", handler["type"] != "command"),
        ("timeout", !handler["timeout"].is_null() && handler["timeout"].as_f64().is_none_or(|time| time < least)),
        ("async", handler["async"] == true),
        ("if", host == Host::Claude && !handler["if"].is_null()),
    ];
    keys.into_iter().filter(|(_, disarms)| *disarms).map(|(key, _)| key)
}

/// Codex drops all of a file's hooks for one that it does not understand.
pub fn malformed_for_codex(settings: &Value) -> Option<Fault> {
    let is_group = |group: &Value| {
        group.is_object()
            && (group["matcher"].is_null() || group["matcher"].is_string())
            && group.get("hooks").is_none_or(|hooks| is_list_of(hooks, is_codex_handler))
    };
    let mut events = entries(&settings["hooks"]).filter(|(event, _)| CODEX_EVENTS.split(' ').any(|it| it == *event));
    let (event, _) = events.find(|(_, groups)| !is_list_of(groups, is_group))?;
    Some(Fault::MalformedHook { event: event.clone() })
}

fn is_codex_handler(handler: &Value) -> bool {
    let may_be = |key: &str, fits: fn(&Value) -> bool| handler[key].is_null() || fits(&handler[key]);
    let needs: &[&str] = match handler["type"].as_str() {
        Some("command") => &["command"],
        Some("mcp_tool") => &["server", "tool"],
        other => return matches!(other, Some("prompt" | "agent")),
    };
    needs.iter().all(|key| handler[key].is_string())
        && may_be("timeout", Value::is_u64)
        && may_be("async", Value::is_boolean)
        && may_be("statusMessage", Value::is_string)
}

fn is_list_of(list: &Value, fits: impl Fn(&Value) -> bool) -> bool {
    list.as_array().is_some_and(|items| items.iter().all(fits))
}

pub fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn to_json(item: &Item) -> Value {
    match item {
        Item::None => Value::Null,
        Item::Value(value) => value_to_json(value),
        Item::Table(table) => table_to_json(table),
        Item::ArrayOfTables(tables) => tables.iter().map(table_to_json).collect(),
    }
}

fn table_to_json(table: &toml_edit::Table) -> Value {
    Value::Object(order::insert_all(table.iter().map(|(key, item)| (key.into(), to_json(item)))))
}

fn value_to_json(value: &toml_edit::Value) -> Value {
    match value {
        toml_edit::Value::String(text) => text.value().as_str().into(),
        toml_edit::Value::Integer(number) => (*number.value()).into(),
        toml_edit::Value::Float(number) => (*number.value()).into(),
        toml_edit::Value::Boolean(is_set) => (*is_set.value()).into(),
        toml_edit::Value::Datetime(_) => Value::Null,
        toml_edit::Value::Array(list) => list.iter().map(value_to_json).collect(),
        toml_edit::Value::InlineTable(table) => {
            Value::Object(order::insert_all(table.iter().map(|(key, value)| (key.into(), value_to_json(value)))))
        }
    }
}
