//! What is alike in every host: whether CORA's entries are there, readable, and still do their job.

use cora_hosts::HostName;
use cora_hosts::wiring::hooks::{self, WiredHook};
use cora_hosts::wiring::{
    Content, Examination, Finding, Installation, ManagedEntry, Reach, Role, Scope, findings::unreadable,
};
use serde_json::{Value, json};

use super::messages::{self as text, Entry};
use super::{HookProbe, Section, ServerProbe};
use crate::wiring::json_file::{JsonFile, below};
use crate::wiring::managed_entry::{InFile, State};
use crate::wiring::{draft, messages, wired_hook::wired_hooks};

pub fn examine(examination: &Examination, installation: &Installation, section: &mut Section) {
    let variables = &examination.step_variables;
    let [own, global] = [Reach::Project, Reach::Path].map(|reach| installation.managed_entries(reach, variables));
    let (mut findings, mut missing_events) = (Vec::new(), Vec::new());
    for (managed_entry, variant) in own.iter().zip(&global) {
        let entry = Entry {
            file: examination.shown(&managed_entry.path),
            role: managed_entry.role,
            installation,
            cora: examination.cora,
        };
        match (read(examination, installation.host, managed_entry, variant), &managed_entry.content) {
            (Err(cause), _) => findings.push(unreadable(entry.file, &cause)),
            (Ok((_, State::Missing)), Content::Hook { event, .. }) => missing_events.push(*event),
            (Ok((_, State::Missing)), _) => findings.push(entry.missing()),
            (Ok((source, state)), _) => {
                findings.extend(judge(&entry, managed_entry, &source, state));
                add_probes(examination, installation, managed_entry, &source, section);
            }
        }
    }
    let hooks_file = installation.hooks_file();
    let hooks = Entry { file: examination.shown(&hooks_file), role: Role::Hook, installation, cora: examination.cora };
    findings.extend((!missing_events.is_empty()).then(|| hooks.missing_events(&missing_events)));
    if !findings.iter().any(|finding| finding.failed) {
        findings.insert(0, hooks.complete());
    }
    for finding in findings {
        add_once(&mut section.findings, finding);
    }
}

/// The plugin's commands are taken to be those of this release.
pub fn examine_plugin(examination: &Examination, host: HostName, section: &mut Section) {
    section.findings.push(text::plugin_enabled());
    let (_, group) = hooks::groups(host, Reach::AnyProject).swap_remove(0);
    add_once(&mut section.hooks, HookProbe::new(examination, host, Scope::Project, &json!(group.hooks[0])));
    let server = host.wiring().plugin_server().filter(|_| section.servers.is_empty());
    section.servers.extend(server.map(|server| ServerProbe::new(examination, host, Scope::Project, &server)));
}

/// An entry is current whether it runs the project's `cora` or a global one.
fn read(
    examination: &Examination,
    host: HostName,
    managed_entry: &ManagedEntry,
    variant: &ManagedEntry,
) -> Result<(String, State), String> {
    let source = draft::read_exactly(&*examination.world.system, &managed_entry.path)?.unwrap_or_default();
    let state =
        if variant.state(&source)? == State::Current { State::Current } else { managed_entry.state(&source)? };
    messages::not_loaded(host, &managed_entry.path, &source).map_or(Ok((source, state)), Err)
}

fn judge(entry: &Entry, managed_entry: &ManagedEntry, source: &str, state: State) -> Vec<Finding> {
    let faults = match &managed_entry.content {
        _ if state == State::Current => return Vec::new(),
        Content::Hook { event, .. } if state != State::Outdated => hook_faults(entry, event, &wired(source, event)),
        _ => Vec::new(),
    };
    match state {
        _ if !faults.is_empty() => faults,
        State::Outdated => vec![entry.outdated()],
        _ => vec![entry.changed()],
    }
}

fn hook_faults(entry: &Entry, event: &str, wired: &[WiredHook]) -> Vec<Finding> {
    let host = entry.installation.host;
    let is_missed = |name: &&str| !wired.iter().any(|hook| matches(hook.matcher.as_deref(), name));
    let events = host.wiring().conventions().events.iter().filter(|wired| wired.name == event);
    let missed: Vec<_> = events.flat_map(|event| event.subjects).copied().filter(is_missed).collect();
    let mut faults: Vec<_> = (!missed.is_empty()).then(|| entry.narrow_matcher(event, &missed)).into_iter().collect();
    let keys = wired.iter().flat_map(|hook| host.layout().disarming_keys(&hook.handler));
    faults.extend(keys.map(|key| entry.disarmed(event, key)));
    faults
}

/// Plain names match exactly, and anything else is a regular expression.
fn matches(matcher: Option<&str>, name: &str) -> bool {
    match matcher.unwrap_or_default() {
        "" | "*" => true,
        names if names.chars().all(|character| character.is_alphanumeric() || "_|".contains(character)) => {
            names.split('|').any(|listed| listed == name)
        }
        pattern => regex::Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(name)),
    }
}

fn add_probes(
    examination: &Examination,
    installation: &Installation,
    managed_entry: &ManagedEntry,
    source: &str,
    section: &mut Section,
) {
    let server = match &managed_entry.content {
        Content::Hook { event, .. } => {
            for hook in wired(source, event) {
                add_once(
                    &mut section.hooks,
                    HookProbe::new(examination, installation.host, installation.scope, &hook.handler),
                );
            }
            return;
        }
        Content::Server { way, .. } => JsonFile::parse(source).ok().and_then(|file| file.get(&below(way, "cora"))),
        Content::Table(_) => examination.values(&managed_entry.path).pointer("/mcp_servers/cora").cloned(),
        Content::File(_) if managed_entry.role == Role::Fixer => installation.host.wiring().server_of_fixer(source),
        _ => None,
    };
    // Of several servers with one name, a host starts only the strongest, and that comes first.
    let server: Option<Value> = server.filter(|_| section.servers.is_empty());
    section
        .servers
        .extend(server.map(|server| ServerProbe::new(examination, installation.host, installation.scope, &server)));
}

fn wired(source: &str, event: &str) -> Vec<WiredHook> {
    JsonFile::parse(source).map(|file| wired_hooks(&file, event)).unwrap_or_default()
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
