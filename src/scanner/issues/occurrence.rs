//! A page's findings, joined into one occurrence for each use.

use std::collections::{BTreeSet, HashMap};

use cora_base::{digest::digest, system::System};
use cora_model::config::{Level, Page, ProjectConfig};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::identity::{self, Identity, Sources};
use super::{PageScan, repair::repaired};
use crate::page::state::{Move, instructions};
use crate::page::{Capture, Contrast, Evidence, Finding, HiddenFromAxe, Related, SourceLocation};
use crate::rules;

/// Only a baseline that Vispero's tool wrote needs more than the first.
const MAX_SELECTORS: usize = 200;

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Occurrence {
    pub rule: String,
    pub review: bool,
    /// The config makes this rule fail nothing.
    pub warning: bool,
    /// The config says nothing of the rule.
    #[serde(default)]
    pub by_default: bool,
    /// The first release would have missed all of its elements.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub is_hidden_from_axe: bool,
    pub impact: String,
    pub identity: Identity,
    /// Where its line was matched in a template, the uses that its elements would be without one. The first release knew
    /// them so, and a later scan may again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unsourced: Vec<Identity>,
    pub sites: Vec<SourceLocation>,
    /// Indexes into the capture's findings. All that follows is of the first.
    pub findings: Vec<usize>,
    pub selectors: Vec<String>,
    pub path: Vec<String>,
    pub html: String,
    pub detail: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contrast: Option<Contrast>,
    /// The lowest contrast among the other findings, where it is lower still.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fainter: Option<Contrast>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<RelatedUse>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct RelatedUse {
    pub part: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub site: Option<SourceLocation>,
    pub html: String,
}

impl Occurrence {
    /// Those in which it could be fixed, from the app's root.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let tags = self.sites.iter().take(self.identity.depth).chain(self.related.iter().flat_map(|it| &it.site));
        let styles = self.contrast.iter().flat_map(|it| it.rule.iter().chain(&it.property));
        tags.map(|site| &*site.file).chain(styles.filter_map(|site| site.file.as_deref()))
    }

    pub fn faintest(&self) -> Option<&Contrast> {
        self.fainter.as_ref().or(self.contrast.as_ref())
    }

    pub fn ratio(&self) -> Option<f64> {
        self.faintest().map(|contrast| contrast.ratio)
    }
}

pub fn observe(system: &dyn System, project: &ProjectConfig, page: &Page, capture: &Capture) -> PageScan {
    observe_after(system, project, page, &[], capture)
}

pub fn observe_after(
    system: &dyn System,
    project: &ProjectConfig,
    page: &Page,
    moves: &[Move],
    capture: &Capture,
) -> PageScan {
    let capture = &*repaired(capture);
    let scanned = PageScan { moves: moves.into(), ..PageScan::new(page, capture) };
    let mut sources = Sources::new(system, &project.root);
    let plain = without_matched_sources(capture).map(|plain| identified_uses(&mut sources, &scanned, &plain));
    let plain = plain.unwrap_or_default();
    let plain_use: HashMap<_, _> =
        plain.iter().enumerate().flat_map(|(at, (findings, _))| findings.iter().map(move |it| (*it, at))).collect();
    let uses = identified_uses(&mut sources, &scanned, capture);
    let way = instructions(page, moves);
    let occurrence = |(findings, identity): (Vec<usize>, Identity)| {
        let first = &capture.findings[findings[0]];
        let element = &capture.elements[first.element];
        let unsourced: BTreeSet<_> = findings.iter().filter_map(|finding| plain_use.get(finding)).collect();
        let unsourced = unsourced.into_iter().map(|at| plain[*at].1.clone());
        let unsourced: Vec<_> = unsourced.filter(|other| other.fingerprint != identity.fingerprint).collect();
        let contrasts = findings.iter().filter_map(|&at| capture.findings[at].contrast.as_ref());
        let faintest = contrasts.min_by(|one, other| one.ratio.total_cmp(&other.ratio));
        let related = |Related { part, element }: &Related| {
            let element = capture.elements.get(*element)?;
            let site = identity::sites(capture, element).first().map(|site| sources.read_and_quote(site));
            Some(RelatedUse { part: part.clone(), site, html: element.html.clone() })
        };
        let mut occurrence = Occurrence {
            related: first.related.iter().filter_map(related).collect(),
            steps: [&way[..], &first.steps].concat(),
            rule: first.rule.clone(),
            review: first.review,
            warning: rules::level(&project.config, &first.rule) == Level::Warn,
            by_default: rules::is_on_by_default(&project.config, &first.rule),
            is_hidden_from_axe: findings.iter().all(|&at| is_hidden_from_axe(capture, &capture.findings[at])),
            impact: first.impact.clone(),
            identity,
            unsourced,
            sites: identity::sites(capture, element).iter().map(|site| sources.read_and_quote(site)).collect(),
            selectors: findings.iter().take(MAX_SELECTORS).map(|&at| capture.findings[at].selector.clone()).collect(),
            findings,
            path: first.path.clone(),
            html: element.html.clone(),
            detail: first.detail.clone(),
            contrast: first.contrast.clone(),
            fainter: faintest.filter(|&faintest| Some(faintest) != first.contrast.as_ref()).cloned(),
            evidence: None,
        };
        occurrence.evidence = first.evidence.as_ref().map(|it| it.about(&occurrence.files().collect::<Vec<_>>()));
        occurrence
    };
    PageScan { occurrences: uses.into_iter().map(occurrence).collect(), ..scanned }
}

