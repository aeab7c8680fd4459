//! Claude Code.

mod doctor;
mod events;
mod samples;
mod settings;
mod wiring;

use cora_base::{path::Path, world::World};
use cora_model::{decision::Decision, event::Event};
use serde_json::Value;

use crate::host::{Host, Profile};
use crate::payload::Payload;
use crate::settings::Settings;

/// The fixer as `cora init` writes it into a project.
const PROJECT_FIXER: &str = "cora-a11y-fixer";
const PLUGIN_FIXER: &str = "cora:a11y-fixer";

const PROFILE: Profile = Profile {
    name: "claude",
    title: "Claude Code",
    before_tool: "PreToolUse",
    can_ask: true,
    takes_context_before_a_tool: true,
    hides_input_to_commands: false,
    names_agents: true,
    fixer: Some(PROJECT_FIXER),
    fixer_brings_server: false,
    wait_tool: None,
    project_variable: Some("CLAUDE_PROJECT_DIR"),
    plugin_variable: Some("CLAUDE_PLUGIN_ROOT"),
    user_home_variable: None,
    worktrees: Some(".claude/worktrees"),
    holds_skill_rules: true,
};

pub struct Claude;

impl Host for Claude {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    /// The other hosts copy its fields, so none is a mark.
    fn sent(&self, _payload: &Payload) -> bool {
        false
    }

    fn event(&self, payload: &Payload, start: &Path) -> Option<Event> {
        events::event(payload, start)
    }

    fn reply(&self, payload: &Payload, decision: &Decision) -> Option<Value> {
        events::reply(payload, decision)
    }

    fn find_fixer(&self, world: &World, start: &Path) -> Option<&'static str> {
        let has_agent = |folder: &Path| world.system.exists(&folder.join(&format!("agents/{PROJECT_FIXER}.md")));
        Some(if self.layout().folders(world, start).iter().any(has_agent) { PROJECT_FIXER } else { PLUGIN_FIXER })
    }
}
