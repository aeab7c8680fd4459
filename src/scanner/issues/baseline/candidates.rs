//! The few entries that are worth comparing with a use, so that matching stays near linear in a large baseline.
//!
//! An entry is listed under each of its traits, and under all its traits but one, since an edit changes one. A use
//! takes some entries from each list that it would be in itself, the shortest list first.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::issues::identity::Traits;

/// An entry or a use.
pub struct Described<'a> {
    pub rule: &'a str,
    pub fingerprint: &'a str,
    pub traits: &'a Traits,
    pub routes: BTreeSet<&'a str>,
}

#[derive(Default)]
pub struct Index {
    lists: HashMap<u64, List>,
    /// For each entry, the last of the `searches` that gave it.
    given: Vec<usize>,
    searches: usize,
}

#[derive(Default)]
struct List {
    entries: Vec<usize>,
    /// Each use starts one further on, so that look-alikes do not all get the same few entries.
    start: usize,
}

impl Index {
    pub fn new<'a>(entries: impl Iterator<Item = &'a Described<'a>>) -> Self {
        let mut index = Self::default();
        for (at, entry) in entries.enumerate() {
            keys(entry).into_iter().for_each(|key| index.lists.entry(key).or_default().entries.push(at));
            index.given.push(0);
        }
        index
    }

    /// Entries of the use's rule and tag that share a route or its own source with it: all, unless over `limit`.
    pub fn candidates(&mut self, used: &Described, limit: usize) -> Vec<usize> {
        self.searches += 1;
        let keys = keys(used);
        let mut lists: Vec<_> = keys.iter().filter_map(|key| self.lists.get(key)).collect();
        lists.sort_by_key(|list| list.entries.len());
        let mut found = Vec::new();
        for depth in 0.. {
            lists.retain(|list| depth < list.entries.len());
            if lists.is_empty() || found.len() >= limit {
                break;
            }
            for list in &lists {
                let entry = list.entries[(list.start + depth) % list.entries.len()];
                if std::mem::replace(&mut self.given[entry], self.searches) != self.searches {
                    found.push(entry);
                }
            }
        }
        for key in &keys {
            self.lists.entry(*key).and_modify(|list| list.start += 1);
        }
        found
    }
}

fn keys(Described { rule, fingerprint, traits, routes }: &Described) -> Vec<u64> {
    let chain = hash(&traits.chain);
    let mut kinds = vec![0, hash(fingerprint), chain];
    let mut writing = [0; 4];
    for (depth, mark) in traits.marks.iter().take(2).enumerate() {
        kinds.extend(mark.attributes.split_whitespace().map(|attribute| hash((depth, attribute))));
        let parts = mark.writing().map(hash);
        writing = [0, 1, 2, 3].map(|at| mix(writing[at], parts[at]));
        // The element's own tag is known again after its file has moved, and its caller's within the same chain.
        let within = if depth == 0 { 0 } else { chain };
        let all_but = |left_out| (0..4).filter(|&at| at != left_out).fold(within, |all, at| mix(all, writing[at]));
        let neighbors = hash(&mark.neighbors);
        kinds.extend((0..4).flat_map(|at| [all_but(at), mix(all_but(at), neighbors)]));
        kinds.extend([all_but(4), mix(chain, hash((depth, &mark.ordinal)))]);
    }
    let scopes = routes.iter().copied().chain(traits.chain.first().map(String::as_str));
    let scopes = scopes.map(|scope| hash((rule, &traits.tag, scope)));
    let mut keys: Vec<_> = scopes.flat_map(|scope| kinds.iter().map(move |&kind| mix(scope, kind))).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Of two hashes, in their order.
fn mix(one: u64, other: u64) -> u64 {
    (one.rotate_left(23) ^ other).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
