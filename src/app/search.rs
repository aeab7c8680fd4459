//! Which pages a scan loads, decided one page at a time from what the earlier ones showed.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::config::{Address, Loaded, Page, Target};
use crate::{messages::app as text, path::Path, system::System};

const MAX_PAGES_FOR_FILES: usize = 20;

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct SearchRequest {
    pub project: Loaded,
    pub url: Address,
    #[serde(default)]
    pub pages: Option<Vec<Target>>,
    #[serde(default)]
    pub files: Option<Vec<String>>,
    #[serde(default)]
    pub shard: Option<SearchShard>,
}

/// `index` counts from 1.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
pub struct SearchShard {
    pub index: usize,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct NextPage {
    pub page: Page,
    /// False where only the page's links and files are wanted.
    pub audit: bool,
}

/// What loading a page showed.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct Visit {
    pub scanned: bool,
    /// Where it ended up.
    #[serde(default)]
    pub url: Option<String>,
    pub links: Vec<Link>,
    /// Rendered files and loaded styles, absolute or from the project root.
    pub files: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(untagged)]
pub enum Link {
    Bare(String),
    Named { href: String, text: String },
}

/// What a scan's pages leave uncovered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Coverage {
    pub unrendered: Vec<Path>,
    /// The first of the routes that a limit left out.
    pub left_out: Vec<String>,
    pub left_out_count: usize,
    /// Dynamic routes to which no link was found.
    pub need_example: Vec<String>,
    /// Every page of the app was tried.
    pub complete: bool,
    pub notes: Vec<String>,
}

pub struct Search {
    root: Path,
    waiting: VecDeque<Page>,
    files: Option<BTreeSet<Path>>,
    rendered: BTreeSet<Path>,
    loaded: usize,
    named: bool,
    whole: bool,
}

impl Search {
    pub fn new(_system: &dyn System, request: SearchRequest) -> Self {
        let SearchRequest { project, pages, files, shard, .. } = request;
        let (named, whole) = (pages.is_some(), pages.is_none() && files.is_none() && project.config.targets.is_some());
        let targets = pages.or(project.config.targets).unwrap_or_else(|| vec![Target::Path("/".into())]);
        let in_shard = |at: usize| shard.is_none_or(|shard| at % shard.count + 1 == shard.index);
        let waiting = targets.into_iter().enumerate().filter(|(at, _)| in_shard(*at)).map(|(_, it)| it.into_page());
        let files = files.map(|files| files.iter().map(|file| project.root.join(file)).collect());
        Self {
            waiting: waiting.collect(),
            root: project.root,
            files,
            rendered: BTreeSet::new(),
            loaded: 0,
            named,
            whole,
        }
    }

    pub fn next_page(&mut self) -> Option<NextPage> {
        if !self.named && self.files.is_some() && self.loaded == MAX_PAGES_FOR_FILES {
            return None;
        }
        self.loaded += 1;
        Some(NextPage { page: self.waiting.pop_front()?, audit: true })
    }

    /// Whether the page that was handed out last belongs in the result.
    pub fn saw(&mut self, _system: &dyn System, visit: &Visit) -> bool {
        let Some(wanted) = &self.files else { return true };
        let shown: Vec<_> =
            visit.files.iter().map(|file| self.root.join(file)).filter(|it| wanted.contains(it)).collect();
        let belongs = self.named || !visit.scanned || !shown.is_empty();
        self.rendered.extend(shown);
        belongs
    }

    pub fn coverage(&self) -> Coverage {
        let left = self.waiting.len();
        Coverage {
            unrendered: self.files.iter().flatten().filter(|file| !self.rendered.contains(file)).cloned().collect(),
            left_out: self.waiting.iter().take(MAX_PAGES_FOR_FILES).map(|page| page.path.clone()).collect(),
            left_out_count: left,
            need_example: Vec::new(),
            complete: self.whole,
            notes: (left > 0).then(|| text::left_out(left, MAX_PAGES_FOR_FILES)).into_iter().collect(),
        }
    }
}
