//! The shape of a scan's result. Every format is made from this value.

use std::collections::BTreeMap;

use cora_model::tool_reply::{IssueSummary, PageResult};
use serde::Serialize;
use tsify::Tsify;

use super::baseline::{AcceptedIssue, Terms};
use super::coverage::Coverage;
use crate::page::Evidence;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ScanReport {
    pub result: ScanResult,
    /// By each issue's id.
    #[tsify(type = "Record<string, IssueDetails>")]
    pub details: BTreeMap<String, IssueDetails>,
}

/// What only the HTML report shows of an issue.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct IssueDetails {
    pub affects: String,
    pub remedy: String,
    pub showings: Vec<Showing>,
    pub evidence: Evidence,
}

/// A page or a state that has an issue.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Showing {
    /// An index into the result's `pages`.
    pub page: usize,
    /// Where CORA reached it from the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    pub steps: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScanResult {
    /// 0: no new issue. 1: new issues. 2: a page was not scanned.
    #[tsify(type = "0 | 1 | 2")]
    pub exit_code: u8,
    #[serde(flatten)]
    pub findings: ScanFindings,
    /// How many of the pages have a new issue.
    pub failing_pages: usize,
    /// What the baseline accepts, and this scan shows to be gone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fixed: Vec<AcceptedIssue>,
}

/// The MCP tool's reply is cut from this.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ScanFindings {
    pub pages: Vec<PageResult>,
    /// New errors first, the gravest on top.
    pub issues: Vec<Issue>,
    /// What the rules leave to a person. These fail nothing.
    pub review: Vec<Issue>,
    /// The files asked about that no page renders.
    pub unrendered: Vec<String>,
    /// How many issues were left out of this value.
    pub omitted: usize,
    pub coverage: Coverage,
    #[serde(flatten)]
    pub caveats: Caveats,
}

/// What the scan did not cover, or a reader should know.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Caveats {
    /// The parts of pages that the config ignores.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<String>,
    /// The first of the routes that a limit left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
    /// Dynamic routes to which no link was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub need_example: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// One cause, however many elements and pages show it.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Issue {
    #[serde(flatten)]
    pub summary: IssueSummary,
    pub impact: String,
    pub wcag: Vec<String>,
    pub help: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help_url: Option<String>,
    /// What the rule says of the first element.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// Of a result for review: what a person is to check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<String>,
    /// As written where the source is known, else as rendered.
    pub opening_tag: String,
    /// Where the component is used, nearest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub used_at: Vec<String>,
    /// Of the first element. ` >> ` enters a frame or a shadow root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contrast: Option<Colors>,
    /// Those that show it where their page does not as it loads, such as `/orders › Edit order`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<String>,
    /// Other elements that have a part in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<RelatedElement>,
    /// How a person gets to see it, on the first of its pages.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
    /// Its elements, on all pages. One that several states of a page show counts once.
    pub count: usize,
    /// The baseline accepts it as an edit of what was accepted. A look-alike in the same place would pass too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub edited: bool,
    /// Those of its entries in the baseline. A new issue has them too, where its day has passed.
    #[serde(flatten)]
    pub terms: Terms,
}

/// Its fields read as the issue's own, as they do in the JSON.
impl std::ops::Deref for Issue {
    type Target = IssueSummary;

    fn deref(&self) -> &IssueSummary {
        &self.summary
    }
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RelatedElement {
    /// What it has to do with the issue, such as `cover`.
    pub part: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    pub opening_tag: String,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Colors {
    pub foreground: String,
    pub background: String,
    pub ratio: f64,
    pub required: f64,
    /// The higher ratio that the baseline accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accepted_ratio: Option<f64>,
    /// The nearest text colour that passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
    /// The nearest background that passes, where no text colour of this kind does, as for white on a pale one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background_suggestion: Option<String>,
    /// The selector of the CSS rule that sets the colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule_source: Option<String>,
    /// The custom property that holds the colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub property: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub property_source: Option<String>,
}
