//! CORA's handlers among the hooks of a settings file.

use cora_hosts::wiring::hooks::{WiredHook, wired_among};

use super::json_file::{JsonFile, below};

pub fn wired_hooks(file: &JsonFile, event: &str) -> Vec<WiredHook> {
    wired_among(&file.get(&["hooks".into(), event.into()]).unwrap_or_default())
}

/// The group goes with its only handler.
pub fn way_to(hook: &WiredHook, event: &str) -> Vec<String> {
    let group = vec!["hooks".into(), event.into(), hook.group.to_string()];
    if hook.is_alone { group } else { below(&below(&group, "hooks"), hook.index) }
}
