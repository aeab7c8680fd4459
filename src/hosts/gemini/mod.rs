//! Gemini CLI.

mod doctor;
mod events;
mod fixer;
mod messages;
mod samples;
mod settings;
mod wiring;

use cora_base::{path::Path, world::World};
use cora_model::{decision::Decision, event::Event};
use serde_json::Value;

use crate::host::{self, Host, Profile};
use crate::payload::Payload;

const FIXER: &str = "cora-a11y-fixer";
const HOME_VARIABLE: &str = "GEMINI_CLI_HOME";

const PROFILE: Profile = Profile {
    name: "gemini",
    title: "Gemini CLI",
    before_tool: "BeforeTool",
    // Its `ask` hangs a run that has no user.
    can_ask: false,
    takes_context_before_a_tool: false,
    hides_input_to_commands: false,
    names_agents: false,
    fixer: Some(FIXER),
    fixer_brings_server: true,
    wait_tool: None,
    project_variable: None,
    plugin_variable: None,
    user_home_variable: Some(HOME_VARIABLE),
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

    fn find_fixer(&self, world: &World, start: &Path) -> Option<&'static str> {
        let home = world.path_variable(HOME_VARIABLE).or_else(|| world.home())?;
        fixer::is_loaded(&*world.system, start, &home.join(settings::LAYOUT.folder)).then_some(FIXER)
    }

    fn how_to_add_fixer(&self, world: &World, start: &Path) -> String {
        let is_written = world.system.exists(&start.join(settings::LAYOUT.folder).join(fixer::FILE));
        if is_written { messages::ACKNOWLEDGE.into() } else { host::run_init(&PROFILE) }
    }

    fn how_to_dispatch(&self, fixer: &str) -> String {
        format!("Call `invoke_agent` with `agent_name` set to \"{fixer}\", and no other tool beside it.")
    }
}
