//! How Codex reads its settings.

use serde_json::Value;

use super::Codex;
use crate::settings::{Fault, Layout, Plugin, Settings, Switch, entries};

pub const HOME_VARIABLE: &str = "CODEX_HOME";
pub const CONFIG_FILE: &str = "config.toml";
pub const HOOKS_FILE: &str = "hooks.json";

/// Codex passes over whatever stands under another name.
const EVENTS: &str = "PreToolUse PermissionRequest PostToolUse PreCompact PostCompact SessionStart SessionEnd \
    UserPromptSubmit SubagentStart SubagentStop Stop Interrupt";

const LAYOUT: Layout = Layout {
    folder: ".codex",
    home_variable: Some(HOME_VARIABLE),
    files: &[HOOKS_FILE, CONFIG_FILE],
    servers_file: None,
    servers_key: "mcp_servers",
    reads_byte_order_mark: false,
    reads_comments: false,
    second: 1,
    conditions: &[],
    steering_variables: &[HOME_VARIABLE],
    switch_words: &["hooks =", "hooks="],
};

impl Settings for Codex {
    fn layout(&self) -> &'static Layout {
        &LAYOUT
    }

    fn switches<'a>(&self, settings: &'a Value) -> Vec<Switch<'a>> {
        let mut switches = Vec::new();
        let profiles = entries(&settings["profiles"]).map(|(name, profile)| (name.as_str(), profile));
        for (name, layer) in profiles.chain([("", settings)]) {
            let is_off = ["hooks", "codex_hooks"].iter().any(|key| layer["features"][key] == false);
            switches.extend(is_off.then_some(("features.hooks", name)));
        }
        for (hook, state) in entries(&settings["hooks"]["state"]) {
            switches.extend((state["enabled"] == false).then_some(("enabled = false", hook.as_str())));
        }
        switches
    }

    fn plugins<'a>(&self, settings: &'a Value) -> Vec<Plugin<'a>> {
        let plugins = entries(&settings["plugins"]);
        plugins.map(|(id, plugin)| Plugin { id, enabled: &plugin["enabled"], setting: "enabled = false" }).collect()
    }

    fn hooks_fault(&self, settings: &Value) -> Option<Fault> {
        malformed_hook(settings)
    }

    fn json_fault(&self, settings: &Value) -> Option<Fault> {
        let stray = entries(settings).find(|(key, _)| !["hooks", "description"].contains(&key.as_str()));
        stray.map(|(key, _)| Fault::StrayKey(key.clone())).or_else(|| malformed_hook(settings))
    }
}

/// Codex drops all of a file's hooks for one that it does not understand.
fn malformed_hook(settings: &Value) -> Option<Fault> {
    let is_group = |group: &Value| {
        group.is_object()
            && (group["matcher"].is_null() || group["matcher"].is_string())
            && group.get("hooks").is_none_or(|hooks| is_list_of(hooks, is_handler))
    };
    let mut events = entries(&settings["hooks"]).filter(|(event, _)| EVENTS.split(' ').any(|it| it == *event));
    let (event, _) = events.find(|(_, groups)| !is_list_of(groups, is_group))?;
    Some(Fault::MalformedHook { event: event.clone() })
}

fn is_handler(handler: &Value) -> bool {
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
