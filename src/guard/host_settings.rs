//! The settings through which a host calls CORA's hook, or stops calling it.

use serde_json::Value;

use super::protected::plain_names;
use crate::{json, path::Path, world::World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unhooking {
    RemovesHook,
    /// With the setting that does it.
    Disables(&'static str),
}

/// Each host's folder, the variable that moves it, and the files in it that hold hooks.
const HOSTS: [(&str, &str, &[&str]); 3] = [
    (".claude", "CLAUDE_CONFIG_DIR", &["settings.json", "settings.local.json"]),
    (".codex", "CODEX_HOME", &["hooks.json", "config.toml"]),
    (".gemini", "", &["settings.json"]),
];

pub fn is_settings(world: &World, path: &Path) -> bool {
    let mut names = plain_names(path).rev();
    let (name, folder) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
    HOSTS.iter().any(|(usual, variable, files)| {
        files.contains(&name.as_str()) && (folder == *usual || world.path_variable(variable) == path.parent())
    })
}

/// The settings that a folder would hold, if it is a host's.
pub fn in_folder(folder: &Path) -> impl Iterator<Item = Path> {
    let hosts = HOSTS.iter().filter(|(usual, ..)| folder.name() == *usual);
    hosts.flat_map(|(.., files)| files.iter().map(|file| folder.join(file)))
}

/// `path` tells the format. A deleted file has an empty `after`.
pub fn unhooking(path: &Path, before: &str, after: &str) -> Option<Unhooking> {
    let [old, new] = [before, after].map(|text| match path.extension().as_str() {
        "toml" => Wiring::of_toml(text),
        _ => Wiring::of_json(&as_loaded(path, text)),
    });
    let is_lost = |(event, tool): &(String, String)| {
        [tool.as_str(), ""].iter().all(|tool| new.calls.binary_search(&(event.clone(), (*tool).into())).is_err())
    };
    let mut added = new.switches.clone();
    for kept in &old.switches {
        added.iter().rposition(|switch| switch == kept).map(|at| added.swap_remove(at));
    }
    let switch = added.first();
    switch.map(|switch| Unhooking::Disables(switch)).or(old.calls.iter().any(is_lost).then_some(Unhooking::RemovesHook))
}

/// Whether a piece of the settings has a word of either kind of edit.
pub fn may_matter(piece: &str) -> bool {
    ["cora", "disableAllHooks", "hooksConfig", "hooks ="].iter().any(|word| piece.contains(word))
}

#[derive(Default)]
struct Wiring {
    /// Sorted. Each event that calls CORA, with each tool of its matcher, or with nothing where it matches all.
    calls: Vec<(String, String)>,
    /// The settings that keep hooks from running.
    switches: Vec<&'static str>,
}

impl Wiring {
    fn of_json(settings: &Value) -> Self {
        let mut wiring = Self::default();
        for (event, groups) in entries(&settings["hooks"]) {
            let calls_cora = |group: &&Value| items(&group["hooks"]).any(|hook| runs_hook(&command_of(hook)));
            for group in items(groups).filter(calls_cora) {
                wiring.add(event, group["matcher"].as_str().unwrap_or_default());
            }
        }
        for (plugin, is_enabled) in entries(&settings["enabledPlugins"]).filter(|(name, _)| name.starts_with("cora@")) {
            if *is_enabled == false {
                wiring.switches.push("enabledPlugins");
            } else {
                wiring.add(plugin, "");
            }
        }
        let gemini = &settings["hooksConfig"];
        let switches = [
            (settings["disableAllHooks"] == true, "disableAllHooks"),
            (gemini["enabled"] == false, "hooksConfig.enabled"),
            (
                items(&gemini["disabled"]).any(|name| name.as_str().is_some_and(|it| it.contains("cora"))),
                "hooksConfig.disabled",
            ),
        ];
        wiring.switches.extend(switches.into_iter().filter(|(is_set, _)| *is_set).map(|(_, name)| name));
        wiring.calls.sort();
        wiring
    }

    /// Line by line, which serves the form that Codex and its docs write.
    fn of_toml(text: &str) -> Self {
        let (mut wiring, mut table, mut matcher) = (Self::default(), "", "");
        for line in json::without_mark(text).lines().map(str::trim).filter(|line| !line.starts_with('#')) {
            let (key, value) = line.split_once('=').map_or((line, ""), |(key, value)| (key.trim(), value.trim()));
            let is_plugin = table.starts_with("plugins.\"cora@");
            match key {
                _ if key.starts_with('[') => {
                    table = key.trim_start_matches('[').split(']').next().unwrap_or_default();
                    matcher = if table.ends_with(".hooks") { matcher } else { "" };
                }
                "matcher" => matcher = value.trim_matches(['"', '\'']),
                "hooks" | "codex_hooks" if table == "features" && value.starts_with("false") => {
                    wiring.switches.push("features.hooks")
                }
                "features.hooks" if value.starts_with("false") => wiring.switches.push("features.hooks"),
                "enabled" if value.starts_with("false") && (is_plugin || table.starts_with("hooks.state")) => {
                    wiring.switches.push("enabled = false");
                }
                "enabled" if is_plugin => wiring.add(table, ""),
                _ if table.starts_with("hooks") && runs_hook(value) => wiring.add(table, matcher),
                _ => {}
            }
        }
        wiring.calls.sort();
        wiring
    }

    fn add(&mut self, event: &str, matcher: &str) {
        let tools = matcher.split('|').map(|tool| tool.trim_matches(['^', '$', '(', ')', '.', '*']));
        let event: String = event.chars().take(100).collect();
        self.calls.extend(tools.map(|tool| (event.clone(), tool.into())));
    }
}

/// A host ignores a whole file that it cannot parse. Only Gemini takes comments, and Codex takes no byte order mark and
/// no key that it does not know.
fn as_loaded(path: &Path, text: &str) -> Value {
    let mut names = plain_names(path).rev();
    let is_known_to_codex = |settings: &Value| entries(settings).all(|(key, _)| key == "hooks" || key == "description");
    match (names.next().as_deref(), names.next().as_deref()) {
        (Some("hooks.json"), _) => json::parse(text).ok().filter(is_known_to_codex),
        (_, Some(".gemini")) => json::parse_relaxed(text).ok(),
        _ => json::parse(json::without_mark(text)).ok(),
    }
    .unwrap_or_default()
}

fn command_of(hook: &Value) -> String {
    let words = [&hook["command"]].into_iter().chain(items(&hook["args"]));
    words.filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
}

/// What is left of a command without its comment must name both.
fn runs_hook(command: &str) -> bool {
    let code = command.split(" # ").next().unwrap_or(command);
    let has = |wanted: &str| code.split(|character: char| !character.is_alphanumeric()).any(|word| word == wanted);
    has("cora") && has("hook")
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
