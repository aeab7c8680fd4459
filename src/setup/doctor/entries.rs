//! What is alike in every host: whether CORA's entries are there, readable, and still do their job.

use cora_hosts::{Host, dialect};
use serde_json::{Value, json};

use super::messages::{self as text, Entry};
use super::{Examination, Finding, HookProbe, Section, ServerProbe, wiring::read_toml};
use crate::wiring::{
    command::Reach, draft, hooks, json_file::JsonFile, json_file::below, messages, piece::Content, piece::Piece,
    piece::Role, piece::State, place::Place, place::Scope, plugin, wired_hook::WiredHook, wired_hook::wired_hooks,
};

pub fn examine(examination: &Examination, place: &Place, section: &mut Section) {
    let variables = examination.step_variables();
    let [own, global] = [Reach::Project, Reach::Path].map(|reach| place.pieces(reach, &variables));
    let (mut findings, mut missing_events) = (Vec::new(), Vec::new());
    for (piece, variant) in own.iter().zip(&global) {
        let entry = Entry { file: examination.shown(&piece.path), role: piece.role, place, cora: examination.cora };
        match (read(examination, place.host, piece, variant), &piece.content) {
            (Err(cause), _) => findings.push(text::unreadable(entry.file, &cause)),
            (Ok((_, State::Missing)), Content::Hook { event, .. }) => missing_events.push(*event),
            (Ok((_, State::Missing)), _) => findings.push(entry.missing()),
            (Ok((source, state)), _) => {
                findings.extend(judge(&entry, piece, &source, state));
                add_probes(examination, place, piece, &source, section);
            }
        }
    }
    let hooks_file = place.hooks_file();
    let hooks = Entry { file: examination.shown(&hooks_file), role: Role::Hook, place, cora: examination.cora };
    findings.extend((!missing_events.is_empty()).then(|| hooks.missing_events(&missing_events)));
    if !findings.iter().any(|finding| finding.failed) {
        findings.insert(0, hooks.complete());
    }
    for finding in findings {
        add_once(&mut section.findings, finding);
    }
}

/// The plugin's commands are taken to be those of this release.
pub fn examine_plugin(examination: &Examination, host: Host, section: &mut Section) {
    section.findings.push(text::plugin_enabled());
    let (_, group) = hooks::groups(host, Reach::AnyProject).swap_remove(0);
    add_once(&mut section.hooks, HookProbe::new(examination, host, Scope::Project, &json!(group.hooks[0])));
    if section.servers.is_empty() {
        section.servers.push(ServerProbe::new(examination, host, Scope::Project, &plugin::server(host)));
    }
}

/// An entry is current whether it runs the project's `cora` or a global one.
fn read(examination: &Examination, host: Host, piece: &Piece, variant: &Piece) -> Result<(String, State), String> {
    let source = draft::read_exactly(&*examination.world.system, &piece.path)?.unwrap_or_default();
    let state = if variant.state(&source)? == State::Current { State::Current } else { piece.state(&source)? };
    messages::not_loaded(host, &piece.path, &source).map_or(Ok((source, state)), Err)
}

fn judge(entry: &Entry, piece: &Piece, source: &str, state: State) -> Vec<Finding> {
    let faults = match &piece.content {
        _ if state == State::Current => return Vec::new(),
        Content::Hook { event, .. } => hook_faults(entry, event, &wired(source, event)),
        _ => Vec::new(),
    };
    match state {
        _ if !faults.is_empty() => faults,
        State::Outdated => vec![entry.outdated()],
        _ => vec![entry.changed()],
    }
}

fn hook_faults(entry: &Entry, event: &str, wired: &[WiredHook]) -> Vec<Finding> {
    let host = entry.place.host;
    let is_missed = |name: &&str| !wired.iter().any(|hook| matches(hook.matcher.as_deref(), name));
    let missed: Vec<_> = hooks::subjects(host, event).iter().copied().filter(is_missed).collect();
    let mut faults: Vec<_> = (!missed.is_empty()).then(|| entry.narrow_matcher(event, &missed)).into_iter().collect();
    let keys = wired.iter().flat_map(|hook| dialect::disarming_keys(host, &hook.handler));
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
        pattern => regex_lite::Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(name)),
    }
}

fn add_probes(examination: &Examination, place: &Place, piece: &Piece, source: &str, section: &mut Section) {
    let server = match &piece.content {
        Content::Hook { event, .. } => {
            for hook in wired(source, event) {
                add_once(&mut section.hooks, HookProbe::new(examination, place.host, place.scope, &hook.handler));
            }
            return;
        }
        Content::Server { way, .. } => JsonFile::parse(source).ok().and_then(|file| file.get(&below(way, "cora"))),
        Content::Table(_) => read_toml(examination, &piece.path).pointer("/mcp_servers/cora").cloned(),
        _ => None,
    };
    // Of several servers with one name, a host starts only the strongest, and that comes first.
    let server: Option<Value> = server.filter(|_| section.servers.is_empty());
    section.servers.extend(server.map(|server| ServerProbe::new(examination, place.host, place.scope, &server)));
}

pub fn wired(source: &str, event: &str) -> Vec<WiredHook> {
    JsonFile::parse(source).map(|file| wired_hooks(&file, event)).unwrap_or_default()
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
