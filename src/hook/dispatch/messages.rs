//! How an agent reaches the fixer.

use cora_hosts::HostName;

pub const WHY_SPAWN_TURNED_BACK: &str = "The spawn would hand the fixer the conversation's history.";
pub const WHY_TURNED_BACK: &str = "Only the fixer may call CORA's tools.";

const BRIEF: &str = "It cannot see this conversation, so write a brief that stands alone, with:\n\
    - the user's request, as written;\n\
    - the pages, components or files that it names or implies;\n\
    - what the user decided or ruled out, such as \"report only\".";

pub fn use_the_fixer(host: HostName, fixer: &str) -> String {
    format!("CORA's tools run only in its fixer. {} {BRIEF}", host.how_to_dispatch(fixer))
}

pub fn no_fixer(host: HostName, remedy: &str) -> String {
    let tools = if host.profile().fixer_brings_server { "" } else { "the agent runs CORA's tools itself and " };
    format!("{} has no CORA fixer here, so {tools}UI edits get no check. {remedy}", host.title())
}

pub fn why_let_through(host: HostName) -> String {
    format!("{} has no fixer agent here, so any agent may call CORA's tools.", host.title())
}

pub fn spawn_without_history(host: HostName) -> String {
    let (fixer, how) = (host.profile().fixer.unwrap_or_default(), host.how_to_leave_out_history());
    format!("This spawn would hand `{fixer}` the history of this conversation. {how} {BRIEF}")
}
