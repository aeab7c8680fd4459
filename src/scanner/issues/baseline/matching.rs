//! Which entry accepts which use. An entry accepts one, so a second use of a failing component is new.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use cora_base::{path::Path, system::System};

use super::candidates::{Described, Index};
use super::{Baseline, Entry, vispero};
use crate::issues::identity::{Traits, parts};
use crate::issues::{Occurrence, PageScan, ProjectScan, mark::Changes};
use crate::page::Contrast;

/// An ordinary edit changes one trait. More than that is another element in its place.
const MAX_CHANGES: usize = 1;
/// A round compares each use with this many entries, or with more while the pairs are few.
const MIN_CANDIDATES: usize = 24;
const PAIRS_A_ROUND: usize = 20_000;
const MAX_ROUNDS: usize = 12;

/// One use, on each page that shows it.
pub struct Use<'a>(pub Vec<(&'a PageScan, &'a Occurrence)>);

pub struct Matches<'a> {
    pub(super) uses: BTreeMap<&'a str, Use<'a>>,
    /// For each known use's fingerprint, its entries. Only Vispero's come several to a use.
    pub(super) entries: HashMap<&'a str, Vec<usize>>,
    /// The known uses whose tags are no longer written as they were.
    edited: HashSet<&'a str>,
    /// The known uses whose contrast is lower than was accepted, with the ratio that was.
    pub(super) worsened: HashMap<&'a str, (&'a Contrast, f64)>,
}

pub fn compare<'a>(system: &dyn System, root: &Path, baseline: &Baseline, project: &'a ProjectScan) -> Matches<'a> {
    let mut uses = BTreeMap::<&str, Use>::new();
    for (page, occurrence) in project.occurrences().filter(|(_, occurrence)| !occurrence.review) {
        uses.entry(&occurrence.identity.fingerprint).or_insert(Use(Vec::new())).0.push((page, occurrence));
    }
    let gone = RefCell::new(HashMap::new());
    let is_gone = |file: &str| {
        let look = || !system.exists(&root.join(&project.name).join(file));
        *gone.borrow_mut().entry(file.to_owned()).or_insert_with(look)
    };
    let mut entries = closest_entries(baseline, &uses, &is_gone);
    let (mut edited, mut worsened) = (HashSet::new(), HashMap::new());
    for (&fingerprint, indexes) in &entries {
        let (entry, used) = (&baseline.entries[indexes[0]], &uses[fingerprint]);
        let changes = entry.traits().and_then(|old| changes(old, &used.first().identity.traits));
        edited.extend(changes.filter(|changes| changes.count() > 0).map(|_| fingerprint));
        worsened.extend(worsening(baseline, entry, used).map(|worsening| (fingerprint, worsening)));
    }
    vispero::accept(baseline, &uses, &mut entries);
    Matches { uses, entries, edited, worsened }
}

impl<'a> Matches<'a> {
    pub fn accepts(&self, occurrence: &Occurrence) -> bool {
        self.entries.contains_key(&*occurrence.identity.fingerprint) && self.worsened(occurrence).is_none()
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

    /// No page shows it as it loads.
    pub fn is_only_in_states(&self) -> bool {
        self.0.iter().all(|(page, _)| page.is_reached())
    }
}

/// A page that the entry does not list is held to the lowest ratio of those that it does.
fn worsening<'a>(baseline: &Baseline, entry: &Entry, used: &Use<'a>) -> Option<(&'a Contrast, f64)> {
    let lowest = entry.pages.iter().filter_map(|page| page.ratio).reduce(f64::min)?;
    let ratios: HashMap<_, _> = entry.pages.iter().map(|page| (page.key(), page.ratio)).collect();
    used.0.iter().filter(|(page, _)| baseline.covers_states() || !page.is_reached()).find_map(|(page, occurrence)| {
        let (now, accepted) = (occurrence.faintest()?, ratios.get(&page.key()).copied().unwrap_or(Some(lowest))?);
        (now.ratio < accepted).then_some((now, accepted))
    })
}

