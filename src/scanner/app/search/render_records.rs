//! What earlier scans saw each page render. It only orders the next search, so a file that cannot be read is empty.

use std::collections::{BTreeMap, BTreeSet};

use cora_base::{path::Path, state, system::System};
use cora_model::config::Page;
use serde::{Deserialize, Serialize};

use super::frontier::key_of;
use crate::page::address::shown;
use crate::page::{MASK, readable, secrets_in};

const FILE: &str = "pages.json";
const VERSION: u32 = 1;
const MAX_PAGES: usize = 2000;

#[derive(Default, Serialize, Deserialize)]
pub struct RenderRecords {
    version: u32,
    /// From the project root.
    files: Vec<String>,
    pages: BTreeMap<String, RenderRecord>,
    #[serde(skip)]
    indexes: BTreeMap<String, usize>,
}

#[derive(Serialize, Deserialize)]
pub struct RenderRecord {
    /// Absent for a page with a name, steps, a viewport or a secret, which only a config can list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    /// When it was last loaded. 0 for a page that was only linked to.
    pub at: u64,
    /// Indexes into `files`.
    files: Vec<usize>,
}

impl RenderRecords {
    pub fn file(root: &Path) -> Path {
        root.join(state::FOLDER).join(FILE)
    }

    pub fn read(system: &dyn System, root: &Path) -> Self {
        let bytes = system.read(&Self::file(root)).ok().flatten().unwrap_or_default();
        let read = serde_json::from_slice::<Self>(&bytes).ok().filter(|read| read.version == VERSION);
        let mut render_records = read.unwrap_or(Self { version: VERSION, ..Self::default() });
        // Whatever wrote the file, no secret is written back.
        render_records.pages.retain(|key, record| {
            secrets_in(key).iter().all(|it| it.starts_with(MASK)) && !record.path.as_deref().is_some_and(has_secret)
        });
        render_records.indexes = render_records.files.iter().enumerate().map(|(at, file)| (file.clone(), at)).collect();
        render_records
    }

    pub fn of(&self, page: &Page) -> Option<&RenderRecord> {
        self.pages.get(&key(page)).filter(|record| record.at > 0)
    }

    pub fn files<'a>(&'a self, record: &'a RenderRecord) -> impl Iterator<Item = &'a str> {
        record.files.iter().filter_map(|at| self.files.get(*at)).map(String::as_str)
    }

    pub fn paths(&self) -> impl Iterator<Item = (&str, &RenderRecord)> {
        self.pages.values().filter_map(|record| Some((record.path.as_deref()?, record)))
    }

    pub fn record(&mut self, page: &Page, at: u64, files: impl Iterator<Item = String>) {
        let index = |file: String| {
            *self.indexes.entry(file).or_insert_with_key(|file| {
                self.files.push(file.clone());
                self.files.len() - 1
            })
        };
        let files = files.map(index).collect::<BTreeSet<_>>().into_iter().collect();
        let is_plain = *page == Page { path: page.path.clone(), ..Page::default() } && !has_secret(&page.path);
        self.pages.insert(key(page), RenderRecord { path: is_plain.then(|| page.path.clone()), at, files });
    }

    pub fn record_unseen(&mut self, page: &Page) {
        if !self.pages.contains_key(&key(page)) {
            self.record(page, 0, std::iter::empty());
        }
    }

    pub fn forget(&mut self, page: &Page) {
        self.pages.remove(&key(page));
    }

    /// Leaves out the oldest pages, and the files that no page has any more.
    pub fn to_json(&self) -> String {
        let mut newest: Vec<_> = self.pages.iter().collect();
        newest.sort_by_key(|(_, record)| std::cmp::Reverse(record.at));
        newest.truncate(MAX_PAGES);
        let used: BTreeSet<usize> = newest.iter().flat_map(|(_, it)| it.files.iter().copied()).collect();
        let used: Vec<usize> = used.into_iter().filter(|at| *at < self.files.len()).collect();
        let renumbered = |(key, record): (&String, &RenderRecord)| {
            let files = record.files.iter().filter_map(|at| used.binary_search(at).ok()).collect();
            (key.clone(), RenderRecord { path: record.path.clone(), at: record.at, files })
        };
        let files = used.iter().map(|at| self.files[*at].clone()).collect();
        let kept =
            Self { version: VERSION, files, pages: newest.into_iter().map(renumbered).collect(), ..Self::default() };
        serde_json::to_string(&kept).expect("every key is text")
    }
}

fn has_secret(path: &str) -> bool {
    shown(path) != readable(path)
}

fn key(page: &Page) -> String {
    key_of(page).to_string()
}
