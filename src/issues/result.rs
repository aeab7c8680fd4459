//! A scan's result: one issue for each cause, and whether the gate passes. Every format is made from this value.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use tsify::Tsify;

use super::baseline::Baselines;
use super::group::{self, Group};
use super::{PageScan, Scan};
use crate::config::{Level, Viewport};
use crate::messages::{self, plain};
use crate::page::{Contrast, StyleSite};
use crate::{path::Path, world::World};

const IMPACTS: [&str; 4] = ["critical", "serious", "moderate", "minor"];

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ScanReport {
    pub result: ScanResult,
    /// A PNG in base64 for each issue's id.
    #[tsify(type = "Record<string, string>")]
    pub screenshots: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScanResult {
    /// 0: no new issue. 1: new issues. 2: a page was not scanned.
    #[tsify(type = "0 | 1 | 2")]
    pub exit_code: u8,
    pub pages: Vec<PageResult>,
    /// New errors first, the gravest on top.
    pub issues: Vec<Issue>,
    /// What axe leaves to a person. These fail nothing.
    pub review: Vec<Issue>,
    /// The files asked about that no page renders.
    pub unrendered: Vec<String>,
    /// How many issues were left out of this value.
    pub omitted: usize,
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

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct PageResult {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    pub route: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Absent where it is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viewport: Option<Viewport>,
    pub status: PageStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum PageStatus {
    Scanned,
    NotScanned,
}

/// One cause, however many elements and pages show it.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Issue {
    pub id: String,
    pub rule: String,
    /// `warn` where the config has this rule fail nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    pub impact: String,
    pub wcag: Vec<String>,
    pub help: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help_url: Option<String>,
    /// What axe says of the first element.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    /// `file:line`, or the file alone. Absent where it is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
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
    /// Its elements, on all pages.
    pub count: usize,
    pub routes: Vec<String>,
    pub baseline: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Colors {
    pub foreground: String,
    pub background: String,
    pub ratio: f64,
    pub required: f64,
    /// The nearest text colour that passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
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

pub fn report(world: &World, baselines: &Baselines, scan: &Scan) -> Result<ScanReport, String> {
    Ok(describe(&baselines.root, scan, &group::of_scan(world, baselines, scan)?))
}

pub(super) fn describe(root: &Path, scan: &Scan, groups: &[Group]) -> ScanReport {
    let issues_for = |review| {
        let of_kind = groups.iter().filter(|group| group.is_review() == review);
        let mut issues: Vec<_> = of_kind.map(|group| issue(root, group)).collect();
        issues.sort_by_cached_key(|issue| {
            let impact = IMPACTS.iter().position(|&impact| impact == issue.impact).unwrap_or(IMPACTS.len());
            let source = issue.source.as_deref().unwrap_or_default();
            let (file, line) = source.rsplit_once(':').unwrap_or((source, ""));
            (issue.baseline, issue.level.is_some(), impact, file.to_owned(), line.parse::<u32>().ok(), issue.id.clone())
        });
        issues
    };
    let issues = issues_for(false);
    let pages = scan
        .projects
        .iter()
        .flat_map(|project| project.pages_as_shown().into_iter().map(|page| PageResult::new(&project.name, page)));
    let pages: Vec<_> = pages.collect();
    let is_incomplete = pages.iter().any(|page| page.status == PageStatus::NotScanned);
    let has_new = issues.iter().any(|issue| !issue.baseline && issue.level.is_none());
    let screenshot = |group: &Group| group.sightings.iter().find_map(|(_, sighting)| sighting.screenshot.clone());
    ScanReport {
        result: ScanResult {
            exit_code: if is_incomplete { 2 } else { has_new.into() },
            pages,
            issues,
            review: issues_for(true),
            unrendered: scan.unrendered.clone(),
            omitted: 0,
            caveats: Caveats {
                left_out: lines(&scan.left_out),
                need_example: lines(&scan.need_example),
                ignored: distinct(
                    scan.projects.iter().flat_map(|project| &project.ignore).map(|selector| plain(selector)),
                ),
                notes: lines(&scan.notes),
            },
        },
        screenshots: groups.iter().filter_map(|group| Some((group.id().into(), screenshot(group)?))).collect(),
    }
}

impl PageResult {
    pub fn new(project: &str, page: &PageScan) -> Self {
        Self {
            project: filled(project),
            route: plain(&page.route),
            name: page.name.as_deref().map(plain),
            viewport: Some(page.viewport).filter(|viewport| *viewport != Viewport::default()),
            status: if page.not_scanned.is_some() { PageStatus::NotScanned } else { PageStatus::Scanned },
            reason: page.not_scanned.as_deref().map(plain),
            notes: lines(&page.notes),
        }
    }
}

fn issue(root: &Path, group: &Group) -> Issue {
    let first = group.sightings[0].1;
    let place =
        |file: &str, line| messages::issues::place(&root.join(&group.project.name).join(file).relative_to(root), line);
    let deepest = group.sightings.iter().map(|(_, sighting)| sighting.sites.len()).max().unwrap_or_default();
    let nearest_first =
        (0..deepest).flat_map(|depth| group.sightings.iter().filter_map(move |(_, seen)| seen.sites.get(depth)));
    let mut places = distinct(nearest_first.map(|site| place(&site.file, site.line)));
    let source = (!first.sites.is_empty()).then(|| places.remove(0));
    let selector = first.path.iter().chain(first.selectors.first()).cloned().collect::<Vec<_>>().join(" >> ");
    Issue {
        id: group.id().into(),
        rule: plain(&first.rule),
        level: first.warning.then_some(Level::Warn),
        impact: plain(&first.impact),
        wcag: lines(&first.facts.wcag),
        help: plain(&first.facts.help),
        help_url: filled(&first.facts.help_url).filter(|url| url.starts_with("https://")),
        detail: filled(&first.detail),
        project: filled(&group.project.name),
        source,
        opening_tag: plain(first.sites.first().and_then(|site| site.opening_tag.as_ref()).unwrap_or(&first.html)),
        used_at: places,
        selector: filled(&selector),
        contrast: first.contrast.as_ref().map(|contrast| colors(contrast, &place)),
        count: group.sightings.iter().map(|(_, sighting)| sighting.findings.len()).sum(),
        routes: distinct(group.sightings.iter().map(|(page, _)| plain(&page.route))),
        baseline: group.accepted,
    }
}

fn colors(contrast: &Contrast, place: &dyn Fn(&str, Option<u32>) -> String) -> Colors {
    let name = |site: &Option<StyleSite>| site.as_ref().map(|site| plain(&site.name));
    let source = |site: &Option<StyleSite>| site.as_ref().and_then(|site| Some(place(site.file.as_ref()?, site.line)));
    Colors {
        foreground: plain(&contrast.foreground),
        background: plain(&contrast.background),
        ratio: contrast.ratio,
        required: contrast.required,
        suggestion: contrast.suggestion.as_deref().map(plain),
        rule: name(&contrast.rule),
        rule_source: source(&contrast.rule),
        property: name(&contrast.property),
        property_source: source(&contrast.property),
    }
}

fn lines(texts: &[String]) -> Vec<String> {
    distinct(texts.iter().map(|text| plain(text)))
}

fn filled(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| plain(text))
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    texts.filter(|text| seen.insert(text.clone())).collect()
}
