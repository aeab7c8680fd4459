//! The addresses that a search has found and chosen not to load.

use std::collections::{BTreeMap, BTreeSet};

use crate::app::actions::{LinkKind, shape};
use crate::app::links::page_at;
use crate::app::messages as text;
use crate::page::address::{page_key, shown};

#[derive(Default)]
pub struct SkippedLinks {
    actions: BTreeSet<String>,
    /// The keys of the pages that no other link makes safe.
    forbidden: BTreeSet<String>,
    endpoints: BTreeSet<String>,
    secret_queries: BTreeSet<String>,
    /// Pages whose path has its sample of queries.
    pub queries: Vec<String>,
}

impl SkippedLinks {
    pub fn add_action(&mut self, target: &str, kind: LinkKind) {
        self.actions.insert(shown(target));
        self.forbidden.extend((kind == LinkKind::Action).then(|| page_key(target)));
    }

    pub fn add_endpoint(&mut self, target: &str) {
        self.endpoints.insert(shown(target));
    }

    pub fn add_secret_query(&mut self, target: &str) {
        self.secret_queries.insert(shown(target));
    }

    pub fn secret_queries(&self) -> Vec<String> {
        by_shape(self.secret_queries.iter())
    }

    pub fn forbids(&self, target: &str) -> bool {
        self.forbidden.contains(&page_key(target))
    }

    /// Leaves out those that were loaded after all, and names one for all the rows of a list.
    pub fn actions(&self, is_page: impl Fn(&str) -> bool) -> Vec<String> {
        let was_loaded = |target: &str| is_page(target) && page_at(target) == target;
        by_shape(self.actions.iter().filter(|target| !was_loaded(target)))
    }

    pub fn endpoints(&self, is_page: impl Fn(&str) -> bool) -> Vec<String> {
        by_shape(self.endpoints.iter().filter(|target| !is_page(target)))
    }
}

fn by_shape<'a>(targets: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut shapes = BTreeMap::new();
    for target in targets {
        shapes.entry(shape(target)).or_insert((target, 0)).1 += 1;
    }
    shapes.into_values().map(|(first, count)| text::and_alike(first, count - 1)).collect()
}
