//! What the hook takes from a result of `scan` or `verify_fix`. One that it cannot read has scanned nothing.

use cora_model::tool_reply::{
    AssignmentReport, CoverageLine, FromReply, IssueSummary, PageResult, PageStatus, ScanSummary, VerifiedIssue,
    VerifiedIssues,
};
use serde_json::Value;

use super::ui;
use crate::context::Hook;
use crate::session::{Attempt, Found, NewIssue, Scan};

pub fn scan(hook: &Hook, input: &Value, result: &Value) -> Scan {
    let summary = ScanSummary::from_reply(result);
    let of_one =
        VerifiedIssue::from_reply(result).map(|it| VerifiedIssues { verdicts: vec![it.verdict], pages: it.pages });
    let verified = of_one.or_else(|| VerifiedIssues::from_reply(result));
    let assignment = AssignmentReport::from_reply(result).unwrap_or_default();
    // A scan of another checkout names its files from there.
    let root = hook.root.join(assignment.checkout.as_ref().map_or("", |checkout| checkout.as_str()));
    let files = |list: &[String]| -> Vec<String> {
        list.iter().filter_map(|file| ui::in_project(hook, &root.join(file))).collect()
    };
    let listed = summary.as_ref().map(|it| &it.pages).or(verified.as_ref().map(|it| &it.pages));
    let pages = scanned(listed.map_or(&[], |pages| pages), &|_| true);
    let unrendered = files(summary.as_ref().map_or(&[], |it| &it.unrendered));
    let mut rendered = files(&Vec::from_reply(&input["files"]).unwrap_or_default());
    rendered.retain(|file| !pages.is_empty() && !unrendered.contains(file));
    let verdicts = verified.into_iter().flat_map(|it| it.verdicts);
    let mut attempts = verdicts.map(|it| Attempt { issue: it.issue, verdict: it.outcome, left: it.attempts_left });
    Scan {
        pages,
        rendered,
        unrendered,
        elsewhere: assignment.not_on_these_pages.as_deref().map(files),
        found: summary.as_ref().map(found),
        attempt: attempts.next(),
        further_attempts: attempts.collect(),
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
