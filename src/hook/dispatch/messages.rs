//! How an agent reaches the fixer.

use cora_hosts::{CODEX_FIXER, Host};

pub const NO_FIXER: &str = "Codex has no CORA fixer here, so the agent runs CORA's tools itself and UI edits get no \
    check. Run `cora init --agent codex` to add the fixer.";

pub const WHY_LET_THROUGH: &str = "Codex has no fixer agent here, so any agent may call CORA's tools.";
pub const WHY_SPAWN_TURNED_BACK: &str = "The spawn would hand the fixer the conversation's history.";
pub const WHY_TURNED_BACK: &str = "Only the fixer may call CORA's tools.";

const BRIEF: &str = "It cannot see this conversation, so write a brief that stands alone, with:\n\
    - the user's request, as written;\n\
    - the pages, components or files that it names or implies;\n\
    - what the user decided or ruled out, such as \"report only\".";

pub fn use_the_fixer(host: Host, fixer: &str) -> String {
    format!("CORA's tools run only in its fixer. {} {BRIEF}", dispatch(host, fixer))
}

pub fn spawn_without_history() -> String {
    format!(
        "This spawn would hand `{CODEX_FIXER}` the history of this conversation. Spawn it again with `fork_turns` set \
         to \"none\" (or, where the tool has `fork_context`, without that), and put the brief in `message`. {BRIEF}"
    )
}

pub fn dispatch(host: Host, fixer: &str) -> String {
    if host == Host::Codex {
        format!(
            "Spawn an agent with `agent_type` set to \"{fixer}\" and `fork_turns` set to \"none\", then wait for it \
             with `wait_agent` until it has answered."
        )
    } else {
        format!("Dispatch the `{fixer}` subagent.")
    }
}
