//! `cora baseline list`: what a baseline accepts, as its file says and with no scan.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cora_base::{text::plain, world::World};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Baselines, Entry, Terms};
use crate::issues::{ProjectScan, group::accepted_id, messages::of_app};

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ListedBy {
    Cause,
    File,
    Page,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct BaselineList {
    /// The largest first.
    pub groups: Vec<AcceptedGroup>,
    /// An issue counts once, in however many groups it is.
    pub issues: usize,
    pub expired: usize,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct AcceptedGroup {
    /// A rule, a file or a page. Absent for the issues whose file is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub issues: Vec<AcceptedIssue>,
}

/// The entries of one cause.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AcceptedIssue {
    /// As of the last `accept` or `prune`. Vispero's entries have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub rule: String,
    pub files: Vec<String>,
    /// Its opening tag, or its selector where the source is unknown.
    pub element: String,
    pub uses: usize,
    pub pages: Vec<String>,
    #[serde(flatten)]
    pub terms: Terms,
    pub expired: bool,
}

pub fn list(world: &World, baselines: &Baselines, apps: &[ProjectScan], by: ListedBy) -> Result<BaselineList, String> {
    let mut issues = Vec::new();
    for app in apps {
        issues.extend(by_cause(world, baselines, app, baselines.read(world, app)?.entries.iter().collect()));
    }
    issues.sort_by_cached_key(|it| (!it.expired, Reverse(it.uses), it.rule.clone(), it.files.clone()));

    let mut named = BTreeMap::<Option<String>, Vec<AcceptedIssue>>::new();
    for issue in &issues {
        let names = match by {
            ListedBy::Cause => std::slice::from_ref(&issue.rule),
            ListedBy::File => &issue.files,
            ListedBy::Page => &issue.pages,
        };
        for name in names.iter().cloned().map(Some).chain(names.is_empty().then_some(None)) {
            named.entry(name).or_default().push(issue.clone());
        }
    }
    let mut groups: Vec<_> = named.into_iter().map(|(name, issues)| AcceptedGroup { name, issues }).collect();
    groups.sort_by_key(|group| Reverse(group.issues.len()));
    Ok(BaselineList { groups, issues: issues.len(), expired: issues.iter().filter(|it| it.expired).count() })
}

pub fn by_cause(world: &World, baselines: &Baselines, app: &ProjectScan, entries: Vec<&Entry>) -> Vec<AcceptedIssue> {
    let mut causes = BTreeMap::<_, Vec<&Entry>>::new();
    for (index, entry) in entries.into_iter().enumerate() {
        causes.entry(entry.cause().ok_or(index)).or_default().push(entry);
    }
    causes.values().map(|entries| describe(world, baselines, app, entries)).collect()
}

fn describe(world: &World, baselines: &Baselines, app: &ProjectScan, entries: &[&Entry]) -> AcceptedIssue {
    let (first, root) = (entries[0], &baselines.root);
    let sources = entries.iter().filter_map(|entry| entry.source.as_ref());
    let files = sources.map(|source| plain(&root.join(&app.name).join(&source.file).relative_to(root)));
    let pages = entries.iter().flat_map(|entry| &entry.pages);
    let tag = first.source.as_ref().map(|source| &source.opening_tag).filter(|tag| !tag.is_empty());
    let element = tag.or(first.pages.first().map(|page| &page.element.selector));
    let terms = Terms::joined(entries.iter().copied()).shown();
    AcceptedIssue {
        id: first.cause().map(|cause| accepted_id(&app.name, cause)),
        rule: plain(&first.rule),
        files: Vec::from_iter(files.collect::<BTreeSet<_>>()),
        element: element.map(|text| plain(text)).unwrap_or_default(),
        uses: entries.len(),
        pages: Vec::from_iter(pages.map(|page| plain(&of_app(&app.name, &page.route))).collect::<BTreeSet<_>>()),
        expired: terms.accepted_until.as_ref().is_some_and(|day| day.is_over(world.machine.now)),
        terms,
    }
}
