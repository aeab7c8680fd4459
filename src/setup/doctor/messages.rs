//! What `cora doctor` says. A failure gives its cause on one line and its remedy on the next.

use cora_base::text::{count, plain};
use cora_hosts::HostName;
use cora_hosts::wiring::findings::{INDENT, broken, failure, note, ok};
use cora_hosts::wiring::{Finding, Installation, Role};

use crate::wiring::messages::role_name;

pub const PROJECT: &str = "Project";

pub fn verdict(failures: usize) -> String {
    match failures {
        0 => "No problem found.".into(),
        _ => format!("Found {}.", count(failures, "problem")),
    }
}

pub fn config_loads(file: Option<String>) -> Finding {
    ok(&file.map_or("There is no config, so the defaults apply.".into(), |file| format!("{file} loads.")))
}

pub fn config_fails(error: &str) -> Finding {
    failure("The config does not load, so only the guard runs.", error)
}

pub fn unwatched(files: &[String], globs: &[String]) -> Finding {
    const MOST_NAMED: usize = 5;
    let (named, rest) = files.split_at(files.len().min(MOST_NAMED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {}", count(rest.len(), "more file")) };
    failure(
        &format!("An edit of {}{more} starts no check, though it changes the UI.", named.join(", ")),
        &format!("Add {} to `ui.include` in the config, or list such files in `ui.exclude`.", serde_json::json!(globs)),
    )
}

pub fn account(ready: bool, message: &str) -> Finding {
    if ready { ok(message) } else { failure("Without an account, only the guard and the checks run.", message) }
}

pub fn nothing_wired(cora: &str) -> Finding {
    failure("No agent is wired for a session in this folder.", &format!("Run `{cora} init`."))
}

pub fn unreachable(cause_and_remedy: &str) -> Finding {
    let (cause, remedy) = cause_and_remedy.split_once(". ").unwrap_or((cause_and_remedy, ""));
    failure(&format!("{cause}."), remedy)
}

pub fn package_runs(bin: &str, version: &str) -> Finding {
    ok(&format!("{bin} is CORA {version}."))
}

pub fn package_fails(bin: &str, cause: &str, manager: &str) -> Finding {
    let remedy =
        format!("Put Node 20.19 or later on the PATH. If it is there, install CORA again with `{manager} install`.");
    failure(&format!("{bin} does not run: {cause}"), &remedy)
}

pub fn cannot_keep_state(cause: &str) -> Finding {
    failure(&format!(".cora/ cannot be written, so no edit is recorded: {cause}"), "Make it writable, or delete it.")
}

pub fn wired_above(host: HostName, folder: &str, cora: &str) -> Finding {
    let (title, name) = (host.title(), host.name());
    let plugin = if host.wiring().conventions().plugin_suffices { " The plugin serves every folder too." } else { "" };
    failure(
        &format!("CORA is wired in `{folder}`, but {title} loads none of that when it starts in this subfolder."),
        &format!("Start it there, or run `{cora} init --agent {name}` here or with `--scope user`.{plugin}"),
    )
}

pub fn no_longer_wired(host: HostName, cora: &str) -> Finding {
    let (title, name) = (host.title(), host.name());
    note(&format!("{title} has called the hook here, but is not wired now. `{cora} init --agent {name}` wires it."))
}

pub fn plugin_enabled() -> Finding {
    ok("The plugin is enabled.")
}

pub fn last_call(host: HostName, milliseconds_ago: Option<u64>) -> Finding {
    let title = host.title();
    let Some(minutes) = milliseconds_ago.map(|ago| (ago / 60_000) as usize) else {
        return note(&format!("{title} has never called the hook in this project. Send it a prompt, then look again."));
    };
    let ago = match minutes {
        0..2 => "a moment".into(),
        2..120 => count(minutes, "minute"),
        120..2880 => count(minutes / 60, "hour"),
        _ => count(minutes / 1440, "day"),
    };
    ok(&format!("{title} last called the hook {ago} ago."))
}

/// One of CORA's entries in a file.
pub struct Entry<'a> {
    pub file: &'a str,
    pub role: Role,
    pub installation: &'a Installation,
    pub cora: &'a str,
}

impl Entry<'_> {
    pub fn complete(&self) -> Finding {
        let others = match self.installation.host {
            host if host.profile().fixer_brings_server => ", and the fixer is there",
            host if host.has_fixer() => ", and the server, fixer and skill are there",
            _ => "",
        };
        ok(&format!("{} has the hooks{others}.", self.file))
    }

    pub fn missing(&self) -> Finding {
        let cause = format!("{} lacks the {}", self.file, role_name(self.role));
        match self.role {
            Role::Approval => note(&format!("{cause}, so you are asked before they run. `{}` adds it.", self.init(""))),
            _ => failure(&format!("{cause}."), &format!("Run `{}`.", self.init(""))),
        }
    }

    pub fn missing_events(&self, events: &[&str]) -> Finding {
        let elsewhere = match self.installation.has_hooks_elsewhere() {
            true => format!(" in the main checkout, whose hooks {} reads", self.installation.host.title()),
            false => String::new(),
        };
        let cause = format!("{} lacks CORA's hook for {}.", self.file, events.join(", "));
        failure(&cause, &format!("Run `{}`{elsewhere}.", self.init("")))
    }

    pub fn outdated(&self) -> Finding {
        note(&format!(
            "{} has an earlier version of the {}. `{}` updates it.",
            self.file,
            role_name(self.role),
            self.init("")
        ))
    }

    pub fn changed(&self) -> Finding {
        let (file, role) = (self.file, role_name(self.role));
        note(&format!("{file} has its own version of the {role}. `{}` resets it.", self.init(" --force")))
    }

    pub fn narrow_matcher(&self, event: &str, missed: &[&str]) -> Finding {
        self.broken(&format!("the matcher of CORA's {event} hook leaves out {}", missed.join(", ")))
    }

    pub fn disarmed(&self, event: &str, key: &str) -> Finding {
        self.broken(&format!("the `{key}` of CORA's {event} hook keeps it from answering"))
    }

    fn broken(&self, how: &str) -> Finding {
        broken(self.file, how, self.installation, self.cora)
    }

    fn init(&self, more: &str) -> String {
        format!("{} init {}{more}", self.cora, self.installation.scope.flags(self.installation.host))
    }
}

