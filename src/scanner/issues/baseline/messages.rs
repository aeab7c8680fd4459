//! What is wrong with a baseline, and what `cora baseline` did.

use cora_base::text::{count, plain};

use super::Day;

const RESTORE: &str = "Restore it from version control, or delete it and run `cora baseline accept`.";

pub const NOT_A_BASELINE: &str =
    "it is not a baseline, since its `format` is not \"cora-baseline\". Check the path in `--baseline` or the config.";
pub const TOO_LARGE: &str = "it is over the limit of 64 MiB. Check that it is the right file.";

pub fn in_file(file: &str, cause: &str) -> String {
    plain(&format!("{file}: {cause}"))
}

pub fn missing(file: &str) -> String {
    in_file(file, "there is no such baseline. Check the path, or make it with `cora baseline accept --baseline`.")
}

pub fn unreadable(cause: &str) -> String {
    format!("it cannot be read: {cause}. Check the path and its permissions.")
}

pub fn unwritable(file: &str, cause: &str) -> String {
    in_file(file, &format!("it cannot be written, and is as it was: {cause}. Check the folder and its permissions."))
}

/// Git cuts a conflict across entries, so keeping both sides would mix two of them up.
pub fn conflict(line: usize) -> String {
    format!(
        "it has merge conflict markers at line {line}. Keep the same side of each conflict, never both. Then \
         `cora scan` lists what the other side had accepted, for `cora baseline accept --issue ID`."
    )
}

pub fn has_comment(file: &str, line: usize) -> String {
    let cause = format!(
        "it has a comment at line {line}, which rewriting it would drop, so it is as it was. Move that text into an \
         entry's `reason`, or into a field of your own such as `note`."
    );
    in_file(file, &cause)
}

pub fn cut_short() -> String {
    format!("it is cut short. {RESTORE}")
}

pub fn malformed(cause: &str) -> String {
    format!("it is not a valid baseline: {cause}. {RESTORE} After a merge, keep one side of each conflict.")
}

pub fn newer(field: &str, found: u64, known: u64) -> String {
    format!("a newer CORA wrote it: its `{field}` is {found}, and this one reads up to {known}. Update @vispero/cora.")
}

pub fn no_such_issue(id: &str) -> String {
    plain(&format!(
        "The scan found no issue \"{id}\" to accept. Run `cora scan` on the same pages for the current ids."
    ))
}

pub fn issue(id: &str, rule: &str, place: &str, tag: &str) -> String {
    plain(&format!("{id} is {rule} at {place}: {tag}"))
}

pub fn page_missing(route: &str) -> String {
    // A route comes from a page, so it enters a command only where no shell would read more into it.
    let is_word = route.chars().all(|letter| letter.is_alphanumeric() || "/-_.".contains(letter));
    let step =
        if is_word { format!("run `cora baseline prune {route}`") } else { "name it to `cora baseline prune`".into() };
    plain(&format!(
        "{route} was not found, but may need a sign-in or a feature flag, so its entries stay. If it is gone for good, \
         {step}."
    ))
}

pub fn page_gone(route: &str) -> String {
    plain(&format!("{route} is gone, so nothing stays accepted there."))
}

pub fn unchecked(entries: usize) -> String {
    format!("{entries} of those could not be checked: a page was not scanned or is incomplete, or a rule did not run.")
}

pub fn accepted(file: &str, issues: usize) -> String {
    plain(&match issues {
        0 => format!("No new issue to accept in {file}."),
        _ => format!("Accepted {} in {file}. Commit that file.", count(issues, "issue")),
    })
}

pub fn accepted_until(day: &Day) -> String {
    format!("That holds until {day}. From the next day on, it counts as new again.")
}

pub fn past_day(day: &Day) -> String {
    format!("{day} is over, so nothing would be accepted. Give `--until` today or a later day.")
}

pub fn pruned(file: &str, fixed: usize, of_gone: usize, kept: usize) -> String {
    let entries = |number| if number == 1 { "entry" } else { "entries" };
    let parts = [
        (fixed > 0 || of_gone == 0).then(|| format!("{fixed} fixed {}", entries(fixed))),
        (of_gone > 0).then(|| format!("{of_gone} {} whose page is gone", entries(of_gone))),
    ];
    let dropped = parts.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    plain(&format!("Dropped {dropped} from {file}, and kept {kept}."))
}
