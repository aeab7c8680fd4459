//! Codex's trust in the project, and the settings that turn CORA off there.

use cora_base::{checkout, path::Path};
use cora_model::tool_reply::TOOL_NAMES;
use serde_json::Value;

use super::{Codex, messages as text, settings::CONFIG_FILE, trust, wiring::instructions_file};
use crate::settings::{parse_toml, strings};
use crate::wiring::findings::{hooks_off, note, server_off, unreadable};
use crate::wiring::{Examination, Finding, Installation, Scope, Wired, agents};
use crate::{HostName, host::Host};

pub fn examine(examination: &Examination, wired: &Wired) -> Vec<Finding> {
    let applying = examination.applying(HostName::Codex);
    let files = applying.iter().map(|installation| installation.settings.join(CONFIG_FILE));
    let configs: Vec<_> = files.map(|file| (examination.values(&file), file)).collect();
    let user = applying.iter().zip(&configs).find(|(installation, _)| installation.scope == Scope::User);
    let user = user.map_or(&Value::Null, |(_, (config, _))| config);

    let mut findings = Vec::new();
    for (_, file) in &configs {
        let cause = parse_toml(&examination.read(file)).err();
        findings.extend(cause.map(|cause| unreadable(examination.shown(file), &cause)));
    }
    let in_project = wired.installations.iter().find(|installation| installation.scope == Scope::Project);
    findings.extend(
        in_project
            .filter(|installation| !is_trusted(examination, user, &installation.base))
            .map(|_| text::project_untrusted()),
    );
    findings.extend(trust::examine(examination, wired, user));
    findings.extend(switches(examination, &configs));
    findings.extend(
        wired.installations.iter().filter_map(|installation| overridden_instructions(examination, installation)),
    );
    findings.extend(Codex.warning_for_start(examination.world, examination.folder).as_deref().map(note));
    if Codex.find_fixer(examination.world, examination.folder).is_none() {
        findings.push(text::fixer_rejected(examination.cora));
    }
    findings
}

/// The folder's own entry wins over its repository's.
fn is_trusted(examination: &Examination, user: &Value, folder: &Path) -> bool {
    let system = &*examination.world.system;
    let folders = [Some(folder.clone()), checkout::top(system, folder), checkout::main(system, folder)];
    let level = folders.into_iter().flatten().find_map(|folder| {
        let mut projects = user["projects"].as_object()?.iter();
        projects.find(|(key, _)| Path::new(key).inside(&folder) == Some("")).map(|(_, project)| &project["trust_level"])
    });
    level.is_some_and(|level| level == "trusted")
}

fn switches(examination: &Examination, configs: &[(Value, Path)]) -> Vec<Finding> {
    let strongest = |key: &str| {
        let pointer = format!("/{}", key.replace('.', "/"));
        configs.iter().find_map(|(config, file)| Some((config.pointer(&pointer)?, examination.shown(file))))
    };
    let is_off = |key| strongest(key).filter(|(value, _)| **value == false).map(|(_, file)| (key, file));
    let mut findings = Vec::new();
    findings
        .extend(is_off("features.hooks").or(is_off("features.codex_hooks")).map(|(key, file)| hooks_off(key, file)));
    findings.extend(is_off("mcp_servers.cora.enabled").map(|(key, file)| server_off(key, file)));
    for (key, must_list) in [("mcp_servers.cora.enabled_tools", true), ("mcp_servers.cora.disabled_tools", false)] {
        let hides = |list: &Value| TOOL_NAMES.iter().any(|tool| strings(list).contains(tool) != must_list);
        findings.extend(strongest(key).filter(|(list, _)| hides(list)).map(|(_, file)| server_off(key, file)));
    }
    if let Some((_, file)) = strongest("mcp_servers.cora.command") {
        let approval = strongest("mcp_servers.cora.default_tools_approval_mode");
        findings.extend(approval.is_none_or(|(mode, _)| mode != "approve").then(|| text::tools_need_approval(file)));
        let passed = strongest("mcp_servers.cora.env_vars").map(|(list, _)| strings(list)).unwrap_or_default();
        let mut needed = examination.step_variables.clone();
        needed.retain(|name| {
            !passed.contains(&name.as_str()) && strongest(&format!("mcp_servers.cora.env.{name}")).is_none()
        });
        findings.extend((!needed.is_empty()).then(|| text::variables_stripped(&needed, file)));
    }
    findings
}

fn overridden_instructions(examination: &Examination, installation: &Installation) -> Option<Finding> {
    let overriding = instructions_file(installation).join("../AGENTS.override.md");
    let instructions = examination.read(&overriding);
    let hides_section = !instructions.trim().is_empty() && !instructions.contains(agents::SECTION_START);
    hides_section.then(|| text::instructions_overridden(examination.shown(&overriding)))
}
