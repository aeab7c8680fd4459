//! Files in memory, for scenarios and the playground.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::{Answer, Request};
use crate::system::{Metadata, Read, System};
use crate::{order, path::Path};

/// A clone shares the same files. A folder exists while a file lies in it.
#[derive(Clone, Default)]
pub struct Memory(Rc<RefCell<Disk>>);

#[derive(Default)]
struct Disk {
    files: BTreeMap<Path, File>,
    links: BTreeMap<Path, Path>,
    now: u64,
}

#[derive(Default)]
struct File {
    bytes: Vec<u8>,
    modified: u64,
}

impl Memory {
    pub fn write(&self, path: &Path, bytes: impl Into<Vec<u8>>) {
        let path = self.follow(path);
        let disk = &mut *self.0.borrow_mut();
        disk.files.insert(path, File { bytes: bytes.into(), modified: disk.now });
    }

    pub fn remove(&self, path: &Path) {
        self.0.borrow_mut().files.retain(|file, _| file.inside(path).is_none());
    }

    pub fn link(&self, link: &Path, target: &Path) {
        self.0.borrow_mut().links.insert(link.clone(), target.clone());
    }

    /// Sets the modification time that later writes get.
    pub fn set_time(&self, now: u64) {
        self.0.borrow_mut().now = now;
    }

    pub fn paths(&self) -> Vec<Path> {
        self.0.borrow().files.keys().cloned().collect()
    }

    /// Does what a request asks of files. Any other request fails.
    pub fn answer(&self, request: Request) -> Answer {
        match request {
            Request::Append { path, text } => {
                self.check_folders(&path)?;
                let disk = &mut *self.0.borrow_mut();
                let file = disk.files.entry(path).or_default();
                file.bytes.extend(text.bytes());
                file.modified = disk.now;
            }
            Request::Write { path, text, .. } => {
                self.check_folders(&path)?;
                self.write(&path, text);
            }
            Request::Remove { path } => self.remove(&path),
            _ => return Err("this needs a real machine, and these files are in memory".into()),
        }
        Ok(serde_json::Value::Null)
    }

    fn check_folders(&self, path: &Path) -> Result<(), String> {
        let disk = self.0.borrow();
        let file = path.ancestors().skip(1).find(|folder| disk.files.contains_key(folder));
        file.map_or(Ok(()), |file| Err(format!("{file} is not a folder")))
    }

    fn follow(&self, path: &Path) -> Path {
        let disk = self.0.borrow();
        let followed = disk.links.iter().find_map(|(link, target)| Some(target.join(path.inside(link)?)));
        followed.unwrap_or_else(|| path.clone())
    }
}

impl System for Memory {
    fn read_from(&self, path: &Path, offset: u64) -> Read<Vec<u8>> {
        if self.metadata(path).is_some_and(|metadata| metadata.is_folder) {
            return Err(format!("{path} is not a regular file"));
        }
        let path = self.follow(path);
        let disk = self.0.borrow();
        Ok(disk.files.get(&path).map(|file| file.bytes.get(offset as usize..).unwrap_or_default().to_vec()))
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let path = self.follow(path);
        let disk = self.0.borrow();
        let Some(file) = disk.files.get(&path) else {
            let is_folder = disk.files.keys().any(|file| file.inside(&path).is_some());
            return is_folder.then_some(Metadata { is_folder, size: 0, modified: 0, inode: 0 });
        };
        let inode = disk.files.range(..=&path).count() as u64;
        Some(Metadata { is_folder: false, size: file.bytes.len() as u64, modified: file.modified, inode })
    }

    fn real_path(&self, path: &Path) -> Option<Path> {
        self.exists(path).then(|| self.follow(path))
    }

    fn link_target(&self, path: &Path) -> Option<Path> {
        self.0.borrow().links.get(path).cloned()
    }

    /// As wasm, these files are the playground's, which has no room for Unicode's tables.
    #[cfg(not(target_arch = "wasm32"))]
    fn search(&self, question: &str) -> Option<String> {
        Some(crate::pattern::unicode::search(self, question))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let folder = self.follow(folder);
        let disk = self.0.borrow();
        let names = disk.files.keys().filter_map(|file| file.inside(&folder)?.split('/').next());
        let names: BTreeSet<_> = order::insert_all(names.filter(|name| !name.is_empty()).map(String::from));
        names.into_iter().collect()
    }
}
