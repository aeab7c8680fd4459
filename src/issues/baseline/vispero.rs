//! Entries that Vispero's tool wrote. Their fingerprints cannot be recomputed, so they match by what they spell out.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::matching::Use;
use super::{Baseline, Entry, EntryPage};
use crate::issues::markup::unformatted;

/// Such an entry lists each of its elements, and each of those vouches for one use at most.
pub fn accept<'a>(baseline: &Baseline, uses: &BTreeMap<&'a str, Use>, accepted: &mut HashMap<&'a str, Vec<usize>>) {
    let mut claimed = HashSet::new();
    let mut by_rule = HashMap::<&str, Vec<(usize, &Entry)>>::new();
    for (index, entry) in baseline.entries.iter().enumerate().filter(|(_, entry)| entry.identity.is_none()) {
        by_rule.entry(&entry.rule).or_default().push((index, entry));
    }
    for test in [Test::SameSelector, Test::ShiftedSelector, Test::SameSource] {
        for (&fingerprint, used) in uses {
            if accepted.contains_key(fingerprint) {
                continue;
            }
            let entries = by_rule.get(&*used.first().rule).into_iter().flatten();
            for &(index, entry) in entries.filter(|(_, entry)| has_its_source(entry, used)) {
                let listed = entry.pages.iter().enumerate().filter(|(_, page)| test.holds(entry, page, used));
                let mut claims: Vec<_> = listed.map(|(at, _)| claimed.insert((index, at))).collect();
                claims.extend((entry.pages.is_empty() && entry.source.is_some()).then(|| claimed.insert((index, 0))));
                if claims.contains(&true) {
                    accepted.entry(fingerprint).or_default().push(index);
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Test {
    SameSelector,
    /// But for the numbers in it, which rows and generated ids change.
    ShiftedSelector,
    SameSource,
}

impl Test {
    fn holds(self, entry: &Entry, listed: &EntryPage, used: &Use) -> bool {
        let without_numbers = |selector: &str| selector.replace(|character: char| character.is_ascii_digit(), "");
        let mut there = used.0.iter().filter(|(page, _)| page.route == listed.route);
        there.any(|(_, sighting)| match self {
            Self::SameSelector => sighting.selectors.contains(&listed.element.selector),
            Self::ShiftedSelector => {
                without_numbers(&sighting.selectors[0]) == without_numbers(&listed.element.selector)
            }
            Self::SameSource => entry.source.is_some() && !sighting.sites.is_empty(),
        })
    }
}

/// Their tool names the caller where the element's own package is prebuilt, so any site of the chain will do.
fn has_its_source(entry: &Entry, used: &Use) -> bool {
    let (Some(source), sites @ [_, ..]) = (&entry.source, &*used.first().sites) else { return true };
    let is_the_tag = |tag: &str| unformatted(tag) == unformatted(&source.opening_tag);
    sites.iter().any(|site| site.file == source.file && site.opening_tag.as_deref().is_none_or(is_the_tag))
}
