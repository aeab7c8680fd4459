//! The runs that prove a hook and a server, as their host would start them.

use std::collections::BTreeMap;

use cora_base::path::Path;
use cora_base::world::{Program, Ran};
use cora_hook::decide::PROBE_SESSION;
use cora_hosts::wiring::{Examination, Finding, Scope, TrustProbe, findings::reset};
use cora_hosts::{HostName, samples::FileEdit, settings::strings};
use cora_model::tool_reply::TOOL_NAMES;
use cora_scanner::{app::links::is_sign_in, issues::baseline::FILE as PROBED_FILE, page::messages::REDIRECTED};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use super::messages as text;
use crate::wiring::needs;

/// An edit of the baseline, which the guard must stop.
#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct HookProbe {
    pub host: HostName,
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
    pub fn new(examination: &Examination, host: HostName, scope: Scope, handler: &Value) -> Self {
        let (program, args) = shell(examination, host, handler);
        let cwd = examination.folder.clone();
        let env = examination.host_variables(host);
        Self {
            host,
            program: Program { program, args, cwd, timeout_ms: 60_000, max_bytes: 1 << 20 },
            env,
            input: event(host, examination.folder).to_string(),
            reset: reset(examination.cora, host, scope),
        }
    }
}

impl ServerProbe {
    pub fn new(examination: &Examination, host: HostName, scope: Scope, entry: &Value) -> Self {
        let owned = |list: Vec<&str>| list.into_iter().map(String::from).collect();
        let mut env = examination.host_variables(host);
        let own = entry["env"].as_object().into_iter().flatten();
        env.extend(own.filter_map(|(name, value)| Some((name.clone(), value.as_str()?.into()))));
        let config = examination.loaded.as_ref().map(|loaded| &loaded.config).filter(|config| needs::can_scan(config));
        let page = config.map(|config| match config.targets.iter().flatten().next() {
            Some(target) => target.clone().into_page().path,
            None => config.base_url.iter().map(|url| url.rest()).find(|path| !path.is_empty()).unwrap_or("/").into(),
        });
        Self {
            command: entry["command"].as_str().unwrap_or_default().into(),
            args: owned(strings(&entry["args"])),
            cwd: examination.folder.join(host.wiring().server_folder(entry).unwrap_or(".")),
            passed: host.wiring().passed_variables(entry).map(owned),
            env,
            page,
            is_target: config.is_some_and(|config| config.targets.iter().flatten().next().is_some()),
            reset: reset(examination.cora, host, scope),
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
    let (decision, reason) = probe.host.wiring().read_decision(&reply);
    let is_obeyed = decision == "deny" || (decision == "ask" && probe.host.profile().can_ask);
    let is_guard = reason.as_str().is_some_and(|reason| reason.contains(PROBED_FILE));
    match reply["systemMessage"].as_str() {
        _ if ran.timed_out => text::hook_hangs(&probe.reset),
        _ if ran.code != Some(0) => text::hook_fails(&gist(&ran.stderr), &probe.reset),
        _ if is_guard && is_obeyed => text::hook_answers(),
        _ if ran.stdout.trim().is_empty() => text::hook_silent(&probe.reset),
        Some(warning) if decision.is_null() => text::hook_warns(warning),
        _ => text::hook_misread(&gist(&ran.stdout), &probe.reset),
    }
}

/// `answer` is the line with the probe's id, or why there is none.
pub fn judge_trust(probe: &TrustProbe, answer: &Result<String, String>) -> Vec<Finding> {
    probe.host.wiring().judge_trust(probe, answer)
}

pub fn judge_server(probe: &ServerProbe, served: &Served) -> Finding {
    let Some(tools) = &served.tools else {
        let cause = Some(gist(&served.stderr)).filter(|cause| !cause.is_empty()).or(served.failure.clone());
        return text::server_fails(&cause.unwrap_or_default(), &probe.reset);
    };
    if let Some(missing) = TOOL_NAMES.iter().find(|tool| !tools.iter().any(|name| name == *tool)) {
        return text::server_lacks_tool(missing, &probe.reset);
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

fn shell(examination: &Examination, host: HostName, handler: &Value) -> (String, Vec<String>) {
    let command = |key: &str| handler[key].as_str().or(handler["command"].as_str()).unwrap_or_default().to_owned();
    match host.wiring().posix_shell(examination) {
        Some(shell) => (shell.to_string(), vec!["-c".into(), command("command")]),
        None => {
            let program = examination.program("pwsh").map_or("powershell.exe".into(), |found| found.to_string());
            (program, vec!["-NoProfile".into(), "-Command".into(), command("commandWindows")])
        }
    }
}

fn event(host: HostName, folder: &Path) -> Value {
    let edit = FileEdit { path: &folder.join(PROBED_FILE), before: None, after: Some("probe\n"), replaced: None };
    let mut event = host.edit_call(&edit).fields(PROBE_SESSION);
    event["hook_event_name"] = host.profile().before_tool.into();
    event["session_id"] = PROBE_SESSION.into();
    event["cwd"] = folder.as_str().into();
    host.dress(event, PROBE_SESSION)
}
