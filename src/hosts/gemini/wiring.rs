//! What `cora init` writes for Gemini CLI.

use cora_base::{path::Path, world::World};
use serde_json::Value;

use super::{Gemini, HOME_VARIABLE, PROFILE, doctor, fixer, settings::LAYOUT};
use crate::wiring::command::{self, AT_TOP};
use crate::wiring::hooks::{Handler, SECONDS, SECONDS_AFTER_TOOL, WiredEvent};
use crate::wiring::{
    Content, Conventions, Environment, Examination, Finding, Installation, ManagedEntry, Reach, Role, Scope, Wired,
    Wiring,
};

const TOOLS: &str = "^(write_file|replace|run_shell_command|invoke_agent|complete_task|mcp_cora_.+)$";
/// As in a project that was wired with no fixer.
const TOOLS_WITHOUT_CORAS: &str = "^(write_file|replace|run_shell_command|invoke_agent|complete_task)$";
const NEEDED_TOOLS: &[&str] = &[
    "write_file",
    "replace",
    "run_shell_command",
    "invoke_agent",
    "complete_task",
    "mcp_cora_scan",
    "mcp_cora_verify_fix",
    "mcp_cora_inspect",
];

const CONVENTIONS: Conventions = Conventions {
    events: &[
        WiredEvent::new("SessionStart", SECONDS),
        WiredEvent::new("BeforeAgent", SECONDS),
        WiredEvent::new("BeforeTool", SECONDS).matching(TOOLS).replacing(TOOLS_WITHOUT_CORAS).about(NEEDED_TOOLS),
        WiredEvent::new("AfterTool", SECONDS_AFTER_TOOL)
            .matching(TOOLS)
            .replacing(TOOLS_WITHOUT_CORAS)
            .about(NEEDED_TOOLS),
        WiredEvent::new("AfterAgent", SECONDS),
    ],
    variables: &[HOME_VARIABLE, doctor::TRUST_VARIABLE],
    has_local_scope: false,
    reads_folders_above: false,
    reads_hooks_of_main_checkout: false,
    stops_at_bad_settings: true,
    names_project: true,
    plugin_suffices: false,
    private_file: None,
};

impl Wiring for Gemini {
    fn conventions(&self) -> &'static Conventions {
        &CONVENTIONS
    }

    /// It has one command for bash and PowerShell. Each of them reads the other's part as a comment.
    fn handler(&self, reach: Reach, timeout: u32) -> Handler {
        let posix = command::posix(PROFILE.name, reach, ".", AT_TOP);
        let powershell = command::powershell(PROFILE.name, reach);
        let command = format!("echo `# <#` >/dev/null; {posix}; exit 0 #> >$null; {powershell}");
        Handler { name: Some("cora"), ..Handler::new(command, timeout) }
    }

    fn moved_settings(&self, world: &World, environment: &Environment) -> Option<Path> {
        environment.path(world, HOME_VARIABLE).map(|home| home.join(LAYOUT.folder))
    }

    fn hooks_file(&self, _scope: Scope) -> &'static str {
        "settings.json"
    }

    fn first_step(&self, scope: Scope) -> &'static str {
        match scope {
            Scope::User => "Restart Gemini CLI.",
            _ => "Start Gemini CLI in this folder, trust the folder, and acknowledge the agent cora-a11y-fixer.",
        }
    }

    fn examine(&self, examination: &Examination, wired: &Wired) -> Vec<Finding> {
        doctor::examine(examination, wired)
    }

    fn entries(&self, installation: &Installation, reach: Reach, _variables: &[String]) -> Vec<ManagedEntry> {
        let file = installation.settings.join(fixer::FILE);
        vec![ManagedEntry::new(file, Role::Fixer, Content::File(fixer::definition(reach)))]
    }

    fn server_of_fixer(&self, definition: &str) -> Option<Value> {
        fixer::server(definition)
    }

    fn read_decision<'a>(&self, reply: &'a Value) -> (&'a Value, &'a Value) {
        (&reply["decision"], &reply["reason"])
    }
}
