//! The files as `cora init` would leave them. Nothing is written until every file could be edited.

use std::collections::{BTreeMap, BTreeSet};

use cora_base::{json::without_mark, path::Path, state, system::System, world::World};
use cora_hosts::HostName;
use cora_hosts::wiring::command::{HOOK_MARK, SERVER_MARK};
use cora_hosts::wiring::{Content, ManagedEntry, Role, agents::SECTION_START};
use cora_model::config;
use serde::{Deserialize, Serialize};

use super::json_file::{JsonFile, JsonPath, below};
use super::managed_entry::{InFile, State};
use super::messages as text;

const RECORD_VERSION: u32 = 1;
const MAX_BYTES: u64 = 32 << 20;
/// The key of [`Originals`] for a file that was there, but blank.
const BLANK_FILE: &str = "file";

pub struct Draft<'a> {
    world: &'a World,
    /// The folder that the record's paths start from. It is never removed.
    base: Path,
    record_file: Path,
    record: Record,
    saved_record: Record,
    files: BTreeMap<Path, File>,
    /// The real paths of the folders that a link leads to.
    linked_folders: BTreeSet<Path>,
}

struct File {
    before: Option<String>,
    after: String,
    roles: BTreeSet<Role>,
}

/// What removal cannot see in the files themselves. Most projects need no record.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    version: u32,
    #[serde(default)]
    files: BTreeMap<String, Originals>,
}

/// What a file had that CORA would otherwise take for its own: empty objects and lists, and items that CORA also adds.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Originals(BTreeMap<String, String>);

pub struct Change {
    pub path: Path,
    pub kind: ChangeKind,
    pub roles: BTreeSet<Role>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChangeKind {
    Created,
    Updated,
    Deleted,
}

impl<'a> Draft<'a> {
    pub fn new(world: &'a World, base: &Path, record_folder: &Path) -> Result<Self, String> {
        let record_file = record_folder.join("init.json");
        let source = world.system.text_or_empty(&record_file);
        let value: serde_json::Value = serde_json::from_str(&source).unwrap_or_default();
        if value["version"].as_u64().is_some_and(|version| version > RECORD_VERSION.into()) {
            return Err(text::newer_record(record_file.shown_from(&world.machine.cwd)));
        }
        let record = Record { version: RECORD_VERSION, ..serde_json::from_value(value).unwrap_or_default() };
        Ok(Self {
            world,
            base: base.clone(),
            record_file,
            saved_record: record.clone(),
            record,
            files: BTreeMap::new(),
            linked_folders: BTreeSet::new(),
        })
    }

    pub fn state(&mut self, managed_entry: &ManagedEntry) -> Result<State, String> {
        self.with_file(managed_entry, |file, _| managed_entry.state(&file.after))
    }

    pub fn put(&mut self, managed_entry: &ManagedEntry) -> Result<(), String> {
        self.with_file(managed_entry, |file, originals| {
            let is_blank = without_mark(&file.after).trim().is_empty();
            // A blank file is read as `{}`, which the user did not write.
            let mut unwritten = Originals::default();
            if is_blank && file.before.is_some() && !matches!(managed_entry.content, Content::File(_)) {
                originals.0.insert(BLANK_FILE.into(), file.after.clone());
            }
            file.after = managed_entry.put(&file.after, if is_blank { &mut unwritten } else { originals })?;
            file.roles.insert(managed_entry.role);
            Ok(())
        })
    }

    /// Notes that the user had this item before CORA came, so that removal leaves it.
    pub fn leave_to_user(&mut self, managed_entry: &ManagedEntry) -> Result<(), String> {
        self.with_file(managed_entry, |_, originals| {
            if let Content::Listed { way, item } = &managed_entry.content {
                originals.0.insert(pointer(&below(way, item)), String::new());
            }
            Ok(())
        })
    }

    pub fn take_out(&mut self, managed_entry: &ManagedEntry) -> Result<(), String> {
        self.with_file(managed_entry, |file, originals| {
            file.after = managed_entry.take_out(&file.after, originals)?;
            file.roles.insert(managed_entry.role);
            Ok(())
        })
    }

    /// Where a link lies on the way to this file, its folder stays even if it is left empty, or the link would break.
    pub fn spare_linked_folders(&mut self, file: &Path) {
        let system = &*self.world.system;
        let links = file.ancestors().skip(1).filter(|folder| is_link(system, folder));
        self.linked_folders.extend(links.filter_map(|link| system.real_path(&link)));
    }

    /// Removes what a killed run left of its write of this file.
    pub async fn sweep(&self, file: &Path) -> Result<(), String> {
        let system = &*self.world.system;
        let file = system.real_path(file).filter(|_| is_link(system, file)).unwrap_or_else(|| file.clone());
        let folder = file.join("..");
        for name in system.list(&folder) {
            let process = name.strip_prefix(file.name()).and_then(|rest| rest.strip_prefix('.')?.strip_suffix(".tmp"));
            if process.is_some_and(|id| id.parse::<u32>().is_ok()) {
                self.save(&folder.join(&name), None).await?;
            }
        }
        Ok(())
    }

