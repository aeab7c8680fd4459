//! Which entry accepts which use. An entry accepts one, so a second use of a failing component is new.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Baseline, Entry, vispero};
use crate::issues::identity::{Traits, parts};
use crate::issues::mark::Changes;
use crate::issues::{PageScan, ProjectScan, Sighting};
use crate::{path::Path, system::System};

/// An ordinary edit changes one trait. More than that is another element in its place.
const MAX_CHANGES: usize = 1;

/// One use, on each page that shows it.
pub struct Use<'a>(pub Vec<(&'a PageScan, &'a Sighting)>);

pub struct Matches<'a> {
    pub(super) uses: BTreeMap<&'a str, Use<'a>>,
    /// For each accepted use's fingerprint, the entries that accept it. Only Vispero's come several to a use.
    pub(super) entries: HashMap<&'a str, Vec<usize>>,
}

pub fn compare<'a>(system: &dyn System, root: &Path, baseline: &Baseline, project: &'a ProjectScan) -> Matches<'a> {
    let mut uses = BTreeMap::<&str, Use>::new();
    for (page, sighting) in project.sightings().filter(|(_, sighting)| !sighting.review) {
        uses.entry(&sighting.identity.fingerprint).or_insert(Use(Vec::new())).0.push((page, sighting));
    }
    let is_gone = |file: &str| !system.exists(&root.join(&project.name).join(file));
    let mut entries = closest_entries(baseline, &uses, &is_gone);
    vispero::accept(baseline, &uses, &mut entries);
    Matches { uses, entries }
}

impl Matches<'_> {
    pub fn accepts(&self, sighting: &Sighting) -> bool {
        self.entries.contains_key(&*sighting.identity.fingerprint)
    }
}

impl<'a> Use<'a> {
    pub fn first(&self) -> &'a Sighting {
        self.0[0].1
    }
}

fn closest_entries<'a>(
    baseline: &Baseline,
    uses: &BTreeMap<&'a str, Use>,
    is_gone: &dyn Fn(&str) -> bool,
) -> HashMap<&'a str, Vec<usize>> {
    let (mut matched, mut taken) = (HashMap::new(), HashSet::new());
    // Most entries have not changed. Each of the rest is a candidate on its own routes and for its own chain.
    let mut candidates = HashMap::<(&str, &str), Vec<usize>>::new();
    for (index, entry) in baseline.entries.iter().enumerate() {
        let Some(identity) = &entry.identity else { continue };
        let same = entry.pages.first().and_then(|page| uses.get_key_value(&*page.element.fingerprint));
        if let Some((&fingerprint, used)) = same
            && used.first().identity.traits == identity.traits
            && !matched.contains_key(fingerprint)
        {
            matched.insert(fingerprint, vec![index]);
            continue;
        }
        let routes = entry.pages.iter().map(|page| &page.route);
        for key in routes.chain(identity.traits.chain.first()) {
            candidates.entry((&entry.rule, key)).or_default().push(index);
        }
    }
    let mut pairs = Vec::new();
    for (&fingerprint, used) in uses.iter().filter(|(fingerprint, _)| !matched.contains_key(*fingerprint)) {
        let sighting = used.first();
        let under = |key: &'_ String| candidates.get(&(&*sighting.rule, &**key)).cloned().unwrap_or_default();
        let on_route: HashSet<_> = used.0.iter().flat_map(|(page, _)| under(&page.route)).collect();
        let of_chain: HashSet<_> = sighting.identity.traits.chain.first().into_iter().flat_map(under).collect();
        for &index in on_route.union(&of_chain) {
            let distance = distance(&baseline.entries[index], used, on_route.contains(&index), is_gone);
            pairs.extend(distance.map(|distance| (distance, index, fingerprint)));
        }
    }
    pairs.sort_unstable();
    for (_, index, fingerprint) in pairs {
        if !matched.contains_key(fingerprint) && taken.insert(index) {
            matched.insert(fingerprint, vec![index]);
        }
    }
    matched
}

/// Less is closer, and `None` is another use.
fn distance(entry: &Entry, used: &Use, on_route: bool, is_gone: &dyn Fn(&str) -> bool) -> Option<[usize; 5]> {
    let (old, identity) = (&entry.identity.as_ref()?.traits, &used.first().identity);
    let new = &identity.traits;
    let same_chain = old.chain == new.chain;
    if old.tag != new.tag || !(same_chain || on_route && is_refactored(&old.chain, &new.chain, is_gone)) {
        return None;
    }
    let changes = changes(old, new)?;
    let other_place = on_route && used.0.iter().all(|(_, sighting)| sighting.identity.traits.place != old.place);
    let count = changes.count() + usize::from(other_place && !changes.position);
    // Off its routes, an entry may still be needed by a use that this scan did not see.
    let allowed = if on_route { MAX_CHANGES } else { usize::from(changes.position) };
    let other_neighbors = old.marks.iter().zip(&new.marks).filter(|(old, new)| old.neighbors != new.neighbors).count();
    let other_fingerprint = entry.pages.iter().all(|page| page.element.fingerprint != identity.fingerprint);
    let distance = [(!same_chain).into(), (!on_route).into(), count, other_neighbors, other_fingerprint.into()];
    (count <= allowed).then_some(distance)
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
