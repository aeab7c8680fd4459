//! Codex.

mod doctor;
mod events;
mod messages;
mod roles;
mod samples;
mod sandbox;
mod settings;
mod trust;
mod wiring;

use cora_base::{path::Path, world::World};
use cora_model::{decision::Decision, event::Event};
use serde_json::Value;

use crate::host::{Host, Profile};
use crate::payload::Payload;
use crate::settings::Settings;

const FIXER: &str = "a11y_fixer";

const PROFILE: Profile = Profile {
    name: "codex",
    title: "Codex",
    before_tool: "PreToolUse",
    can_ask: false,
    takes_context_before_a_tool: true,
    // It sends no event for its `write_stdin` tool.
    hides_input_to_commands: true,
    names_agents: true,
    fixer: Some(FIXER),
    fixer_brings_server: false,
    wait_tool: Some("wait_agent"),
    project_variable: None,
    plugin_variable: None,
    user_home_variable: None,
    worktrees: None,
    holds_skill_rules: false,
};

pub struct Codex;

impl Host for Codex {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn sent(&self, payload: &Payload) -> bool {
        events::sent(payload)
    }

    fn event(&self, payload: &Payload, start: &Path) -> Option<Event> {
        events::event(payload, start)
    }

    fn reply(&self, payload: &Payload, decision: &Decision) -> Option<Value> {
        events::reply(payload, decision)
    }

    fn find_fixer(&self, world: &World, start: &Path) -> Option<&'static str> {
        roles::accepts(&*world.system, &self.layout().folders(world, start), FIXER).then_some(FIXER)
    }

    fn warning_for_start(&self, world: &World, start: &Path) -> Option<String> {
        sandbox::hidden_install(&*world.system, start).map(|folder| messages::hidden_by_sandbox(&folder))
    }

    fn how_to_dispatch(&self, fixer: &str) -> String {
        format!(
            "Spawn an agent with `agent_type` set to \"{fixer}\" and `fork_turns` set to \"none\", then wait for it \
             with `wait_agent` until it has answered."
        )
    }

    fn how_to_leave_out_history(&self) -> &'static str {
        "Spawn it again with `fork_turns` set to \"none\" (or, where the tool has `fork_context`, without that), and \
         put the brief in `message`."
    }
}
