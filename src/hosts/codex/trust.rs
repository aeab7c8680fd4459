//! Whether Codex trusts CORA's hooks.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{PROFILE, messages as text};
use crate::HostName;
use crate::wiring::hooks::{self, WiredHook};
use crate::wiring::{Examination, Finding, Installation, Reach, TrustProbe, Wired};

#[derive(Clone, Copy, PartialEq)]
enum Trust {
    Given,
    Never,
    Changed,
    Off,
}

/// `user` is the user's `config.toml`, where Codex keeps its trust.
pub fn examine(examination: &Examination, wired: &Wired, user: &Value) -> Vec<Finding> {
    let unasked = wired.plugin.as_ref().filter(|plugin| probe(examination, plugin).is_none());
    let files = wired.installations.iter().map(Installation::hooks_file);
    let files = files.map(|file| (file.to_string(), examination.values(&file)));
    let plugin =
        unasked.map(|id| (format!("{id}:plugin/generated/codex-hooks.json"), hooks::of_plugin(HostName::Codex)));
    let mut all = Vec::new();
    for (origin, settings) in files.chain(plugin) {
        for (event, _) in hooks::groups(HostName::Codex, Reach::Project) {
            let hooks = hooks::wired_among(&settings["hooks"][event]);
            all.extend(hooks.iter().map(|hook| (event, saved_trust(examination, user, &origin, event, hook))));
        }
    }
    let mut findings = findings(text::OWN_HOOKS, &all);
    findings.extend(unasked.map(|_| text::plugin_trust_unknown(text::NO_CODEX)));
    findings
}

/// Codex's trust in a plugin covers each of the plugin's files, by a digest that it does not document.
pub fn probe(examination: &Examination, plugin: &str) -> Option<TrustProbe> {
    let id = 2;
    let client = json!({ "name": "cora-doctor", "version": env!("CARGO_PKG_VERSION") });
    let messages = [
        json!({ "id": 1, "method": "initialize", "params": { "clientInfo": client } }),
        json!({ "method": "initialized" }),
        json!({ "id": id, "method": "hooks/list", "params": { "cwds": [examination.folder] } }),
    ];
    Some(TrustProbe {
        host: HostName::Codex,
        command: examination.program(PROFILE.name)?,
        args: vec!["app-server".into()],
        cwd: examination.folder.clone(),
        env: examination.host_variables(HostName::Codex),
        input: messages.map(|message| format!("{message}\n")).concat(),
        id,
        plugin: plugin.into(),
    })
}

pub fn judge(probe: &TrustProbe, answer: &Result<String, String>) -> Vec<Finding> {
    let answer: Value = match answer {
        Ok(line) => serde_json::from_str(line).unwrap_or_default(),
        Err(cause) => return vec![text::plugin_trust_unknown(cause)],
    };
    let listed = answer["result"]["data"][0]["hooks"].as_array().into_iter().flatten();
    let events = hooks::groups(HostName::Codex, Reach::Project);
    let of_plugin = listed.filter(|hook| hook["pluginId"] == *probe.plugin).filter_map(|hook| {
        let name = hook["eventName"].as_str()?;
        let (event, _) = events.iter().find(|(event, _)| event.eq_ignore_ascii_case(name))?;
        let trust = match hook["trustStatus"].as_str()? {
            _ if hook["enabled"] == false => Trust::Off,
            "untrusted" => Trust::Never,
            "modified" => Trust::Changed,
            _ => Trust::Given,
        };
        Some((*event, trust))
    });
    match of_plugin.collect::<Vec<_>>().as_slice() {
        [] => vec![text::plugin_trust_unknown(answer["error"]["message"].as_str().unwrap_or(text::NOT_LISTED))],
        all => findings(text::PLUGIN_HOOKS, all),
    }
}

fn findings(whose: &str, all: &[(&str, Trust)]) -> Vec<Finding> {
    let faults = [
        (Trust::Never, text::NEVER_TRUSTED),
        (Trust::Changed, text::CHANGED_SINCE_TRUSTED),
        (Trust::Off, text::TURNED_OFF),
    ];
    let faults = faults.into_iter().filter_map(|(fault, why)| {
        let events: Vec<_> = all.iter().filter(|(_, trust)| *trust == fault).map(|(event, _)| *event).collect();
        (!events.is_empty()).then(|| text::hooks_untrusted(whose, &events, events.len() == all.len(), why))
    });
    let faults: Vec<_> = faults.collect();
    if faults.is_empty() && !all.is_empty() { vec![text::hooks_trusted(whose)] } else { faults }
}

fn saved_trust(examination: &Examination, user: &Value, origin: &str, event: &str, hook: &WiredHook) -> Trust {
    let state = saved_state(examination, user, &format!("{origin}:{}:{}:{}", label(event), hook.group, hook.index));
    match state["trusted_hash"].as_str() {
        _ if state["enabled"] == false => Trust::Off,
        None => Trust::Never,
        Some(hash) if hash != trust_hash(event, hook, examination.folder.is_windows()) => Trust::Changed,
        Some(_) => Trust::Given,
    }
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
