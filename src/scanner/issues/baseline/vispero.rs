//! Entries that Vispero's tool wrote. Their fingerprints cannot be recomputed, so they match by what they spell out.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::Baseline;
use super::matching::Use;
use crate::issues::markup::unformatted;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Test {
    SameSelector,
    /// But for the numbers in it, which rows and generated ids change.
    ShiftedSelector,
    SameSource,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Source<'a> {
    Any,
    Unknown,
    File(&'a str),
    Tag(&'a str, String),
}

/// A rule, a source, and what a test compares: the route and the selector. An entry with no pages has only a source.
type Key<'a> = (&'a str, Source<'a>, Option<(Test, &'a str, String)>);

/// Such an entry lists each of its elements, and each of those vouches for one use at most.
pub fn accept<'a>(baseline: &Baseline, uses: &BTreeMap<&'a str, Use>, accepted: &mut HashMap<&'a str, Vec<usize>>) {
    let mut listed = listed_elements(baseline);
    let mut claimed = HashSet::new();
    let tests = [Test::SameSelector, Test::ShiftedSelector, Test::SameSource];
    for (in_states, test) in [false, true].into_iter().flat_map(|in_states| tests.map(|test| (in_states, test))) {
        for (&fingerprint, used) in
            uses.iter().filter(|(_, used)| used.0.iter().all(|(page, _)| page.is_reached()) == in_states)
        {
            if listed.is_empty() || accepted.contains_key(fingerprint) {
                continue;
            }
            let elements = keys_of(used, test).into_iter().filter_map(|key| listed.remove(&key)).flatten();
            let entries: BTreeSet<_> = elements.filter(|&it| claimed.insert(it)).map(|(entry, _)| entry).collect();
            if !entries.is_empty() {
                accepted.insert(fingerprint, entries.into_iter().collect());
            }
        }
    }
}

/// Each element as its entry's index and its own, under every key by which a use may claim it.
fn listed_elements(baseline: &Baseline) -> HashMap<Key<'_>, Vec<(usize, usize)>> {
    let mut listed = HashMap::<Key, Vec<_>>::new();
    for (index, entry) in baseline.entries.iter().enumerate().filter(|(_, entry)| entry.identity.is_none()) {
        let sources = match &entry.source {
            Some(it) => vec![Source::Any, Source::File(&it.file), Source::Tag(&it.file, unformatted(&it.opening_tag))],
            None => vec![Source::Any, Source::Unknown],
        };
        for source in sources {
            let mut add = |at, page| listed.entry((&entry.rule, source.clone(), page)).or_default().push((index, at));
            if entry.pages.is_empty() && entry.source.is_some() {
                add(0, None);
            }
            for (at, page) in entry.pages.iter().enumerate() {
                add(at, Some((Test::SameSelector, &page.route, page.element.selector.clone())));
                add(at, Some((Test::ShiftedSelector, &page.route, without_numbers(&page.element.selector))));
                if matches!(source, Source::File(_) | Source::Tag(..)) {
                    add(at, Some((Test::SameSource, &page.route, String::new())));
                }
            }
        }
    }
    listed
}

fn keys_of<'a>(used: &Use<'a>, test: Test) -> Vec<Key<'a>> {
    let first = used.first();
    // Their tool names the caller where the element's own package is prebuilt, so any site of the chain will do.
    let sites = first.sites.iter().map(|site| match &site.opening_tag {
        Some(tag) => Source::Tag(&site.file, unformatted(tag)),
        None => Source::File(&site.file),
    });
    let sources = sites.chain([if first.sites.is_empty() { Source::Any } else { Source::Unknown }]);
    let mut pages = vec![None];
    for (page, occurrence) in &used.0 {
        let selectors = match test {
            Test::SameSelector => occurrence.selectors.clone(),
            Test::ShiftedSelector => occurrence.selectors.iter().take(1).map(|first| without_numbers(first)).collect(),
            Test::SameSource => vec![String::new()],
        };
        pages.extend(selectors.into_iter().map(|selector| Some((test, &*page.route, selector))));
    }
    sources.flat_map(|source| pages.iter().map(move |page| (&*first.rule, source.clone(), page.clone()))).collect()
}

fn without_numbers(selector: &str) -> String {
    selector.replace(|character: char| character.is_ascii_digit(), "")
}
