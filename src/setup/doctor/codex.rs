//! Codex's trust in the project, and the settings that turn CORA off there.

use cora_base::checkout;
use cora_base::path::Path;
use cora_hook::dispatch;
use cora_hosts::Host;
use serde_json::Value;

use super::wiring::{self, Wiring, read_toml, strings};
use super::{Examination, Finding, Section, messages as text, trust};
use crate::wiring::installation::{Installation, Scope};
use crate::wiring::{agents, layout, text_file};

pub fn examine(examination: &Examination, wiring: &Wiring, section: &mut Section) {
    let applying = wiring::applying(examination, Host::Codex);
    let files = applying.iter().map(|installation| installation.settings.join("config.toml"));
    let configs: Vec<_> = files.map(|file| (read_toml(examination, &file), file)).collect();
    let user = applying.iter().zip(&configs).find(|(installation, _)| installation.scope == Scope::User);
    let user = user.map_or(&Value::Null, |(_, (config, _))| config);

    for (_, file) in &configs {
        let cause = text_file::parse_toml(&examination.read(file)).err();
        section.findings.extend(cause.map(|cause| text::unreadable(examination.shown(file), &cause)));
    }
    let in_project = wiring.installations.iter().find(|installation| installation.scope == Scope::Project);
    section.findings.extend(
        in_project
            .filter(|installation| !is_trusted(examination, user, &installation.base))
            .map(|_| text::project_untrusted()),
    );
    trust::examine(examination, wiring, user, section);
    section.findings.extend(switches(examination, &configs));
    section.findings.extend(
        wiring.installations.iter().filter_map(|installation| overridden_instructions(examination, installation)),
    );
    if dispatch::fixer(examination.world, Host::Codex, examination.folder).is_none() {
        section.findings.push(text::codex_fixer_rejected(examination.cora));
    }
}

/// The folder's own entry wins over its repository's.
fn is_trusted(examination: &Examination, user: &Value, folder: &Path) -> bool {
    let system = &*examination.world.system;
    let folders = [Some(folder.clone()), checkout::top(system, folder), layout::main_checkout(system, folder)];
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
    findings.extend(
        is_off("features.hooks").or(is_off("features.codex_hooks")).map(|(key, file)| text::hooks_off(key, file)),
    );
    findings.extend(is_off("mcp_servers.cora.enabled").map(|(key, file)| text::server_off(key, file)));
    for (key, must_list) in [("mcp_servers.cora.enabled_tools", true), ("mcp_servers.cora.disabled_tools", false)] {
        let hides = |list: &Value| ["scan", "verify_fix"].iter().any(|tool| strings(list).contains(tool) != must_list);
        findings.extend(strongest(key).filter(|(list, _)| hides(list)).map(|(_, file)| text::server_off(key, file)));
    }
    if let Some((_, file)) = strongest("mcp_servers.cora.command") {
        let approval = strongest("mcp_servers.cora.default_tools_approval_mode");
        findings.extend(approval.is_none_or(|(mode, _)| mode != "approve").then(|| text::tools_need_approval(file)));
        let passed = strongest("mcp_servers.cora.env_vars").map(|(list, _)| strings(list)).unwrap_or_default();
        let mut needed = examination.step_variables();
        needed.retain(|name| {
            !passed.contains(&name.as_str()) && strongest(&format!("mcp_servers.cora.env.{name}")).is_none()
        });
        findings.extend((!needed.is_empty()).then(|| text::variables_stripped(&needed, file)));
    }
    findings
}

fn overridden_instructions(examination: &Examination, installation: &Installation) -> Option<Finding> {
    let overriding = installation.instructions_file().join("../AGENTS.override.md");
    let instructions = examination.read(&overriding);
    let hides_section = !instructions.trim().is_empty() && !instructions.contains(agents::SECTION_START);
    hides_section.then(|| text::instructions_overridden(examination.shown(&overriding)))
}
