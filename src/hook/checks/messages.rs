//! What the opt-in checks say. A finding is read by the agent, and by the user where it asks or warns.

pub mod commands;

use cora_base::text::{count, plain};

pub const CORRECT_BRIEF: &str =
    "Look up the real paths, or say that a file is to be created, and start the subagent again.";
pub const CORRECT_ERRORS: &str = "Correct what it reports.";
pub const CORRECT_REPORT: &str =
    "Make the changes that the report claims, or correct the report. Then give it again in full.";
pub const DOUBT_REPORT: &str = "Check the report before relying on it.";
pub const KEEP_IDS: &str = "Keep each declaration's ID as it was, and give a new declaration an unused ID.";
pub const KEEP_OUT_OF_GIT: &str = "Make it smaller, or keep it out of the repository with .gitignore or Git LFS.";
pub const LEAVE_ALONE: &str = "This project restricts edits of that file.";
pub const NO_LIST_OF_RULES: &str = "it has no list named `rules` or `skills`";
pub const NO_SUCH_FILE: &str = "there is no such file";
pub const REMOVE_SECRET: &str = "Leave the value out of the file, and read it from the environment or a secret store.";

const MAX_LISTED: usize = 10;

pub fn finding(check: &str, found: &str, advice: &str) -> String {
    format!("CORA's check `{}`: {found} {advice}", plain(check))
}

pub fn failure(check: &str, cause: &str) -> String {
    format!("CORA's check `{}` failed: {cause}", plain(check))
}

pub fn more_findings(number: usize) -> String {
    if number == 0 { String::new() } else { format!("\n\nThe log lists {}.", count(number, "more finding")) }
}

pub fn commit_stopped(finding: &str) -> String {
    format!(
        "This commit was stopped. Correct or unstage what follows in a command of its own, then commit again.\n\n{finding}"
    )
}

pub fn written(file: &str) -> String {
    format!("the change writes {file}.")
}

pub fn lacks_pattern(file: &str) -> String {
    format!("{file} lacks text that it must hold.")
}

pub fn add_pattern(pattern: &str) -> String {
    format!("Add text that matches `{}`.", plain(pattern))
}

pub fn secrets(file: &str, sites: impl ExactSizeIterator<Item = String>) -> String {
    format!("{file} holds {}: {}.", count(sites.len(), "new secret"), listed(sites, ", "))
}

pub fn secret_site(rule: &str, line: Option<usize>) -> String {
    line.map_or(rule.into(), |line| format!("{rule} on line {line}"))
}

pub fn too_large(file: &str, bytes: u64, limit: u64) -> String {
    format!("{file} is {}, which reaches the limit of {}.", size(bytes), size(limit))
}

pub fn bad_ids(file: &str, faults: Vec<String>) -> String {
    format!("in {file}, {}.", listed(faults.into_iter(), "; "))
}

pub fn duplicate_id(id: &str, uses: usize) -> String {
    format!("the ID {id} is a duplicate, used {uses} times")
}

pub fn changed_id(name: &str, id: &str) -> String {
    format!("the ID of {name}, {id}, is changed or removed")
}

pub fn missing_in_brief(missing: Vec<String>, named: usize) -> String {
    format!(
        "the brief names {}, of which these do not exist: {}.",
        count(named, "path"),
        listed(missing.into_iter(), ", ")
    )
}

pub fn missing_claims(missing: Vec<String>) -> String {
    format!("the subagent's report claims work on files that do not exist: {}.", listed(missing.into_iter(), ", "))
}

pub fn missing_in_report(missing: Vec<String>) -> String {
    format!("the subagent's report names paths that do not exist: {}.", listed(missing.into_iter(), ", "))
}

pub fn suggested_skills(names: &[&str]) -> String {
    format!("Suggested skills: {}", plain(&names.join(", ")))
}

pub fn bad_rules(file: &str, cause: &str) -> String {
    format!("its rules in {file} cannot be used: {cause}. Correct that file, or the check's `from`.")
}

pub fn nameless_rule(number: usize) -> String {
    format!("rule {number} has no `name`")
}

pub fn command_failed(command: &str, code: i32, file: &str) -> String {
    format!("`{command}` exited with {code} after the edit of {file}.")
}

pub fn more_lines(number: usize) -> String {
    if number == 0 { String::new() } else { format!("\n({})", count(number, "more line")) }
}

pub fn cannot_start(command: &str, cause: &str) -> String {
    let cause = if cause.contains("ENOENT") { "the program was not found" } else { cause };
    format!("`{command}` could not be started: {cause}. Install it, or turn the check off with `cora checks`.")
}

pub fn timed_out(command: &str, milliseconds: u32) -> String {
    let seconds = f64::from(milliseconds) / 1000.0;
    format!(
        "`{command}` timed out after {seconds} s. It is skipped for the rest of this session, unless you raise the check's `timeout`."
    )
}

pub fn out_of_time(command: &str) -> String {
    format!("`{command}` was ended, since the commands of this edit took too long together. Lower their `timeout`.")
}

pub fn flooded(command: &str, limit: u64) -> String {
    format!("`{command}` printed over {} of output and was ended. Run it yourself to see why.", size(limit))
}

pub fn was_ended(command: &str) -> String {
    format!("`{command}` was ended by a signal. Run it yourself to see why.")
}

pub fn git_failed(cause: &str) -> String {
    format!("git could not list the changes ({}). See that `git status` works here.", plain(cause))
}

pub fn unchecked(file: &str, cause: &str) -> String {
    format!("{} was not checked: {cause}. List it under the check's `except` to leave it out.", plain(file))
}

pub fn over_limit(bytes: u64) -> String {
    format!("it is over the limit of {}", size(bytes))
}

pub fn too_many_files(files: usize, bytes: u64) -> String {
    format!(
        "over {files} files or {} have changed, so some were not read. Add generated files to .gitignore, or run `cora check`.",
        size(bytes)
    )
}

/// Rounded down, so that a file never looks to have reached a limit that it is under.
pub fn size(bytes: u64) -> String {
    let Some((unit, name)) = [(1 << 20, "MiB"), (1 << 10, "KiB")].into_iter().find(|(unit, _)| bytes >= *unit) else {
        return count(bytes as usize, "byte");
    };
    match bytes % unit * 10 / unit {
        0 => format!("{} {name}", bytes / unit),
        tenths => format!("{}.{tenths} {name}", bytes / unit),
    }
}

fn listed(items: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let more = items.len().saturating_sub(MAX_LISTED);
    let shown = items.take(MAX_LISTED).collect::<Vec<_>>().join(separator);
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}
