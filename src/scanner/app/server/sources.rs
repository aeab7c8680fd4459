//! Whether the project has been edited since its server started.
//!
//! The server writes files too. Those that neither git nor their names give away are told by when they change.

use std::collections::{BTreeMap, BTreeSet};

use cora_base::world::World;
use cora_base::{file_kinds::FileKind, path::Path};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::app::files::{NEVER_SOURCE_FOLDERS, listed_by_git};
use crate::app::manifest::workspace_dependencies;

const MAX_WALKED: usize = 100_000;

/// At the top of a package, where git does not say what is ignored.
const OUTPUT_FOLDERS: &str = "dist build out _site target coverage tmp log logs venv \
    .venv .next .nuxt .output .svelte-kit .astro .angular .cache .parcel-cache .turbo";

/// What the server did since the last look.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ServerPhase {
    Stopped,
    Starting,
    Serving,
    Idle,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(default)]
pub struct WatchedSources {
    /// The server may show the project as it was before an edit.
    pub stale: bool,
    /// Each file's size and time.
    stamps: BTreeMap<String, String>,
    /// Changed during the last start.
    built: BTreeSet<String>,
    /// Data files that have changed while pages were loaded.
    records: BTreeSet<String>,
}

impl WatchedSources {
    pub async fn look(mut self, world: &World, root: &Path, period: ServerPhase) -> Self {
        let Some(stamps) = stamps(world, &world.system.real_or_given(root)).await else {
            return Self { stale: true, ..self };
        };
        let before = std::mem::replace(&mut self.stamps, stamps);
        let files = before.keys().chain(self.stamps.keys());
        let changed: BTreeSet<_> = files.filter(|file| before.get(*file) != self.stamps.get(*file)).cloned().collect();
        // An edit may come at any time. A file is taken for the server's when it is new, or changes that way again.
        let has_edit = |own: &BTreeSet<String>| changed.difference(own).any(|file| before.contains_key(file));
        match period {
            ServerPhase::Stopped => self.stale = false,
            ServerPhase::Starting => {
                self.stale |= has_edit(&self.built);
                self.built =
                    changed.into_iter().filter(|file| !FileKind::Component.includes(&Path::new(file))).collect();
            }
            ServerPhase::Serving => {
                self.stale |= has_edit(&self.records);
                self.records.extend(changed.into_iter().filter(|file| FileKind::Data.includes(&Path::new(file))));
            }
            ServerPhase::Idle => {
                self.stale |= !changed.is_empty();
                self.built.retain(|file| !changed.contains(file));
                self.records.retain(|file| !changed.contains(file));
            }
        }
        self
    }
}

/// None where there are too many files to tell.
async fn stamps(world: &World, root: &Path) -> Option<BTreeMap<String, String>> {
    let system = &*world.system;
    let packages = || workspace_dependencies(system, root).into_iter().chain([root.clone()]).collect();
    let mut waiting = listed_by_git(world, root).await.unwrap_or_else(packages);
    // A build reads these, though git is told to ignore them.
    waiting.extend(system.list(root).iter().filter(|name| name.starts_with(".env")).map(|name| root.join(name)));
    let (mut stamps, mut walked, mut room) = (BTreeMap::new(), BTreeSet::new(), MAX_WALKED);
    while let Some(path) = waiting.pop() {
        let Some(metadata) = system.metadata(&path) else { continue };
        if !metadata.is_folder {
            if !is_log_or_database(&path) {
                stamps.insert(path.to_string(), format!("{} {}", metadata.size, metadata.modified));
            }
        } else if walked.insert(system.real_or_given(&path)) {
            let mut names = system.list(&path);
            let is_package = path == *root || names.iter().any(|name| name == "package.json");
            let is_output = |name: &str| is_package && OUTPUT_FOLDERS.split(' ').any(|folder| folder == name);
            names.retain(|name| !NEVER_SOURCE_FOLDERS.contains(&name.as_str()) && !is_output(name));
            room = room.checked_sub(names.len())?;
            waiting.extend(names.iter().map(|name| path.join(name)));
        }
    }
    Some(stamps)
}

/// SQLite keeps `app.db-wal` and the like beside a database.
fn is_log_or_database(file: &Path) -> bool {
    file.extension().split('-').next().is_some_and(|extension| FileKind::LogOrDatabase.has_extension(extension))
}
