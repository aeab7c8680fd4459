//! Gemini CLI's trust, and the settings that turn CORA off there.

use cora_base::path::Path;
use serde_json::Value;

use crate::wiring::findings::{self as text, failure};
use crate::wiring::{Examination, Finding, Scope};
use crate::{HostName, settings::strings};

pub const TRUST_VARIABLE: &str = "GEMINI_CLI_TRUST_WORKSPACE";

pub fn examine(examination: &Examination) -> Vec<Finding> {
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
    findings.extend((!is_trusted).then(folder_untrusted));
    findings
}

fn folder_untrusted() -> Finding {
    let remedy = "Start `gemini` here and trust the folder. In CI, set GEMINI_CLI_TRUST_WORKSPACE=true.";
    failure("Gemini CLI does not trust this folder, so it runs no hooks here.", remedy)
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