    /// The order of the writes lets a run be killed anywhere: the record holds a note for as long as a file needs it.
    pub async fn commit(mut self) -> Result<Vec<Change>, String> {
        let mut early = self.record.clone();
        for (file, saved) in &self.saved_record.files {
            let originals = &mut early.files.entry(file.clone()).or_default().0;
            *originals = saved.0.clone().into_iter().chain(std::mem::take(originals)).collect();
        }
        self.save_record(early).await?;

        let mut files: Vec<_> = std::mem::take(&mut self.files).into_iter().collect();
        // Once the folder's own config is there, no later run writes those of its apps.
        files.sort_by_key(|(path, _)| *path == self.base.join(config::JSON_FILE));
        let mut changes = Vec::new();
        for (path, file) in files {
            let originals = self.record.files.entry(path.relative_to(&self.base)).or_default();
            let is_blank = without_mark(&file.after).trim().is_empty() && !file.roles.is_empty();
            let after = match is_blank.then(|| originals.0.remove(BLANK_FILE)) {
                Some(original) => original,
                None => (file.before.is_some() || !file.roles.is_empty()).then_some(file.after),
            };
            // A killed run may have made notes for a file that it never wrote.
            let marks = [HOOK_MARK, SERVER_MARK, SECTION_START];
            if !after.as_ref().is_some_and(|text| marks.iter().any(|mark| text.contains(mark))) {
                originals.0.clear();
            }
            let kind = match (&file.before, &after) {
                (before, after) if before == after => continue,
                (None, _) => ChangeKind::Created,
                (_, None) => ChangeKind::Deleted,
                _ => ChangeKind::Updated,
            };
            self.save(&path, after).await?;
            changes.push(Change { path, kind, roles: file.roles });
        }
        self.save_record(self.record.clone()).await?;
        changes.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(changes)
    }

    /// As `commit`, and takes away CORA's state folder where nothing else is left in it.
    pub async fn commit_removal(self) -> Result<Vec<Change>, String> {
        let (world, folder) = (self.world, self.base.join(state::FOLDER));
        self.sweep(&self.record_file).await?;
        self.sweep(&folder.join(".gitignore")).await?;
        let changes = self.commit().await?;
        if world.system.list(&folder) == [".gitignore"] {
            world.remove(&folder).await.map_err(|cause| text::cannot_write(state::FOLDER, &cause))?;
        }
        Ok(changes)
    }

    async fn save_record(&mut self, mut record: Record) -> Result<(), String> {
        record.files.retain(|_, originals| !originals.0.is_empty());
        if record == self.saved_record {
            return Ok(());
        }
        let text = (!record.files.is_empty()).then(|| format!("{:#}\n", serde_json::json!(record)));
        if text.is_some() && self.record_file.join("..") == self.base.join(state::FOLDER) {
            state::prepare(self.world, &self.base).await?;
        }
        self.saved_record = record;
        self.save(&self.record_file, text).await
    }

    async fn save(&self, path: &Path, content: Option<String>) -> Result<(), String> {
        let is_private = HostName::all().any(|host| host.wiring().conventions().private_file == Some(path.name()));
        let saved = match content {
            Some(text) if is_private => {
                self.world.ask(cora_base::world::Request::Write { path: path.clone(), text, private: true }).await
            }
            Some(text) => self.world.write(path, text).await,
            None => self.delete(path).await,
        };
        saved.map_err(|cause| text::cannot_write(path.shown_from(&self.world.machine.cwd), &cause))
    }

    /// Folders that the file leaves empty go with it. A link is the user's, so it stays.
    async fn delete(&self, path: &Path) -> Result<(), String> {
        let system = &*self.world.system;
        if is_link(system, path) {
            return self.world.write(path, String::new()).await;
        }
        self.world.remove(path).await?;
        for folder in path.ancestors().skip(1) {
            let is_below_base = folder.inside(&self.base).is_some_and(|way| !way.is_empty());
            let is_linked = system.real_path(&folder).is_some_and(|real| self.linked_folders.contains(&real));
            if !is_below_base || is_linked || is_link(system, &folder) || !system.list(&folder).is_empty() {
                break;
            }
            self.world.remove(&folder).await?;
        }
        Ok(())
    }

    fn with_file<T>(
        &mut self,
        managed_entry: &ManagedEntry,
        work: impl FnOnce(&mut File, &mut Originals) -> Result<T, String>,
    ) -> Result<T, String> {
        let path = &managed_entry.path;
        let refuse = |cause: String| text::cannot_edit(path.shown_from(&self.world.machine.cwd), &cause);
        if !self.files.contains_key(path) {
            let before = read_exactly(&*self.world.system, path).map_err(refuse)?;
            let after = before.clone().unwrap_or_default();
            self.files.insert(path.clone(), File { before, after, roles: BTreeSet::new() });
        }
        let file = self.files.get_mut(path).expect("it was just read");
        work(file, self.record.files.entry(path.relative_to(&self.base)).or_default()).map_err(refuse)
    }
}

impl Originals {
    /// Notes the empty object or list on the way, if there is one, before CORA fills it.
    pub fn note_hollow(&mut self, file: &JsonFile, way: &JsonPath) {
        for depth in 0..=way.len() {
            self.0.extend(file.hollow(&way[..depth]).map(|source| (pointer(&way[..depth]), source.into())));
        }
    }

    pub fn forget(&mut self, way: &JsonPath) -> Option<String> {
        self.0.remove(&pointer(way))
    }
}

/// Refuses what could not be written back byte for byte.
pub fn read_exactly(system: &dyn System, path: &Path) -> Result<Option<String>, String> {
    if system.metadata(path).is_some_and(|metadata| metadata.size > MAX_BYTES) {
        return Err(text::TOO_LARGE.into());
    }
    system
        .read_utf8(path)
        .map_err(|cause| if cause == cora_base::system::NOT_UTF8 { cause } else { text::cannot_read(&cause) })
}

fn is_link(system: &dyn System, path: &Path) -> bool {
    let unlinked = system.real_path(&path.join("..")).map(|parent| parent.join(path.name()));
    system.real_path(path).zip(unlinked).is_some_and(|(real, unlinked)| real != unlinked)
}

fn pointer(way: &JsonPath) -> String {
    format!("/{}", way.join("/"))
}
