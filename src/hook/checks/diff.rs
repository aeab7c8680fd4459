//! `cora check`: the file checks and the guard's comment rule over a diff, for edits that no hook saw.

use std::collections::BTreeSet;

use cora_base::{path::Path, world::World};
use cora_model::config::CheckKind::{Ids, Secrets, Size, Write};
use cora_model::config::{self, Active, CheckAction, ProjectConfig};
use cora_model::secrets;
use serde::Serialize;

use super::file::{self, File};
use super::git::{Changed, Repository};
use super::report::{Failure, Finding, Report};
use super::{disk::Reader, history::History, messages::commands as text};
use crate::guard::comments;

#[derive(Debug, Serialize, tsify::Tsify)]
pub struct DiffVerdict {
    pub text: String,
    /// Nothing was found that would ask or deny.
    pub passed: bool,
}

/// Judges the working tree against the commit at which it left `base`, or against `HEAD`.
pub async fn check(world: &World, loaded: &ProjectConfig, base: Option<&str>) -> Result<DiffVerdict, String> {
    let root = &loaded.root;
    let repository = Repository::holding(world, root).ok_or_else(|| text::no_repository(root.as_str()))?;
    let start = starting_point(&repository, base).await?;
    let active = config::active_with(&loaded.config, &config::apps::load_all(world, loaded).await?);
    let checks: Vec<&Active> =
        active.iter().filter(|check| [Write, Ids, Secrets, Size].contains(&check.kind)).collect();

    let mut reader = Reader::new(world, root, &checks).without_limits();
    let (mut report, mut count) = (Report::default(), 0);
    let mut history = History::new(&checks);
    for changed in changes(&repository, root, start.as_deref()).await? {
        let Some(mut file) = reader.load(&changed, &mut report) else { continue };
        if file.after.text.is_none()
            && comments::is_source(&file.place.path)
            && let Err(cause) = reader.read(&mut file)
            && report.failures.last().is_none_or(|last| last.cause != cause)
        {
            report.failures.push(Failure { check: text::COMMENT_RULE.into(), cause });
        }
        if file::past_matters(&*world.system, &checks, &file) || !suppressions(&file).is_empty() {
            repository.recall(start.as_deref().unwrap_or("HEAD"), root, &mut file).await;
            report.findings.extend(suppressions(&file));
        }
        report.add(file::judge(&*world.system, &checks, &file));
        history.pass_over(&file);
        count += 1;
    }
    if let Some(start) = start.as_deref().filter(|_| base.is_some()) {
        report.add(history.judge(world, &repository, root, start).await?);
    }
    report.drop_repeats();
    Ok(verdict(&report, count, &checks))
}

/// Nothing in a repository that has no commit yet.
async fn starting_point(repository: &Repository<'_>, base: Option<&str>) -> Result<Option<String>, String> {
    let git = async |args: &[&str]| repository.git(&repository.top, args).await.map(|id| id.trim().to_owned());
    // Shows that git runs and trusts the repository, so that a failure below is about the commit.
    git(&["rev-parse", "--git-dir"]).await?;
    let commit = format!("{}^{{commit}}", base.unwrap_or("HEAD"));
    let commit = git(&["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]).await.ok();
    let Some(base) = base else { return Ok(commit) };
    let commit = commit.ok_or_else(|| text::unknown_base(base))?;
    git(&["merge-base", &commit, "HEAD"]).await.map(Some).map_err(|_| text::no_shared_commit(base))
}

async fn changes(repository: &Repository<'_>, root: &Path, start: Option<&str>) -> Result<Vec<Changed>, String> {
    let mut changes = repository.status(root, &["--", "."]).await?;
    let Some(start) = start else { return Ok(changes) };
    changes.retain(|changed| changed.status == *b"??");
    let args =
        ["diff", "--name-status", "-z", "--find-renames", "--no-relative", "--ignore-submodules", start, "--", "."];
    let output = repository.git(root, &args).await?;
    let mut fields = output.split('\0');
    while let Some((status, way)) = fields.next().zip(fields.next()) {
        let first = repository.top.join(way);
        let moved_to = status.starts_with(['R', 'C']).then(|| fields.next()).flatten();
        changes.push(match moved_to {
            Some(way) => Changed { moved_from: Some(first), ..Changed::at(repository.top.join(way)) },
            None => Changed::at(first),
        });
    }
    changes.sort_by(|one, other| one.path.cmp(&other.path));
    changes.dedup_by(|one, other| one.path == other.path);
    Ok(changes)
}

fn suppressions(file: &File) -> Vec<Finding> {
    let old = file.before.as_ref().and_then(|before| before.text.as_deref()).unwrap_or_default();
    let from = &file.old_place.as_ref().unwrap_or(&file.place).path;
    let widened =
        comments::widened_by_move(from, old, &file.place.path, file.after.text.as_deref().unwrap_or_default());
    let finding = |silenced| Finding {
        check: text::COMMENT_RULE.into(),
        action: CheckAction::Ask,
        found: text::suppression(&file.place.way, silenced),
        advice: text::FIX_THE_CAUSE.into(),
    };
    widened.iter().map(finding).collect()
}

fn verdict(report: &Report, files: usize, checks: &[&Active]) -> DiffVerdict {
    let fails = |finding: &&Finding| finding.action > CheckAction::Warn;
    let errors = report.findings.iter().filter(fails).count();
    let mut lines: Vec<_> = report
        .findings
        .iter()
        .map(|finding| text::line(fails(&finding), &finding.check, &finding.found, &finding.advice))
        .collect();
    lines.extend(report.failures.iter().map(|failure| text::line(false, &failure.check, &failure.cause, "")));
    let names = Vec::from_iter(checks.iter().map(|check| check.name.as_str()).collect::<BTreeSet<_>>());
    lines.push(text::summary(files, &names, errors, lines.len() - errors));
    DiffVerdict { text: secrets::redact(&lines.join("\n")), passed: errors == 0 }
}
