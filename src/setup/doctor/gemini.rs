//! Gemini CLI's trust, and the settings that turn CORA off there.

use cora_base::path::Path;
use cora_hosts::Host;
use serde_json::Value;

use super::wiring::{self, strings};
use super::{Examination, Finding, messages as text};
use crate::wiring::installation::Scope;

pub fn examine(examination: &Examination) -> Vec<Finding> {
    let applying = wiring::applying(examination, Host::Gemini);
    let settings: Vec<_> = applying
        .iter()
        .map(|installation| (examination.json(&installation.hooks_file()), installation.hooks_file()))
        .collect();

    let strongest = settings.iter().find(|(values, _)| values["hooksConfig"]["enabled"].is_boolean());
    let off = strongest.filter(|(values, _)| values["hooksConfig"]["enabled"] == false);
    let mut findings =
        Vec::from_iter(off.map(|(_, file)| text::hooks_off("hooksConfig.enabled", examination.shown(file))));
    let disabling = settings.iter().filter(|(values, _)| strings(&values["hooksConfig"]["disabled"]).contains(&"cora"));
    findings.extend(disabling.map(|(_, file)| text::hooks_off("hooksConfig.disabled", examination.shown(file))));

    let user = applying.iter().find(|installation| installation.scope == Scope::User);
    let is_trusted = examination.environment.get("GEMINI_CLI_TRUST_WORKSPACE") == Some("true")
        || user.is_some_and(|user| {
            examination.json(&user.hooks_file())["security"]["folderTrust"]["enabled"] == false
                || trusts(&examination.json(&user.settings.join("trustedFolders.json")), examination.folder)
        });
    findings.extend((!is_trusted).then(text::folder_untrusted));
    findings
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
