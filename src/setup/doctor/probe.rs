//! The runs that prove a hook and a server, as their host would start them.

use std::collections::BTreeMap;

use cora_base::path::Path;
use cora_base::world::{Program, Ran};
use cora_hook::decide::PROBE_SESSION;
use cora_hosts::Host;
use cora_scanner::{app::links::is_sign_in, issues::baseline::FILE as PROBED_FILE, page::messages::REDIRECTED};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::Tsify;

use super::{Examination, Finding, messages as text, wiring::strings};
use crate::wiring::{Scope, hooks, needs};

/// An edit of the baseline, which the guard must stop.
#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct HookProbe {
    pub host: Host,
    pub program: Program,
    /// Added to the doctor's own environment.
    #[tsify(type = "Record<string, string>")]
    pub env: BTreeMap<String, String>,
    pub input: String,
    /// The command that resets the host's entries.
    pub reset: String,
}

/// A list of the server's tools, then a scan of one page.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct ServerProbe {
    pub command: String,
    pub args: Vec<String>,
    pub cwd: Path,
    /// The only variables that the host passes on, beside the basic ones. Absent where it passes all.
    pub passed: Option<Vec<String>>,
    #[tsify(type = "Record<string, string>")]
    pub env: BTreeMap<String, String>,
    /// Absent where the config names no app.
    pub page: Option<String>,
    /// The config lists the page, so a scan fails where it redirects.
    pub is_target: bool,
    pub reset: String,
}

/// How far a `ServerProbe` got.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Served {
    pub tools: Option<Vec<String>>,
    /// The result of `scan`, as MCP gives it.
    #[tsify(type = "unknown")]
    pub scan: Value,
    pub failure: Option<String>,
    pub stderr: String,
}

impl HookProbe {
    pub fn new(examination: &Examination, host: Host, scope: Scope, handler: &Value) -> Self {
        let (program, args) = shell(examination, host, handler);
        let cwd = examination.folder.clone();
        let env = host_variables(examination, host);
        Self {
            host,
            program: Program { program, args, cwd, timeout_ms: 60_000, max_bytes: 1 << 20 },
            env,
            input: event(host, examination.folder).to_string(),
            reset: text::reset(examination.cora, host, scope),
        }
    }
}

impl ServerProbe {
    pub fn new(examination: &Examination, host: Host, scope: Scope, entry: &Value) -> Self {
        let owned = |list| strings(list).into_iter().map(String::from).collect();
        let mut env = host_variables(examination, host);
        let own = entry["env"].as_object().into_iter().flatten();
        env.extend(own.filter_map(|(name, value)| Some((name.clone(), value.as_str()?.into()))));
        let config = examination.loaded.as_ref().map(|loaded| &loaded.config).filter(|config| needs::can_scan(config));
        let page = config.map(|config| match config.targets.iter().flatten().next() {
            Some(target) => target.clone().into_page().path,
            None => config.base_url.iter().map(|url| url.rest()).find(|path| !path.is_empty()).unwrap_or("/").into(),
        });
        Self {
            command: entry["command"].as_str().unwrap_or_default().into(),
            args: owned(&entry["args"]),
            cwd: examination.folder.join(entry["cwd"].as_str().filter(|_| host == Host::Codex).unwrap_or(".")),
            passed: (host == Host::Codex).then(|| owned(&entry["env_vars"])),
            env,
            page,
            is_target: config.is_some_and(|config| config.targets.iter().flatten().next().is_some()),
            reset: text::reset(examination.cora, host, scope),
        }
    }
}

/// `ran` fails where the shell could not be started.
pub fn judge_hook(probe: &HookProbe, ran: &Result<Ran, String>) -> Finding {
    let ran = match ran {
        Ok(ran) => ran,
        Err(cause) => return text::no_shell(&probe.program.program, cause),
    };
    let reply: Value = serde_json::from_str(&ran.stdout).unwrap_or_default();
    let specific = &reply["hookSpecificOutput"];
    let (decision, reason, obeyed) = match probe.host {
        Host::Claude => (&specific["permissionDecision"], &specific["permissionDecisionReason"], "ask"),
        Host::Codex => (&specific["permissionDecision"], &specific["permissionDecisionReason"], "deny"),
        Host::Gemini => (&reply["decision"], &reply["reason"], "deny"),
    };
    let is_guard = reason.as_str().is_some_and(|reason| reason.contains(PROBED_FILE));
    match reply["systemMessage"].as_str() {
        _ if ran.timed_out => text::hook_hangs(&probe.reset),
        _ if ran.code != Some(0) => text::hook_fails(&gist(&ran.stderr), &probe.reset),
        _ if is_guard && (decision == obeyed || decision == "deny") => text::hook_answers(),
        _ if ran.stdout.trim().is_empty() => text::hook_silent(&probe.reset),
        Some(warning) if decision.is_null() => text::hook_warns(warning),
        _ => text::hook_misread(&gist(&ran.stdout), &probe.reset),
    }
}

