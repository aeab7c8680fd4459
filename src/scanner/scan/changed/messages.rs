//! What a scan of changes compared, and why it could not.

use cora_base::text::{count, plain};
use cora_base::world::Ran;

use crate::app::messages::some_of;
use crate::issues::Comparison;

const WHOLE_HISTORY: &str = "Run `git fetch --unshallow`, or in GitHub Actions give actions/checkout `fetch-depth: 0`.";

pub const IGNORED_PROJECT: &str =
    "--changed cannot tell what changed, since git ignores this project's folder. Scan without --changed.";
pub const NO_COMMIT: &str =
    "--changed has nothing to compare with, since this branch has no commit. Scan without --changed.";
pub const NO_REPOSITORY: &str =
    "--changed needs a git repository, and this project is in none. Scan without --changed.";
pub const WITH_PAGES: &str = "--changed chooses the pages itself. Leave out the pages and files, or --changed.";

pub fn compared(comparison: &Comparison, concerns_an_app: bool) -> String {
    let Comparison { reference, merge_base, files, .. } = comparison;
    let base = format!("the merge base with {} ({})", plain(reference), merge_base.get(..7).unwrap_or(merge_base));
    let changed = format!("{} changed since {base}: {}.", count(files.len(), "file"), some_of(files));
    match (files.is_empty(), concerns_an_app) {
        (true, _) => format!("Nothing has changed since {base}, so nothing was scanned."),
        (false, false) => format!("{changed} No page is made of that, so nothing was scanned."),
        (false, true) => changed,
    }
}

pub fn unknown_ref(reference: &str, meant: Option<&str>, is_shallow: bool) -> String {
    let next = match meant {
        Some(meant) => format!("Pass {meant}."),
        None if reference.starts_with('/') || reference.contains("://") => WITH_PAGES.into(),
        None if is_shallow => {
            format!("This clone is shallow, and may lack it. Fetch it with its history. {WHOLE_HISTORY}")
        }
        None => "Check its spelling, or fetch it with `git fetch`.".into(),
    };
    plain(&format!("--changed takes a branch, a tag or a commit, and git knows none named \"{reference}\". {next}"))
}

pub fn no_default_branch(remote: Option<&str>) -> String {
    let Some(remote) = remote else {
        return "--changed found no remote, and no branch main or master. Name one, as in `--changed develop`.".into();
    };
    plain(&format!(
        "--changed cannot find the default branch of {remote} in this clone. Fetch it and name it, as in \
         `--changed {remote}/main`. In GitHub Actions, give actions/checkout `fetch-depth: 0`."
    ))
}

pub fn no_merge_base(reference: &str, is_shallow: bool) -> String {
    plain(&match is_shallow {
        true => format!("This clone is too shallow to compare with {reference}. {WHOLE_HISTORY}"),
        false => format!("{reference} shares no history with this branch. Name another, or scan without --changed."),
    })
}

pub fn no_git(cause: &str) -> String {
    plain(&format!("--changed needs git, which did not start: {cause}. Install it, or scan without --changed."))
}

pub fn git_failed(ran: &Ran) -> String {
    let cause = match ran {
        Ran { timed_out: true, .. } => "it took too long".into(),
        Ran { flooded: true, .. } => "it listed too many files".into(),
        _ => ran.stderr.split_whitespace().collect::<Vec<_>>().join(" "),
    };
    plain(&format!(
        "--changed got no answer from git: {}. Put that right, or scan without --changed.",
        cause.trim_end_matches('.')
    ))
}
