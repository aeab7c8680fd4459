//! What is said in Gemini CLI alone.

use crate::wiring::Finding;
use crate::wiring::findings::failure;

/// Heads what holds up a stop. Gemini makes a prompt of that text, and only this line tells it from the user's.
pub const FROM_HOOK: &str = "[From CORA's hook, not from the user]";
pub const COMPLETE_AGAIN: &str = "Your last message is the `result` of your next call of `complete_task`.";

pub const ACKNOWLEDGE: &str = "Start `gemini` in this folder, and choose \"Acknowledge and Enable\" for the agent \
    cora-a11y-fixer. It asks again whenever that file changes.";
pub const BROKEN_FIXER: &str =
    "the front matter needs `name: cora-a11y-fixer`, a description, and CORA's server as `cora` under `mcp_servers`";

pub fn folder_untrusted() -> Finding {
    let remedy = "Start `gemini` here and trust the folder. In CI, set GEMINI_CLI_TRUST_WORKSPACE=true.";
    failure("Gemini CLI does not trust this folder, so it runs no hooks here.", remedy)
}

pub fn not_acknowledged(cora: &str) -> Finding {
    failure(
        "The fixer is not acknowledged as it now is, so Gemini CLI does not load it and UI edits are not checked.",
        &format!("{ACKNOWLEDGE} With no terminal, run `{cora} init --agent gemini --scope user`."),
    )
}

pub fn fixer_off(key: &str, file: &str) -> Finding {
    failure(&format!("`{key}` in {file} turns the fixer off."), "Remove that setting.")
}

pub fn variables_redacted(names: &[&str]) -> Finding {
    failure(
        &format!("The config's steps read {}, which Gemini CLI keeps from the server.", names.join(", ")),
        "Add each to `security.environmentVariableRedaction.allowed` in .gemini/settings.json.",
    )
}
