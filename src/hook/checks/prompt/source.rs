//! A file of rules: Cortex's `skill-rules.json`, which lists `rules`, or its `skill-index.json`, which lists `skills`.

use cora_base::{glob::Glob, json, path::Path, world::World};
use cora_hosts::HostName;
use cora_model::config::PromptRule;
use serde_json::Value;

use crate::checks::messages as text;

const NAMES: [&str; 2] = ["skill-index.json", "skill-rules.json"];
const MAX_BYTES: u64 = 4 << 20;

/// A `from` that ends in a slash is a folder to look for, in which neither file need exist.
pub fn load(world: &World, root: &Path, from: &str) -> Result<Vec<PromptRule>, String> {
    let home = world.home().unwrap_or_else(|| root.clone());
    let named = from.strip_prefix("~/").map_or_else(|| root.join(from), |way| home.join(way));
    if !from.ends_with('/') {
        return read(world, &named).map_err(|cause| text::bad_rules(from, &cause));
    }
    let mut folders = vec![named];
    for host in HostName::all().filter(|host| host.profile().holds_skill_rules) {
        folders.extend([root, &home].map(|base| base.join(host.layout().folder).join(from)));
    }
    let found =
        folders.iter().flat_map(|folder| NAMES.map(|name| folder.join(name))).find(|file| world.system.exists(file));
    found.map_or(Ok(Vec::new()), |file| {
        read(world, &file).map_err(|cause| text::bad_rules(file.shown_from(root), &cause))
    })
}

fn read(world: &World, file: &Path) -> Result<Vec<PromptRule>, String> {
    if world.system.metadata(file).is_some_and(|metadata| metadata.size > MAX_BYTES) {
        return Err(text::over_limit(MAX_BYTES));
    }
    let source = world.system.read_utf8(file)?.ok_or(text::NO_SUCH_FILE)?;
    let value = json::parse_relaxed(&source).map_err(|error| error.to_string())?;
    let listed = value["rules"].as_array().or(value["skills"].as_array()).ok_or(text::NO_LIST_OF_RULES)?;
    listed.iter().enumerate().map(|(index, entry)| rule(entry).ok_or_else(|| text::nameless_rule(index + 1))).collect()
}

fn rule(entry: &Value) -> Option<PromptRule> {
    let texts = |key| entry[key].as_array().into_iter().flatten().filter_map(Value::as_str).map(String::from);
    Some(PromptRule {
        name: entry["name"].as_str()?.into(),
        keywords: texts("keywords").collect(),
        // These globs were written for another program, so one that is not valid here spoils nothing else.
        files: texts("file_patterns").chain(texts("files")).filter_map(|glob| Glob::try_from(glob).ok()).collect(),
        message: entry["message"].as_str().map(String::from),
    })
}
