//! How Gemini CLI reads its settings.

use serde_json::Value;

use super::Gemini;
use crate::settings::{Layout, Settings, Switch, strings};

pub const LAYOUT: Layout = Layout {
    folder: ".gemini",
    // `GEMINI_CLI_HOME` names the folder above, so the settings keep their usual name.
    home_variable: None,
    files: &["settings.json"],
    servers_file: None,
    servers_key: "mcpServers",
    reads_byte_order_mark: false,
    reads_comments: true,
    second: 1000,
    conditions: &[],
    steering_variables: &[],
    switch_words: &["hooksConfig"],
};

impl Settings for Gemini {
    fn layout(&self) -> &'static Layout {
        &LAYOUT
    }

    fn switches<'a>(&self, settings: &'a Value) -> Vec<Switch<'a>> {
        let config = &settings["hooksConfig"];
        let switches = [
            ("hooksConfig.enabled", config["enabled"] == false),
            ("hooksConfig.disabled", strings(&config["disabled"]).iter().any(|name| name.contains("cora"))),
        ];
        switches.into_iter().filter(|(_, is_set)| *is_set).map(|(setting, _)| (setting, "")).collect()
    }
}
