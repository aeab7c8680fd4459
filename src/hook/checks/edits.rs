//! The checks around an edit.

use cora_model::config::{Active, CheckAction, CheckKind};
use cora_model::edit::{After, Edit};
use cora_model::event::Outcome;

use super::file::{self, Content, File};
use super::git::{Changed, Repository};
use super::{command, disk, place::Place, report::Report};
use crate::context::Hook;

pub async fn before(hook: &Hook<'_>, checks: &[&Active], edit: &Edit) -> Report {
    let (system, mut report) = (&*hook.world.system, Report::default());
    if checks.is_empty() {
        return report;
    }
    for change in &edit.changes(system) {
        let (text, is_partial) = match &change.after {
            After::Text(text) => (text, false),
            After::Unknown { text, .. } => (text, true),
            After::Deleted => continue,
        };
        let Some(place) = Place::of(system, hook.root, &change.path) else { continue };
        if is_partial {
            hook.once(&put_off(&place)).await;
        }
        let old_place = change.moved_from.as_ref().and_then(|path| Place::of(system, hook.root, path));
        let (before, after) = (change.before.as_deref().map(Content::of), Content::of(text));
        let file = File { place, old_place, before, after, is_partial };
        let found = file::judge(system, checks, &file);
        if !found.findings.is_empty() && found.findings.iter().all(|finding| finding.action < CheckAction::Deny) {
            // It may now be written, and the next shell command is not to bring it up again.
            hook.once(&disk::reported(&file)).await;
        }
        report.add(found);
    }
    report
}

pub async fn after(
    hook: &Hook<'_>,
    checks: &[&Active],
    commands: &[&Active],
    edit: &Edit,
    outcome: &Outcome,
) -> Report {
    let system = &*hook.world.system;
    let paths = edit.destinations();
    let edited: Vec<_> =
        paths.iter().filter(|path| system.exists(path)).filter_map(|path| Place::of(system, hook.root, path)).collect();
    let mut report = Report::default();
    for place in &edited {
        report.add(catch_up(hook, checks, place, matches!(edit, Edit::Opaque { .. }), outcome).await);
    }
    report.add(command::judge(hook, commands, &edited).await);
    report
}

/// What could not be said before the edit: findings in a result that was unknown, and warnings that the host dropped.
async fn catch_up(hook: &Hook<'_>, checks: &[&Active], place: &Place, is_opaque: bool, outcome: &Outcome) -> Report {
    let was_unknown = !checks.is_empty() && (is_opaque || hook.has_claimed(&put_off(place)));
    let owes_warnings = !hook.host.profile().takes_context_before_a_tool;
    let is_due = |check: &&Active| {
        let may_warn = check.action() == CheckAction::Warn || check.kind == CheckKind::Size;
        (was_unknown && !file::judges_path_alone(check)) || (owes_warnings && may_warn)
    };
    let due: Vec<_> = checks.iter().copied().filter(is_due).collect();
    let mut report = if due.is_empty() { Report::default() } else { judge_result(hook, &due, place, outcome).await };
    report.findings.retain(|finding| was_unknown || finding.action == CheckAction::Warn);
    report
}

async fn judge_result(hook: &Hook<'_>, checks: &[&Active], place: &Place, outcome: &Outcome) -> Report {
    let (system, mut report) = (&*hook.world.system, Report::default());
    let loaded = disk::Reader::new(hook.world, hook.root, checks).load(&Changed::at(place.path.clone()), &mut report);
    let Some(mut file) = loaded else { return report };
    if let Some(original) = &outcome.original {
        file.before = Some(Content::of(original.clone()));
    } else if file::past_matters(system, checks, &file)
        && let Some(repository) = Repository::holding(hook.world, &place.path)
    {
        repository.recall("HEAD", hook.root, &mut file).await;
    }
    report.add(file::judge(system, checks, &file));
    report
}

/// Marks a file whose edit could not be judged in advance.
fn put_off(place: &Place) -> String {
    format!("check later {}", place.way)
}
