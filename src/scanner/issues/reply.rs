//! The MCP tool's answer to a scan: the result, cut down to what is worth an agent's context.

use std::collections::HashSet;

use cora_base::{path::Path, world::World};
use cora_model::config::Page;
use cora_model::tool_reply::{PageStatus, ScanSummary};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::group::{self, Group};
use super::messages::{self as text, Counted};
use super::result::{Caveats, ScanFindings};
use super::run::{FixerRun, to_json};
use super::{Issue, Scan, baseline::Baselines, coverage::Coverage, report};
use crate::rules::{self, Rule};

const MAX_BYTES: usize = 8000;
/// Pages come first, since the hook reads them, but they leave this much to the issues.
const BYTES_FOR_ISSUES: usize = 4000;
const MAX_ROUTES: usize = 5;
const MAX_STATES: usize = 2;
const MAX_IN_COVERAGE: usize = 5;
const MAX_CALLERS: usize = 4;
const MAX_CHARACTERS: usize = 200;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScanReply {
    #[serde(flatten)]
    pub summary: ScanSummary<Issue, Coverage>,
    /// What the rules leave to a person. These fail nothing.
    pub review: Vec<Issue>,
    /// How many issues were left out of this value.
    pub omitted: usize,
    #[serde(flatten)]
    pub caveats: Caveats,
    /// Entries for the config's `targets`, whose steps reach a state that no other scan does.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets_to_add: Vec<Page>,
    /// What was left out, and the file that has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more: Option<String>,
}

/// What the agent asked for.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScanCall {
    pub files: Vec<Path>,
    #[serde(default)]
    pub base_url: Option<String>,
}

/// Also has the run remember the issues, for `verify_fix`.
pub async fn answer(world: &World, run: &FixerRun, scan: &Scan, call: &ScanCall) -> Result<ScanReply, String> {
    let groups = group::of_scan(world, &Baselines { root: run.root.clone(), flag: None }, scan)?;
    run.remember(world, &groups, call.base_url.as_deref()).await?;
    let result = report::describe(&run.root, scan, &groups).result;
    let file = run.write(world, "scan.json", to_json(&result)).await?;
    let pages = scan.projects.iter().flat_map(|project| &project.pages);
    let targets = pages.filter_map(|page| page.exploration.missing_target.clone()).collect();
    let (mut findings, mut counted) = (result.findings, Counted::default());
    if !call.files.is_empty() {
        let own = groups.iter().filter(|group| group.is_review() && group.lies_in(&run.root, &call.files));
        counted = narrow(&mut findings, &own.map(Group::id).collect());
    }
    Ok(shorten(findings, counted, targets, file.shown_from(&world.machine.cwd)))
}

/// Leaves what is the work of whoever edited the files.
fn narrow(findings: &mut ScanFindings, for_review: &HashSet<&str>) -> Counted {
    findings.coverage.states.opened.retain(|state| state.incomplete.is_some());
    Counted {
        accepted: findings.issues.extract_if(.., |issue| issue.baseline).count(),
        review_elsewhere: findings.review.extract_if(.., |issue| !for_review.contains(&*issue.id)).count(),
    }
}

fn shorten(all: ScanFindings, counted: Counted, targets: Vec<Page>, file: &str) -> ScanReply {
    let ScanFindings { mut pages, issues, review, unrendered, mut caveats, mut coverage, omitted: _ } = all;
    let targets_to_add = fitting(targets.into_iter(), &mut (MAX_BYTES / 4));
    caveats.notes.extend((!targets_to_add.is_empty()).then(|| text::MISSING_TARGETS.into()));
    let totals = [issues.len(), review.len(), pages.len()];
    let is_long = |issue: &Issue| {
        issue.routes.len() > MAX_ROUTES || issue.used_at.len() > MAX_CALLERS || issue.states.len() > MAX_STATES
    };
    let has_long_lists = coverage.shorten(MAX_IN_COVERAGE) || issues.iter().chain(&review).any(is_long);

    let frame = size(&(&unrendered, &caveats, &coverage, &targets_to_add, text::left_out(totals, counted, file))) + 130;
    let mut room = MAX_BYTES.saturating_sub(frame).max(BYTES_FOR_ISSUES);
    let mut room_for_pages = room - BYTES_FOR_ISSUES.min(size(&(&issues, &review))).min(room / 2);
    if size(&pages) > room_for_pages {
        pages.sort_by_key(|page| (page.status == PageStatus::Scanned, !page.incomplete));
    }
    let pages = fitting(pages.into_iter(), &mut room_for_pages);
    room -= size(&pages).min(room);
    let issues = fitting(issues.into_iter().map(brief), &mut room);
    let review = fitting(review.into_iter().map(brief), &mut room);

    let left_out = [totals[0] - issues.len(), totals[1] - review.len(), totals[2] - pages.len()];
    let omitted = left_out[0] + left_out[1] + counted.accepted + counted.review_elsewhere;
    let more = (has_long_lists || omitted + left_out[2] > 0).then(|| text::left_out(left_out, counted, file));
    let summary = ScanSummary { pages, issues, unrendered, omitted_issues: left_out[0] > 0, coverage };
    ScanReply { summary, review, omitted, caveats, targets_to_add, more }
}

fn brief(mut issue: Issue) -> Issue {
    issue.summary.routes.truncate(MAX_ROUTES);
    issue.states.truncate(MAX_STATES);
    issue.used_at.truncate(MAX_CALLERS);
    issue.related.iter_mut().for_each(|related| related.opening_tag = cut(std::mem::take(&mut related.opening_tag)));
    // The help says it all for a missing name, and the colours do for contrast.
    let is_plain = issue.contrast.is_some() || rules::find(&issue.rule).is_some_and(Rule::is_self_evident);
    let has_line = issue.source.as_ref().is_some_and(|source| source.contains(':'));
    Issue {
        help_url: None,
        steps: Vec::new(),
        detail: issue.detail.filter(|detail| !is_plain && issue.check.as_ref() != Some(detail)).map(cut),
        selector: issue.selector.filter(|_| !has_line).map(cut),
        opening_tag: cut(issue.opening_tag),
        ..issue
    }
}

fn cut(text: String) -> String {
    text.char_indices().nth(MAX_CHARACTERS).map(|(end, _)| format!("{}…", &text[..end])).unwrap_or(text)
}

fn fitting<T: Serialize>(items: impl Iterator<Item = T>, room: &mut usize) -> Vec<T> {
    items.take_while(|item| room.checked_sub(size(item) + 1).map(|left| *room = left).is_some()).collect()
}

fn size(value: &impl Serialize) -> usize {
    to_json(value).len()
}
