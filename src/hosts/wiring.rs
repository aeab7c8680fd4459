//! All that `init` and `doctor` ask of a host, and the words in which it answers. `setup` does the editing.

pub mod agents;
pub mod command;
mod entry;
mod environment;
mod examination;
pub mod findings;
pub mod hooks;
mod installation;
pub mod stamp;

use cora_base::{path::Path, world::World};
use serde_json::Value;

pub use self::command::Reach;
pub use self::entry::{Content, ManagedEntry, Role, Server};
pub use self::environment::Environment;
pub use self::examination::{Examination, TrustProbe, Wired};
pub use self::findings::Finding;
use self::hooks::{Handler, WiredEvent};
pub(crate) use self::installation::home;
pub use self::installation::{Installation, Scope, ServerList};
use crate::host::Host;

/// What a host needs wired, and how it finds that.
pub struct Conventions {
    /// They serve every config, so turning a check on needs no new wiring.
    pub events: &'static [WiredEvent],
    /// The variables that this host's `Wiring` reads from the `Environment`.
    pub variables: &'static [&'static str],
    /// It has settings for one user in one project.
    pub has_local_scope: bool,
    /// It reads the settings of each folder up to the top of the checkout.
    pub reads_folders_above: bool,
    /// In a linked worktree, it reads the hooks of the main checkout.
    pub reads_hooks_of_main_checkout: bool,
    /// It does not start with settings that it cannot load, where others pass over them.
    pub stops_at_bad_settings: bool,
    /// It names the project to what it starts, in the variable of each host that has one.
    pub names_project: bool,
    /// Its plugin is all the wiring that it needs.
    pub plugin_suffices: bool,
    /// The name of a file in which it also keeps secrets.
    pub private_file: Option<&'static str>,
}

pub trait Wiring: Host {
    fn conventions(&self) -> &'static Conventions;

    /// CORA's handler of an event.
    fn handler(&self, reach: Reach, timeout: u32) -> Handler;

    /// Where a variable has moved the user's settings.
    fn moved_settings(&self, world: &World, environment: &Environment) -> Option<Path>;

    /// The name of the file that `init` puts the hooks in.
    fn hooks_file(&self, scope: Scope) -> &'static str;

    /// What the user does after `init`, so that the host takes up the wiring.
    fn first_step(&self, scope: Scope) -> &'static str;

    /// What keeps CORA from working in this host, though its entries are there.
    fn examine(&self, examination: &Examination, wired: &Wired) -> Vec<Finding>;

    /// Where its servers are listed, if that is not in its settings folder.
    fn server_list(
        &self,
        _world: &World,
        _environment: &Environment,
        _scope: Scope,
        _folder: &Path,
    ) -> Result<Option<ServerList>, String> {
        Ok(None)
    }

    /// All that `init` writes beside the hooks. `variables` are those that the config's steps read.
    fn entries(&self, _installation: &Installation, _reach: Reach, _variables: &[String]) -> Vec<ManagedEntry> {
        Vec::new()
    }

    /// The server's entry in the fixer's file, where the fixer brings it.
    fn server_of_fixer(&self, _definition: &str) -> Option<Value> {
        None
    }

    /// The server's entry in the plugin. Absent where CORA has no plugin for the host.
    fn plugin_server(&self) -> Option<Value> {
        None
    }

    /// The file that says which plugins are enabled.
    fn plugins_file(&self, installation: &Installation) -> Path {
        installation.hooks_file()
    }

    /// The shell that runs a hook. Absent where that is PowerShell.
    fn posix_shell(&self, examination: &Examination) -> Option<Path> {
        let bash = || examination.program("bash").unwrap_or_else(|| Path::new("/bin/sh"));
        (!examination.folder.is_windows()).then(bash)
    }

    /// The decision and its reason, as the host reads them from the reply before a tool call.
    fn read_decision<'a>(&self, reply: &'a Value) -> (&'a Value, &'a Value) {
        let specific = &reply["hookSpecificOutput"];
        (&specific["permissionDecision"], &specific["permissionDecisionReason"])
    }

    /// The folder that a server starts in, from the session's.
    fn server_folder<'a>(&self, _entry: &'a Value) -> Option<&'a str> {
        None
    }

    /// The only variables that a server gets, beside the basic ones. Absent where it gets all.
    fn passed_variables<'a>(&self, _entry: &'a Value) -> Option<Vec<&'a str>> {
        None
    }

    /// A question to the host itself, where its files do not show whether it trusts a plugin.
    fn trust_probe(&self, _examination: &Examination, _plugin: &str) -> Option<TrustProbe> {
        None
    }

    /// `answer` is the line with the probe's id, or why there is none.
    fn judge_trust(&self, _probe: &TrustProbe, _answer: &Result<String, String>) -> Vec<Finding> {
        Vec::new()
    }
}
