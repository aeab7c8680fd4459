//! `cora baseline accept` and `prune`: the only code that writes a baseline.

use std::collections::{HashMap, HashSet};

use cora_base::path::Path;
use cora_base::world::{Request, World};
use serde::Deserialize;
use tsify::Tsify;

use super::matching::{Matches, Use, compare};
use super::messages as text;
use super::prune::{AppRoute, prune};
use super::regroup::regroup;
use super::{Baseline, Baselines, Day, Entry, EntryElement, EntryIdentity, EntryPage, EntrySource, Stored, Terms};
use crate::issues::group::{self, Group};
use crate::issues::{Occurrence, PageScan, ProjectScan, Scan, messages::place};

/// Longer than a killed process's lock lasts.
const LOCK_WAIT_MS: u64 = 30_000;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum BaselineChange {
    Accept {
        #[serde(default)]
        issue: Option<String>,
        #[serde(default)]
        reason: Option<String>,
        #[serde(default)]
        until: Option<Day>,
        /// The scan was not narrowed to some pages or files.
        #[serde(default, rename = "wholeApp")]
        whole_app: bool,
    },
    Prune {
        /// The routes that the app says it does not have. That may be a guest's view, so their entries stay.
        #[serde(default)]
        missing: Vec<AppRoute>,
        /// The missing routes that the user named.
        #[serde(default)]
        gone: Vec<AppRoute>,
    },
}

/// For `accept --until`, before the scan.
pub fn coming_day(world: &World, day: String) -> Result<Day, String> {
    let day = Day::try_from(day)?;
    if day.is_over(world.machine.now) { Err(text::past_day(&day)) } else { Ok(day) }
}

/// Gives what there is to say of each baseline, a line at a time.
pub async fn change(
    world: &World,
    baselines: &Baselines,
    scan: &Scan,
    change: &BaselineChange,
) -> Result<Vec<String>, String> {
    let mut summaries = Vec::new();
    for project in &scan.projects {
        summaries.extend(change_one(world, baselines, project, change).await?);
    }
    match change {
        BaselineChange::Accept { issue: Some(id), .. } if summaries.is_empty() => Err(text::no_such_issue(id)),
        _ => Ok(summaries),
    }
}

/// Starts again where another process has changed the file meanwhile. That way no lock is held while matching.
async fn change_one(
    world: &World,
    baselines: &Baselines,
    project: &ProjectScan,
    change: &BaselineChange,
) -> Result<Vec<String>, String> {
    let path = baselines.path(project);
    let shown = path.shown_from(&world.machine.cwd);
    loop {
        let stored = Stored::read(world, &path)?;
        let mut baseline = stored.baseline.clone().with_route_names();
        let mut matches = compare(world, &baselines.root, &baseline, project);
        if regroup(&mut baseline, &matches) {
            matches = compare(world, &baselines.root, &baseline, project);
        }
        let summary = match change {
            BaselineChange::Accept { issue, reason, until, whole_app } => {
                let mut chosen = group::of_project(project, &baseline, &matches);
                chosen.retain(|group| !group.is_review() && issue.as_ref().is_none_or(|id| group.has_id(id)));
                if issue.is_some() && chosen.is_empty() {
                    return Ok(Vec::new());
                }
                let terms = Terms { reason: reason.clone(), accepted_until: until.clone() };
                accept(&mut baseline, &matches, &chosen, &terms, issue.is_some(), world.machine.now);
                let is_missed = |page: &PageScan| page.not_scanned.is_some() && baseline.covers_page(page);
                if *whole_app && issue.is_none() && !project.pages.iter().any(is_missed) {
                    baseline.cover_todays_rules();
                    baseline.routers = true;
                    baseline.states |= project
                        .pages
                        .iter()
                        .any(|page| !page.states.is_empty() || page.exploration.restraint.is_none());
                }
                let named = chosen.iter().filter(|_| issue.is_some()).map(describe);
                let new = chosen.iter().filter(|group| !group.accepted).count();
                let day = until.as_ref().filter(|_| new > 0 || issue.is_some()).map(text::accepted_until);
                named.chain([text::accepted(shown, new)]).chain(day).collect()
            }
            BaselineChange::Prune { missing, gone } => prune(&mut baseline, &matches, project, missing, gone, shown),
        };
        let is_first = matches!(change, BaselineChange::Accept { .. })
            && stored.content.is_none()
            && project.pages.iter().any(|page| page.not_scanned.is_none());
        if !is_first && baseline == stored.baseline {
            return Ok(summary);
        }
        if let Some(line) = stored.first_comment() {
            return Err(text::has_comment(shown, line));
        }
        let has_crlf = stored.content.as_ref().is_some_and(|content| content.contains("\r\n"));
        let content = baseline.into_text().replace('\n', if has_crlf { "\r\n" } else { "\n" });
        if replace(world, &path, stored.content, content).await.map_err(|cause| text::unwritable(shown, &cause))? {
            return Ok(summary);
        }
    }
}

