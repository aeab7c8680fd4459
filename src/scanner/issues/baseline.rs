//! The issues that a team has accepted for now, and the file that holds them.

mod candidates;
mod day;
mod list;
mod matching;
pub mod messages;
mod pairing;
mod prune;
mod regroup;
mod update;
mod vispero;

use std::collections::BTreeSet;

use cora_base::{json, path::Path, system::NOT_UTF8, text::plain, world::World};
use cora_model::config::{ColorScheme, Viewport};
use cora_model::state_key::StateKey;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::day::Day;
pub use self::list::{AcceptedIssue, ListedBy, by_cause, list};
pub use self::matching::{Matches, compare};
use self::messages as text;
pub use self::prune::{AppRoute, fixed_entries, missing_routes, unvisited_routes};
pub use self::update::{BaselineChange, change, coming_day};
use super::{Occurrence, PageScan, ProjectScan, identity::Traits};
use crate::page::{MASK, route_name, secrets_in, state::Shown};
use crate::rules;

pub const FILE: &str = "cora.baseline.json";
const FORMAT: &str = "cora-baseline";
const VERSION: u64 = 1;
/// 1 is Vispero's.
const FINGERPRINT_VERSION: u64 = 2;
const MAX_BYTES: u64 = 64 << 20;
/// A shorter value would be found in a selector by chance.
const MIN_SECRET_BYTES: usize = 6;

/// Every level keeps the fields that it does not know, so that writing the file loses nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Baseline {
    format: String,
    version: u64,
    fingerprint_version: u64,
    /// The rules that it covers, beyond those of the first release.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<String>,
    /// It covers the states and views that CORA reaches by itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    states: bool,
    /// It covers the pages to which only a client router or a state leads.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    routers: bool,
    pub entries: Vec<Entry>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

