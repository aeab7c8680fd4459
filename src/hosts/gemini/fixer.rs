//! The fixer as an agent file of Gemini CLI, and whether Gemini loads it.

use cora_base::{json, path::Path, system::System};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{FIXER, settings::LAYOUT};
use crate::settings::entries;
use crate::wiring::{Reach, Server, agents, stamp::stamped};

/// In a settings folder.
pub const FILE: &str = "agents/cora-a11y-fixer.md";
/// In the user's settings folder.
pub const ACKNOWLEDGMENTS: &str = "acknowledgments/agents.json";

/// An agent has the tools of its own servers without naming them.
const TOOLS: &str = "[read_file, write_file, replace, glob, grep_search, list_directory, run_shell_command]";
/// Gemini's own limits, 30 turns and 10 minutes, would end a run over a few pages.
const LIMITS: &str = "max_turns: 150\ntimeout_mins: 60";
const SERVER_KEY: &str = "  cora: ";
const CALL_TIMEOUT_MS: u32 = 900_000;

/// JSON is YAML too, so it does the quoting.
pub fn definition(reach: Reach) -> String {
    let (description, prompt) = agents::fixer_parts();
    let mut server = json!(Server::new(reach));
    (server["trust"], server["timeout"]) = (true.into(), CALL_TIMEOUT_MS.into());
    stamped(&format!(
        "---\nname: {FIXER}\ndescription: {}\ntools: {TOOLS}\n{LIMITS}\nmcp_servers:\n{SERVER_KEY}{server}\n{}\n---\n\n{prompt}",
        json!(description),
        agents::origin(),
    ))
}

/// Nothing where the user has written the entry in another of YAML's forms.
pub fn server(definition: &str) -> Option<Value> {
    json::parse(agents::front_matter(definition).lines().find_map(|line| line.strip_prefix(SERVER_KEY))?).ok()
}

/// `user` is the user's settings folder. An agent there needs no acknowledgment.
pub fn is_loaded(system: &dyn System, project: &Path, user: &Path) -> bool {
    system.exists(&user.join(FILE)) || is_acknowledged(system, project, user)
}

/// Gemini keeps the file's digest, so each change of the file needs a new acknowledgment.
fn is_acknowledged(system: &dyn System, project: &Path, user: &Path) -> bool {
    let Ok(Some(definition)) = system.read(&project.join(LAYOUT.folder).join(FILE)) else { return false };
    let projects = json::read(system, &user.join(ACKNOWLEDGMENTS));
    let digest = digest(&definition);
    entries(&projects).any(|(folder, agents)| agents[FIXER] == digest && Path::new(folder).inside(project) == Some(""))
}

pub fn digest(definition: &[u8]) -> String {
    Sha256::digest(definition).iter().map(|byte| format!("{byte:02x}")).collect()
}
