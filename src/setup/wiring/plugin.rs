//! The plugin's hooks and servers, from the same sources as those of `cora init`.

use std::collections::BTreeMap;

use cora_hosts::{HostName, wiring::hooks};
use serde_json::json;

/// The files of `plugin/generated/`, by name.
pub fn plugin_files() -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for host in HostName::all() {
        let Some(server) = host.wiring().plugin_server() else { continue };
        for (kind, value) in [("hooks", hooks::of_plugin(host)), ("mcp", json!({ "mcpServers": { "cora": server } }))] {
            files.insert(format!("{}-{kind}.json", host.name()), format!("{value:#}\n"));
        }
    }
    files
}
