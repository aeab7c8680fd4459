//! Which entry accepts which use. An entry accepts one, so a second use of a failing component is new.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use cora_base::{path::Path, system::System};

use super::candidates::{Described, Index};
use super::{Baseline, Entry, vispero};
use crate::issues::identity::{Identity, Traits, parts};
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
    /// For each known use's fingerprint, its entries. Only Vispero's and those with no source come several to a use.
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
        worsened.extend(worsening(baseline, indexes, used).map(|worsening| (fingerprint, worsening)));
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

    pub fn is_covered_by(&self, baseline: &Baseline) -> bool {
        self.0.iter().any(|(page, _)| baseline.covers_page(page))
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

/// One way in which a use may be known to the baseline.
struct Guise<'a> {
    /// The fingerprint of the use.
    of: &'a str,
    described: Described<'a>,
    /// The landmarks around it, on its pages.
    places: BTreeSet<&'a str>,
}

/// By its source, and by its looks on each page where that source was matched in a template.
fn guises<'a>(baseline: &Baseline, of: &'a str, used: &Use<'a>) -> Vec<Guise<'a>> {
    let mut by_fingerprint = BTreeMap::<&str, Guise>::new();
    for (page, occurrence) in &used.0 {
        let unsourced = occurrence.unsourced.iter().filter(|_| baseline.covers_page(page));
        for Identity { fingerprint, traits, .. } in [&occurrence.identity].into_iter().chain(unsourced) {
            let described = Described { rule: &occurrence.rule, fingerprint, traits, routes: BTreeSet::new() };
            let guise = by_fingerprint.entry(fingerprint).or_insert(Guise { of, described, places: BTreeSet::new() });
            guise.described.routes.insert(&page.route);
            guise.places.insert(&traits.place);
        }
    }
    by_fingerprint.into_values().collect()
}

fn closest_entries<'a>(
    baseline: &Baseline,
    uses: &BTreeMap<&'a str, Use<'a>>,
    is_gone: &dyn Fn(&str) -> bool,
) -> HashMap<&'a str, Vec<usize>> {
    let all = uses.iter().flat_map(|(of, used)| guises(baseline, of, used));
    let mut open: BTreeMap<_, _> = all.map(|guise| (guise.described.fingerprint, guise)).collect();
    // Most entries have not changed.
    let (mut matched, mut old) = (HashMap::<_, Vec<_>>::new(), Vec::new());
    for (index, entry) in baseline.entries.iter().enumerate() {
        let Some(traits) = entry.traits() else { continue };
        let fingerprint = entry.pages.first().map_or("", |page| &page.element.fingerprint);
        let is_same = open.get(fingerprint).is_some_and(|guise| traits.is_unchanged(guise.described.traits));
        match is_same.then(|| open.remove(fingerprint)).flatten() {
            Some(guise) => matched.entry(guise.of).or_default().push(index),
            None => old.push((index, entry.described(traits))),
        }
    }
    // No entry of an older baseline was made for a use that only a later release comes to, so that must not take one.
    let is_covered = |guise: &Guise| uses[guise.of].is_covered_by(baseline);
    let has_source = |indexes: &Vec<usize>| indexes.iter().any(|at| baseline.entries[*at].source.is_some());
    let mut new: Vec<_> =
        open.into_values().filter(|it| is_covered(it) && !matched.get(it.of).is_some_and(has_source)).collect();
    pair_closest(&mut old, &mut new, is_gone, &mut matched);

    // What is left may have lost its line or its caller, where an edit has made two tags of a template fit.
    let rendered = |(index, _): &(usize, Described)| Some((*index, baseline.entries[*index].rendered_traits()?));
    let rendered: Vec<_> = old.iter().filter_map(rendered).collect();
    let mut old = rendered.iter().map(|(index, traits)| (*index, baseline.entries[*index].described(traits))).collect();
    new.retain(|guise| !matched.contains_key(guise.of));
    pair_closest(&mut old, &mut new, is_gone, &mut matched);
    matched
}

impl Entry {
    fn described<'a>(&'a self, traits: &'a Traits) -> Described<'a> {
        let fingerprint = self.pages.first().map_or("", |page| &page.element.fingerprint);
        Described {
            rule: &self.rule,
            fingerprint,
            traits,
            routes: self.pages.iter().map(|page| &*page.route).collect(),
        }
    }

    fn rendered_traits(&self) -> Option<Traits> {
        let identity = self.identity.as_ref()?;
        let marks = vec![identity.rendered.clone()?];
        Some(Traits { chain: Vec::new(), marks, partial: false, ..identity.traits.clone() })
    }
}

/// Takes what it pairs out of both lists.
fn pair_closest<'a>(
    old: &mut Vec<(usize, Described)>,
    new: &mut Vec<Guise<'a>>,
    is_gone: &dyn Fn(&str) -> bool,
    matched: &mut HashMap<&'a str, Vec<usize>>,
) {
    // The closest pairs go first. What a round leaves over is compared more widely in the next.
    for _ in 0..MAX_ROUNDS {
        if old.is_empty() || new.is_empty() {
            break;
        }
        let limit = MIN_CANDIDATES.max(PAIRS_A_ROUND / new.len());
        let mut index = Index::new(old.iter().map(|(_, entry)| entry));
        let mut pairs = Vec::new();
        for (at, Guise { described: used, places, .. }) in new.iter().enumerate() {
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
                matched.entry(new[at].of).or_default().push(old[entry].0);
            }
        }
        let (mut taken, mut placed) = (taken.into_iter(), placed.into_iter());
        old.retain(|_| taken.next() == Some(false));
        new.retain(|_| placed.next() == Some(false));
    }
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