/// Writes the file only where it still holds `old`, and says whether it did.
async fn replace(world: &World, path: &Path, old: Option<String>, new: String) -> Result<bool, String> {
    // An empty folder, which git does not show.
    let lock = Path::from(format!("{}.lock", world.system.real_or_given(path)));
    world.ask::<()>(Request::Lock { path: lock.clone(), deadline: world.system.clock() + LOCK_WAIT_MS }).await?;
    let outcome = match world.system.read_utf8(path) {
        Ok(now) if now == old => world.write(path, new).await.map(|()| true),
        now => now.map(|_| false),
    };
    // A lock that stays behind runs out by itself.
    let _ = world.remove(&lock).await;
    outcome
}

/// The code may have changed since the id was read, so the user is shown what it names now.
fn describe(group: &Group) -> String {
    let (page, occurrence) = group.occurrences[0];
    let site = occurrence.sites.first();
    let tag = site.and_then(|site| site.opening_tag.as_ref()).unwrap_or(&occurrence.html);
    text::issue(
        group.id(),
        &occurrence.rule,
        &site.map_or(page.route.clone(), |site| place(&site.file, site.line)),
        tag,
    )
}

fn accept(baseline: &mut Baseline, matches: &Matches, chosen: &[Group], terms: &Terms, is_named: bool, now: u64) {
    let mut done = HashSet::new();
    for (_, occurrence) in chosen.iter().flat_map(|group| &group.occurrences) {
        let fingerprint = &*occurrence.identity.fingerprint;
        if !done.insert(fingerprint) {
            continue;
        }
        let index = matches.entries.get(fingerprint).map_or(baseline.entries.len(), |entries| entries[0]);
        let is_new = index == baseline.entries.len();
        if is_new {
            let (kind, rule) = ("page".into(), occurrence.rule.clone());
            baseline.entries.push(Entry { kind, rule, identity: Some(EntryIdentity::default()), ..Entry::default() });
        }
        for at in matches.entries.get(fingerprint).cloned().unwrap_or(vec![index]) {
            let day = &mut baseline.entries[at].accepted_until;
            let is_set = terms.accepted_until.is_some() && (is_new || is_named);
            if is_set || day.as_ref().is_some_and(|day| day.is_over(now)) {
                day.clone_from(&terms.accepted_until);
            }
        }
        let entry = &mut baseline.entries[index];
        if terms.reason.is_some() && (is_new || is_named) {
            entry.reason.clone_from(&terms.reason);
        }
        // An entry that is left alone cannot conflict with another branch.
        let used = &matches.uses[fingerprint];
        let listed: HashSet<_> = entry.pages.iter().map(|page| (page.key(), page.ratio.is_some())).collect();
        let is_listed =
            |(page, seen): &(&PageScan, &Occurrence)| listed.contains(&(page.key(), seen.ratio().is_some()));
        if matches.worsened.contains_key(fingerprint) || !used.0.iter().all(is_listed) {
            refresh(entry, used);
        }
    }
}

/// Describes the use as it now is, so that small edits do not add up to a stranger. Vispero's entries stay theirs.
pub(super) fn refresh(entry: &mut Entry, used: &Use) {
    if entry.identity.is_none() {
        return;
    }
    let occurrence = used.first();
    let identity = &occurrence.identity;
    let unsourced = occurrence.unsourced.first().map(|it| it.traits.clone()).filter(|it| *it != identity.traits);
    entry.identity = Some(EntryIdentity { cause: identity.cause.clone(), traits: identity.traits.clone(), unsourced });
    entry.source = occurrence.sites.first().map(|site| EntrySource {
        fingerprint: identity.fingerprint.clone(),
        file: site.file.clone(),
        opening_tag: site.opening_tag.clone().unwrap_or_default(),
        occurrences: 1,
        rest: entry.source.take().unwrap_or_default().rest,
    });
    let mut pages: HashMap<_, _> = entry.pages.drain(..).map(|page| (page.key(), page)).collect();
    // Where two pages have one key, the one with the lower contrast is written last.
    let mut seen = used.0.clone();
    seen.sort_by(|(_, one), (_, other)| other.ratio().unwrap_or(0.0).total_cmp(&one.ratio().unwrap_or(0.0)));
    for (page, occurrence) in seen {
        let old = pages.remove(&page.key()).unwrap_or_default();
        pages.insert(page.key(), EntryPage::new(page, occurrence, old));
    }
    entry.pages = pages.into_values().collect();
    entry.pages.sort_by_cached_key(EntryPage::key);
}

impl EntryPage {
    fn new(page: &PageScan, occurrence: &Occurrence, old: Self) -> Self {
        Self {
            route: page.route.clone(),
            name: page.name.clone(),
            state: page.key().reached,
            state_key: PageScan::shared_key(&page.moves),
            shown: page.shown(),
            test: page.is_of_test || old.test,
            browser: "chrome".into(),
            viewport: page.viewport,
            color_scheme: page.color_scheme,
            ratio: occurrence.ratio(),
            element: EntryElement {
                fingerprint: occurrence.identity.fingerprint.clone(),
                path: occurrence.path.iter().map(|selector| selector.as_str().into()).collect(),
                selector: occurrence.selectors.first().cloned().unwrap_or_default(),
                rest: old.element.rest,
            },
            rest: old.rest,
        }
    }
}
