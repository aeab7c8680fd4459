//! The checks around an edit.

use super::file::{self, Content, File};
use super::git::{Changed, Repository};
use super::{command, disk, place::Place, report::Report};
use crate::config::{Active, CheckAction};
use crate::edit::{After, Edit};
use crate::event::Outcome;
use crate::hook::Hook;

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
    for place in edited.iter().filter(|_| !checks.is_empty()) {
        let was_put_off = matches!(edit, Edit::Opaque { .. }) || hook.has_claimed(&put_off(place));
        if was_put_off || !hook.host.takes_context_before_a_tool() {
            let mut found = judge_result(hook, checks, place, outcome).await;
            // What asks or denies has had its say, unless the result was unknown then.
            let is_due = |check: &str| {
                was_put_off && checks.iter().any(|own| own.name == check && !file::judges_path_alone(own))
            };
            found.findings.retain(|finding| {
                is_due(&finding.check)
                    || (finding.action == CheckAction::Warn && !hook.host.takes_context_before_a_tool())
            });
            report.add(found);
        }
    }
    report.add(command::judge(hook, commands, &edited).await);
    report
}

async fn judge_result(hook: &Hook<'_>, checks: &[&Active], place: &Place, outcome: &Outcome) -> Report {
    let mut report = Report::default();
    let Some(mut file) =
        disk::Reader::new(hook.world, hook.root, checks).load(&Changed::at(place.path.clone()), &mut report)
    else {
        return report;
    };
    match (&outcome.original, Repository::holding(hook.world, &place.path)) {
        (Some(original), _) => file.before = Some(Content::of(original.clone())),
        (None, Some(repository)) => repository.recall("HEAD", &mut file).await,
        (None, None) => {}
    }
    report.add(file::judge(&*hook.world.system, checks, &file));
    report
}

/// Marks a file whose edit could not be judged in advance.
fn put_off(place: &Place) -> String {
    format!("check later {}", place.way)
}