fn is_hidden_from_axe(capture: &Capture, finding: &Finding) -> bool {
    capture.elements[finding.element]
        .hidden_from_axe
        .is_some_and(|part| part == HiddenFromAxe::All || finding.contrast.is_some())
}

fn identified_uses(sources: &mut Sources, page: &PageScan, capture: &Capture) -> Vec<(Vec<usize>, Identity)> {
    let is_shared = PageScan::shared_key(&page.moves).is_some();
    let mut twins = HashMap::<String, usize>::new();
    let identify = |findings: Vec<usize>| {
        let first = &capture.findings[findings[0]];
        let mut identity = sources.identify(capture, first, is_shared);
        // With no source, nothing says that a look-alike on another page is the same use.
        let route = if identity.traits.chain.is_empty() { &*page.route } else { "" };
        let twin = twins.entry(identity.fingerprint.clone()).or_default();
        *twin += 1;
        identity.fingerprint = digest(format!("{} {route} {twin}", identity.fingerprint));
        if page.is_dark() && rules::find(&first.rule).is_some_and(rules::Rule::judges_colours) {
            identity.move_to_dark();
        }
        (findings, identity)
    };
    uses(capture).into_iter().map(identify).collect()
}

/// Nothing where no finding has such a source.
fn without_matched_sources(capture: &Capture) -> Option<Capture> {
    let mut sites = capture.findings.iter().flat_map(|it| identity::sites(capture, &capture.elements[it.element]));
    sites.find(|site| site.is_matched)?;
    let mut plain = capture.clone();
    for chain in &mut plain.chains {
        chain.retain(|site| !site.is_in_template());
        chain.iter_mut().filter(|site| site.is_matched).for_each(|site| (site.line, site.column) = (None, None));
    }
    Some(plain)
}

/// The findings of each use, in the order in which the uses first appear.
fn uses(capture: &Capture) -> Vec<Vec<usize>> {
    let (mut uses, mut known) = (Vec::<Vec<usize>>::new(), HashMap::new());
    let mut by_element = HashMap::<usize, Vec<&Finding>>::new();
    capture.findings.iter().for_each(|finding| by_element.entry(finding.element).or_default().push(finding));
    let is_superseded =
        |it: &Finding| by_element[&it.element].iter().any(|by| rules::is_superseded(&it.rule, &by.rule));
    for (index, finding) in capture.findings.iter().enumerate().filter(|(_, finding)| !is_superseded(finding)) {
        let at = *known.entry((&finding.rule, finding.review, origin(capture, finding))).or_insert(uses.len());
        uses.resize_with(uses.len().max(at + 1), Vec::new);
        uses[at].push(index);
    }
    uses
}

/// Equal for the elements that one piece of source renders.
fn origin(capture: &Capture, finding: &Finding) -> String {
    let element = &capture.elements[finding.element];
    let sites = identity::sites(capture, element);
    let places: Vec<_> = sites.iter().map(|site| (&site.file, site.line, site.column)).collect();
    let rest = match sites.first().and_then(|site| site.line) {
        Some(_) => String::new(),
        None if element.repeated => identity::whole_look(capture, element),
        None => finding.element.to_string(),
    };
    format!("{} {places:?} {rest}", element.tag)
}
