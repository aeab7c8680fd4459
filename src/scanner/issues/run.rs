//! What one fixer run has seen and attempted, kept under `.cora/runs/`, since servers and agents do not pair off.

mod succession;

use std::collections::{BTreeMap, HashSet};

use cora_base::{digest::digest, path::Path, state, world::World};
use cora_model::{config::Page, state_key::StateKey};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{group::Group, mark::TagTraits, messages as text, repair::repaired};
use crate::page::Capture;
use crate::page::state::{Move, state_name};
use crate::rules::{self, Rule};

const VERSION: u32 = 1;
const FILE: &str = "issues.json";
const MAX_PAGES: usize = 20;
/// After this long a page may have changed for other reasons, so a new scan's view of it replaces the first.
const MEMORY_MS: u64 = 60 * 60 * 1000;
const KEPT_MS: u64 = 7 * 24 * MEMORY_MS;

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct FixerRun {
    pub root: Path,
    /// Any text. Only its digest becomes a path.
    pub name: String,
}

/// How to load a page again, and what it held.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Replay {
    pub page: Page,
    /// The file that holds its capture, from `.cora/runs/`.
    pub capture: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Move>,
    /// How the page enters its dark scheme, where it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dark: Option<Move>,
}

impl Replay {
    pub fn key(&self) -> StateKey {
        StateKey { reached: (!self.moves.is_empty()).then(|| state_name(&self.moves)), ..StateKey::of(&self.page) }
    }

