//! From a scan to its result: one issue for each cause, and whether the gate passes.

use std::collections::{BTreeMap, HashSet};

use cora_base::{path::Path, text::plain, world::World};
use cora_model::config::{Level, Viewport};
use cora_model::tool_reply::{IssueSummary, PageResult, PageStatus};

use super::details::{self, PageIndexes};
use super::group::{self, Group};
use super::result::{Caveats, Colors, Issue, RelatedElement, ScanFindings, ScanReport, ScanResult};
use super::{PageScan, Scan, baseline::Baselines, coverage, messages, occurrence::RelatedUse};
use crate::page::{Contrast, StyleLocation, nearest_passing};
use crate::rules::{self, Impact};

pub fn report(world: &World, baselines: &Baselines, scan: &Scan) -> Result<ScanReport, String> {
    let (groups, fixed) = group::with_fixed(world, baselines, scan)?;
    let mut report = describe(&baselines.root, scan, &groups);
    report.result.fixed = fixed;
    if report.result.exit_code == 2 && !misses_covered_page(world, baselines, scan)? {
        report.result.exit_code = report.result.findings.issues.iter().any(|issue| issue.is_new()).into();
    }
    Ok(report)
}

/// An upgrade fails no gate, also where a page that it newly finds cannot be scanned.
fn misses_covered_page(world: &World, baselines: &Baselines, scan: &Scan) -> Result<bool, String> {
    for project in &scan.projects {
        let baseline = baselines.read(world, project)?;
        if project.pages.iter().any(|page| page.not_scanned.is_some() && baseline.covers_page(page)) {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) fn describe(root: &Path, scan: &Scan, groups: &[Group]) -> ScanReport {
    let issues_for = |review| {
        let of_kind = groups.iter().filter(|group| group.is_review() == review);
        let mut issues: Vec<_> = of_kind.map(|group| issue(root, group)).collect();
        issues.sort_by_cached_key(|issue| {
            let impact = Impact::NAMES.iter().position(|&name| name == issue.impact).unwrap_or(Impact::NAMES.len());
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
        .flat_map(|project| project.pages_as_shown().into_iter().map(|page| page_result(&project.name, page)));
    let pages: Vec<_> = pages.collect();
    let has_unscanned = pages.iter().any(|page| page.status == PageStatus::NotScanned);
    let has_new = issues.iter().any(|issue| issue.is_new());
    let indexes = PageIndexes::of(scan);
    let details = groups.iter().map(|group| (group.id().into(), details::details(root, group, &indexes)));
    let details: BTreeMap<String, _> = details.collect();
    let showings = issues.iter().filter(|issue| issue.is_new()).flat_map(|issue| &details[&issue.id].showings);
    let failing_pages = showings.map(|showing| showing.page).collect::<HashSet<_>>().len();
    let findings = ScanFindings {
        pages,
        issues,
        review: issues_for(true),
        unrendered: scan.unrendered.clone(),
        omitted: 0,
        coverage: coverage::of_scan(scan),
        caveats: caveats(scan, groups),
    };
    ScanReport {
        result: ScanResult {
            exit_code: if has_unscanned { 2 } else { has_new.into() },
            findings,
            failing_pages,
            fixed: Vec::new(),
        },
        details,
    }
}

pub(super) fn page_result(project: &str, page: &PageScan) -> PageResult {
    PageResult {
        project: filled(project),
        route: plain(&page.route),
        name: page.name.as_deref().map(plain),
        viewport: Some(page.viewport).filter(|viewport| *viewport != Viewport::default()),
        color_scheme: page.color_scheme,
        status: if page.not_scanned.is_some() { PageStatus::NotScanned } else { PageStatus::Scanned },
        incomplete: page.incomplete,
        reason: page.not_scanned.as_deref().map(plain),
        notes: lines(&page.notes),
    }
}

fn caveats(scan: &Scan, groups: &[Group]) -> Caveats {
    let of_apps = scan.projects.iter().flat_map(|project| {
        let notes = project.pages_as_shown().into_iter().flat_map(|page| &page.app_notes);
        notes.map(|note| messages::of_app(&project.name, note))
    });
    let later = groups.iter().filter(|group| group.is_later_than_baseline).count();
    let notes = scan.notes.iter().cloned().chain(of_apps).chain((later > 0).then(|| messages::later_rules(later)));
    Caveats {
        ignored: distinct(scan.projects.iter().flat_map(|project| &project.ignore).map(|selector| plain(selector))),
        left_out: lines(&scan.left_out),
        need_example: lines(&scan.need_example),
        notes: lines(&notes.collect::<Vec<_>>()),
    }
}

fn issue(root: &Path, group: &Group) -> Issue {
    let first = group.occurrences[0].1;
    let place = |file: &str, line| messages::place(&root.join(&group.project.name).join(file).relative_to(root), line);
    let deepest = group.occurrences.iter().map(|(_, occurrence)| occurrence.sites.len()).max().unwrap_or_default();
    let nearest_first =
        (0..deepest).flat_map(|depth| group.occurrences.iter().filter_map(move |(_, seen)| seen.sites.get(depth)));
    let mut places = distinct(nearest_first.map(|site| place(&site.file, site.line)));
    let source = (!first.sites.is_empty()).then(|| places.remove(0));
    let selector = first.path.iter().chain(first.selectors.first()).cloned().collect::<Vec<_>>().join(" >> ");
    let rule = rules::find(&first.rule);
    let related = |RelatedUse { part, site, html }: &RelatedUse| RelatedElement {
        part: plain(part),
        source: site.as_ref().map(|site| place(&site.file, site.line)),
        opening_tag: plain(site.as_ref().and_then(|site| site.opening_tag.as_ref()).unwrap_or(html)),
    };
    Issue {
        summary: IssueSummary {
            id: group.id().into(),
            rule: plain(&first.rule),
            level: (first.warning || group.is_later_than_baseline).then_some(Level::Warn),
            project: filled(&group.project.name),
            source,
            routes: distinct(group.occurrences.iter().map(|(page, _)| plain(&page.route))),
            baseline: group.accepted,
        },
        impact: plain(&first.impact),
        wcag: rule.iter().flat_map(|rule| rule.wcag).map(|&criterion| criterion.into()).collect(),
        help: rule.map(|rule| rule.help.into()).unwrap_or_default(),
        help_url: rule.and_then(|rule| rule.help_url()),
        states: distinct(details::state_names(group)),
        related: first.related.iter().map(related).collect(),
        steps: first.steps.iter().map(|step| plain(step)).collect(),
        detail: filled(&first.detail),
        check: rule.filter(|_| first.review).map(|rule| plain(&rule.what_to_check(&first.detail))),
        opening_tag: plain(first.sites.first().and_then(|site| site.opening_tag.as_ref()).unwrap_or(&first.html)),
        used_at: places,
        selector: filled(&selector),
        contrast: match group.worsened {
            Some((contrast, accepted)) => Some(Colors { accepted_ratio: Some(accepted), ..colors(contrast, &place) }),
            None => first.contrast.as_ref().map(|contrast| colors(contrast, &place)),
        },
        count: details::count_elements(group),
        edited: group.edited,
        terms: group.terms.clone().shown(),
    }
}

fn colors(contrast: &Contrast, place: &dyn Fn(&str, Option<u32>) -> String) -> Colors {
    let name = |site: &Option<StyleLocation>| site.as_ref().map(|site| plain(&site.name));
    let source =
        |site: &Option<StyleLocation>| site.as_ref().and_then(|site| Some(place(site.file.as_ref()?, site.line)));
    Colors {
        foreground: plain(&contrast.foreground),
        background: plain(&contrast.background),
        ratio: contrast.ratio,
        required: contrast.required,
        accepted_ratio: None,
        suggestion: contrast.suggestion.as_deref().map(plain),
        background_suggestion: nearest_passing(&contrast.background, &contrast.foreground, contrast.required)
            .filter(|_| contrast.suggestion.is_none()),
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