fn closest_entries<'a>(
    baseline: &Baseline,
    uses: &BTreeMap<&'a str, Use<'a>>,
    is_gone: &dyn Fn(&str) -> bool,
) -> HashMap<&'a str, Vec<usize>> {
    // Most entries have not changed.
    let (mut matched, mut old) = (HashMap::new(), Vec::new());
    for (index, entry) in baseline.entries.iter().enumerate() {
        let Some(traits) = entry.traits() else { continue };
        let fingerprint = entry.pages.first().map_or("", |page| &page.element.fingerprint);
        match uses.get_key_value(fingerprint) {
            Some((&same, used))
                if traits.is_unchanged(&used.first().identity.traits) && !matched.contains_key(same) =>
            {
                matched.insert(same, vec![index]);
            }
            _ => {
                let routes = entry.pages.iter().map(|page| &*page.route).collect();
                old.push((index, Described { rule: &entry.rule, fingerprint, traits, routes }));
            }
        }
    }
    let describe = |(&fingerprint, used): (&&'a str, &Use<'a>)| {
        let (occurrence, routes) = (used.first(), used.0.iter().map(|(page, _)| &*page.route).collect());
        let places: BTreeSet<_> = used.0.iter().map(|(_, occurrence)| &*occurrence.identity.traits.place).collect();
        (Described { rule: &occurrence.rule, fingerprint, traits: &occurrence.identity.traits, routes }, places)
    };
    // No entry of an older baseline was made for a use that only a state shows, so such a use must not take one.
    let is_open = |(key, used): &(&&str, &Use)| {
        !matched.contains_key(**key) && (baseline.covers_states() || !used.is_only_in_states())
    };
    let mut new: Vec<_> = uses.iter().filter(is_open).map(describe).collect();

    // The closest pairs go first. What a round leaves over is compared more widely in the next.
    for _ in 0..MAX_ROUNDS {
        if old.is_empty() || new.is_empty() {
            break;
        }
        let limit = MIN_CANDIDATES.max(PAIRS_A_ROUND / new.len());
        let mut index = Index::new(old.iter().map(|(_, entry)| entry));
        let mut pairs = Vec::new();
        for (at, (used, places)) in new.iter().enumerate() {
            for entry in index.candidates(used, limit) {
                pairs.extend(distance(&old[entry].1, used, places, is_gone).map(|distance| (distance, entry, at)));
            }
        }
        if pairs.is_empty() {
            break;
        }
        pairs.sort_unstable();
        let (mut taken, mut placed) = (vec![false; old.len()], vec![false; new.len()]);
        for (_, entry, at) in pairs {
            if !taken[entry] && !placed[at] {
                (taken[entry], placed[at]) = (true, true);
                matched.insert(new[at].0.fingerprint, vec![old[entry].0]);
            }
        }
        let (mut taken, mut placed) = (taken.into_iter(), placed.into_iter());
        old.retain(|_| taken.next() == Some(false));
        new.retain(|_| placed.next() == Some(false));
    }
    matched
}

/// Less is closer, and `None` is another use. `places` are the use's on its pages.
fn distance(
    entry: &Described,
    used: &Described,
    places: &BTreeSet<&str>,
    is_gone: &dyn Fn(&str) -> bool,
) -> Option<[u8; 5]> {
    let (old, new) = (entry.traits, used.traits);
    let changes = changes(old, new).filter(|_| old.dark == new.dark)?;
    let (same_chain, on_route) = (old.has_chain_of(new), !entry.routes.is_disjoint(&used.routes));
    let other_place = on_route && !places.contains(&*old.place);
    let count = changes.count() + usize::from(other_place && !changes.position);
    // Off its routes, an entry may still be needed by a use that this scan did not see.
    let allowed = if on_route { MAX_CHANGES } else { usize::from(changes.position) };
    if count > allowed || !(same_chain || on_route && is_refactored(&old.chain, &new.chain, is_gone)) {
        return None;
    }
    let other_neighbors = old.marks.iter().zip(&new.marks).filter(|(old, new)| old.neighbors != new.neighbors).count();
    let other_fingerprint = entry.fingerprint != used.fingerprint;
    Some([(!same_chain).into(), (!on_route).into(), count as u8, other_neighbors as u8, other_fingerprint.into()])
}

fn changes(old: &Traits, new: &Traits) -> Option<Changes> {
    let mut all = Changes::default();
    for (depth, (old_mark, new_mark)) in old.marks.iter().zip(&new.marks).enumerate() {
        let [old_link, new_link] =
            [old, new].map(|traits| traits.chain.get(depth).map_or(("", ""), |link| parts(link)));
        let comparable = old_mark.ordinal.is_empty() == new_mark.ordinal.is_empty();
        if comparable && (depth == 0 || old_link.1 == new_link.1) {
            let mut changes = old_mark.changes(new_mark, depth > 0)?;
            changes.position &= old_link.0 == new_link.0;
            all = all.with(changes);
        }
    }
    Some(all)
}

/// Whether files were moved, or components renamed, split out or inlined. A use in some other file is none of those.
fn is_refactored(old: &[String], new: &[String], is_gone: &dyn Fn(&str) -> bool) -> bool {
    let files = |chain: &'_ [String]| chain.iter().map(|link| parts(link).0.to_owned()).collect::<Vec<_>>();
    let (old_files, new_files) = (files(old), files(new));
    let lies_within = |few: &[String], many: &[String]| few.iter().all(|file| many.contains(file));
    let remaining: Vec<_> = old_files.iter().filter(|file| !is_gone(file)).cloned().collect();
    // Only a caller far from the element, such as a router, can drop out while its file stays.
    let only_far_callers_differ = old.len() > 2 && new.len() > 2 && old[..3] == new[..3];
    let lost_callers = old.first() == new.first() && new.len() > 1 && lies_within(&new_files, &old_files);
    !old.is_empty()
        && !new.is_empty()
        && (lies_within(&remaining, &new_files) || lost_callers || only_far_callers_differ)
}
