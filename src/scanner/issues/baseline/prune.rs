//! Which entries a scan shows to be fixed. One that it could not have seen stays.

use std::collections::{BTreeSet, HashMap, HashSet};

use cora_base::world::World;
use cora_model::state_key::StateKey;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::matching::{Matches, Use};
use super::{Baseline, Baselines, Entry, EntryPage, messages as text, update::refresh};
use crate::issues::{PageScan, ProjectScan, Scan};
use crate::{app::actions::is_action, app::links::is_path, page::secrets_in};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct AppRoute {
    pub project: String,
    pub route: String,
}

/// The routes that have entries and that a scan of the whole app did not come to. They may no longer exist.
pub fn unvisited_routes(world: &World, baselines: &Baselines, scan: &Scan) -> Result<Vec<AppRoute>, String> {
    let mut unvisited = Vec::new();
    // A server that has none of the app's pages is the wrong one.
    for project in scan.projects.iter().filter(|project| project.pages.iter().any(|page| page.not_scanned.is_none())) {
        let visited: HashSet<_> = project.pages.iter().map(|page| &page.route).collect();
        let routes = routes_of(world, baselines, project)?;
        let asked = routes.into_iter().filter(|route| !visited.contains(route) && may_load(route));
        unvisited.extend(asked.map(|route| AppRoute { project: project.name.clone(), route }));
    }
    Ok(unvisited)
}

/// The routes that have entries and that were missing each time that the scan loaded them.
pub fn missing_routes(world: &World, baselines: &Baselines, scan: &Scan) -> Result<Vec<AppRoute>, String> {
    let mut missing = Vec::new();
    for project in &scan.projects {
        let routes = |missing| project.pages.iter().filter(move |page| page.missing == missing).map(|page| &page.route);
        let (lacked, served): (HashSet<_>, HashSet<_>) = (routes(true).collect(), routes(false).collect());
        let accepted = routes_of(world, baselines, project)?.into_iter();
        let accepted = accepted.filter(|route| lacked.contains(route) && !served.contains(route));
        missing.extend(accepted.map(|route| AppRoute { project: project.name.clone(), route }));
    }
    Ok(missing)
}

fn routes_of(world: &World, baselines: &Baselines, project: &ProjectScan) -> Result<BTreeSet<String>, String> {
    let entries = baselines.read(world, project)?.entries;
    Ok(entries.into_iter().flat_map(|entry| entry.pages).filter(|page| !page.test).map(|page| page.route).collect())
}

/// It is within the app, has no masked secret, and loading it does nothing else.
fn may_load(route: &str) -> bool {
    is_path(route) && secrets_in(route).is_empty() && !is_action(route)
}

/// The entries that `prune` would drop after this scan.
pub fn fixed_entries<'a>(baseline: &'a Baseline, matches: &Matches, project: &ProjectScan) -> Vec<&'a Entry> {
    let (checked, used) = (CheckedStates::of(project), matches.entries.values().flatten().collect::<HashSet<_>>());
    let unused = baseline.entries.iter().enumerate().filter(|(at, _)| !used.contains(at)).map(|(_, entry)| entry);
    let is_checked =
        |entry: &&Entry| !entry.pages.is_empty() && entry.pages.iter().all(|it| checked.has(it, &entry.rule));
    unused.filter(|entry| entry.kind == "page").filter(is_checked).collect()
}

/// Gives what there is to say of it, a line at a time.
pub fn prune(
    baseline: &mut Baseline,
    matches: &Matches,
    project: &ProjectScan,
    missing: &[AppRoute],
    gone: &[AppRoute],
    file: &str,
) -> Vec<String> {
    let [missing, gone] = [missing, gone].map(|routes| {
        routes.iter().filter(|it| it.project == project.name).map(|it| &*it.route).collect::<BTreeSet<_>>()
    });
    let checked = CheckedStates::of(project);
    let was_checked =
        |page: &EntryPage, rule: &String| !page.test && gone.contains(&*page.route) || checked.has(page, rule);
    let uses: HashMap<_, _> =
        matches.entries.iter().flat_map(|(&used, entries)| entries.iter().map(move |&entry| (entry, used))).collect();

    let (total, mut unchecked, mut of_gone, mut index) = (baseline.entries.len(), 0, 0, 0..);
    baseline.entries.retain_mut(|entry| {
        let Some(&fingerprint) = index.next().and_then(|index| uses.get(&index)) else {
            if entry.kind != "page" || entry.pages.iter().all(|page| page.test) {
                return true;
            }
            of_gone += usize::from(entry.pages.iter().all(|page| !page.test && gone.contains(&*page.route)));
            entry.pages.retain(|page| !was_checked(page, &entry.rule));
            unchecked += usize::from(!entry.pages.is_empty());
            return !entry.pages.is_empty();
        };
        // Only `accept` may lower a ratio.
        let whole = Use(matches.uses[fingerprint].0.iter().filter(|(page, _)| page.is_whole()).copied().collect());
        if entry.identity.is_some() && !whole.0.is_empty() && !matches.worsened.contains_key(fingerprint) {
            let shown: HashSet<_> = whole.0.iter().map(|(page, _)| page.key()).collect();
            entry.pages.retain(|page| shown.contains(&page.key()) || !was_checked(page, &entry.rule));
            refresh(entry, &whole);
        }
        true
    });
    let kept = baseline.entries.len();
    let lines = missing.iter().map(|route| text::page_missing(route));
    let lines = lines.chain(gone.iter().map(|route| text::page_gone(route)));
    let lines = lines.chain([text::pruned(file, total - kept - of_gone, of_gone, kept)]);
    lines.chain((unchecked > 0).then(|| text::unchecked(unchecked))).collect()
}

#[derive(Default)]
struct CheckedStates<'a> {
    by_key: HashMap<StateKey, Vec<&'a PageScan>>,
    shared: HashMap<String, Vec<&'a PageScan>>,
}

impl<'a> CheckedStates<'a> {
    fn of(project: &'a ProjectScan) -> Self {
        let mut all = Self::default();
        for page in project.pages.iter().flat_map(PageScan::with_states) {
            all.by_key.entry(page.key()).or_default().push(page);
            PageScan::shared_key(&page.moves).into_iter().for_each(|key| all.shared.entry(key).or_default().push(page));
        }
        all
    }

    /// Whether the rule ran on the whole of it.
    fn has(&self, page: &EntryPage, rule: &String) -> bool {
        let opens = |scan: &PageScan| scan.shown().iter().zip(&page.shown).all(|(now, then)| now >= then);
        let is_sure = |scan: &&PageScan| scan.is_whole() && scan.ran.contains(rule) && opens(scan);
        let scans = self.by_key.get(&page.key()).or_else(|| self.shared.get(page.state_key.as_ref()?));
        !page.test && scans.is_some_and(|scans| scans.iter().all(is_sure))
    }
}