    /// The moves to the same state in the page's other colour scheme.
    fn in_other_scheme(&self) -> Option<Vec<Move>> {
        match self.moves.split_first() {
            Some((Move::Dark { .. }, rest)) => Some(rest.into()),
            // A switch is clicked after the toast has gone.
            Some((Move::Toast, _)) if self.dark != Some(Move::Dark { switch: Vec::new() }) => None,
            _ => Some(self.dark.iter().chain(&self.moves).cloned().collect()).filter(|_| self.dark.is_some()),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TrackedIssue {
    pub project: String,
    /// The one that the scan was called with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base_url: Option<String>,
    pub rule: String,
    pub first_captures: Vec<FirstCapture>,
    pub attempts: u32,
    pub fixed: bool,
    /// Of the tags whose places in their files its id counts.
    #[serde(default)]
    pub marks: Vec<TagTraits>,
}

/// One page as it was when it first showed the issue.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct FirstCapture {
    pub replay: Replay,
    pub findings: Vec<usize>,
    pub seen: u64,
    /// For a fault of colour, the moves to the state in the other scheme.
    #[serde(default, rename = "otherScheme", skip_serializing_if = "Option::is_none")]
    pub other_scheme: Option<Vec<Move>>,
    /// The page as the newest scan saw it, where that is a later one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub latest: Option<LatestCapture>,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct LatestCapture {
    /// Its file, as in `Replay`.
    pub capture: String,
    pub findings: Vec<usize>,
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    version: u32,
    issues: BTreeMap<String, TrackedIssue>,
    /// For an id that an edit has changed, what it became.
    #[serde(default)]
    renamed: BTreeMap<String, String>,
}

impl Stored {
    fn current_id<'a>(&'a self, id: &'a str) -> &'a str {
        self.renamed.get(id).map_or(id, String::as_str)
    }

    fn take(mut self, id: &str) -> Option<TrackedIssue> {
        let id = self.current_id(id).to_owned();
        self.issues.remove(&id)
    }
}

impl FixerRun {
    pub async fn keep_capture(&self, world: &World, page: Page, capture: String) -> Result<Replay, String> {
        let name = format!("page-{}.json", &digest(&world.machine.nonce)[..12]);
        self.write(world, &name, capture).await?;
        Ok(Replay { page, capture: format!("{}/{name}", self.folder().name()), moves: Vec::new(), dark: None })
    }

    pub fn capture(&self, world: &World, file: &str) -> Option<Capture> {
        let capture = serde_json::from_slice(&world.system.read(&self.runs().join(file)).ok()??).ok()?;
        Some(repaired(&capture).into_owned())
    }

    /// A later scan adds pages, but never replaces the first view of one: by then the element may be hidden.
    pub(super) async fn remember(
        &self,
        world: &World,
        groups: &[Group<'_>],
        base_url: Option<&str>,
    ) -> Result<(), String> {
        let now = world.machine.now;
        let mut stored = read(world, &self.folder());
        succession::follow(&mut stored, groups, &|file| self.capture(world, file));
        for group in groups {
            let issue = stored.issues.entry(group.id().into()).or_default();
            issue
                .first_captures
                .retain(|first_capture| !issue.fixed && now.saturating_sub(first_capture.seen) < MEMORY_MS);
            (issue.project, issue.rule) = (group.project.name.clone(), group.occurrences[0].1.rule.clone());
            (issue.base_url, issue.fixed) = (base_url.map(String::from), false);
            issue.marks = succession::marks_of(group).to_vec();
            for on_page in group.occurrences.chunk_by(|(one, _), (other, _)| std::ptr::eq(*one, *other)) {
                let Some(replay) = on_page[0].0.replay.clone() else { continue };
                let findings = on_page.iter().flat_map(|(_, occurrence)| occurrence.findings.clone()).collect();
                let has_room = issue.first_captures.len() < MAX_PAGES;
                let state = replay.key();
                match issue.first_captures.iter_mut().find(|first| first.replay.key() == state) {
                    Some(known) => known.latest = Some(LatestCapture { capture: replay.capture, findings }),
                    None if has_room => {
                        let is_of_colours = rules::find(&issue.rule).is_some_and(Rule::judges_colours);
                        let other_scheme = replay.in_other_scheme().filter(|_| is_of_colours);
                        issue.first_captures.push(FirstCapture {
                            replay,
                            findings,
                            seen: now,
                            other_scheme,
                            latest: None,
                        })
                    }
                    None => {}
                }
            }
        }
        self.tidy(world, &stored).await;
        self.store(world, stored).await
    }

    /// An issue that another run found starts here with all its attempts.
    pub fn recall(&self, world: &World, id: &str) -> Result<TrackedIssue, String> {
        let of_others = || {
            let runs = world.system.list(&self.runs());
            let found = runs.iter().filter_map(|run| read(world, &self.runs().join(run)).take(id));
            let newest =
                found.max_by_key(|issue| issue.first_captures.iter().map(|first_capture| first_capture.seen).max())?;
            Some(TrackedIssue { attempts: 0, fixed: false, ..newest })
        };
        let has_captures = |issue: &TrackedIssue| {
            let is_kept = |first: &FirstCapture| world.system.exists(&self.runs().join(&first.replay.capture));
            !issue.first_captures.is_empty() && issue.first_captures.iter().all(is_kept)
        };
        let known = read(world, &self.folder()).take(id).or_else(of_others);
        known.filter(has_captures).ok_or_else(|| text::unknown_issue(id))
    }

    pub(super) async fn update(&self, world: &World, id: &str, issue: TrackedIssue) -> Result<(), String> {
        let mut stored = read(world, &self.folder());
        stored.issues.insert(stored.current_id(id).into(), issue);
        self.store(world, stored).await
    }

    pub(super) async fn write(&self, world: &World, name: &str, content: String) -> Result<Path, String> {
        let path = self.folder().join(name);
        let failed = |cause: String| text::cannot_keep(self.runs().as_str(), &cause);
        state::prepare(world, &self.root).await.map_err(failed)?;
        world.write(&path, content).await.map_err(failed)?;
        Ok(path)
    }

    pub(super) async fn discard(&self, world: &World) {
        let _ = world.remove(&self.folder()).await;
    }

    async fn store(&self, world: &World, stored: Stored) -> Result<(), String> {
        self.write(world, FILE, to_json(&Stored { version: VERSION, ..stored })).await.map(drop)
    }

    /// Removes the captures that no issue needs, and old runs. What cannot be removed does no harm.
    async fn tidy(&self, world: &World, stored: &Stored) {
        let first_captures = stored.issues.values().flat_map(|issue| &issue.first_captures);
        let files =
            first_captures.flat_map(|it| it.latest.iter().map(|latest| &latest.capture).chain([&it.replay.capture]));
        let needed: HashSet<_> = files.map(|file| self.runs().join(file)).collect();
        let within = |folder: Path| world.system.list(&folder).into_iter().map(move |name| folder.join(&name));
        let is_old =
            |run: &Path| world.system.metadata(run).is_some_and(|it| it.modified + KEPT_MS < world.machine.now);
        let unneeded = within(self.folder()).filter(|file| file.name().starts_with("page-") && !needed.contains(file));
        let old_runs = within(self.runs()).filter(|run| *run != self.folder() && is_old(run));
        for path in unneeded.chain(old_runs) {
            let _ = world.remove(&path).await;
        }
    }

    fn runs(&self) -> Path {
        self.root.join(state::FOLDER).join("runs")
    }

    fn folder(&self) -> Path {
        self.runs().join(&digest(&self.name)[..12])
    }
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

/// A scan can make this file again, so one that cannot be read counts as empty.
fn read(world: &World, folder: &Path) -> Stored {
    let bytes = world.system.read(&folder.join(FILE)).ok().flatten().unwrap_or_default();
    serde_json::from_slice(&bytes).ok().filter(|stored: &Stored| stored.version == VERSION).unwrap_or_default()
}
