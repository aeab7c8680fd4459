//! Gemini CLI.

mod doctor;
mod events;
mod samples;
mod settings;
mod wiring;

use cora_base::path::Path;
use cora_model::{decision::Decision, event::Event};
use serde_json::Value;

use crate::host::{Host, Profile};
use crate::payload::Payload;

const PROFILE: Profile = Profile {
    name: "gemini",
    title: "Gemini CLI",
    before_tool: "BeforeTool",
    // Its `ask` hangs a run that has no user.
    can_ask: false,
    takes_context_before_a_tool: false,
    hides_input_to_commands: false,
    fixer: None,
    wait_tool: None,
    project_variable: None,
    plugin_variable: None,
    worktrees: None,
    holds_skill_rules: false,
};

pub struct Gemini;

impl Host for Gemini {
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
}
