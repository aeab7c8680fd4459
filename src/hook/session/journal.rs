//! A session's file: lines that are only ever appended, and a snapshot that bounds the fold.

use std::cell::{Cell, OnceCell, RefCell};

use cora_base::{digest::digest, path::Path, state, system::System, world::World};
use cora_hosts::HostName;
use serde_json::Value;
use serde_tuple::{Deserialize_tuple, Serialize_tuple};

use super::{Delivery, Effect, Fact, Record, State, fact::VERSION, folder, messages};

/// A hook that has folded this much writes a snapshot.
const SNAPSHOT_AFTER_BYTES: u64 = 6 << 10;
/// A snapshot holds a digest of this much of the journal's end, so that it never serves another journal.
const SEAM_BYTES: u64 = 512;
/// Another release may fold otherwise.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Unreadable(String),
    Unwritable(String),
    Newer(u64),
}

/// Reads nothing until it is asked. After a fault it does nothing more.
pub struct Journal<'a> {
    world: &'a World,
    root: &'a Path,
    host: HostName,
    session: &'a str,
    file: OnceCell<Path>,
    fold: RefCell<Option<Fold>>,
    fault: OnceCell<Fault>,
    appended: Cell<u32>,
}

/// A snapshot has arrays for structs, since their readers are less code for a hook to compile.
#[derive(Default, Serialize_tuple, Deserialize_tuple)]
pub(super) struct Fold {
    release: String,
    pub state: State,
    offset: u64,
    seam: String,
    /// Where the last snapshot ended.
    #[serde(skip)]
    saved: u64,
}

impl<'a> Journal<'a> {
    pub fn new(world: &'a World, root: &'a Path, host: HostName, session: &'a str) -> Self {
        let (file, fold, fault, appended) = Default::default();
        Self { world, root, host, session, file, fold, fault, appended }
    }

    pub fn file(&self) -> &Path {
        self.file.get_or_init(|| folder::journal_of(self.root, self.session))
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.fault.get()
    }

    /// Looks at the state. Another hook may change it at any moment, so only `record` decides anything.
    pub fn read<T>(&self, look: impl FnOnce(&State) -> T) -> Option<T> {
        self.with_fold(|fold| Ok(look(&fold.state)))
    }

    /// Appends a fact, and gives what the fold makes of it after all that other hooks appended before.
    pub async fn record(&self, fact: Fact, delivery: Option<Delivery>) -> Option<Vec<Effect>> {
        let is_new = self.with_fold(|fold| Ok(fold.offset == 0))?;
        let record = self.stamp(fact, delivery);
        if self.world.is_dry_run() {
            return self.with_fold(|fold| Ok(fold.state.apply(record)));
        }
        let mut text = line(&record);
        if is_new {
            self.unless_failed(state::prepare(self.world, self.root).await.map_err(Fault::Unwritable))?;
            folder::remove_old(self.world, self.root).await;
            let opened =
                Fact::Opened { session: self.session.chars().take(200).collect(), host: self.host.name().into() };
            text.insert_str(0, &line(&self.stamp(opened, None)));
        }
        self.unless_failed(self.world.append(self.file(), text).await.map_err(Fault::Unwritable))?;
        let effects = self.with_fold(|fold| {
            let effects = fold.catch_up(&*self.world.system, self.file(), &record.id)?;
            effects.ok_or_else(|| Fault::Unwritable(messages::LINE_LOST.into()))
        });
        self.save().await;
        effects
    }

    /// As `record`, for a fact whose effects nobody reads. It mostly spares the fold, and so V8 the compiling of it.
    pub async fn note(&self, fact: Fact) {
        if self.fold.borrow().is_some() || self.fault().is_some() || !self.ends_in_own_line() {
            Box::pin(self.record(fact, None)).await;
        } else {
            let text = line(&self.stamp(fact, None));
            self.unless_failed(self.world.append(self.file(), text).await.map_err(Fault::Unwritable));
        }
    }

