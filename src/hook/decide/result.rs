//! What the hook takes from a result of `scan` or `verify_fix`. One that it cannot read has scanned nothing.

use cora_model::tool_reply::{
    AssignmentReport, CoverageLine, FixVerdict, FromReply, IssueSummary, PageResult, PageStatus, ScanSummary,
};
use serde_json::Value;

use super::ui;
use crate::context::Hook;
use crate::session::{Attempt, Found, NewIssue, Scan};

pub fn scan(hook: &Hook, input: &Value, result: &Value) -> Scan {
    let (summary, verdict) = (ScanSummary::from_reply(result), FixVerdict::from_reply(result));
    let assignment = AssignmentReport::from_reply(result).unwrap_or_default();
    // A scan of another checkout names its files from there.
    let root = hook.root.join(assignment.checkout.as_ref().map_or("", |checkout| checkout.as_str()));
    let files = |list: &[String]| -> Vec<String> {
        list.iter().filter_map(|file| ui::in_project(hook, &root.join(file))).collect()
    };
    let listed = summary.as_ref().map(|it| &it.pages).or(verdict.as_ref().map(|it| &it.pages));
    let pages = scanned(listed.map_or(&[], |pages| pages), &|_| true);
    let unrendered = files(summary.as_ref().map_or(&[], |it| &it.unrendered));
    let mut rendered = files(&Vec::from_reply(&input["files"]).unwrap_or_default());
    rendered.retain(|file| !pages.is_empty() && !unrendered.contains(file));
    Scan {
        pages,
        rendered,
        unrendered,
        elsewhere: assignment.not_on_these_pages.as_deref().map(files),
        found: summary.as_ref().map(found),
        attempt: verdict.map(|it| Attempt { issue: it.issue, verdict: it.outcome, left: it.attempts_left }),
    }
}

fn found(
    ScanSummary { pages, issues, omitted_issues, coverage, .. }: &ScanSummary<IssueSummary, CoverageLine>,
) -> Found {
    Found {
        issues: issues.iter().filter(|issue| issue.is_new()).map(|issue| new_issue(issue, pages)).collect(),
        incomplete: scanned(pages, &|page| page.incomplete),
        coverage: coverage.summary.clone(),
        // New issues come first, so a list that was cut has lost some only if it ends in one.
        has_more: *omitted_issues && issues.iter().all(IssueSummary::is_new),
    }
}

fn new_issue(issue: &IssueSummary, pages: &[PageResult]) -> NewIssue {
    let pages = scanned(pages, &|page| page.project == issue.project && issue.routes.contains(&page.route));
    // A long reply does not list every page.
    let pages = if pages.is_empty() { issue.routes.clone() } else { pages };
    NewIssue { id: issue.id.clone(), rule: issue.rule.clone(), source: issue.source.clone(), pages }
}

/// Their keys, as the journal stores them.
fn scanned(pages: &[PageResult], is_wanted: &dyn Fn(&PageResult) -> bool) -> Vec<String> {
    let pages = pages.iter().filter(|page| page.status == PageStatus::Scanned && is_wanted(page));
    pages.map(|page| page.key().to_string()).collect()
}
