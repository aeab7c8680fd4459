//! CORA's handlers among the hooks of a settings file.

use serde_json::Value;

use super::command::HOOK_MARK;
use super::json_file::{JsonFile, below};

/// One of CORA's handlers, as a host's settings hold it.
pub struct WiredHook {
    pub group: usize,
    pub index: usize,
    pub matcher: Option<String>,
    pub handler: Value,
    pub is_alone: bool,
}

impl WiredHook {
    /// The group goes with its only handler.
    pub fn way(&self, event: &str) -> Vec<String> {
        let group = vec!["hooks".into(), event.into(), self.group.to_string()];
        if self.is_alone { group } else { below(&below(&group, "hooks"), self.index) }
    }
}

pub fn wired_hooks(file: &JsonFile, event: &str) -> Vec<WiredHook> {
    let groups = file.get(&["hooks".into(), event.into()]).unwrap_or_default();
    let mut wired = Vec::new();
    for (group, entry) in groups.as_array().into_iter().flatten().enumerate() {
        let handlers = entry["hooks"].as_array().map(Vec::as_slice).unwrap_or_default();
        for (index, handler) in handlers.iter().enumerate() {
            if handler["command"].as_str().is_some_and(|command| command.contains(HOOK_MARK)) {
                let matcher = entry["matcher"].as_str().map(String::from);
                wired.push(WiredHook {
                    group,
                    index,
                    matcher,
                    handler: handler.clone(),
                    is_alone: handlers.len() == 1,
                });
            }
        }
    }
    wired
}
