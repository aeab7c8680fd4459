//! Which files wire a host in a scope, and what CORA puts in them.

use cora_base::{checkout, path::Path, system::System, world::World};
use serde::{Deserialize, Serialize};

use super::command::{HOOK_MARK, Reach};
use super::entry::{Content, ManagedEntry, Role};
use super::{environment::Environment, hooks};
use crate::HostName;

const NO_HOME: &str = "This scope is kept in your home folder, and HOME (USERPROFILE on Windows) is not set. Set it.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    #[default]
    Project,
    Local,
    User,
}

/// One host's settings in one scope.
#[derive(Clone, Debug)]
pub struct Installation {
    pub host: HostName,
    pub scope: Scope,
    /// The project's folder, or the user's home.
    pub base: Path,
    /// The host's settings folder.
    pub settings: Path,
    /// Holds the hooks' file. Only in a linked worktree may that be outside `settings`.
    hooks_folder: Path,
    pub(crate) servers: Option<ServerList>,
}

/// A JSON file that lists MCP servers, and the way to that list.
#[derive(Clone, Debug)]
pub struct ServerList {
    pub file: Path,
    pub way: Vec<String>,
}

impl Scope {
    /// The flags of `cora init` that name a host in this scope.
    pub fn flags(self, host: HostName) -> String {
        let scope = match self {
            Self::Project => "",
            Self::Local => " --scope local",
            Self::User => " --scope user",
        };
        format!("--agent {}{scope}", host.name())
    }
}

impl Installation {
    pub fn new(
        world: &World,
        environment: &Environment,
        host: HostName,
        scope: Scope,
        folder: &Path,
    ) -> Result<Self, String> {
        let wiring = host.wiring();
        if scope == Scope::Local && !wiring.conventions().has_local_scope {
            return Err(format!(
                "{} has no local scope. Use `--scope project` or `--scope user` for it.",
                host.title()
            ));
        }
        let base = if scope == Scope::User { home(world)? } else { folder.clone() };
        let servers = wiring.server_list(world, environment, scope, folder)?;
        let moved = wiring.moved_settings(world, environment).filter(|_| scope == Scope::User);
        let settings = moved.unwrap_or_else(|| base.join(host.layout().folder));
        Ok(Self { host, scope, base, hooks_folder: settings.clone(), settings, servers })
    }

    /// With the hooks where the host reads them, which need not be where `init` puts them.
    pub fn as_read(mut self, system: &dyn System) -> Self {
        let reads_main = self.host.wiring().conventions().reads_hooks_of_main_checkout && self.scope == Scope::Project;
        let checkouts = checkout::top(system, &self.base).zip(checkout::main(system, &self.base));
        if let Some((own, main)) = checkouts.filter(|_| reads_main) {
            self.hooks_folder = main.join(&self.settings.relative_to(&own));
        }
        self
    }

    pub fn is_wired(&self, system: &dyn System) -> bool {
        let settings = system.read_text(&self.hooks_file()).ok().flatten();
        settings.is_some_and(|settings| settings.contains(HOOK_MARK))
    }

    pub fn has_hooks_elsewhere(&self) -> bool {
        self.hooks_folder != self.settings
    }

    pub fn hooks_file(&self) -> Path {
        self.hooks_folder.join(self.host.wiring().hooks_file(self.scope))
    }

    /// `variables` are those that the config's steps read.
    pub fn managed_entries(&self, reach: Reach, variables: &[String]) -> Vec<ManagedEntry> {
        let reach = if self.scope == Scope::User && reach == Reach::Project { Reach::AnyProject } else { reach };
        let hook = |(event, group)| ManagedEntry::new(self.hooks_file(), Role::Hook, Content::Hook { event, group });
        let hooks = hooks::groups(self.host, reach).into_iter().map(hook);
        hooks.chain(self.host.wiring().entries(self, reach, variables)).collect()
    }
}

pub(crate) fn home(world: &World) -> Result<Path, String> {
    world.home().ok_or_else(|| NO_HOME.into())
}