pub fn no_shell(shell: &str, cause: &str) -> Finding {
    failure(
        &format!("The hook's shell, {shell}, does not start: {cause}"),
        "Install it. On Windows, Git for Windows has bash.",
    )
}

pub fn hook_answers() -> Finding {
    ok("The wired command stopped a probe edit of the baseline.")
}

pub fn hook_hangs(reset: &str) -> Finding {
    failure("The wired command gave no answer in 60 s.", &format!("Run `{reset}`."))
}

pub fn hook_fails(cause: &str, reset: &str) -> Finding {
    failure(&format!("The wired command fails: {cause}"), &format!("Run `{reset}`."))
}

pub fn hook_silent(reset: &str) -> Finding {
    let cause = "The wired command let a probe edit of the baseline through: it finds no `cora`, or one that is broken or too old.";
    failure(cause, &format!("Install or update CORA, then run `{reset}`."))
}

pub fn hook_warns(warning: &str) -> Finding {
    failure("The wired command gave a warning in place of an answer.", warning)
}

pub fn hook_misread(reply: &str, reset: &str) -> Finding {
    failure(&format!("The wired command's reply is not one that this host obeys: {reply}"), &format!("Run `{reset}`."))
}

pub fn server_fails(cause: &str, reset: &str) -> Finding {
    failure(&format!("The MCP server does not start: {cause}"), &format!("Install CORA here, then run `{reset}`."))
}

pub fn server_lacks_tool(tool: &str, reset: &str) -> Finding {
    failure(&format!("The MCP server offers no `{tool}`."), &format!("Install CORA here, then run `{reset}`."))
}

pub fn nothing_to_scan() -> Finding {
    note("The MCP server starts, but scanned nothing. That needs a config with `server.command` or `baseUrl`.")
}

pub fn page_scanned(page: &str) -> Finding {
    ok(&format!("The MCP server scanned {page}."))
}

pub fn start_leads_on(page: &str, address: &str) -> Finding {
    ok(&format!("The MCP server loaded {page}, which leads to {address}."))
}

pub fn scan_fails(page: &str, cause: &str, is_stripped: bool) -> Finding {
    let hint = if is_stripped { " If it works there, add the variables that it needs to `env_vars`." } else { "" };
    let cause: Vec<_> = cause.lines().map(plain).collect();
    let mut finding =
        failure(&format!("The MCP server could not scan {page}."), &format!("Try it with `cora scan`.{hint}"));
    finding.text = finding.text.replacen('\n', &format!("\n{INDENT}{}\n", cause.join(&format!("\n{INDENT}"))), 1);
    finding
}
