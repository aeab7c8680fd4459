//! Which of a host's settings apply to a session, and which of them hold CORA.

use cora_base::checkout;
use cora_base::path::Path;
use cora_hosts::{Host, dialect};
use serde_json::{Map, Value};

use super::Examination;
use crate::wiring::{
    command::Reach, command::SERVER_MARK, layout, piece::Role, piece::State, place::Place, place::Scope,
};

pub struct Wiring {
    /// The places that hold some of CORA's entries.
    pub places: Vec<Place>,
    /// The id of CORA's plugin, where it is enabled.
    pub plugin: Option<String>,
}

impl Wiring {
    pub fn find(examination: &Examination, host: Host) -> Self {
        let applying = applying(examination, host);
        let holds =
            |place: &&Place| place.is_wired(&*examination.world.system) || has(examination, place, Role::Server);
        let mut places: Vec<_> = applying.iter().filter(holds).cloned().collect();
        let plugin = plugin(examination, host, &applying);
        if places.is_empty() && plugin.is_none() {
            places.extend(applying.into_iter().find(|place| has(examination, place, Role::Fixer)));
        }
        Self { places, plugin }
    }
}

/// The settings that a host reads for a session in this folder, the strongest first.
pub fn applying(examination: &Examination, host: Host) -> Vec<Place> {
    let Examination { world, environment, folder, .. } = examination;
    let repository = checkout::top(&*world.system, folder).filter(|_| host == Host::Codex);
    let folders: Vec<_> = match repository {
        Some(_) => layout::upwards(&*world.system, folder).collect(),
        None => vec![(*folder).clone()],
    };
    let scopes = folders.iter().flat_map(|folder| [(Scope::Local, folder), (Scope::Project, folder)]);
    let places = scopes
        .chain([(Scope::User, *folder)])
        .map(|(scope, folder)| Place::new(world, environment, host, scope, folder));
    places.filter_map(Result::ok).map(|place| place.as_read(&*world.system)).collect()
}

/// A folder further up that is wired, though the host does not look there.
pub fn wired_above(examination: &Examination, host: Host) -> Option<Path> {
    let Examination { world, environment, folder, .. } = examination;
    layout::upwards(&*world.system, folder).skip(1).find(|above| {
        let places = [Scope::Project, Scope::Local].map(|scope| Place::new(world, environment, host, scope, above));
        places.iter().flatten().any(|place| place.is_wired(&*world.system))
    })
}

/// A TOML file as the JSON that it stands for. Null where it is missing or broken.
pub fn read_toml(examination: &Examination, path: &Path) -> Value {
    dialect::load_toml(&examination.read(path))
}

pub fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn has(examination: &Examination, place: &Place, role: Role) -> bool {
    place.pieces(Reach::Project, &[]).iter().filter(|piece| piece.role == role).any(|piece| {
        let source = examination.read(&piece.path);
        // One file holds Claude Code's user and local servers, so a fault in it says nothing of either.
        let is_marked = |_| place.scope == Scope::Project && source.contains(SERVER_MARK);
        piece.state(&source).map_or_else(is_marked, |state| state != State::Missing)
    })
}

fn plugin(examination: &Examination, host: Host, applying: &[Place]) -> Option<String> {
    let lists = applying.iter().map(|place| match host {
        Host::Claude => examination.json(&place.hooks_file())["enabledPlugins"].clone(),
        Host::Codex => read_toml(examination, &place.settings.join("config.toml"))["plugins"].clone(),
        Host::Gemini => Value::Null,
    });
    let mut plugins = Map::new();
    lists.rev().filter_map(|list| list.as_object().cloned()).for_each(|list| plugins.extend(list));
    let is_on = |value: &Value| *value == true || value["enabled"] == true;
    plugins.into_iter().find(|(id, value)| id.starts_with("cora@") && is_on(value)).map(|(id, _)| id)
}
