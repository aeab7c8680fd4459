//! Where a file came from that was moved without git.

use std::collections::HashSet;

use cora_base::{order, path::Path};

use super::{file::File, git::Repository};

/// Each costs runs of git to compare.
const MOST_COMPARED: usize = 8;

/// A file of a commit that is no longer on disk.
#[derive(Clone)]
pub struct Deleted {
    path: Path,
    blob: String,
}

impl Repository<'_> {
    /// The deleted file that has the same content, or else, as for git, at least half of the same lines.
    pub(super) async fn origin(&self, revision: &str, file: &File<'_>) -> Option<Path> {
        let (path, mut deleted) = (&file.place.path, self.deleted_since(revision).await);
        if deleted.is_empty() {
            return None;
        }
        let blob = self.git(&self.top, &["hash-object", "--", path.as_str()]).await.ok()?;
        if let Some(same) = deleted.iter().find(|old| old.blob == blob.trim()) {
            return Some(same.path.clone());
        }
        let new = lines(file.after.text.as_deref()?);
        order::sort_by_key(&mut deleted, |old| {
            (
                old.path.name() != path.name(),
                old.path.parent() != path.parent(),
                old.path.extension() != path.extension(),
            )
        });
        for candidate in deleted.into_iter().take(MOST_COMPARED) {
            let text = self.content(revision, &candidate.path, true).await.and_then(|content| content.text);
            let old = lines(text.as_deref().unwrap_or_default());
            if 2 * old.intersection(&new).count() >= old.len().max(new.len()).max(1) {
                return Some(candidate.path);
            }
        }
        None
    }

    async fn deleted_since(&self, revision: &str) -> Vec<Deleted> {
        if let Some(known) = self.deleted.borrow().get(revision) {
            return known.clone();
        }
        let args = ["diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--diff-filter=D", revision, "--"];
        let listed = self.git(&self.top, &args).await.unwrap_or_default();
        let (mut fields, mut deleted) = (listed.split('\0'), Vec::new());
        // An entry is `:MODE MODE BLOB BLOB D`, and then the path.
        while let Some((blob, way)) = fields.next().and_then(|entry| entry.split(' ').nth(2)).zip(fields.next()) {
            deleted.push(Deleted { path: self.top.join(way), blob: blob.into() });
        }
        self.deleted.borrow_mut().insert(revision.into(), deleted.clone());
        deleted
    }
}

fn lines(text: &str) -> HashSet<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}