    /// Whether its last line is of this format. One that crosses a snapshot's length does not count, so that a fold follows.
    fn ends_in_own_line(&self) -> bool {
        let size = self.world.system.metadata(self.file()).map_or(0, |metadata| metadata.size);
        let end = self.world.system.read_from(self.file(), size - size % SNAPSHOT_AFTER_BYTES).ok().flatten();
        let lines = end.as_deref().and_then(|end| end.strip_suffix(b"\n")).unwrap_or_default();
        let own = format!("\n{{\"version\":{VERSION},");
        memchr::memrchr(b'\n', lines).is_some_and(|start| lines[start..].starts_with(own.as_bytes()))
    }

    fn stamp(&self, fact: Fact, delivery: Option<Delivery>) -> Record {
        let id = format!("{}-{}", self.world.machine.nonce, self.appended.replace(self.appended.get() + 1));
        Record { version: VERSION, id, at: self.world.machine.now, delivery, fact }
    }

    /// A snapshot that cannot be written costs only time.
    async fn save(&self) {
        let snapshot = self.with_fold(|fold| Ok(fold.snapshot(&*self.world.system, self.file())));
        if let Some(text) = snapshot.flatten() {
            let _ = self.world.write(&snapshot_of(self.file()), text).await;
        }
    }

    fn with_fold<T>(&self, work: impl FnOnce(&mut Fold) -> Result<T, Fault>) -> Option<T> {
        let mut fold = self.fold.borrow_mut();
        if fold.is_none() && self.fault().is_none() {
            *fold = self.unless_failed(Fold::load(&*self.world.system, self.file()));
        }
        self.unless_failed(work(fold.as_mut().filter(|_| self.fault().is_none())?))
    }

    fn unless_failed<T>(&self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.fault.set(fault)).ok()
    }
}

impl Fold {
    pub fn load(system: &dyn System, file: &Path) -> Result<Self, Fault> {
        let snapshot = system.read(&snapshot_of(file)).ok().flatten();
        let snapshot = snapshot.and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        let fits =
            |fold: &Self| fold.release == RELEASE && seam(system, file, fold.offset).as_ref() == Some(&fold.seam);
        let mut fold = snapshot.filter(fits).unwrap_or_default();
        fold.saved = fold.offset;
        fold.catch_up(system, file, "")?;
        Ok(fold)
    }

    /// Folds the lines that are complete, and gives the effects of the one with this id.
    fn catch_up(&mut self, system: &dyn System, file: &Path, id: &str) -> Result<Option<Vec<Effect>>, Fault> {
        let bytes = system.read_from(file, self.offset).map_err(Fault::Unreadable)?.unwrap_or_default();
        let complete = &bytes[..memchr::memrchr(b'\n', &bytes).map_or(0, |end| end + 1)];
        let mut own = None;
        for line in complete.split(|byte| *byte == b'\n').filter(|line| !line.is_empty()) {
            let Some(record) = parse(line)? else { continue };
            let is_own = record.id == id;
            own = Some(self.state.apply(record)).filter(|_| is_own).or(own);
        }
        self.offset += complete.len() as u64;
        Ok(own)
    }

    fn snapshot(&mut self, system: &dyn System, file: &Path) -> Option<String> {
        if self.offset - self.saved < SNAPSHOT_AFTER_BYTES {
            return None;
        }
        (self.release, self.seam, self.saved) = (RELEASE.into(), seam(system, file, self.offset)?, self.offset);
        serde_json::to_string(self).ok()
    }
}

/// Nothing for a line that a kill has torn.
fn parse(line: &[u8]) -> Result<Option<Record>, Fault> {
    let record = serde_json::from_slice::<Record>(line).ok();
    let version = match &record {
        Some(record) => Some(record.version),
        None => serde_json::from_slice::<Value>(line).ok().and_then(|value| value["version"].as_u64()),
    };
    version.filter(|version| *version > VERSION).map_or(Ok(record), |version| Err(Fault::Newer(version)))
}

/// The newline in front keeps this line apart from a torn one before it.
fn line(record: &Record) -> String {
    format!("\n{}\n", serde_json::to_string(record).expect("a record's maps have text as keys"))
}

fn seam(system: &dyn System, file: &Path, offset: u64) -> Option<String> {
    let length = SEAM_BYTES.min(offset);
    system.read_from(file, offset - length).ok()??.get(..length as usize).map(digest)
}

fn snapshot_of(file: &Path) -> Path {
    Path::new(&format!("{file}.snapshot"))
}
