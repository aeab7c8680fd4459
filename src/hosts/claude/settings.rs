//! How Claude Code reads its settings.

use serde_json::Value;

use super::Claude;
use crate::settings::{Layout, Plugin, Settings, Switch, entries};

pub const HOME_VARIABLE: &str = "CLAUDE_CONFIG_DIR";
pub const SERVERS_FILE: &str = ".mcp.json";

const LAYOUT: Layout = Layout {
    folder: ".claude",
    home_variable: Some(HOME_VARIABLE),
    files: &["settings.json", "settings.local.json"],
    servers_file: Some(SERVERS_FILE),
    servers_key: "mcpServers",
    reads_byte_order_mark: true,
    reads_comments: false,
    second: 1,
    conditions: &["if"],
    steering_variables: &["CLAUDE_PROJECT_DIR", HOME_VARIABLE, "CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"],
    switch_words: &["disableAllHooks"],
};

impl Settings for Claude {
    fn layout(&self) -> &'static Layout {
        &LAYOUT
    }

    fn switches<'a>(&self, settings: &'a Value) -> Vec<Switch<'a>> {
        Vec::from_iter((settings["disableAllHooks"] == true).then_some(("disableAllHooks", "")))
    }

    fn plugins<'a>(&self, settings: &'a Value) -> Vec<Plugin<'a>> {
        let setting = "enabledPlugins";
        entries(&settings[setting]).map(|(id, enabled)| Plugin { id, enabled, setting }).collect()
    }
}
