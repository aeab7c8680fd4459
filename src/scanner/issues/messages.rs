//! What a scan says of its input, its shards and its own state.

pub use super::baseline::messages::in_file;
use cora_base::text::{count, plain};

pub const BAD_SHARD_INDEX: &str = "its `index` is not from 1 to its `count`";
pub const ELEMENT_LEFT: &str = "A failing element left the page while it was read, so its source is unknown.";
pub const NEWER_SHARD: &str = "a newer CORA wrote it. Merge with the same release that scanned.";
pub const NO_ENV: &str = "A step that an agent passes cannot use `env`. Give `value`, or have the user put the page \
                          in `targets` or the sign-in in `browser.login`.";
pub const MISSING_TARGETS: &str = "No other scan reaches the states under `targetsToAdd`. Give the user those entries for \
                                   the config's `targets`, which must then list every page to scan.";
pub const NO_SHARD_FIELD: &str = "it has no `shard`";
pub const NO_SUCH_RESULT: &str = "there is no such file. Check that its shard ran and that its result was downloaded.";

/// `file:line`, or the file alone.
pub fn place(file: &str, line: Option<u32>) -> String {
    plain(&line.map_or(file.into(), |line| format!("{file}:{line}")))
}

pub fn unknown_issue(id: &str) -> String {
    plain(&format!("No scan here has reported the issue \"{id}\". Call `scan`, and pass an `id` from its `issues`."))
}

pub fn cannot_keep(folder: &str, cause: &str) -> String {
    plain(&format!("CORA cannot keep the scan in {folder}: {cause}. Make that a folder that it can write to."))
}

/// What a reply about some files only counts.
#[derive(Clone, Copy, Default)]
pub struct Counted {
    pub accepted: usize,
    pub review_elsewhere: usize,
}

pub fn left_out([issues, review, pages]: [usize; 3], counted: Counted, file: &str) -> String {
    let Counted { accepted, review_elsewhere } = counted;
    let counts = [
        (issues, count(issues, "issue")),
        (accepted, format!("{accepted} that the baseline accepts")),
        (review, format!("{review} for review")),
        (review_elsewhere, format!("{review_elsewhere} for review in other files")),
        (pages, count(pages, "page")),
    ];
    let parts = counts.into_iter().filter(|(number, _)| *number > 0).map(|(_, part)| part + ", ");
    plain(&format!("Left out: {}the ends of long lists. The whole result is in {file}.", parts.collect::<String>()))
}

pub fn later_rules(issues: usize) -> String {
    format!(
        "Rules, pages, states and parts of pages that are newer than the baseline show {}. They only warn until the next \
         `cora baseline accept` of the whole app.",
        count(issues, "issue")
    )
}

pub fn test_in_no_app(url: &str) -> String {
    format!(
        "No app in `projects` has the address of {} as its `baseUrl`. Pass the app's folder, as in \
         `toPassCora({{ root: 'apps/web' }})`.",
        plain(&crate::page::address::shown(url))
    )
}

pub fn not_loopback(url: &str) -> String {
    plain(&format!(
        "An agent's `baseUrl` must be on this machine, such as http://localhost:5173, and {url} is not. Leave it out \
         to scan the app that the config names."
    ))
}

pub fn outside_app(address: &str, origin: &str) -> String {
    plain(&format!("{address} is outside the app's origin, {origin}. Name the page by its path, such as \"/orders\"."))
}

pub fn bad_viewport(limit: u16) -> String {
    format!("Each side of a viewport is from 1 to {limit} pixels. Correct its `width` and `height`.")
}

pub fn not_a_shard(cause: &str) -> String {
    format!("it is not a shard's result: {cause}. Make it with `cora scan --shard I/N --format json`.")
}

pub fn different_scans(one: &str, other: &str) -> String {
    plain(&format!(
        "{one} and {other} are shards of different scans. Run every shard with the same pages, config and N."
    ))
}

pub fn shard_twice(index: usize, one: &str, other: &str) -> String {
    plain(&format!("{one} and {other} are both shard {index}. Pass each shard once."))
}

pub fn missing_shards(missing: &[usize], total: usize) -> String {
    let list = missing.iter().map(|index| format!("{index}/{total}")).collect::<Vec<_>>().join(", ");
    format!("The result of shard {list} is missing, so some pages were not scanned. Pass the results of all {total}.")
}

pub fn belongs_to_one_app(apps: &[&str]) -> String {
    let names = apps.join(", ");
    plain(&format!(
        "A base URL or a baseline belongs to one app, and this scan has several: {names}. Scan from that app's folder."
    ))
}

/// Outside a monorepo, the app has no name.
pub fn of_app(name: &str, note: &str) -> String {
    if name.is_empty() { note.into() } else { format!("{name}: {note}") }
}

pub fn several_checkouts(roots: &[&str]) -> String {
    format!(
        "These files lie in several checkouts of the repository: {}. Call `scan` once for each, with its own files.",
        plain(&roots.join(", "))
    )
}
