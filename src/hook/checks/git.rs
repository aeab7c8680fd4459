//! The files that git lists as changed, and what they were before.

use std::cell::RefCell;
use std::collections::BTreeMap;

use cora_base::checkout;
use cora_base::path::Path;
use cora_base::world::{Program, World};

use super::file::{Content, File};
use super::{messages as text, moves::Deleted, place::Place};

/// A larger file is judged by its size alone.
pub const MAX_TEXT_BYTES: u64 = 64 << 20;
const TIMEOUT_MS: u32 = 20_000;

pub struct Repository<'a> {
    world: &'a World,
    pub top: Path,
    /// By revision, once git was asked.
    pub(super) deleted: RefCell<BTreeMap<String, Vec<Deleted>>>,
}

pub struct Changed {
    pub path: Path,
    pub moved_from: Option<Path>,
    /// The two letters of `git status`: for the index, then for the working tree.
    pub status: [u8; 2],
}

impl<'a> Repository<'a> {
    pub fn holding(world: &'a World, folder: &Path) -> Option<Self> {
        checkout::top(&*world.system, folder).map(|top| Self { world, top, deleted: RefCell::default() })
    }

    /// Gives what git printed, or else its complaint.
    pub async fn git(&self, cwd: &Path, args: &[&str]) -> Result<String, String> {
        let args = ["--no-optional-locks"].iter().chain(args).map(|arg| arg.to_string()).collect();
        let (cwd, max_bytes) = (cwd.clone(), MAX_TEXT_BYTES as u32);
        let program = Program { program: "git".into(), args, cwd, timeout_ms: TIMEOUT_MS, max_bytes };
        let ran = self.world.run(program).await.map_err(|cause| text::git_failed(&cause))?;
        if ran.code == Some(0) {
            Ok(ran.stdout)
        } else {
            Err(text::git_failed(ran.stderr.lines().next().unwrap_or_default()))
        }
    }

    /// The changed and untracked files that `selection`, the end of a `git status` command, takes in from `cwd`.
    pub async fn status(&self, cwd: &Path, selection: &[&str]) -> Result<Vec<Changed>, String> {
        let args = [&["status", "--porcelain", "-z", "-uall", "--ignore-submodules"], selection].concat();
        let output = self.git(cwd, &args).await?;
        let (mut fields, mut changed) = (output.split('\0'), Vec::new());
        while let Some((&[index, tree, _], way)) =
            fields.next().and_then(|field| field.split_at_checked(3)).map(|(letters, way)| (letters.as_bytes(), way))
        {
            let is_move = [index, tree].iter().any(|letter| b"RC".contains(letter));
            let moved_from = is_move.then(|| fields.next()).flatten().map(|way| self.top.join(way));
            changed.push(Changed { path: self.top.join(way), moved_from, status: [index, tree] });
        }
        Ok(changed)
    }

    /// The file as `revision` has it, or the index for an empty one. Nothing where it is not there.
    pub async fn content(&self, revision: &str, path: &Path, with_text: bool) -> Option<Content<'static>> {
        let stage = if revision.is_empty() { ":0" } else { revision };
        let object = format!("{stage}:{}", path.inside(&self.top)?);
        let size = self.git(&self.top, &["cat-file", "-s", &object]).await.ok()?.trim().parse().ok()?;
        if !with_text || size > MAX_TEXT_BYTES {
            return Some(Content { size, text: None });
        }
        Some(Content { size, ..Content::of(self.git(&self.top, &["cat-file", "blob", &object]).await.ok()?) })
    }

    /// Adds what the file was in `revision`. That costs runs of git, so it is done only where it can matter.
    pub async fn recall(&self, revision: &str, root: &Path, file: &mut File<'_>) {
        let old_path = &file.old_place.as_ref().unwrap_or(&file.place).path;
        file.before = self.content(revision, old_path, file.after.text.is_some()).await;
        if file.before.is_none()
            && file.old_place.is_none()
            && let Some(origin) = self.origin(revision, file).await
            && let Some(place) = Place::of(&*self.world.system, root, &origin)
        {
            file.before = self.content(revision, &origin, file.after.text.is_some()).await;
            file.old_place = Some(place);
        }
        let way = file.place.path.relative_to(&self.top);
        // Git LFS commits a pointer of a few bytes.
        let filter = self.git(&self.top, &["check-attr", "filter", "--", &way]).await.unwrap_or_default();
        if filter.trim_end().ends_with(": lfs") {
            file.after.size = 0;
        }
    }
}

impl Changed {
    pub fn at(path: Path) -> Self {
        Self { path, moved_from: None, status: *b" M" }
    }

    /// The file, with no content yet. Nothing where it is a link, or outside the project.
    pub fn file(&self, world: &World, root: &Path) -> Option<File<'static>> {
        let system = &*world.system;
        let place = Place::of(system, root, &self.path).filter(|place| !place.is_link(system))?;
        let old_place = self.moved_from.as_ref().and_then(|path| Place::of(system, root, path));
        Some(File { place, old_place, before: None, after: Content { size: 0, text: None }, is_partial: false })
    }
}
