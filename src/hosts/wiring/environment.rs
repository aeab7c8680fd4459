//! The variables that say where hosts and programs are.

use std::collections::BTreeMap;

use cora_base::path::Path;
use cora_base::world::{Request, World};

use crate::HostName;

pub struct Environment(BTreeMap<String, String>);

impl Environment {
    pub async fn of(world: &World) -> Result<Self, String> {
        let of_hosts = HostName::all().flat_map(|host| host.wiring().conventions().variables);
        let names = [&"PATH"].into_iter().chain(of_hosts).map(ToString::to_string).collect();
        world.ask(Request::Variables { names }).await.map(Self)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    pub fn path(&self, world: &World, name: &str) -> Option<Path> {
        self.get(name).map(|value| world.machine.cwd.join(value))
    }

    /// PATH as a host has it: without the folders that `npx` or a package script put in front for this one command.
    pub fn host_path(&self, world: &World) -> String {
        let separator = path_separator(world);
        let folders = self.get("PATH").unwrap_or_default().split(separator);
        let is_added = |folder: Path| {
            let owner = folder.join("../..");
            let is_npms = world.machine.cwd.inside(&owner).is_some() || owner.as_str().contains("/_npx/");
            is_npms && folder.as_str().ends_with("/node_modules/.bin")
        };
        folders.filter(|folder| !is_added(world.machine.cwd.join(folder))).collect::<Vec<_>>().join(separator)
    }

    pub fn program(&self, world: &World, name: &str) -> Option<Path> {
        let endings: &[&str] = if world.machine.cwd.is_windows() { &[".exe", ".cmd"] } else { &[""] };
        let path = self.host_path(world);
        let folders = path.split(path_separator(world)).map(|folder| world.machine.cwd.join(folder));
        let mut files =
            folders.flat_map(|folder| endings.iter().map(move |ending| folder.join(&format!("{name}{ending}"))));
        files.find(|file| world.system.metadata(file).is_some_and(|metadata| !metadata.is_folder))
    }
}

fn path_separator(world: &World) -> &'static str {
    if world.machine.cwd.is_windows() { ";" } else { ":" }
}
