//! What the hook says when it cannot do its job.

use cora_base::text::plain;
use cora_hosts::{HostName, Payload};

pub const GIT_GAVE_UP: &str = "it took too long or listed too much";
pub const TOO_LARGE: &str = "CORA cannot check this event, since it is over the limit of 64 MiB. Make the change in \
    smaller steps.";

pub const WHY_APPROVED: &str = "The user approved this very call, and that approval is now spent.";
pub const WHY_GUARDED: &str = "The call could silence an accessibility check, so it goes to the user.";
pub const WHY_SESSION_STARTS: &str = "At a session's start, the agent is told only of a pause.";
pub const WHY_TURN_BEGINS: &str = "A turn begins. Its UI edits are checked when the agent stops.";
pub const WHY_EMPTY_CALL: &str = "The call holds no command or file that CORA can read, so nothing was checked.";
pub const WHY_COMMAND_PASSES: &str = "By its text, the command changes no baseline or config, and silences no \
    accessibility rule. The guard cannot see inside a program that it runs.";
pub const WHY_SPAWN_PASSES: &str = "The subagent may start. A fixer gets the recorded files once it runs.";
pub const WHY_TOOL_PASSES: &str = "This agent may call CORA's tools.";
pub const WHY_RESULT_KEPT: &str = "The result is kept, and is judged when the fixer stops.";
pub const WHY_CALL_OVER: &str = "The call is over, and no UI edit is known from it.";
pub const WHY_NOTHING_HELD: &str = "This agent holds no file that waits for a check.";

pub fn why_unknown_event(host: HostName, payload: &Payload) -> String {
    let guarded = host.profile().before_tool;
    let found = match (payload.event_name(), payload.text("tool_name")) {
        ("", _) => "The event has no `hook_event_name`".into(),
        (event, Some(tool)) => format!("CORA does not handle `{event}` with the tool `{tool}`"),
        (event, None) if event == guarded => "The event has no `tool_name`".into(),
        (event, None) => format!("CORA does not handle this `{event}`"),
    };
    plain(&format!("{found}, so nothing was checked. The guard answers `{guarded}`, for edits and commands."))
}

pub fn bad_event(cause: &str) -> String {
    format!(
        "CORA's hook checked nothing, because its input is not a valid JSON event: {}. `cora hook` reads one event \
         from a coding agent on stdin. Run `cora doctor` to test the wiring.",
        plain(cause)
    )
}

pub fn unknown_agent(name: &str) -> String {
    let known: Vec<_> = HostName::ALL.iter().map(|host| host.name()).collect();
    format!(
        "CORA does not know the agent \"{}\", so it told the agent from the event. Give `--agent` one of: {}.",
        plain(name),
        known.join(", ")
    )
}

pub fn crashed(cause: &str) -> String {
    format!(
        "CORA's hook failed on this event and checked nothing ({}). This is a bug in CORA: please report it.",
        plain(cause)
    )
}

pub fn cannot_judge(failure: &str) -> String {
    format!("{failure} The call could silence an accessibility check unseen, so it is for the user to decide or make.")
}

pub fn bad_config(error: &str) -> String {
    format!("CORA's config cannot be loaded, so only the guard runs until it can. {error}")
}

pub fn git_failed(cause: &str) -> String {
    plain(&format!(
        "git failed, so edits by shell commands may be missed: {cause}. See that `git status` works here, or set \
         `ui.shellEdits` to false in CORA's config."
    ))
}

pub fn too_large_to_walk(limit: usize) -> String {
    format!(
        "CORA may miss edits by shell commands, since this folder is in no git repository and holds over {limit} \
         files. Run `git init`, start the agent in the app's own folder, or set `ui.shellEdits` to false."
    )
}

pub fn goes_on_in(file: Option<&str>) -> String {
    file.map_or("\nThe rest was cut.".into(), |file| format!("\nThis goes on. Read all of it in {}", plain(file)))
}

pub fn scan_failed(cause: &str) -> String {
    plain(&format!("The scan at Stop could not run: {cause}."))
}
