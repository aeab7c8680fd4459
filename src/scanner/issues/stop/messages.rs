//! What came of the hook's own scan, in one sentence.

use std::collections::BTreeSet;

use cora_base::text::{count, plain};

use crate::issues::{Issue, PageScan, coverage};
use crate::page::state::{Obstacle, state_name};

const MOST_ROUTES: usize = 3;

pub const BUILD: &str = "The app's server is not known to show the files as they now are. A dev server would.";
pub const CUT: &str = "The scan was ended before it had seen every state.";
pub const NO_START: &str = "The app's server or the browser did not start in time. Keep the dev server running.";
pub const REMOTE: &str = "The app is remote or served from another folder, so it may not show the edits.";

pub fn clean<'a>(files: usize, routes: impl Iterator<Item = &'a str>) -> String {
    let routes: BTreeSet<_> = routes.collect();
    format!("No new accessibility issue in {} on {}.", count(files, "file"), some_of(routes.into_iter()))
}

pub fn found(issues: usize) -> String {
    format!("It found {} for the fixer.", count(issues, "issue"))
}

pub fn issue(issue: &Issue) -> String {
    let kind = match issue.check {
        Some(_) => " (for review)",
        None if issue.level.is_some() => " (warning)",
        None => "",
    };
    let place = issue.source.as_ref().map(|source| format!(" at {source}")).unwrap_or_default();
    format!("{} {}{kind}{place} on {}", issue.id, issue.rule, some_of(issue.routes.iter().map(|route| &**route)))
}

pub fn failed(cause: &str) -> String {
    plain(&format!("The scan failed: {}", cause.lines().next().unwrap_or_default()))
}

pub fn timed_out(pages: &[String]) -> String {
    let pages = (!pages.is_empty()).then(|| format!(" on {}", some_of(pages.iter().map(|page| &**page))));
    format!("The scan ran out of time{}.", pages.unwrap_or_default())
}

pub fn slow(page: &str) -> String {
    plain(&format!("An earlier scan ran out of time on {page}."))
}

pub fn deleted(file: &str) -> String {
    plain(&format!("{file} was deleted, so nothing tells which pages showed it."))
}

pub fn unrendered(file: &str) -> String {
    plain(&format!("No scanned page is known to render {file}."))
}

pub fn unseen_use(file: &str, user: &str) -> String {
    plain(&format!("{user} uses {file} too, and no scanned page showed that."))
}

pub fn left_out(route: &str) -> String {
    plain(&format!("{route} may show the edits, and was left out."))
}

pub fn not_whole(page: &PageScan) -> String {
    let what = if page.not_scanned.is_some() { "was not scanned" } else { "is incomplete" };
    let cause = page.not_scanned.as_ref().or(page.notes.first());
    let cause = cause.map(|cause| format!(": {}", cause.trim_end_matches('.'))).unwrap_or_default();
    plain(&format!("{} {what}{cause}.", page.name_with(&state_name(&page.moves))))
}

pub fn unopened(state: &str, cause: &Obstacle) -> String {
    format!("{state} was not opened: {}.", coverage::obstacle(cause).trim_end_matches('.'))
}

fn some_of<'a>(routes: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = routes.len().checked_sub(MOST_ROUTES).filter(|more| *more > 0);
    let more = more.map(|more| format!(" and {more} more")).unwrap_or_default();
    plain(&(routes.take(MOST_ROUTES).collect::<Vec<_>>().join(", ") + &more))
}
