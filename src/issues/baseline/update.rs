//! `cora baseline accept` and `prune`: the only code that writes a baseline.

use std::collections::HashSet;

use serde::Deserialize;
use tsify::Tsify;

use super::matching::{Matches, Use, compare};
use super::{Baseline, Baselines, Entry, EntryElement, EntryIdentity, EntryPage, EntrySource};
use crate::config::Viewport;
use crate::issues::group::{self, Group};
use crate::issues::{PageScan, ProjectScan, Scan, Sighting};
use crate::messages::baseline as text;
use crate::world::World;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum BaselineChange {
    Accept {
        #[serde(default)]
        issue: Option<String>,
        #[serde(default)]
        reason: Option<String>,
    },
    Prune,
}

/// Gives a sentence on each baseline.
pub async fn change(
    world: &World,
    baselines: &Baselines,
    scan: &Scan,
    change: &BaselineChange,
) -> Result<Vec<String>, String> {
    let mut summaries = Vec::new();
    for project in &scan.projects {
        let old = baselines.read_or_start(world, project)?;
        let matches = compare(&*world.system, &baselines.root, &old, project);
        let path = baselines.path(project);
        let shown = path.shown_from(&world.machine.cwd);
        let mut new = old.clone();
        match change {
            BaselineChange::Accept { issue, reason } => {
                let mut chosen = group::of_project(project, &old, &matches);
                chosen.retain(|group| !group.is_review() && issue.as_ref().is_none_or(|id| group.has_id(id)));
                if issue.is_some() && chosen.is_empty() {
                    continue;
                }
                accept(&mut new, &matches, &chosen, reason.as_ref(), issue.is_some());
                summaries.push(text::accepted(shown, chosen.iter().filter(|group| !group.accepted).count()));
            }
            BaselineChange::Prune => {
                prune(&mut new, &matches, project);
                summaries.push(text::pruned(shown, old.entries.len() - new.entries.len(), new.entries.len()));
            }
        }
        let is_first = matches!(change, BaselineChange::Accept { .. })
            && !world.system.exists(&path)
            && project.pages.iter().any(|page| page.not_scanned.is_none());
        if is_first || new != old {
            let has_crlf = world.system.read_text(&path).ok().flatten().is_some_and(|content| content.contains("\r\n"));
            let content = new.into_text().replace('\n', if has_crlf { "\r\n" } else { "\n" });
            world.write(&path, content).await.map_err(|cause| text::unwritable(shown, &cause))?;
        }
    }
    match change {
        BaselineChange::Accept { issue: Some(id), .. } if summaries.is_empty() => Err(text::no_such_issue(id)),
        _ => Ok(summaries),
    }
}

fn accept(baseline: &mut Baseline, matches: &Matches, chosen: &[Group], reason: Option<&String>, is_named: bool) {
    let mut done = HashSet::new();
    for (_, sighting) in chosen.iter().flat_map(|group| &group.sightings) {
        let fingerprint = &*sighting.identity.fingerprint;
        if !done.insert(fingerprint) {
            continue;
        }
        let index = matches.entries.get(fingerprint).map_or(baseline.entries.len(), |entries| entries[0]);
        let is_new = index == baseline.entries.len();
        if is_new {
            let (kind, rule) = ("page".into(), sighting.rule.clone());
            baseline.entries.push(Entry { kind, rule, identity: Some(EntryIdentity::default()), ..Entry::default() });
        }
        let entry = &mut baseline.entries[index];
        if reason.is_some() && (is_new || is_named) {
            entry.reason = reason.cloned();
        }
        // An entry that is left alone cannot conflict with another branch.
        let used = &matches.uses[fingerprint];
        let listed: HashSet<_> = entry.pages.iter().map(EntryPage::key).collect();
        if used.0.iter().any(|(page, _)| !listed.contains(&page.key())) {
            refresh(entry, used);
        }
    }
}

fn prune(baseline: &mut Baseline, matches: &Matches, project: &ProjectScan) {
    // A note says that part of the page may be missing, and its issues with it.
    let is_whole = |page: &&PageScan| page.not_scanned.is_none() && page.notes.is_empty();
    let scanned: HashSet<_> = project.pages.iter().filter(is_whole).map(PageScan::key).collect();
    let mut is_matched = vec![false; baseline.entries.len()];
    matches.entries.values().flatten().for_each(|&index| is_matched[index] = true);

    let mut is_fixed = Vec::new();
    for (entry, is_matched) in baseline.entries.iter_mut().zip(is_matched) {
        let was_checked = entry.kind == "page" && !entry.pages.is_empty() && !project.off.contains(&entry.rule);
        if was_checked && !(is_matched && entry.identity.is_none()) {
            entry.pages.retain(|page| !scanned.contains(&page.key()));
        }
        is_fixed.push(was_checked && !is_matched && entry.pages.is_empty());
    }
    for (fingerprint, entries) in &matches.entries {
        refresh(&mut baseline.entries[entries[0]], &matches.uses[fingerprint]);
    }
    let mut is_fixed = is_fixed.into_iter();
    baseline.entries.retain(|_| is_fixed.next() == Some(false));
}

/// Describes the use as it now is, so that small edits do not add up to a stranger. Vispero's entries stay theirs.
fn refresh(entry: &mut Entry, used: &Use) {
    if entry.identity.is_none() {
        return;
    }
    let sighting = used.first();
    let identity = &sighting.identity;
    entry.identity = Some(EntryIdentity { cause: identity.cause.clone(), traits: identity.traits.clone() });
    entry.source = sighting.sites.first().map(|site| EntrySource {
        fingerprint: identity.fingerprint.clone(),
        file: site.file.clone(),
        opening_tag: site.opening_tag.clone().unwrap_or_default(),
        occurrences: 1,
        rest: entry.source.take().unwrap_or_default().rest,
    });
    // The sort is stable and the first of each page stays, which is the one just seen.
    entry.pages.splice(0..0, used.0.iter().map(|(page, sighting)| EntryPage::new(page, sighting)));
    entry.pages.sort_by_cached_key(EntryPage::key);
    entry.pages.dedup_by_key(|page| page.key());
}

impl EntryPage {
    fn new(page: &PageScan, sighting: &Sighting) -> Self {
        Self {
            route: page.route.clone(),
            name: page.name.clone(),
            browser: "chrome".into(),
            viewport: page.viewport,
            element: EntryElement {
                fingerprint: sighting.identity.fingerprint.clone(),
                path: sighting.path.iter().map(|selector| selector.as_str().into()).collect(),
                selector: sighting.selectors[0].clone(),
                ..EntryElement::default()
            },
            ..Self::default()
        }
    }

    fn key(&self) -> (String, Option<String>, Viewport) {
        (self.route.clone(), self.name.clone(), self.viewport)
    }
}
