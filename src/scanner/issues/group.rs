//! The occurrences that make one issue, and its id.

use std::collections::{BTreeMap, HashMap, HashSet};

use cora_base::{digest::digest, path::Path, world::World};

use super::baseline::{self, AcceptedIssue, Baseline, Baselines, Matches, Terms};
use super::{Occurrence, PageScan, ProjectScan, Scan};
use crate::page::Contrast;

const ID_LENGTH: usize = 6;

pub struct Group<'a> {
    pub project: &'a ProjectScan,
    pub accepted: bool,
    /// An entry accepts it although it has changed.
    pub edited: bool,
    /// It would be an error, but its rule, its state or its part of the page came with an upgrade after the baseline was accepted.
    pub is_later_than_baseline: bool,
    /// A contrast that is lower than the baseline accepted, and the ratio that it accepted.
    pub worsened: Option<(&'a Contrast, f64)>,
    /// The terms of the entry that accepts it, or did until its day passed.
    pub terms: Terms,
    /// Never empty.
    pub occurrences: Vec<(&'a PageScan, &'a Occurrence)>,
    key: String,
    id_length: usize,
}

pub fn of_scan<'a>(world: &World, baselines: &Baselines, scan: &'a Scan) -> Result<Vec<Group<'a>>, String> {
    Ok(with_fixed(world, baselines, scan)?.0)
}

/// With the accepted uses that the scan shows to be gone.
pub fn with_fixed<'a>(
    world: &World,
    baselines: &Baselines,
    scan: &'a Scan,
) -> Result<(Vec<Group<'a>>, Vec<AcceptedIssue>), String> {
    let (mut all, mut fixed) = (Vec::new(), Vec::new());
    for project in &scan.projects {
        let baseline = baselines.read(world, project)?;
        let matches = baseline::compare(world, &baselines.root, &baseline, project);
        all.extend(of_project(project, &baseline, &matches));
        fixed.extend(baseline::by_cause(
            world,
            baselines,
            project,
            baseline::fixed_entries(&baseline, &matches, project),
        ));
    }
    let mut holders = HashMap::<String, usize>::new();
    all.iter().for_each(|group| *holders.entry(group.id().into()).or_default() += 1);
    all.iter_mut().filter(|group| holders[group.id()] > 1).for_each(|group| group.id_length *= 2);
    Ok((all, fixed))
}

/// The new uses of an accepted cause are an issue of their own, so that the fixer can leave the old ones alone.
pub fn of_project<'a>(project: &'a ProjectScan, baseline: &Baseline, matches: &Matches<'a>) -> Vec<Group<'a>> {
    let mut by_cause = BTreeMap::<(&str, bool), BTreeMap<&str, Vec<_>>>::new();
    for (page, occurrence) in project.occurrences() {
        let looks = by_cause.entry((&occurrence.identity.cause, matches.accepts(occurrence))).or_default();
        looks.entry(&occurrence.identity.look).or_default().push((page, occurrence));
    }
    let mut known: HashSet<_> = baseline.entries.iter().filter_map(|entry| entry.cause()).collect();
    known.extend(by_cause.keys().filter(|(_, accepted)| *accepted).map(|(cause, _)| *cause));
    let mut groups = Vec::new();
    for ((cause, accepted), looks) in by_cause {
        let has_collision = looks.len() > 1;
        for (look, occurrences) in looks {
            let look = if has_collision { look } else { "" };
            let first: &Occurrence = occurrences[0].1;
            let would_fail = !accepted && !first.review && !first.warning;
            let is_of_later_rule = first.by_default && !baseline.covers(&first.rule);
            let is_of_later_state = occurrences.iter().all(|(page, it)| !baseline.covers_use(page, it));
            groups.push(Group {
                is_later_than_baseline: would_fail && (is_of_later_rule || is_of_later_state),
                project,
                accepted,
                edited: accepted && occurrences.iter().any(|(_, occurrence)| matches.is_edited(occurrence)),
                worsened: occurrences.iter().find_map(|(_, occurrence)| matches.worsened(occurrence)),
                terms: Terms::joined(occurrences.iter().flat_map(|(_, it)| matches.entries_of(baseline, it))),
                occurrences,
                key: key(&project.name, &[cause, look].concat(), !accepted && known.contains(cause)),
                id_length: ID_LENGTH,
            });
        }
    }
    groups
}

/// That of the issue which a scan reports for an accepted cause.
pub fn accepted_id(project: &str, cause: &str) -> String {
    key(project, cause, false)[..ID_LENGTH].into()
}

fn key(project: &str, cause: &str, is_new_use: bool) -> String {
    digest(format!("{project} {cause} {is_new_use}"))
}

impl Group<'_> {
    pub fn lies_in(&self, root: &Path, files: &[Path]) -> bool {
        let app = root.join(&self.project.name);
        self.occurrences.iter().flat_map(|(_, it)| it.files()).any(|file| files.contains(&app.join(file)))
    }

    pub fn id(&self) -> &str {
        &self.key[..self.id_length]
    }

    pub fn has_id(&self, id: &str) -> bool {
        id.len() >= ID_LENGTH && self.key.starts_with(&id.to_ascii_lowercase())
    }

    pub fn is_review(&self) -> bool {
        self.occurrences[0].1.review
    }
}
