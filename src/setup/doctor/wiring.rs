//! Which of a host's settings apply to a session, and which of them hold CORA.

use cora_base::checkout;
use cora_base::path::Path;
use cora_hosts::{Host, dialect};
use serde_json::{Map, Value};

use super::Examination;
use crate::wiring::command::{Reach, SERVER_MARK};
use crate::wiring::installation::{Installation, Scope};
use crate::wiring::layout;
use crate::wiring::managed_entry::{Role, State};

pub struct Wiring {
    /// The places that hold some of CORA's entries.
    pub installations: Vec<Installation>,
    /// The id of CORA's plugin, where it is enabled.
    pub plugin: Option<String>,
}

impl Wiring {
    pub fn find(examination: &Examination, host: Host) -> Self {
        let applying = applying(examination, host);
        let holds = |installation: &&Installation| {
            installation.is_wired(&*examination.world.system) || has(examination, installation, Role::Server)
        };
        let mut installations: Vec<_> = applying.iter().filter(holds).cloned().collect();
        let plugin = plugin(examination, host, &applying);
        if installations.is_empty() && plugin.is_none() {
            installations.extend(applying.into_iter().find(|installation| has(examination, installation, Role::Fixer)));
        }
        Self { installations, plugin }
    }
}

/// The settings that a host reads for a session in this folder, the strongest first.
pub fn applying(examination: &Examination, host: Host) -> Vec<Installation> {
    let Examination { world, environment, folder, .. } = examination;
    let repository = checkout::top(&*world.system, folder).filter(|_| host == Host::Codex);
    let folders: Vec<_> = match repository {
        Some(_) => layout::upwards(&*world.system, folder).collect(),
        None => vec![(*folder).clone()],
    };
    let scopes = folders.iter().flat_map(|folder| [(Scope::Local, folder), (Scope::Project, folder)]);
    let installations = scopes
        .chain([(Scope::User, *folder)])
        .map(|(scope, folder)| Installation::new(world, environment, host, scope, folder));
    installations.filter_map(Result::ok).map(|installation| installation.as_read(&*world.system)).collect()
}

/// A folder further up that is wired, though the host does not look there.
pub fn wired_above(examination: &Examination, host: Host) -> Option<Path> {
    let Examination { world, environment, folder, .. } = examination;
    layout::upwards(&*world.system, folder).skip(1).find(|above| {
        let installations =
            [Scope::Project, Scope::Local].map(|scope| Installation::new(world, environment, host, scope, above));
        installations.iter().flatten().any(|installation| installation.is_wired(&*world.system))
    })
}

/// A TOML file as the JSON that it stands for. Null where it is missing or broken.
pub fn read_toml(examination: &Examination, path: &Path) -> Value {
    dialect::load_toml(&examination.read(path))
}

pub fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn has(examination: &Examination, installation: &Installation, role: Role) -> bool {
    installation.managed_entries(Reach::Project, &[]).iter().filter(|managed_entry| managed_entry.role == role).any(
        |managed_entry| {
            let source = examination.read(&managed_entry.path);
            // One file holds Claude Code's user and local servers, so a fault in it says nothing of either.
            let is_marked = |_| installation.scope == Scope::Project && source.contains(SERVER_MARK);
            managed_entry.state(&source).map_or_else(is_marked, |state| state != State::Missing)
        },
    )
}

fn plugin(examination: &Examination, host: Host, applying: &[Installation]) -> Option<String> {
    let lists = applying.iter().map(|installation| match host {
        Host::Claude => examination.json(&installation.hooks_file())["enabledPlugins"].clone(),
        Host::Codex => read_toml(examination, &installation.settings.join("config.toml"))["plugins"].clone(),
        Host::Gemini => Value::Null,
    });
    let mut plugins = Map::new();
    lists.rev().filter_map(|list| list.as_object().cloned()).for_each(|list| plugins.extend(list));
    let is_on = |value: &Value| *value == true || value["enabled"] == true;
    plugins.into_iter().find(|(id, value)| id.starts_with("cora@") && is_on(value)).map(|(id, _)| id)
}
