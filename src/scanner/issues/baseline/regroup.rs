//! An entry is for one use. Where a source line is found or lost, one use may have several entries, and several one.

use std::collections::{HashMap, HashSet};

use super::matching::{Matches, Use};
use super::{Baseline, Entry, Terms, update::refresh};

/// Gives each such use an entry of its own. Tells whether there was any.
pub fn regroup(baseline: &mut Baseline, matches: &Matches) -> bool {
    let mut holders = HashMap::<usize, usize>::new();
    matches.entries.values().flatten().for_each(|entry| *holders.entry(*entry).or_default() += 1);
    let (mut replaced, mut added) = (HashSet::<usize>::new(), Vec::new());
    for (fingerprint, used) in &matches.uses {
        let Some(indexes) = matches.entries.get(fingerprint) else { continue };
        let entries: Vec<_> = indexes.iter().map(|at| &baseline.entries[*at]).collect();
        let has_found_line = !used.first().unsourced.is_empty() && used.has_line() && !entries[0].has_line();
        let is_irregular = has_found_line || indexes.len() > 1 || holders[&indexes[0]] > 1;
        if is_irregular && entries.iter().all(|entry| entry.identity.is_some()) {
            added.push(joined(&entries, used, matches.worsened.get(fingerprint).map(|(_, ratio)| *ratio)));
            replaced.extend(indexes);
        }
    }
    let mut index = 0..;
    baseline.entries.retain(|_| index.next().is_some_and(|at| !replaced.contains(&at)));
    baseline.entries.extend(added);
    !replaced.is_empty()
}

/// `accepted` is the ratio that the use has fallen below. Only `accept` may lower that.
fn joined(entries: &[&Entry], used: &Use, accepted: Option<f64>) -> Entry {
    let Terms { reason, accepted_until } = Terms::joined(entries.iter().copied());
    let pages = entries.iter().flat_map(|entry| entry.pages.clone()).collect();
    let mut entry = Entry { reason, accepted_until, pages, ..entries[0].clone() };
    refresh(&mut entry, used);
    for page in &mut entry.pages {
        page.ratio = page.ratio.map(|ratio| ratio.max(accepted.unwrap_or_default()));
        page.element.fingerprint.clone_from(&used.first().identity.fingerprint);
    }
    entry
}
