//! Codex's trust, and the settings that turn CORA off there.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::wiring::{self, Wiring, read_toml, strings};
use super::{Examination, Finding, entries};
use crate::host::Host;
use crate::messages::{agents, doctor as text};
use crate::setup::command::Reach;
use crate::setup::piece::WiredHook;
use crate::setup::place::{Place, Scope};
use crate::setup::{hooks, layout, plugin, text_file};
use crate::{path::Path, routing};

pub fn examine(examination: &Examination, wiring: &Wiring) -> Vec<Finding> {
    let applying = wiring::applying(examination, Host::Codex);
    let files = applying.iter().map(|place| place.settings.join("config.toml"));
    let configs: Vec<_> = files.map(|file| (read_toml(examination, &file), file)).collect();
    let user = applying.iter().zip(&configs).find(|(place, _)| place.scope == Scope::User);
    let user = user.map_or(&Value::Null, |(_, (config, _))| config);

    let mut findings = Vec::new();
    for (_, file) in &configs {
        let cause = text_file::parse_toml(&examination.read(file)).err();
        findings.extend(cause.map(|cause| text::unreadable(examination.shown(file), &cause)));
    }
    let in_project = wiring.places.iter().find(|place| place.scope == Scope::Project);
    findings.extend(
        in_project.filter(|place| !is_trusted(examination, user, &place.base)).map(|_| text::project_untrusted()),
    );
    findings.extend(hook_trust(examination, wiring, user));
    findings.extend(switches(examination, &configs));
    findings.extend(wiring.places.iter().filter_map(|place| overridden_instructions(examination, place)));
    if routing::fixer(examination.world, Host::Codex, examination.folder).is_none() {
        findings.push(text::codex_fixer_rejected(examination.cora));
    }
    findings
}

/// The folder's own entry wins over its repository's.
fn is_trusted(examination: &Examination, user: &Value, folder: &Path) -> bool {
    let system = &*examination.world.system;
    let folders = [Some(folder.clone()), layout::repository(system, folder), layout::main_checkout(system, folder)];
    let level = folders.into_iter().flatten().find_map(|folder| {
        let mut projects = user["projects"].as_object()?.iter();
        projects.find(|(key, _)| Path::new(key).inside(&folder) == Some("")).map(|(_, project)| &project["trust_level"])
    });
    level.is_some_and(|level| level == "trusted")
}

fn hook_trust(examination: &Examination, wiring: &Wiring, user: &Value) -> Vec<Finding> {
    let files = wiring.places.iter().map(Place::hooks_file).map(|file| (file.to_string(), examination.read(&file)));
    let plugin = wiring
        .plugin
        .iter()
        .map(|id| (format!("{id}:plugin/generated/codex-hooks.json"), plugin::hooks_file(Host::Codex).to_string()));
    let (mut new, mut changed, mut off, mut count) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for (origin, source) in files.chain(plugin) {
        for (event, _) in hooks::groups(Host::Codex, Reach::Project) {
            for hook in entries::wired(&source, event) {
                let state =
                    saved_state(examination, user, &format!("{origin}:{}:{}:{}", label(event), hook.group, hook.index));
                match state["trusted_hash"].as_str() {
                    _ if state["enabled"] == false => off.push(event),
                    None => new.push(event),
                    Some(hash) if hash != trust_hash(event, &hook, examination.folder.is_windows()) => {
                        changed.push(event)
                    }
                    Some(_) => {}
                }
                count += 1;
            }
        }
    }
    let faults = [(new, text::NEVER_TRUSTED), (changed, text::CHANGED_SINCE_TRUSTED), (off, text::TURNED_OFF)];
    let faults = faults.into_iter().filter(|(events, _)| !events.is_empty());
    let findings: Vec<_> =
        faults.map(|(events, why)| text::hooks_untrusted(&events, events.len() == count, why)).collect();
    if findings.is_empty() && count > 0 { vec![text::hooks_trusted()] } else { findings }
}

fn saved_state<'a>(examination: &Examination, user: &'a Value, key: &str) -> &'a Value {
    let same = |saved: &str| match examination.folder.is_windows() {
        true => saved.replace('\\', "/").eq_ignore_ascii_case(key),
        false => saved == key,
    };
    let mut states = user["hooks"]["state"].as_object().into_iter().flatten();
    states.find(|(saved, _)| same(saved)).map_or(&Value::Null, |(_, state)| state)
}

/// Codex digests the event, the matcher and the handler as it would run it, as JSON with sorted keys.
fn trust_hash(event: &str, hook: &WiredHook, is_windows: bool) -> String {
    let windows_command = hook.handler.get("commandWindows").filter(|_| is_windows);
    let mut handler = json!({
        "type": "command",
        "command": windows_command.unwrap_or(&hook.handler["command"]),
        "timeout": hook.handler["timeout"].as_u64().unwrap_or(600).max(1),
        "async": hook.handler["async"] == true,
    });
    for key in ["statusMessage", "additionalContextLimit"] {
        hook.handler.get(key).into_iter().for_each(|value| handler[key] = value.clone());
    }
    let mut identity = json!({ "event_name": label(event), "hooks": [handler] });
    let has_matcher = !["UserPromptSubmit", "Stop", "Interrupt"].contains(&event);
    hook.matcher.iter().filter(|_| has_matcher).for_each(|matcher| identity["matcher"] = json!(matcher));
    identity.sort_all_objects();
    format!("sha256:{:x}", Sha256::digest(identity.to_string()))
}

/// `PreToolUse` is `pre_tool_use`.
fn label(event: &str) -> String {
    let letters = event.chars().flat_map(|letter| letter.is_uppercase().then_some('_').into_iter().chain([letter]));
    letters.skip(1).collect::<String>().to_lowercase()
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

fn overridden_instructions(examination: &Examination, place: &Place) -> Option<Finding> {
    let overriding = place.instructions_file().join("../AGENTS.override.md");
    let instructions = examination.read(&overriding);
    let hides_section = !instructions.trim().is_empty() && !instructions.contains(agents::SECTION_START);
    hides_section.then(|| text::instructions_overridden(examination.shown(&overriding)))
}
