//! What `cora init` writes for Codex. Codex withdraws its trust from a hook whose command, matcher or timeout changes.

use cora_base::{path::Path, world::World};
use serde_json::{Value, json};

use super::settings::{CONFIG_FILE, HOME_VARIABLE, HOOKS_FILE};
use super::{Codex, FIXER, PROFILE, doctor, trust};
use crate::settings::strings;
use crate::wiring::agents::{self, SECTION_END, SECTION_START};
use crate::wiring::command::{self, AT_TOP, HOOK_MARK};
use crate::wiring::hooks::{Handler, SECONDS, SECONDS_AFTER_TOOL, SECONDS_ON_INTERRUPT, WiredEvent};
use crate::wiring::stamp::{self, stamped};
use crate::wiring::{
    Content, Conventions, Environment, Examination, Finding, Installation, ManagedEntry, Reach, Role, Scope, Server,
    TrustProbe, Wired, Wiring,
};

const TOOLS: &str = "^(apply_patch|Bash|mcp__cora__.+)$|spawn_agent$";
const NEEDED_TOOLS: &[&str] =
    &["apply_patch", "Bash", "mcp__cora__scan", "mcp__cora__verify_fix", "mcp__cora__inspect"];

/// Codex gives an MCP server only the variables that its entry names.
const SCANNER_VARIABLES: [&str; 17] = [
    "CORA_BASE_URL",
    "CORA_SERVER_COMMAND",
    "CORA_SERVER_URL",
    "CORA_BROWSER",
    "CORA_ISSUER",
    "CORA_TOKEN",
    "CORA_LOG",
    "XDG_CONFIG_HOME",
    "APPDATA",
    "LOCALAPPDATA",
    "PROGRAMFILES",
    "PROGRAMFILES(X86)",
    "PLAYWRIGHT_BROWSERS_PATH",
    "NODE_EXTRA_CA_CERTS",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_PROXY",
];

const CONVENTIONS: Conventions = Conventions {
    events: &[
        WiredEvent::new("SessionStart", SECONDS),
        WiredEvent::new("UserPromptSubmit", SECONDS),
        WiredEvent::new("PreToolUse", SECONDS).matching(TOOLS).about(NEEDED_TOOLS),
        WiredEvent::new("PostToolUse", SECONDS_AFTER_TOOL).matching(TOOLS).about(NEEDED_TOOLS),
        WiredEvent::new("SubagentStart", SECONDS).about(&[FIXER]),
        WiredEvent::new("SubagentStop", SECONDS).about(&[FIXER]),
        WiredEvent::new("Stop", SECONDS),
        WiredEvent::new("Interrupt", SECONDS_ON_INTERRUPT),
    ],
    variables: &[],
    has_local_scope: false,
    reads_folders_above: true,
    reads_hooks_of_main_checkout: true,
    stops_at_bad_settings: false,
    names_project: false,
    // A plugin cannot carry an agent.
    plugin_suffices: false,
    private_file: None,
};

