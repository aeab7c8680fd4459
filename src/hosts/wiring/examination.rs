//! What `doctor` knows of a session, for a host to judge its own settings by.

use std::collections::BTreeMap;

use cora_base::{checkout, json, path::Path, world::World};
use cora_model::config::ProjectConfig;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use super::environment::Environment;
use super::installation::{Installation, Scope};
use crate::{HostName, settings};

/// A session that starts in the current folder.
pub struct Examination<'a> {
    pub world: &'a World,
    pub environment: Environment,
    pub folder: &'a Path,
    pub root: Path,
    /// Absent where the config does not load.
    pub loaded: Option<ProjectConfig>,
    /// The variables that the config's steps read.
    pub step_variables: Vec<String>,
    /// What the user types to run CORA.
    pub cora: &'static str,
}

/// Where a host gets CORA from.
pub struct Wired {
    /// Those that hold some of CORA's entries.
    pub installations: Vec<Installation>,
    /// The id of CORA's plugin, where it is enabled.
    pub plugin: Option<String>,
}

/// A question to the host's own server, in JSON-RPC.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct TrustProbe {
    pub host: HostName,
    pub command: Path,
    pub args: Vec<String>,
    pub cwd: Path,
    /// Added to the doctor's own environment.
    #[tsify(type = "Record<string, string>")]
    pub env: BTreeMap<String, String>,
    /// Messages, one on each line.
    pub input: String,
    /// The id of the one whose answer counts.
    pub id: u32,
    pub plugin: String,
}

impl Examination<'_> {
    /// The settings that a host reads for the session, the strongest first.
    pub fn applying(&self, host: HostName) -> Vec<Installation> {
        let system = &*self.world.system;
        let folders: Vec<_> = match checkout::top(system, self.folder) {
            Some(_) if host.wiring().conventions().reads_folders_above => {
                checkout::up_to_top(system, self.folder).collect()
            }
            _ => vec![self.folder.clone()],
        };
        let scopes = folders.iter().flat_map(|folder| [(Scope::Local, folder), (Scope::Project, folder)]);
        let installations = scopes
            .chain([(Scope::User, self.folder)])
            .map(|(scope, folder)| Installation::new(self.world, &self.environment, host, scope, folder));
        installations.filter_map(Result::ok).map(|installation| installation.as_read(system)).collect()
    }

    /// What a host adds to the environment of a program that it starts.
    pub fn host_variables(&self, host: HostName) -> BTreeMap<String, String> {
        let path = ("PATH".into(), self.environment.host_path(self.world));
        let names = HostName::all().filter_map(|host| host.profile().project_variable);
        let project = names.filter(|_| host.wiring().conventions().names_project);
        std::iter::once(path).chain(project.map(|name| (name.into(), self.folder.to_string()))).collect()
    }

    pub fn program(&self, name: &str) -> Option<Path> {
        self.environment.program(self.world, name)
    }

    pub fn shown<'p>(&self, path: &'p Path) -> &'p str {
        path.shown_from(self.folder)
    }

    pub fn read(&self, path: &Path) -> String {
        self.world.system.text_or_empty(path)
    }

    /// What a JSON or TOML file says, even if its host would refuse it, which is a finding of its own.
    pub fn values(&self, path: &Path) -> Value {
        match path.extension().as_str() {
            "toml" => settings::load_toml(&self.read(path)),
            _ => json::read(&*self.world.system, path),
        }
    }
}
