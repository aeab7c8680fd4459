//! Reading changed files for the checks, within limits.

use cora_base::{digest::digest, path::Path, world::World};
use cora_model::config::Active;

use super::file::{self, Content, File};
use super::git::{Changed, MAX_TEXT_BYTES};
use super::messages as text;
use super::report::{Failure, Report};

/// For one event, so that an unignored build folder does not stall every command.
const MAX_FILES: usize = 5_000;
const MAX_BYTES: u64 = 128 << 20;

pub struct Reader<'a> {
    world: &'a World,
    root: &'a Path,
    checks: &'a [&'a Active],
    files_left: usize,
    bytes_left: u64,
}

impl<'a> Reader<'a> {
    pub fn new(world: &'a World, root: &'a Path, checks: &'a [&'a Active]) -> Self {
        Self { world, root, checks, files_left: MAX_FILES, bytes_left: MAX_BYTES }
    }

    pub fn without_limits(self) -> Self {
        Self { files_left: usize::MAX, bytes_left: u64::MAX, ..self }
    }

    /// The file as it is now, with its text where a check needs that. Text that cannot be had is a failure.
    pub fn load(&mut self, changed: &Changed, report: &mut Report) -> Option<File<'static>> {
        let mut file = changed.file(self.world, self.root)?;
        file.after.size = self.world.system.metadata(&changed.path).filter(|metadata| !metadata.is_folder)?.size;
        if let Some(check) = self.checks.iter().find(|check| file::needs_text(check) && file.place.is_covered_by(check))
            && let Err(cause) = self.read(&mut file)
            && report.failures.last().is_none_or(|last| last.cause != cause)
        {
            report.failures.push(Failure::new(check, cause));
        }
        Some(file)
    }

    pub fn read(&mut self, file: &mut File) -> Result<(), String> {
        if file.after.size > MAX_TEXT_BYTES {
            return Err(text::unchecked(&file.place.way, &text::over_limit(MAX_TEXT_BYTES)));
        }
        let left = self.files_left.checked_sub(1).zip(self.bytes_left.checked_sub(file.after.size));
        (self.files_left, self.bytes_left) = left.ok_or_else(|| text::too_many_files(MAX_FILES, MAX_BYTES))?;
        let bytes =
            self.world.system.read(&file.place.path).map_err(|cause| text::unchecked(&file.place.way, &cause))?;
        file.after = Content::of_bytes(&bytes.unwrap_or_default());
        Ok(())
    }
}

/// The claim that a session has been told of this file with this content.
pub fn reported(file: &File) -> String {
    // Hashing megabytes would cost more than the checks do, and a large file rarely changes without its size.
    let text = file.after.text.as_deref().filter(|text| text.len() < 1 << 20).unwrap_or_default();
    format!("checked {} {} {}", file.place.way, file.after.size, digest(text))
}
