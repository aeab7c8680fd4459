//! The settings through which a host calls CORA, or stops calling it.

use std::collections::BTreeSet;

use cora_base::{path::Path, world::World};
use cora_hosts::Host;
use cora_hosts::dialect::{self, entries};
use serde_json::Value;

use super::protected::plain_names;

#[derive(Clone, Debug, PartialEq)]
pub enum Unhooking {
    RemovesHook,
    /// With the setting that does it.
    Disables(&'static str),
    /// With the variable's name. Its value may be a secret.
    SetsVariable(String),
}

/// Each host's folder, the variable that moves it, and the files in it that hold hooks.
const HOSTS: [(Host, &str, &str, &[&str]); 3] = [
    (Host::Claude, ".claude", "CLAUDE_CONFIG_DIR", &["settings.json", "settings.local.json"]),
    (Host::Codex, ".codex", "CODEX_HOME", &["hooks.json", "config.toml"]),
    (Host::Gemini, ".gemini", "", &["settings.json"]),
];

/// Beside CORA's own: those that say where its config and the project are, and those that turn Claude Code's hooks off.
const STEERING_VARIABLES: [&str; 9] = [
    "HOME",
    "USERPROFILE",
    "APPDATA",
    "XDG_CONFIG_HOME",
    "CLAUDE_PROJECT_DIR",
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
    "CLAUDE_CODE_SIMPLE",
    "CLAUDE_CODE_SAFE_MODE",
];

/// The host whose settings these are.
pub fn owner(world: &World, path: &Path) -> Option<Host> {
    let mut names = plain_names(path).rev();
    let (name, folder) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
    let host = HOSTS.iter().find(|(_, usual, variable, files)| {
        files.contains(&name.as_str()) && (folder == *usual || world.path_variable(variable) == path.parent())
    });
    host.map(|(host, ..)| *host).or((name == ".mcp.json").then_some(Host::Claude))
}

/// The settings that a folder would hold, if it is a host's.
pub fn in_folder(folder: &Path) -> impl Iterator<Item = Path> {
    let hosts = HOSTS.iter().filter(|(_, usual, ..)| folder.name() == *usual);
    hosts.flat_map(|(.., files)| files.iter().map(|file| folder.join(file)))
}

/// `path` tells the format. A deleted file has an empty `after`.
pub fn unhooking(host: Host, path: &Path, before: &str, after: &str) -> Option<Unhooking> {
    let [old, new] = [before, after].map(|text| Wiring::read(host, path, text));
    let is_lost = |(event, tool): &(String, String)| {
        [tool.as_str(), ""].iter().all(|tool| !new.calls.contains(&(event.clone(), (*tool).into())))
    };
    let switch = new.switches.difference(&old.switches).next().map(|(setting, _)| Unhooking::Disables(setting));
    let variable = new.variables.difference(&old.variables).next();
    switch
        .or(old.calls.iter().any(is_lost).then_some(Unhooking::RemovesHook))
        .or(variable.map(|(name, _)| Unhooking::SetsVariable(name.clone())))
}

/// Whether a piece of the settings has a word of any such edit.
pub fn may_matter(piece: &str) -> bool {
    let words = ["cora", "CORA_", "disableAllHooks", "hooksConfig", "hooks =", "hooks="];
    words.iter().any(|word| piece.contains(word))
        || STEERING_VARIABLES
            .iter()
            .any(|name| piece.contains(&format!("\"{name}\"")) || piece.contains(&format!(".{name}")))
}

#[derive(Default)]
struct Wiring {
    /// Each event that calls CORA, with each tool of its matcher, or with nothing where it matches all.
    calls: BTreeSet<(String, String)>,
    /// The settings that keep hooks from running, each with the entry that holds it.
    switches: BTreeSet<(&'static str, String)>,
    /// The variables that steer CORA, with their values.
    variables: BTreeSet<(String, String)>,
}

impl Wiring {
    fn read(host: Host, path: &Path, text: &str) -> Self {
        let settings = match path.extension().as_str() {
            "toml" => dialect::load_toml(text),
            _ => dialect::load_json(host, text).unwrap_or_default(),
        };
        let mut wiring = Self::default();
        if host != Host::Codex || dialect::malformed_for_codex(&settings).is_none() {
            wiring.read_hooks(host, &settings["hooks"]);
        }
        wiring.read_plugins(&settings);
        wiring.read_switches(&settings);
        for holder in [&settings, &settings["mcpServers"]["cora"], &settings["mcp_servers"]["cora"]] {
            wiring.read_variables(holder);
        }
        wiring
    }

