//! The checks around a shell command: what it would write or commit, and what it has left on disk.

use std::cmp::Reverse;

use cora_base::order;

use cora_model::config::{Active, CheckKind};
use cora_model::{edit::Edit, event::Outcome};

use super::commit::{self, Staged};
use super::disk::{self, Reader};
use super::file::{self, File};
use super::git::{Changed, Repository};
use super::report::{Failure, Report};
use super::{edits, events::MAX_FINDINGS};
use crate::{context::Hook, guard::shell};

/// How many of a script's printed texts are judged. Each costs a read of its file.
const MAX_EDITS: usize = 64;

/// A patch, a here-document or an `echo` into a file is an edit whose text stands in the command.
pub async fn written(hook: &Hook<'_>, checks: &[&Active], command: &str) -> Report {
    let mut report = Report::default();
    if checks.is_empty() {
        return report;
    }
    // A script may print a file piece by piece, so a piece is not held to what the whole must be.
    let is_for_pieces = |check: &&Active| check.kind == CheckKind::Secrets || file::judges_path_alone(check);
    let for_pieces: Vec<_> = checks.iter().copied().filter(is_for_pieces).collect();
    for edit in edits(hook, command) {
        let checks = if matches!(edit, Edit::Patch { .. }) { checks } else { &for_pieces };
        report.add(edits::before(hook, checks, &edit).await);
    }
    report
}

pub fn edits(hook: &Hook, command: &str) -> Vec<Edit> {
    let commands = shell::commands(hook.world, &hook.event.cwd, command);
    shell::edits(&*hook.world.system, &commands).take(MAX_EDITS).collect()
}

pub async fn committed(hook: &Hook<'_>, checks: &[&Active], command: &str) -> Report {
    let mut report = Report::default();
    let Some(first) = checks.first() else { return report };
    for commit in commit::commits(hook.world, &hook.event.cwd, command) {
        let Some(repository) = Repository::holding(hook.world, &commit.cwd) else { continue };
        match commit.files(&repository).await {
            Ok(files) => judge_staged(hook, checks, &repository, &files, &mut report).await,
            Err(cause) => report.failures.push(Failure::new(first, cause)),
        }
    }
    report
}

pub async fn after(hook: &Hook<'_>, checks: &[&Active], outcome: &Outcome) -> Report {
    let (system, mut report) = (&*hook.world.system, Report::default());
    let Some(first) = checks.first() else { return report };
    // The agent may be at work in a worktree or a submodule.
    let nested =
        Repository::holding(hook.world, &hook.event.cwd).filter(|nested| nested.top.inside(hook.root).is_some());
    let folder = nested.map_or(hook.root.clone(), |nested| nested.top);
    let repository = Repository::holding(hook.world, &folder);
    let mut changed = match (&outcome.changed, &repository) {
        (Some(listed), _) => listed.iter().cloned().map(Changed::at).collect(),
        (None, Some(repository)) => match repository.status(&folder, &["--", "."]).await {
            Ok(changed) => changed,
            Err(cause) => return Report { failures: vec![Failure::new(first, cause)], ..report },
        },
        (None, None) => return report,
    };
    // Should there be too many, those that this command touched are read.
    order::sort_by_key(&mut changed, |changed| Reverse(system.metadata(&changed.path).map(|file| file.modified)));

    let mut reader = Reader::new(hook.world, hook.root, checks);
    for changed in &changed {
        let Some(mut file) = reader.load(changed, &mut report) else { continue };
        if has_findings(hook, checks, &file) && hook.once(&disk::reported(&file)).await {
            if let Some(repository) = &repository {
                repository.recall("HEAD", hook.root, &mut file).await;
            }
            report.add(file::judge(system, checks, &file));
        }
        if report.findings.len() >= MAX_FINDINGS {
            break;
        }
    }
    report
}

async fn judge_staged(
    hook: &Hook<'_>,
    checks: &[&Active],
    repository: &Repository<'_>,
    files: &[Staged],
    report: &mut Report,
) {
    let mut reader = Reader::new(hook.world, hook.root, checks);
    for Staged { changed, differs_on_disk } in files {
        let file =
            if *differs_on_disk { from_index(hook, repository, changed).await } else { reader.load(changed, report) };
        let Some(mut file) = file.filter(|file| has_findings(hook, checks, file)) else { continue };
        repository.recall("HEAD", hook.root, &mut file).await;
        if has_findings(hook, checks, &file) {
            let found = file::judge(&*hook.world.system, checks, &file);
            // What a merge brings from the other branch was committed before.
            repository.recall("MERGE_HEAD", hook.root, &mut file).await;
            if has_findings(hook, checks, &file) {
                report.add(found);
            }
        }
    }
}

async fn from_index(hook: &Hook<'_>, repository: &Repository<'_>, changed: &Changed) -> Option<File<'static>> {
    let file = changed.file(hook.world, hook.root)?;
    Some(File { after: repository.content("", &changed.path, true).await?, ..file })
}

/// A file that has none with nothing to compare it to has none at all, which spares asking git for its past.
fn has_findings(hook: &Hook, checks: &[&Active], file: &File) -> bool {
    !file::judge(&*hook.world.system, checks, file).findings.is_empty()
}