pub fn judge_server(probe: &ServerProbe, served: &Served) -> Finding {
    let Some(tools) = &served.tools else {
        let cause = Some(gist(&served.stderr)).filter(|cause| !cause.is_empty()).or(served.failure.clone());
        return text::server_fails(&cause.unwrap_or_default(), &probe.reset);
    };
    if !["scan", "verify_fix"].iter().all(|tool| tools.iter().any(|name| name == tool)) {
        return text::server_lacks_tools(&probe.reset);
    }
    let Some(page) = &probe.page else { return text::nothing_to_scan() };
    let pages = served.scan["structuredContent"]["pages"].as_array().map(Vec::as_slice).unwrap_or_default();
    let unscanned = pages.iter().find(|page| page["status"] != "scanned");
    let cause = match unscanned {
        None if !pages.is_empty() => return text::page_scanned(page),
        Some(page) => page["reason"].as_str(),
        None => served.failure.as_deref().or(served.scan["content"][0]["text"].as_str()),
    };
    // A scan goes on from there, as it does in an app whose first route leads to its dashboard.
    let address = cause.and_then(|cause| cause.strip_prefix(REDIRECTED));
    if let Some(address) =
        address.filter(|address| !probe.is_target && address.starts_with('/') && !is_sign_in(address))
    {
        return text::start_leads_on(page, address);
    }
    text::scan_fails(page, cause.unwrap_or_default(), probe.passed.is_some())
}

/// The line of a program's output that names its error, without Node's stack and source lines.
pub fn gist(output: &str) -> String {
    let lines = || output.lines().map(str::trim).filter(|line| !line.is_empty());
    let names_error = |line: &&str| line.split([':', ' ']).next().is_some_and(|word| word.ends_with("Error"));
    lines().find(names_error).or(lines().next()).unwrap_or_default().chars().take(300).collect()
}

pub fn host_variables(examination: &Examination, host: Host) -> BTreeMap<String, String> {
    let path = ("PATH".into(), examination.environment.host_path(examination.world));
    let project = (host != Host::Codex).then(|| ("CLAUDE_PROJECT_DIR".into(), examination.folder.to_string()));
    std::iter::once(path).chain(project).collect()
}

fn shell(examination: &Examination, host: Host, handler: &Value) -> (String, Vec<String>) {
    let find = |name| examination.environment.program(examination.world, name);
    let command = |key: &str| handler[key].as_str().or(handler["command"].as_str()).unwrap_or_default().to_owned();
    let program = match (host, examination.folder.is_windows()) {
        (Host::Claude, false) => Path::new("/bin/sh"),
        (_, false) => find("bash").unwrap_or_else(|| Path::new("/bin/sh")),
        // The `bash` on Windows's PATH is often that of WSL.
        (Host::Claude, true) => match examination.environment.get("CLAUDE_CODE_GIT_BASH_PATH") {
            Some(named) => Path::new(named),
            None => {
                find("git").unwrap_or_else(|| Path::new("C:/Program Files/Git/cmd/git.exe")).join("../../bin/bash.exe")
            }
        },
        (_, true) => {
            let program = find("pwsh").map_or("powershell.exe".into(), |found| found.to_string());
            return (program, vec!["-NoProfile".into(), "-Command".into(), command("commandWindows")]);
        }
    };
    (program.to_string(), vec!["-c".into(), command("command")])
}

fn event(host: Host, folder: &Path) -> Value {
    let file = folder.join(PROBED_FILE);
    let write = json!({ "file_path": file, "content": "probe\n" });
    let patch = json!({ "command": format!("*** Begin Patch\n*** Add File: {PROBED_FILE}\n+probe\n*** End Patch") });
    let (tool, input) = match host {
        Host::Claude => ("Write", write),
        Host::Codex => ("apply_patch", patch),
        Host::Gemini => ("write_file", write),
    };
    json!({
        "session_id": PROBE_SESSION,
        "cwd": folder,
        "hook_event_name": hooks::before_tool(host),
        "tool_name": tool,
        "tool_input": input,
        "tool_use_id": "cora-doctor",
    })
}