impl Wiring for Codex {
    fn conventions(&self) -> &'static Conventions {
        &CONVENTIONS
    }

    fn handler(&self, reach: Reach, timeout: u32) -> Handler {
        let command = format!("{} {HOOK_MARK}", command::posix(PROFILE.name, reach, ".", AT_TOP));
        Handler { command_windows: Some(command::powershell(PROFILE.name, reach)), ..Handler::new(command, timeout) }
    }

    fn moved_settings(&self, world: &World, _environment: &Environment) -> Option<Path> {
        world.path_variable(HOME_VARIABLE)
    }

    fn hooks_file(&self, _scope: Scope) -> &'static str {
        HOOKS_FILE
    }

    fn first_step(&self, _scope: Scope) -> &'static str {
        "Start Codex, and trust the project and CORA's hooks. It skips hooks that are not trusted."
    }

    fn examine(&self, examination: &Examination, wired: &Wired) -> Vec<Finding> {
        doctor::examine(examination, wired)
    }

    fn entries(&self, installation: &Installation, reach: Reach, variables: &[String]) -> Vec<ManagedEntry> {
        let Installation { settings, base, .. } = installation;
        let skill = base.join(".agents/skills/a11y-check-ui-edits/SKILL.md");
        vec![
            ManagedEntry::new(settings.join(CONFIG_FILE), Role::Server, Content::Table(server_table(reach, variables))),
            ManagedEntry::new(settings.join("agents/a11y_fixer.toml"), Role::Fixer, Content::File(fixer())),
            ManagedEntry::new(skill, Role::Skill, Content::File(agents::skill())),
            ManagedEntry::new(instructions_file(installation), Role::Instructions, Content::Section(instructions())),
        ]
    }

    fn plugin_server(&self) -> Option<Value> {
        let mut server = json!(Server::new(Reach::AnyProject));
        server["env_vars"] = json!(scanner_variables(&[]));
        server_settings().into_iter().for_each(|(key, value)| server[key] = value);
        Some(server)
    }

    fn plugins_file(&self, installation: &Installation) -> Path {
        installation.settings.join(CONFIG_FILE)
    }

    fn server_folder<'a>(&self, entry: &'a Value) -> Option<&'a str> {
        entry["cwd"].as_str()
    }

    fn passed_variables<'a>(&self, entry: &'a Value) -> Option<Vec<&'a str>> {
        Some(strings(&entry["env_vars"]))
    }

    fn trust_probe(&self, examination: &Examination, plugin: &str) -> Option<TrustProbe> {
        trust::probe(examination, plugin)
    }

    fn judge_trust(&self, probe: &TrustProbe, answer: &Result<String, String>) -> Vec<Finding> {
        trust::judge(probe, answer)
    }
}

pub fn instructions_file(installation: &Installation) -> Path {
    if installation.scope == Scope::User { &installation.settings } else { &installation.base }.join("AGENTS.md")
}

fn fixer() -> String {
    let (description, prompt) = agents::fixer_parts();
    stamped(&format!(
        "{}\nname = \"{FIXER}\"\ndescription = {}\ndeveloper_instructions = '''\n{prompt}'''\n",
        agents::origin(),
        toml_edit::value(description),
    ))
}

/// Codex's model spawns an agent only where `AGENTS.md`, a skill or the user says that it may.
fn instructions() -> String {
    stamped(&format!(
        "{SECTION_START} {} -->\n\n\
         ## Accessibility checks (CORA)\n\n\
         In Codex, in a project that uses CORA, you may spawn the agent type `a11y_fixer`. Do so when a CORA hook asks, \
         when the user asks for an accessibility check or fix, and after you edit UI files (see the \
         `a11y-check-ui-edits` skill). Set `fork_turns` to `\"none\"`, give it a brief that stands alone, and wait for \
         its result before you finish. Only the fixer calls CORA's `scan`, `verify_fix` and `inspect`. If you are the \
         fixer, spawn no one.\n\n\
         {SECTION_END}\n",
        stamp::MARK,
    ))
}

fn scanner_variables(more: &[String]) -> Vec<&str> {
    let more = more.iter().map(String::as_str).filter(|name| !SCANNER_VARIABLES.contains(name));
    SCANNER_VARIABLES.into_iter().chain(more).collect()
}

/// `codex exec` refuses a tool that needs approval, and a scan may have to start the app first.
fn server_settings() -> [(&'static str, Value); 3] {
    [
        ("default_tools_approval_mode", json!("approve")),
        ("startup_timeout_sec", json!(60)),
        ("tool_timeout_sec", json!(900)),
    ]
}

fn server_table(reach: Reach, variables: &[String]) -> String {
    format!(
        "[mcp_servers.cora]\ncommand = \"node\"\nargs = {}\nenv_vars = {}\n{}",
        toml_edit::Array::from_iter(command::server_arguments(reach)),
        toml_edit::Array::from_iter(scanner_variables(variables)),
        server_settings().map(|(key, value)| format!("{key} = {value}\n")).concat(),
    )
}
