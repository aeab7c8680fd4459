//! Which files wire a host, in each scope, and what CORA puts in them.

use cora_base::{checkout, path::Path, system::System, world::World};
use cora_hosts::Host;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::command::{self, Reach};
use super::managed_entry::{Content, ManagedEntry, Role, Server};
use super::{agents, environment::Environment, hooks, layout, messages as text};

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
    pub host: Host,
    pub scope: Scope,
    /// The project's folder, or the user's home.
    pub base: Path,
    /// `.claude`, `.codex` or `.gemini`.
    pub settings: Path,
    /// Holds the hooks' file. Only Codex in a linked worktree looks outside `settings` for it.
    hooks_folder: Path,
    /// The file that lists Claude Code's servers, and the way to that list.
    servers: (Path, Vec<String>),
}

impl Installation {
    pub fn new(
        world: &World,
        environment: &Environment,
        host: Host,
        scope: Scope,
        folder: &Path,
    ) -> Result<Self, String> {
        if scope == Scope::Local && host != Host::Claude {
            return Err(text::no_local_scope(host));
        }
        let home = || world.home().ok_or(text::NO_HOME);
        let variable = |name| environment.get(name).map(|value| world.machine.cwd.join(value));
        let base = if scope == Scope::User { home()? } else { folder.clone() };
        let moved = match host {
            Host::Claude => variable("CLAUDE_CONFIG_DIR"),
            Host::Codex => world.path_variable("CODEX_HOME"),
            Host::Gemini => variable("GEMINI_CLI_HOME").map(|home| home.join(".gemini")),
        };
        let own_file = || moved.clone().map_or_else(home, Ok).map(|folder| folder.join(".claude.json"));
        let servers = match scope {
            Scope::Project => (folder.join(".mcp.json"), vec!["mcpServers".into()]),
            Scope::User => (own_file()?, vec!["mcpServers".into()]),
            Scope::Local => {
                let project = layout::main_checkout(&*world.system, folder).unwrap_or_else(|| folder.clone());
                (own_file()?, vec!["projects".into(), project.to_string(), "mcpServers".into()])
            }
        };
        let settings =
            moved.filter(|_| scope == Scope::User).unwrap_or_else(|| base.join(&format!(".{}", host.name())));
        Ok(Self { host, scope, base, hooks_folder: settings.clone(), settings, servers })
    }

    /// In a linked worktree, Codex reads the hooks of the main checkout.
    pub fn as_read(mut self, system: &dyn System) -> Self {
        let checkouts = checkout::top(system, &self.base).zip(layout::main_checkout(system, &self.base));
        if let Some((own, main)) = checkouts.filter(|_| self.host == Host::Codex && self.scope == Scope::Project) {
            self.hooks_folder = main.join(&self.settings.relative_to(&own));
        }
        self
    }

    pub fn is_wired(&self, system: &dyn System) -> bool {
        let settings = system.read_text(&self.hooks_file()).ok().flatten();
        settings.is_some_and(|settings| settings.contains(command::HOOK_MARK))
    }

    pub fn has_hooks_elsewhere(&self) -> bool {
        self.hooks_folder != self.settings
    }

    pub fn instructions_file(&self) -> Path {
        if self.scope == Scope::User { &self.settings } else { &self.base }.join("AGENTS.md")
    }

    pub fn hooks_file(&self) -> Path {
        self.hooks_folder.join(match (self.host, self.scope) {
            (Host::Codex, _) => "hooks.json",
            (_, Scope::Local) => "settings.local.json",
            _ => "settings.json",
        })
    }

    /// `variables` are those that the config's steps read.
    pub fn managed_entries(&self, reach: Reach, variables: &[String]) -> Vec<ManagedEntry> {
        let reach = if self.scope == Scope::User && reach == Reach::Project { Reach::AnyProject } else { reach };
        let hooks = hooks::groups(self.host, reach).into_iter().map(|(event, group)| ManagedEntry {
            path: self.hooks_file(),
            role: Role::Hook,
            content: Content::Hook { event, group },
        });
        let others = match self.host {
            Host::Claude => self.claude_pieces(reach),
            Host::Codex => self.codex_pieces(reach, variables),
            Host::Gemini => Vec::new(),
        };
        hooks.chain(others.into_iter().map(|(path, role, content)| ManagedEntry { path, role, content })).collect()
    }

    fn claude_pieces(&self, reach: Reach) -> Vec<(Path, Role, Content)> {
        let (file, way) = self.servers.clone();
        let listed = |way: &[&str], item| {
            let way = way.iter().map(ToString::to_string).collect();
            (self.hooks_file(), Role::Approval, Content::Listed { way, item })
        };
        let mut managed_entries = vec![
            (file, Role::Server, Content::Server { way, server: Server::new(reach) }),
            listed(&["permissions", "allow"], "mcp__cora"),
            (self.settings.join("agents/cora-a11y-fixer.md"), Role::Fixer, Content::File(agents::claude_fixer())),
            (self.settings.join("skills/a11y-check-ui-edits/SKILL.md"), Role::Skill, Content::File(agents::skill())),
        ];
        managed_entries.extend((self.scope == Scope::Project).then(|| listed(&["enabledMcpjsonServers"], "cora")));
        managed_entries
    }

    fn codex_pieces(&self, reach: Reach, variables: &[String]) -> Vec<(Path, Role, Content)> {
        vec![
            (self.settings.join("config.toml"), Role::Server, Content::Table(codex_server(reach, variables))),
            (self.settings.join("agents/a11y_fixer.toml"), Role::Fixer, Content::File(agents::codex_fixer())),
            (
                self.base.join(".agents/skills/a11y-check-ui-edits/SKILL.md"),
                Role::Skill,
                Content::File(agents::skill()),
            ),
            (self.instructions_file(), Role::Instructions, Content::Section(agents::codex_instructions())),
        ]
    }
}

pub fn scanner_variables(more: &[String]) -> Vec<&str> {
    let more = more.iter().map(String::as_str).filter(|name| !SCANNER_VARIABLES.contains(name));
    SCANNER_VARIABLES.into_iter().chain(more).collect()
}

/// `codex exec` refuses a tool that needs approval, and a scan may have to start the app first.
pub fn codex_server_settings() -> [(&'static str, Value); 3] {
    [
        ("default_tools_approval_mode", json!("approve")),
        ("startup_timeout_sec", json!(60)),
        ("tool_timeout_sec", json!(900)),
    ]
}

fn codex_server(reach: Reach, variables: &[String]) -> String {
    format!(
        "[mcp_servers.cora]\ncommand = \"node\"\nargs = {}\nenv_vars = {}\n{}",
        toml_edit::Array::from_iter(command::server_arguments(reach)),
        toml_edit::Array::from_iter(scanner_variables(variables)),
        codex_server_settings().map(|(key, value)| format!("{key} = {value}\n")).concat(),
    )
}
