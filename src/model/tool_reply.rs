//! The parts of the replies of `scan` and `verify_fix` that the hook reads. The scanner writes them with these types.

mod read;

use cora_base::path::Path;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::read::FromReply;
use crate::config::{ColorScheme, Level, Viewport};
use crate::state_key::StateKey;

/// `inspect` answers in plain text, so the hook finds no scanned page in its reply.
pub const TOOL_NAMES: [&str; 3] = ["scan", "verify_fix", "inspect"];

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScanSummary<I, C> {
    pub pages: Vec<PageResult>,
    /// New errors first, the gravest on top.
    pub issues: Vec<I>,
    /// The files asked about that no page renders.
    pub unrendered: Vec<String>,
    /// The reply had no room for some of the issues that it would list.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub omitted_issues: bool,
    pub coverage: C,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct CoverageLine {
    /// What was covered and what was not, in one line.
    pub summary: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PageResult {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    pub route: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Absent where it is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viewport: Option<Viewport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color_scheme: Option<ColorScheme>,
    pub status: PageStatus,
    /// It was scanned, but part of it may be missing, and issues with that. The notes say why.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub incomplete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum PageStatus {
    Scanned,
    NotScanned,
}

/// Which issue it is, where it shows, and whether it fails the gate.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct IssueSummary {
    pub id: String,
    pub rule: String,
    /// `warn` where the config has this rule fail nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    /// `file:line`, or the file alone. Absent where it is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    pub routes: Vec<String>,
    pub baseline: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FixVerdict {
    pub issue: String,
    pub outcome: FixOutcome,
    pub reason: String,
    pub attempts_left: u32,
}

/// The reply to `verify_fix` with one `issue`.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct VerifiedIssue {
    #[serde(flatten)]
    pub verdict: FixVerdict,
    pub pages: Vec<PageResult>,
}

/// The reply to it with `issues`.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct VerifiedIssues {
    pub verdicts: Vec<FixVerdict>,
    pub pages: Vec<PageResult>,
}

/// The journal stores these words too.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum FixOutcome {
    Fixed,
    NotFixed,
    HandedOver,
}

/// What either reply adds for the fixer and its hook.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AssignmentReport {
    /// The checkout that was scanned, where that is not the session's own. The reply's paths are from there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkout: Option<Path>,
    /// The fixer's files that, as far as is known, none of these pages shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_on_these_pages: Option<Vec<String>>,
    /// Files that need a build, and that were edited after the one that the server shows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub newer_than_build: Vec<String>,
}

impl PageResult {
    pub fn key(&self) -> StateKey {
        let state =
            StateKey::named(&self.route, self.name.as_deref(), self.viewport.unwrap_or_default(), self.color_scheme);
        StateKey { app: self.project.clone().unwrap_or_default(), ..state }
    }
}

impl IssueSummary {
    /// It is an error that the baseline has not accepted.
    pub fn is_new(&self) -> bool {
        !self.baseline && self.level.is_none()
    }
}
