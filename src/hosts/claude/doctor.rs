//! The settings that turn CORA off in Claude Code.

use cora_base::path::Path;
use serde_json::Value;

use super::{PLUGIN_FIXER, PROJECT_FIXER};
use crate::wiring::findings::{self as text, failure};
use crate::wiring::{Content, Examination, Finding, Installation, Reach, Role, Scope, Wired, agents};
use crate::{HostName, settings::strings};

const MANAGED_FOLDERS: [&str; 3] =
    ["/etc/claude-code", "/Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode"];

pub fn examine(examination: &Examination, wired: &Wired) -> Vec<Finding> {
    let applying = examination.applying(HostName::Claude);
    let managed = MANAGED_FOLDERS.map(|folder| Path::new(folder).join("managed-settings.json"));
    let managed = managed.into_iter().filter(|file| file.is_windows() == examination.folder.is_windows());
    let files = managed.chain(applying.iter().map(Installation::hooks_file));
    let settings: Vec<_> = files.map(|file| (examination.values(&file), file)).collect();

    let mut findings = Vec::new();
    for key in ["disableAllHooks", "allowManagedHooksOnly"] {
        let applies = |file: &Path| key == "disableAllHooks" || file.name() == "managed-settings.json";
        let strongest = settings.iter().find(|(values, file)| values[key].is_boolean() && applies(file));
        let set = strongest.filter(|(values, _)| values[key] == true);
        findings.extend(set.map(|(_, file)| text::hooks_off(key, examination.shown(file))));
    }
    for (values, file) in &settings {
        let file = examination.shown(file);
        let denied = strings(&values["permissions"]["deny"]).into_iter().filter(|rule| stops_cora(rule));
        findings.extend(denied.map(|rule| denied_by_rule(rule, file)));
        findings.extend(
            lists_cora(&values["disabledMcpjsonServers"]).then(|| text::server_off("disabledMcpjsonServers", file)),
        );
    }
    findings.extend(
        applying
            .iter()
            .filter(|installation| installation.scope == Scope::Local)
            .filter_map(|installation| turned_off(examination, installation)),
    );
    findings.extend(wired.installations.iter().filter_map(|installation| broken_fixer(examination, installation)));
    findings
}

fn stops_cora(rule: &str) -> bool {
    let agent = ["Agent(", "Task("].iter().find_map(|tool| rule.strip_prefix(tool)?.strip_suffix(')'));
    let server = rule.strip_prefix("mcp__").and_then(|rest| rest.split("__").next());
    matches!(rule, "Agent" | "Task")
        || agent.is_some_and(|name| [PROJECT_FIXER, PLUGIN_FIXER].contains(&name))
        || matches!(server, Some("cora" | "plugin_cora_cora" | "*"))
}

fn denied_by_rule(rule: &str, file: &str) -> Finding {
    failure(&format!("`permissions.deny` in {file} has `{rule}`, which stops the fixer."), "Remove that rule.")
}

/// The `/mcp` menu keeps its switches beside the local scope's servers.
fn turned_off(examination: &Examination, local: &Installation) -> Option<Finding> {
    local.managed_entries(Reach::Project, &[]).into_iter().find_map(|managed_entry| {
        let Content::Server { way, .. } = &managed_entry.content else { return None };
        let project = &examination.values(&managed_entry.path)[&way[0]][&way[1]];
        let key = ["disabledMcpServers", "disabledMcpjsonServers"].into_iter().find(|key| lists_cora(&project[key]))?;
        Some(text::server_off(key, examination.shown(&managed_entry.path)))
    })
}

fn lists_cora(servers: &Value) -> bool {
    strings(servers).iter().any(|name| ["cora", "plugin:cora:cora"].contains(name))
}

fn broken_fixer(examination: &Examination, installation: &Installation) -> Option<Finding> {
    let file = installation
        .managed_entries(Reach::Project, &[])
        .into_iter()
        .find(|managed_entry| managed_entry.role == Role::Fixer)?
        .path;
    let source = Some(examination.read(&file)).filter(|source| !source.trim().is_empty())?;
    let head = agents::front_matter(&source);
    let is_whole =
        agents::defines(head, PROJECT_FIXER) && (agents::field(head, "tools:").is_none() || head.contains("mcp__cora"));
    let how = "the front matter needs `name: cora-a11y-fixer`, a description, and `mcp__cora` among any tools";
    (!is_whole).then(|| text::broken(examination.shown(&file), how, installation, examination.cora))
}
