//! Which entry accepts which use. An entry accepts one, so a second use of a failing component is new.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use cora_base::{path::Path, world::World};

use super::pairing::{changes, closest_entries};
use super::{Baseline, Entry, vispero};
use crate::issues::{Occurrence, PageScan, ProjectScan};
use crate::page::Contrast;

/// One use, on each page that shows it.
pub struct Use<'a>(pub Vec<(&'a PageScan, &'a Occurrence)>);

pub struct Matches<'a> {
    pub(super) uses: BTreeMap<&'a str, Use<'a>>,
    /// For each known use's fingerprint, its entries. Only Vispero's and those with no source come several to a use.
    pub(super) entries: HashMap<&'a str, Vec<usize>>,
    /// The known uses whose tags are no longer written as they were.
    edited: HashSet<&'a str>,
    /// The known uses whose last day has passed.
    expired: HashSet<&'a str>,
    /// The known uses whose contrast is lower than was accepted, with the ratio that was.
    pub(super) worsened: HashMap<&'a str, (&'a Contrast, f64)>,
}

pub fn compare<'a>(world: &World, root: &Path, baseline: &Baseline, project: &'a ProjectScan) -> Matches<'a> {
    let mut uses = BTreeMap::<&str, Use>::new();
    for (page, occurrence) in project.occurrences().filter(|(_, occurrence)| !occurrence.review) {
        uses.entry(&occurrence.identity.fingerprint).or_insert(Use(Vec::new())).0.push((page, occurrence));
    }
    let gone = RefCell::new(HashMap::new());
    let is_gone = |file: &str| {
        let look = || !world.system.exists(&root.join(&project.name).join(file));
        *gone.borrow_mut().entry(file.to_owned()).or_insert_with(look)
    };
    let mut entries = closest_entries(baseline, &uses, &is_gone);
    let (mut edited, mut worsened) = (HashSet::new(), HashMap::new());
    for (&fingerprint, indexes) in &entries {
        let (entry, used) = (&baseline.entries[indexes[0]], &uses[fingerprint]);
        let changes = entry.traits().and_then(|old| changes(old, &used.first().identity.traits));
        edited.extend(changes.filter(|changes| changes.count() > 0).map(|_| fingerprint));
        worsened.extend(worsening(baseline, indexes, used).map(|worsening| (fingerprint, worsening)));
    }
    vispero::accept(baseline, &uses, &mut entries);
    let is_over =
        |at: &usize| baseline.entries[*at].accepted_until.as_ref().is_some_and(|it| it.is_over(world.machine.now));
    let expired = entries.iter().filter(|(_, indexes)| indexes.iter().any(is_over)).map(|(used, _)| *used).collect();
    Matches { uses, entries, edited, expired, worsened }
}

impl<'a> Matches<'a> {
    pub fn accepts(&self, occurrence: &Occurrence) -> bool {
        let used = &*occurrence.identity.fingerprint;
        self.entries.contains_key(used) && !self.expired.contains(used) && !self.worsened.contains_key(used)
    }

    pub fn entries_of<'b>(&self, baseline: &'b Baseline, occurrence: &Occurrence) -> Vec<&'b Entry> {
        let indexes = self.entries.get(&*occurrence.identity.fingerprint);
        indexes.into_iter().flatten().map(|at| &baseline.entries[*at]).collect()
    }

    pub fn is_edited(&self, occurrence: &Occurrence) -> bool {
        self.edited.contains(&*occurrence.identity.fingerprint)
    }

    pub fn worsened(&self, occurrence: &Occurrence) -> Option<(&'a Contrast, f64)> {
        self.worsened.get(&*occurrence.identity.fingerprint).copied()
    }
}

impl<'a> Use<'a> {
    pub fn first(&self) -> &'a Occurrence {
        self.0[0].1
    }

    pub fn has_line(&self) -> bool {
        self.first().identity.traits.has_line()
    }

    pub fn is_covered_by(&self, baseline: &Baseline) -> bool {
        self.0.iter().any(|(page, occurrence)| baseline.covers_use(page, occurrence))
    }
}

/// A page that the entries do not list is held to the lowest ratio of those that they do.
fn worsening<'a>(baseline: &Baseline, entries: &[usize], used: &Use<'a>) -> Option<(&'a Contrast, f64)> {
    let mut pages: Vec<_> = entries.iter().flat_map(|at| &baseline.entries[*at].pages).collect();
    let lowest = pages.iter().filter_map(|page| page.ratio).reduce(f64::min)?;
    pages.sort_by(|one, other| other.ratio.unwrap_or(0.0).total_cmp(&one.ratio.unwrap_or(0.0)));
    let ratios: HashMap<_, _> = pages.iter().map(|page| (page.key(), page.ratio)).collect();
    used.0.iter().filter(|(page, _)| baseline.covers_page(page)).find_map(|(page, occurrence)| {
        let (now, accepted) = (occurrence.faintest()?, ratios.get(&page.key()).copied().unwrap_or(Some(lowest))?);
        (now.ratio < accepted).then_some((now, accepted))
    })
}