/// One accepted use.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    kind: String,
    rule: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(rename = "acceptedUntil", skip_serializing_if = "Option::is_none")]
    accepted_until: Option<Day>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<EntrySource>,
    /// Absent from the entries that Vispero's tool wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    identity: Option<EntryIdentity>,
    #[serde(default)]
    pages: Vec<EntryPage>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct EntrySource {
    fingerprint: String,
    file: String,
    opening_tag: String,
    occurrences: u32,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct EntryIdentity {
    cause: String,
    #[serde(flatten)]
    traits: Traits,
    /// Of an element whose line was matched in a template, by which it is known where no line fits any more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unsourced: Option<Traits>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct EntryPage {
    route: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// The state that CORA reached from the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<String>,
    /// By this it is known on any page that has its opener.
    #[serde(skip_serializing_if = "Option::is_none")]
    state_key: Option<String>,
    /// What each click on the way showed. A state that shows less is another under the same name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shown: Vec<Shown>,
    /// A test reached it, so no scan can show that it is fixed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    test: bool,
    browser: String,
    viewport: Viewport,
    #[serde(skip_serializing_if = "Option::is_none")]
    color_scheme: Option<ColorScheme>,
    /// The lowest contrast that was accepted there. Older entries have none, and accept any.
    #[serde(skip_serializing_if = "Option::is_none")]
    ratio: Option<f64>,
    element: EntryElement,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct EntryElement {
    fingerprint: String,
    path: Vec<Value>,
    selector: String,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

/// Why some entries were accepted, and for how long.
#[derive(Clone, Debug, Default, Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// After this day it counts as new again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accepted_until: Option<Day>,
}

impl Terms {
    /// Each reason once, and the earliest day.
    pub fn joined<'a>(entries: impl Iterator<Item = &'a Entry> + Clone) -> Self {
        let reasons: BTreeSet<_> = entries.clone().filter_map(|entry| entry.reason.as_deref()).collect();
        Self {
            reason: (!reasons.is_empty()).then(|| Vec::from_iter(reasons).join(" ")),
            accepted_until: entries.filter_map(|entry| entry.accepted_until.clone()).min(),
        }
    }

    /// Fit for one line of a result.
    pub fn shown(self) -> Self {
        Self { reason: self.reason.as_deref().map(plain), ..self }
    }
}

/// Where the baselines of a scan are.
#[derive(Clone, Debug, Serialize, Deserialize, tsify::Tsify)]
pub struct Baselines {
    pub root: Path,
    /// The file that `--baseline` names.
    #[serde(default)]
    pub flag: Option<Path>,
}

impl Baselines {
    pub fn path(&self, project: &ProjectScan) -> Path {
        let configured = || self.root.join(&project.name).join(project.baseline.as_deref().unwrap_or(FILE));
        self.flag.clone().unwrap_or_else(configured)
    }

    /// A project with no baseline has accepted nothing, but a flag that names none is a mistake.
    pub fn read(&self, world: &World, project: &ProjectScan) -> Result<Baseline, String> {
        match &self.flag {
            Some(path) if !world.system.exists(path) => Err(text::missing(path.shown_from(&world.machine.cwd))),
            _ => self.read_or_start(world, project),
        }
    }

    pub fn read_or_start(&self, world: &World, project: &ProjectScan) -> Result<Baseline, String> {
        Ok(Stored::read(world, &self.path(project))?.baseline.with_route_names())
    }
}

/// A baseline as its file has it.
struct Stored {
    /// Absent where there is no file.
    content: Option<String>,
    baseline: Baseline,
}

impl Stored {
    fn read(world: &World, path: &Path) -> Result<Self, String> {
        let read = || {
            if world.system.metadata(path).is_some_and(|metadata| metadata.size > MAX_BYTES) {
                return Err(text::TOO_LARGE.into());
            }
            let explain = |cause: String| if cause == NOT_UTF8 { cause } else { text::unreadable(&cause) };
            let content = world.system.read_utf8(path).map_err(explain)?;
            let baseline = content.as_deref().map_or(Ok(Baseline::default()), Baseline::parse)?;
            Ok(Self { content, baseline })
        };
        read().map_err(|cause: String| text::in_file(path.shown_from(&world.machine.cwd), &cause))
    }

    /// The line of the first comment.
    fn first_comment(&self) -> Option<usize> {
        let content = json::without_mark(self.content.as_deref()?);
        let strict = json::made_strict(content);
        let start = content.bytes().zip(strict.bytes()).position(|(was, is)| was != is && was != b',')?;
        Some(1 + content.bytes().take(start).filter(|&byte| byte == b'\n').count())
    }
}

impl Baseline {
    pub fn covers(&self, rule: &str) -> bool {
        !rules::is_later_than(&self.rules, rule)
    }

    /// Whether the release that wrote it would have come to this page or state.
    pub fn covers_page(&self, page: &PageScan) -> bool {
        (self.states || !page.is_reached()) && (self.routers || !page.is_unlinked)
    }

    /// Whether the release that wrote it would have seen this. The one that opens states also reads a page whole.
    pub fn covers_use(&self, page: &PageScan, occurrence: &Occurrence) -> bool {
        self.covers_page(page) && (self.states || !occurrence.is_hidden_from_axe)
    }

    /// A teammate's newer release may have noted rules that this one lacks.
    fn cover_todays_rules(&mut self) {
        self.rules.extend(rules::added_since_first_release().map(String::from));
        self.rules.sort();
        self.rules.dedup();
    }

    pub fn fingerprints(self) -> Vec<String> {
        self.entries.into_iter().filter_map(|entry| Some(entry.pages.into_iter().next()?.element.fingerprint)).collect()
    }

    pub fn parse(content: &str) -> Result<Self, String> {
        if let Some(line) = content.lines().position(|line| line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>"))
        {
            return Err(text::conflict(line + 1));
        }
        let content = json::made_strict(content);
        let value: Value = serde_json::from_str(&content)
            .map_err(|error| if error.is_eof() { text::cut_short() } else { text::malformed(&error.to_string()) })?;
        if value["format"] != FORMAT {
            return Err(text::NOT_A_BASELINE.into());
        }
        for (field, known) in [("version", VERSION), ("fingerprintVersion", FINGERPRINT_VERSION)] {
            if let Some(found) = value[field].as_u64().filter(|&found| found > known) {
                return Err(text::newer(field, found, known));
            }
        }
        // From the text, since `value` has kept only the last of two fields with one name, which a merge can leave.
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&content))
            .map_err(|error| text::malformed(&error.to_string()))
    }

    /// Older entries have a route as it was typed, with any secret in its query.
    fn with_route_names(mut self) -> Self {
        for page in self.entries.iter_mut().flat_map(|entry| &mut entry.pages) {
            for secret in secrets_in(&page.route).into_iter().filter(|secret| secret.len() >= MIN_SECRET_BYTES) {
                page.element.selector = page.element.selector.replace(secret, MASK);
                for step in &mut page.element.path {
                    if let Value::String(selector) = step {
                        *selector = selector.replace(secret, MASK);
                    }
                }
            }
            page.route = route_name(&page.route);
        }
        self
    }

    /// Sorted, so that two branches mostly add their entries in different places.
    fn into_text(mut self) -> String {
        self.fingerprint_version = FINGERPRINT_VERSION;
        self.rules.sort();
        self.entries.sort_by_cached_key(|entry| {
            let file = entry.source.as_ref().map(|source| source.file.clone());
            (entry.rule.clone(), file, entry.pages.first().map(|page| page.element.fingerprint.clone()))
        });
        serde_json::to_string_pretty(&self).expect("every key is text") + "\n"
    }
}

impl Default for Baseline {
    fn default() -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            fingerprint_version: FINGERPRINT_VERSION,
            rules: rules::added_since_first_release().map(String::from).collect(),
            states: true,
            routers: true,
            entries: Vec::new(),
            rest: Map::new(),
        }
    }
}

impl Entry {
    pub fn cause(&self) -> Option<&str> {
        self.identity.as_ref().map(|identity| &*identity.cause)
    }

    fn has_line(&self) -> bool {
        self.traits().is_some_and(Traits::has_line)
    }

    fn traits(&self) -> Option<&Traits> {
        self.identity.as_ref().map(|identity| &identity.traits)
    }
}

impl EntryPage {
    fn key(&self) -> StateKey {
        let page = StateKey::named(&self.route, self.name.as_deref(), self.viewport, self.color_scheme);
        StateKey { reached: self.state.clone(), ..page }
    }
}
