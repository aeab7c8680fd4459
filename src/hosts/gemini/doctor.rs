//! Gemini CLI's trust, and the settings that turn CORA off there.

use cora_base::path::Path;
use serde_json::Value;

use super::{FIXER, fixer, messages};
use crate::wiring::findings as text;
use crate::wiring::{Examination, Finding, Installation, Scope, Wired, agents};
use crate::{HostName, settings::strings};

pub const TRUST_VARIABLE: &str = "GEMINI_CLI_TRUST_WORKSPACE";

/// A server gets no variable with one of these in its name, unless the settings allow it.
const SECRET_WORDS: [&str; 10] =
    ["TOKEN", "SECRET", "PASSWORD", "PASSWD", "KEY", "AUTH", "CREDENTIAL", "CREDS", "PRIVATE", "CERT"];

pub fn examine(examination: &Examination, wired: &Wired) -> Vec<Finding> {
    let applying = examination.applying(HostName::Gemini);
    let settings: Vec<_> = applying
        .iter()
        .map(|installation| (examination.values(&installation.hooks_file()), installation.hooks_file()))
        .collect();

    let strongest = settings.iter().find(|(values, _)| values["hooksConfig"]["enabled"].is_boolean());
    let off = strongest.filter(|(values, _)| values["hooksConfig"]["enabled"] == false);
    let mut findings =
        Vec::from_iter(off.map(|(_, file)| text::hooks_off("hooksConfig.enabled", examination.shown(file))));
    let disabling = settings.iter().filter(|(values, _)| strings(&values["hooksConfig"]["disabled"]).contains(&"cora"));
    findings.extend(disabling.map(|(_, file)| text::hooks_off("hooksConfig.disabled", examination.shown(file))));

    let user = applying.iter().find(|installation| installation.scope == Scope::User);
    let is_trusted = examination.environment.get(TRUST_VARIABLE) == Some("true")
        || user.is_some_and(|user| {
            examination.values(&user.hooks_file())["security"]["folderTrust"]["enabled"] == false
                || trusts(&examination.values(&user.settings.join("trustedFolders.json")), examination.folder)
        });
    findings.extend((!is_trusted).then(messages::folder_untrusted));

    let system = &*examination.world.system;
    let is_written = wired.installations.iter().any(|it| system.exists(&it.settings.join(fixer::FILE)));
    let is_loaded = user.is_some_and(|user| fixer::is_loaded(system, examination.folder, &user.settings));
    findings.extend((is_written && !is_loaded).then(|| messages::not_acknowledged(examination.cora)));
    findings.extend(wired.installations.iter().filter_map(|installation| broken_fixer(examination, installation)));
    findings.extend(fixer_settings(examination, &settings));
    findings
}

/// The settings that keep the fixer, its server or the server's variables away.
fn fixer_settings(examination: &Examination, settings: &[(Value, Path)]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for key in ["experimental.enableAgents", &format!("agents.overrides.{FIXER}.enabled")] {
        let pointer = format!("/{}", key.replace('.', "/"));
        let strongest = settings.iter().find_map(|(values, file)| Some((values.pointer(&pointer)?.as_bool()?, file)));
        let off = strongest.filter(|(is_on, _)| !is_on);
        findings.extend(off.map(|(_, file)| messages::fixer_off(key, examination.shown(file))));
    }
    for (values, file) in settings {
        let (allowed, excluded) = (strings(&values["mcp"]["allowed"]), strings(&values["mcp"]["excluded"]));
        let lists = [
            ("mcp.allowed", !allowed.is_empty() && !allowed.contains(&"cora")),
            ("mcp.excluded", excluded.contains(&"cora")),
        ];
        let blocking = lists.into_iter().filter(|(_, blocks)| *blocks);
        findings.extend(blocking.map(|(key, _)| text::server_off(key, examination.shown(file))));
    }
    let is_redacted = |name: &&str| {
        let mut allowed = settings
            .iter()
            .flat_map(|(values, _)| strings(&values["security"]["environmentVariableRedaction"]["allowed"]));
        SECRET_WORDS.iter().any(|word| name.to_uppercase().contains(word))
            && !allowed.any(|allowed| allowed.eq_ignore_ascii_case(name))
    };
    let redacted: Vec<_> = examination.step_variables.iter().map(String::as_str).filter(is_redacted).collect();
    findings.extend((!redacted.is_empty()).then(|| messages::variables_redacted(&redacted)));
    findings
}

fn broken_fixer(examination: &Examination, installation: &Installation) -> Option<Finding> {
    let file = installation.settings.join(fixer::FILE);
    let source = Some(examination.read(&file)).filter(|source| !source.trim().is_empty())?;
    let head = agents::front_matter(&source);
    let is_whole = agents::defines(head, FIXER)
        && agents::field(head, "mcp_servers:").is_some()
        && head.lines().any(|line| line.trim_start().starts_with("cora:"));
    (!is_whole).then(|| text::broken(examination.shown(&file), messages::BROKEN_FIXER, installation, examination.cora))
}

/// The longest rule that covers the folder wins.
fn trusts(rules: &Value, folder: &Path) -> bool {
    let covering = rules.as_object().into_iter().flatten().filter(|(path, level)| {
        folder.inside(&Path::new(path).join(if *level == "TRUST_PARENT" { ".." } else { "." })).is_some()
    });
    covering
        .max_by_key(|(path, _)| path.len())
        .is_some_and(|(_, level)| level == "TRUST_FOLDER" || level == "TRUST_PARENT")
}
