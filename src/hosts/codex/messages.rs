//! What is said of Codex alone.

use cora_base::{path::Path, text::plain};

use crate::HostName;
use crate::wiring::findings::{failure, note, ok, reset};
use crate::wiring::{Finding, Scope};

pub const OWN_HOOKS: &str = "CORA's hooks";
pub const PLUGIN_HOOKS: &str = "CORA's plugin hooks";
pub const NO_CODEX: &str = "`codex` is not on the PATH";
pub const NOT_LISTED: &str = "it lists none of them";
pub const NEVER_TRUSTED: &str = "have not been trusted";
pub const CHANGED_SINCE_TRUSTED: &str = "have changed or moved since they were trusted";
pub const TURNED_OFF: &str = "are turned off";

pub fn fixer_rejected(cora: &str) -> Finding {
    let remedy = format!("Run `{}`. A plugin cannot carry an agent.", reset(cora, HostName::Codex, Scope::Project));
    failure("Codex would accept no agent named a11y_fixer, so UI edits are not checked.", &remedy)
}

pub fn hidden_by_sandbox(folder: &Path) -> String {
    plain(&format!(
        "In this folder, CORA misses Codex's edits while a sandboxed command such as a dev server is running, since \
         the sandbox's empty `.git` hides the packages above. Start Codex in {folder}, or install CORA here too."
    ))
}

pub fn project_untrusted() -> Finding {
    failure(
        "Codex does not trust this project, so it loads nothing from .codex/.",
        "Start `codex` here and trust the folder.",
    )
}

pub fn hooks_trusted(whose: &str) -> Finding {
    ok(&format!("Codex trusts {whose}."))
}

pub fn plugin_trust_unknown(cause: &str) -> Finding {
    note(&format!(
        "Codex did not say whether it trusts the plugin's hooks as they now are: {cause}. Look under /hooks."
    ))
}

pub fn hooks_untrusted(whose: &str, events: &[&str], are_all: bool, why: &str) -> Finding {
    let which = if are_all { String::new() } else { format!(" for {}", events.join(", ")) };
    let remedy = "Start `codex` here, and trust and enable them when it asks, or under /hooks.";
    failure(&format!("{whose}{which} {why}, so Codex does not run them."), remedy)
}

pub fn instructions_overridden(file: &str) -> Finding {
    let cause =
        format!("Codex reads {file} in place of AGENTS.md, so its model is not told that it may spawn the fixer.");
    failure(&cause, "Copy CORA's section into it.")
}

pub fn tools_need_approval(file: &str) -> Finding {
    note(&format!(
        "{file} does not set `default_tools_approval_mode = \"approve\"`, so `codex exec` may refuse CORA's tools."
    ))
}

pub fn variables_stripped(names: &[String], file: &str) -> Finding {
    let cause = format!("The config's steps read {}, which Codex keeps from the server.", names.join(", "));
    failure(&cause, &format!("Add each to `env_vars` in {file}."))
}