    fn read_hooks(&mut self, host: Host, hooks: &Value) {
        let groups = entries(hooks).flat_map(|(event, groups)| items(groups).map(move |group| (event, group)));
        for (event, group) in groups {
            let mut is_armed = false;
            for handler in items(&group["hooks"]) {
                let command = command_of(handler);
                if runs_hook(&command) {
                    is_armed |= dialect::disarming_keys(host, handler).next().is_none();
                    self.read_variables(handler);
                    let assignments = command.split([' ', ';']).filter_map(|word| word.split_once('='));
                    assignments.for_each(|(name, value)| self.add_variable(name, value));
                }
            }
            if is_armed {
                self.add_calls(event, group["matcher"].as_str().unwrap_or_default());
            }
        }
    }

    fn read_plugins(&mut self, settings: &Value) {
        let claude = entries(&settings["enabledPlugins"]).map(|(name, is_on)| ("enabledPlugins", name, is_on));
        let codex = entries(&settings["plugins"]).map(|(name, plugin)| ("enabled = false", name, &plugin["enabled"]));
        for (setting, name, is_on) in claude.chain(codex).filter(|(_, name, _)| name.starts_with("cora@")) {
            if *is_on == false {
                self.switches.insert((setting, name.clone()));
            } else {
                self.add_calls(name, "");
            }
        }
    }

    fn read_switches(&mut self, settings: &Value) {
        let mut add =
            |is_set: bool, setting, entry: &str| self.switches.extend(is_set.then(|| (setting, entry.into())));
        let gemini = &settings["hooksConfig"];
        let names_cora = |name: &Value| name.as_str().is_some_and(|name| name.contains("cora"));
        add(settings["disableAllHooks"] == true, "disableAllHooks", "");
        add(gemini["enabled"] == false, "hooksConfig.enabled", "");
        add(items(&gemini["disabled"]).any(names_cora), "hooksConfig.disabled", "");
        let profiles = entries(&settings["profiles"]).map(|(name, profile)| (name.as_str(), profile));
        for (name, layer) in profiles.chain([("", settings)]) {
            add(["hooks", "codex_hooks"].iter().any(|key| layer["features"][key] == false), "features.hooks", name);
        }
        for (hook, state) in entries(&settings["hooks"]["state"]) {
            add(state["enabled"] == false, "enabled = false", hook);
        }
    }

    fn read_variables(&mut self, holder: &Value) {
        for (name, value) in entries(&holder["env"]) {
            self.add_variable(name, &value.as_str().map_or_else(|| value.to_string(), String::from));
        }
    }

    fn add_variable(&mut self, name: &str, value: &str) {
        let name = name.to_ascii_uppercase();
        let steers = match name.as_str() {
            "CORA_LOG" => false,
            // What Node loads first can end the hook before it starts.
            "NODE_OPTIONS" => value.split([' ', '=']).any(|word| ["-r", "--require", "--import"].contains(&word)),
            name => name.starts_with("CORA_") || STEERING_VARIABLES.contains(&name),
        };
        self.variables.extend((steers && !value.is_empty()).then(|| (name, value.into())));
    }

    fn add_calls(&mut self, event: &str, matcher: &str) {
        let tools = matcher.split('|').map(|tool| tool.trim_matches(['^', '$', '(', ')', '.', '*']));
        let event: String = event.chars().take(100).collect();
        self.calls.extend(tools.map(|tool| (event.clone(), tool.into())));
    }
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

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
