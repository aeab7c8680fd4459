//! What a session holds, for `cora status` and for a scenario's steps.

pub mod messages;

use std::collections::BTreeMap;

use cora_base::{checkout, order, path::Path, system::System};
use cora_hosts::HostName;
use serde::Serialize;
use tsify::Tsify;

use super::run::{Run, Stage};
use super::{FixOutcome, NewIssue, State, Unchecked, edits::LastStop, folder, journal::Fold, messages as text};

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(rename = "SessionStatus")]
pub struct Status {
    pub session: String,
    pub host: String,
    /// Milliseconds since 1970.
    pub last_event_at: u64,
    pub paused: bool,
    pub recorded: Vec<String>,
    pub fixers: Vec<FixerStatus>,
    #[tsify(type = "Record<string, UncheckedReason>")]
    pub unchecked: BTreeMap<String, Unchecked>,
    /// The new issues that fixers have found and not cleared.
    pub open_issues: Vec<NewIssue>,
    pub last_stop: Option<StopStatus>,
    /// What came of the hook's own newest scan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_scan: Option<String>,
    /// A failure has ended those for this session.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub has_given_up_scans: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FixerStatus {
    pub id: String,
    /// As far as the last event showed.
    pub running: bool,
    pub active_at: u64,
    pub holds: Vec<String>,
    pub issues: Vec<IssueStatus>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct IssueStatus {
    pub id: String,
    #[tsify(type = "'fixed' | 'not-fixed' | 'handed-over'")]
    pub outcome: FixOutcome,
    pub attempts: u32,
    pub attempts_left: u32,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct StopStatus {
    pub asked: bool,
    pub why: String,
}

/// A project with no config has its root wherever the session started, which may be above `cwd`.
pub fn root(system: &dyn System, cwd: &Path) -> Path {
    let is_root = |folder: &Path| system.exists(&folder::folder(folder)) || checkout::is_top(system, folder);
    cwd.ancestors().find(is_root).unwrap_or_else(|| cwd.clone())
}

/// The session that was last written to. Nothing where the project has none.
pub fn newest(system: &dyn System, root: &Path) -> Result<Option<Status>, String> {
    folder::newest_first(system, root).first().map(|file| load(system, root, file)).transpose()
}

pub fn of_session(system: &dyn System, root: &Path, session: &str) -> Result<Status, String> {
    load(system, root, &folder::journal_of(root, session))
}

fn load(system: &dyn System, root: &Path, file: &Path) -> Result<Status, String> {
    let fold = Fold::load(system, file).map_err(|fault| text::bad_journal(file.shown_from(root), &fault))?;
    let State { session, host, last_at, paused, edits, issues, scans, .. } = fold.state;
    let named = HostName::named(&host).unwrap_or_default();
    Ok(Status {
        session,
        host,
        last_event_at: last_at,
        paused,
        recorded: edits.recorded.into_iter().collect(),
        fixers: edits.runs.iter().map(fixer).collect(),
        unchecked: order::insert_all(edits.unchecked.into_iter().map(|unchecked| (unchecked.file, unchecked.reason))),
        open_issues: issues.list().cloned().collect(),
        last_scan: scans.last,
        has_given_up_scans: scans.has_failed,
        last_stop: edits.last_stop.map(|stop| match stop {
            LastStop::Asked => StopStatus { asked: true, why: text::WHY_ASKED.into() },
            LastStop::Quiet(quiet) => StopStatus { asked: false, why: text::why_quiet(named, quiet) },
        }),
    })
}

fn fixer(run: &Run) -> FixerStatus {
    let issues = run.attempts.iter().map(|(newest, attempts)| IssueStatus {
        id: newest.issue.clone(),
        outcome: newest.verdict,
        attempts: *attempts,
        attempts_left: newest.left,
    });
    FixerStatus {
        id: run.fixer.clone(),
        running: run.stage != Stage::Ended,
        active_at: run.active_at,
        holds: run.files().cloned().collect(),
        issues: issues.collect(),
    }
}
