//! The settings through which a host calls CORA, or stops calling it.

use std::collections::BTreeSet;

use cora_base::{path::Path, world::World};
use cora_hosts::HostName;
use cora_hosts::settings::{Plugin, entries, items};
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

/// Beside CORA's own and the hosts': those that say where its config is.
const HOME_VARIABLES: [&str; 4] = ["HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME"];

/// The host whose settings these are.
pub fn owner(world: &World, path: &Path) -> Option<HostName> {
    let mut names = plain_names(path).rev();
    let (name, folder) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
    HostName::all().find(|host| {
        let layout = host.layout();
        let is_moved_here = |variable| world.path_variable(variable) == path.parent();
        let is_in_folder = || folder == layout.folder || layout.home_variable.is_some_and(is_moved_here);
        layout.servers_file == Some(&name) || (layout.files.contains(&name.as_str()) && is_in_folder())
    })
}

/// The settings that a folder would hold, if it is a host's.
pub fn in_folder(folder: &Path) -> impl Iterator<Item = Path> {
    let layouts = HostName::all().map(|host| host.layout()).filter(|layout| folder.name() == layout.folder);
    layouts.flat_map(|layout| layout.files.iter().map(|file| folder.join(file)))
}

/// `path` tells the format. A deleted file has an empty `after`.
pub fn unhooking(host: HostName, path: &Path, before: &str, after: &str) -> Option<Unhooking> {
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
    let mut words = ["cora", "CORA_"].iter().chain(HostName::all().flat_map(|host| host.layout().switch_words));
    words.any(|word| piece.contains(word))
        || steering_variables()
            .any(|name| piece.contains(&format!("\"{name}\"")) || piece.contains(&format!(".{name}")))
}

fn steering_variables() -> impl Iterator<Item = &'static str> {
    HOME_VARIABLES.iter().chain(HostName::all().flat_map(|host| host.layout().steering_variables)).copied()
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
    fn read(host: HostName, path: &Path, text: &str) -> Self {
        let settings = host.load(path, text).unwrap_or_default();
        let mut wiring = Self::default();
        if host.hooks_fault(&settings).is_none() {
            wiring.read_hooks(host, &settings["hooks"]);
        }
        wiring.read_variables(&settings);
        // One file can serve several hosts, as through a link.
        for reader in HostName::all() {
            wiring.read_plugins(reader.plugins(&settings));
            wiring
                .switches
                .extend(reader.switches(&settings).into_iter().map(|(setting, entry)| (setting, entry.into())));
            wiring.read_variables(&settings[reader.layout().servers_key]["cora"]);
        }
        wiring
    }

    fn read_hooks(&mut self, host: HostName, hooks: &Value) {
        let groups = entries(hooks).flat_map(|(event, groups)| items(groups).map(move |group| (event, group)));
        for (event, group) in groups {
            let mut is_armed = false;
            for handler in items(&group["hooks"]) {
                let command = command_of(handler);
                if runs_hook(&command) {
                    is_armed |= host.layout().disarming_keys(handler).is_empty();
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

    fn read_plugins(&mut self, plugins: Vec<Plugin>) {
        for Plugin { id, enabled, setting } in plugins.into_iter().filter(|plugin| plugin.id.starts_with("cora@")) {
            if *enabled == false {
                self.switches.insert((setting, id.into()));
            } else {
                self.add_calls(id, "");
            }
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
            name => name.starts_with("CORA_") || steering_variables().any(|known| known == name),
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
