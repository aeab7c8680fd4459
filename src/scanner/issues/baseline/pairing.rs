//! Pairs the entries of a baseline with the uses that are closest to them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::candidates::{Described, Index};
use super::{Baseline, Entry, matching::Use};
use crate::issues::identity::{Identity, Traits, parts};
use crate::issues::mark::Changes;

/// An ordinary edit changes one trait. More than that is another element in its place.
const MAX_CHANGES: usize = 1;
/// A round compares each use with this many entries, or with more while the pairs are few.
const MIN_CANDIDATES: usize = 24;
const PAIRS_A_ROUND: usize = 20_000;
const MAX_ROUNDS: usize = 12;

type Uses<'a> = BTreeMap<&'a str, Use<'a>>;
/// For each use's fingerprint, the indexes of its entries.
type Paired<'a> = HashMap<&'a str, Vec<usize>>;

/// An identity under which the baseline may know some uses: by their source, or as they would be with none.
struct Alias<'a> {
    uses: BTreeSet<&'a str>,
    described: Described<'a>,
    /// The landmarks around them, on their pages.
    places: BTreeSet<&'a str>,
}

pub fn closest_entries<'a>(baseline: &Baseline, uses: &Uses<'a>, is_gone: &dyn Fn(&str) -> bool) -> Paired<'a> {
    let (mut open, mut paired) = (aliases(baseline, uses), Paired::new());
    let mut old = pair_unchanged(baseline, &mut open, &mut paired);
    let is_open = |used: &&str| {
        // No entry of an older baseline was made for a use that only a later release comes to.
        uses[used].is_covered_by(baseline)
            && !paired.get(used).into_iter().flatten().any(|at| baseline.entries[*at].has_line())
    };
    let mut new: Vec<_> = open.into_values().filter(|alias| alias.uses.iter().any(is_open)).collect();
    pair_closest(&mut old, &mut new, is_gone, &mut paired);
    pair_without_lines(baseline, uses, old.into_iter().map(|(index, _)| index), new, &mut paired);
    // A look-alike's entry is of no use to one that has its own.
    for (used, indexes) in &mut paired {
        let is_own = |at: &usize| baseline.entries[*at].has_line() && uses[used].has_line();
        if indexes.iter().any(is_own) {
            indexes.retain(is_own);
        }
    }
    paired
}

fn aliases<'a>(baseline: &Baseline, uses: &Uses<'a>) -> BTreeMap<&'a str, Alias<'a>> {
    let mut all = BTreeMap::<&str, Alias>::new();
    for (page, occurrence) in uses.values().flat_map(|used| &used.0) {
        let unsourced = occurrence.unsourced.iter().filter(|_| baseline.covers_page(page));
        for Identity { fingerprint, traits, .. } in [&occurrence.identity].into_iter().chain(unsourced) {
            let described = Described { rule: &occurrence.rule, fingerprint, traits, routes: BTreeSet::new() };
            let alias =
                all.entry(fingerprint).or_insert(Alias { uses: BTreeSet::new(), described, places: BTreeSet::new() });
            alias.uses.insert(&occurrence.identity.fingerprint);
            alias.described.routes.insert(&page.route);
            alias.places.insert(&traits.place);
        }
    }
    all
}

/// Most entries have not changed. Gives the others.
fn pair_unchanged<'a, 'b>(
    baseline: &'b Baseline,
    open: &mut BTreeMap<&'a str, Alias<'a>>,
    paired: &mut Paired<'a>,
) -> Vec<(usize, Described<'b>)> {
    let mut changed = Vec::new();
    for (index, entry) in baseline.entries.iter().enumerate() {
        let Some(described) = entry.traits().map(|traits| entry.described(traits)) else { continue };
        let is_same =
            open.get(described.fingerprint).is_some_and(|it| described.traits.is_unchanged(it.described.traits));
        match is_same.then(|| open.remove(described.fingerprint)).flatten() {
            Some(alias) => alias.pair_with(index, paired),
            None => changed.push((index, described)),
        }
    }
    changed
}

/// An edit may have made two tags fit, so that a use has lost its line or its caller. With no source it is another use on
/// each page. One that has a line in some other file is new.
fn pair_without_lines<'a>(
    baseline: &Baseline,
    uses: &Uses<'a>,
    left: impl Iterator<Item = usize>,
    mut new: Vec<Alias<'a>>,
    paired: &mut Paired<'a>,
) {
    let mut old = Vec::new();
    for index in left {
        let entry = &baseline.entries[index];
        let Some(traits) = entry.identity.as_ref().and_then(|identity| identity.unsourced.as_ref()) else { continue };
        old.extend(
            entry
                .described(traits)
                .routes
                .into_iter()
                .map(|route| (index, Described { routes: [route].into(), ..entry.described(traits) })),
        );
    }
    new.retain(|alias| !alias.uses.iter().all(|used| paired.contains_key(used)));
    let mut found = Paired::new();
    pair_closest(&mut old, &mut new, &|_| false, &mut found);
    for (used, mut indexes) in found {
        let file = uses[used].first().sites.first().map(|site| &site.file);
        indexes.retain(|at| file.is_none() || file == baseline.entries[*at].source.as_ref().map(|source| &source.file));
        indexes.dedup();
        if !indexes.is_empty() {
            paired.entry(used).or_insert(indexes);
        }
    }
}

impl<'a> Alias<'a> {
    fn pair_with(&self, entry: usize, paired: &mut Paired<'a>) {
        self.uses.iter().for_each(|used| paired.entry(used).or_default().push(entry));
    }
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
}

/// Takes what it pairs out of both lists.
fn pair_closest<'a>(
    old: &mut Vec<(usize, Described)>,
    new: &mut Vec<Alias<'a>>,
    is_gone: &dyn Fn(&str) -> bool,
    paired: &mut Paired<'a>,
) {
    // The closest pairs go first. What a round leaves over is compared more widely in the next.
    for _ in 0..MAX_ROUNDS {
        if old.is_empty() || new.is_empty() {
            break;
        }
        let limit = MIN_CANDIDATES.max(PAIRS_A_ROUND / new.len());
        let mut index = Index::new(old.iter().map(|(_, entry)| entry));
        let mut pairs = Vec::new();
        for (at, Alias { described: used, places, .. }) in new.iter().enumerate() {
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
                new[at].pair_with(old[entry].0, paired);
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

pub fn changes(old: &Traits, new: &Traits) -> Option<Changes> {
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
