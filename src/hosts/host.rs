//! All that the hook asks of a host.

use cora_base::{path::Path, world::World};
use cora_model::{decision::Decision, event::Event};
use serde_json::Value;

use crate::{payload::Payload, samples::Samples, settings::Settings};

/// What a host is called, and what it can do.
pub struct Profile {
    /// The value of `--agent`, and the name of the host's program.
    pub name: &'static str,
    pub title: &'static str,
    /// The event that the guard answers.
    pub before_tool: &'static str,
    /// It can put a tool call to the user. Where it cannot, the user approves by a phrase.
    pub can_ask: bool,
    /// What a hook tells the agent before a tool call reaches it even where the call goes ahead.
    pub takes_context_before_a_tool: bool,
    /// The agent can type into a running command, and no hook is told.
    pub hides_input_to_commands: bool,
    /// Its events say which agent acted. Where they do not, a subagent runs inside the call that spawns it.
    pub names_agents: bool,
    /// The fixer as `cora init` names it. Absent where the fixer's calls cannot be told from other agents'.
    pub fixer: Option<&'static str>,
    /// CORA's server is a part of the fixer's definition, so without a fixer no agent has CORA's tools.
    pub fixer_brings_server: bool,
    /// The tool with which an agent waits for a subagent, where it does not wait by itself.
    pub wait_tool: Option<&'static str>,
    /// Holds the folder in which the session was started, where the hook runs in another.
    pub project_variable: Option<&'static str>,
    /// Is set for a plugin's hook.
    pub plugin_variable: Option<&'static str>,
    /// Names a folder that it takes for the user's home.
    pub user_home_variable: Option<&'static str>,
    /// Where in a project it makes worktrees.
    pub worktrees: Option<&'static str>,
    /// Other tools keep their rules for skills in its settings folder.
    pub holds_skill_rules: bool,
}

pub trait Host: Settings + Samples {
    fn profile(&self) -> &'static Profile;

    /// Whether an event bears a mark that only this host's have.
    fn sent(&self, payload: &Payload) -> bool;

    /// Nothing for an event or a tool that is none of CORA's business.
    fn event(&self, payload: &Payload, start: &Path) -> Option<Event>;

    /// Nothing where the hook is silent.
    fn reply(&self, payload: &Payload, decision: &Decision) -> Option<Value>;

    /// The fixer that the host would accept in a session started in `start`.
    fn find_fixer(&self, _world: &World, _start: &Path) -> Option<&'static str> {
        None
    }

    /// Tells the user how to get a fixer, where `find_fixer` finds none.
    fn how_to_add_fixer(&self, _world: &World, _start: &Path) -> String {
        run_init(self.profile())
    }

    /// Why the host may leave the hook out of a session started in `start`, and what to do about it.
    fn warning_for_start(&self, _world: &World, _start: &Path) -> Option<String> {
        None
    }

    /// Tells an agent how to start the fixer.
    fn how_to_dispatch(&self, fixer: &str) -> String {
        format!("Dispatch the `{fixer}` subagent.")
    }

    /// Tells an agent how to repeat a spawn that would have handed over its conversation.
    fn how_to_leave_out_history(&self) -> &'static str {
        "Spawn it again without that."
    }
}

pub(crate) fn run_init(profile: &Profile) -> String {
    format!("Run `cora init --agent {}` to add the fixer.", profile.name)
}

impl dyn Host {
    pub fn name(&self) -> &'static str {
        self.profile().name
    }

    pub fn title(&self) -> &'static str {
        self.profile().title
    }

    pub fn has_fixer(&self) -> bool {
        self.profile().fixer.is_some()
    }

    /// The folder in which the session was started.
    pub fn start(&self, world: &World) -> Path {
        let named = self.profile().project_variable.and_then(|name| world.path_variable(name));
        named.unwrap_or_else(|| world.machine.cwd.clone())
    }

    /// The variables that the hook reads for this host.
    pub fn variables(&self) -> impl Iterator<Item = &'static str> + use<> {
        let profile = self.profile();
        [profile.project_variable, profile.plugin_variable, profile.user_home_variable, self.layout().home_variable]
            .into_iter()
            .flatten()
    }
}
