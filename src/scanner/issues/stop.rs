//! Whether edits are clean, by the hook's own scan of their pages. Anything short of a full answer is not.

pub mod messages;
mod server;
mod users;

use std::rc::Rc;

use cora_base::{path::Path, system::System, world::World};
use cora_model::stop_scan::{StopOutcome, StopScan};
use serde::Deserialize;
use tsify::Tsify;

use self::messages as text;
pub use self::server::{SeenServer, refuse_server};
use super::group::{self, Group};
use super::{PageScan, Scan, baseline::Baselines, report, run::FixerRun};
use crate::app::kinds::{FileRole, has_markup, role_of};
use crate::app::rendering::{self, AppSources};
use crate::app::scripts::Scripts;
use crate::page::messages::{SCRIPT_FAILED, SIGN_IN_FAILED};
use crate::page::state::{Move, Obstacle, UnreachedState, state_name};

const MOST_ISSUES: usize = 20;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct EditsScan {
    pub run: FixerRun,
    pub files: Vec<Path>,
    pub scan: Scan,
    pub apps: Vec<EditedApp>,
    pub servers: Vec<SeenServer>,
    /// The scan was ended once it could not be clean.
    pub is_cut: bool,
    /// No rule ran on the states that named none of the files.
    pub has_skipped_states: bool,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct EditedApp {
    pub root: Path,
    /// The edited files that it may render.
    pub files: Vec<Path>,
    pub sources: AppSources,
    #[serde(default)]
    #[tsify(optional)]
    pub built_at: Option<u64>,
}

/// Also has the run remember the issues that it names, for the fixer's `verify_fix`.
pub async fn judge(world: &World, scripts: &Rc<dyn Scripts>, edits: &EditsScan) -> Result<StopScan, String> {
    let EditsScan { run, files, scan, .. } = edits;
    let system = &*world.system;
    let refusal = refuse_files(system, &run.root, files).or_else(|| refuse_sign_in(scan));
    // The issues of an old build are not those of the edits.
    let refusal = refusal.or_else(|| server::refuse_build(system, edits));
    let work = if refusal.is_some() { Vec::new() } else { work_in(world, &run.root, files, scan)? };
    if work.is_empty() {
        run.discard(world).await;
        return Ok(refusal.unwrap_or_else(|| match shortfall(system, scripts, edits) {
            Some(shortfall) => StopScan::new(StopOutcome::NotClean, shortfall),
            None => StopScan::new(StopOutcome::Clean, text::clean(files.len(), pages(scan).map(|it| &*it.route))),
        }));
    }
    run.remember(world, &work, None).await?;
    let found = report::describe(&run.root, scan, &work).result.findings;
    let issues = found.issues.iter().chain(&found.review).take(MOST_ISSUES).map(text::issue).collect();
    Ok(StopScan { issues, ..StopScan::new(StopOutcome::NotClean, text::found(work.len())) })
}

/// What needs no browser to tell.
pub fn refuse_files(system: &dyn System, root: &Path, files: &[Path]) -> Option<StopScan> {
    let gone = files.iter().find(|file| !system.exists(file))?;
    Some(StopScan::new(StopOutcome::NotClean, text::deleted(&gone.relative_to(root))))
}

/// `slow` are the pages under way. Where the scan `has_begun` none, any other would wait as long.
pub fn timed_out(slow: Vec<String>, has_begun: bool) -> StopScan {
    if !has_begun {
        return StopScan::new(StopOutcome::Failed, text::NO_START);
    }
    StopScan { summary: text::timed_out(&slow), slow, ..StopScan::new(StopOutcome::TimedOut, "") }
}

/// Whether a part of the scan already holds work for a fixer.
pub fn has_work(world: &World, root: &Path, files: &[Path], part: &Scan) -> Result<bool, String> {
    Ok(!work_in(world, root, files, part)?.is_empty())
}

/// Each has elements of its own, so a state that names none of them shows nothing of them.
pub fn are_components(system: &dyn System, root: &Path, files: &[Path]) -> bool {
    files.iter().all(|file| matches!(role_of(system, root, file), FileRole::Component(_)))
}

fn work_in<'a>(world: &World, root: &Path, files: &[Path], scan: &'a Scan) -> Result<Vec<Group<'a>>, String> {
    let mut groups = group::of_scan(world, &Baselines { root: root.clone(), flag: None }, scan)?;
    groups.retain(|group| if group.is_review() { group.lies_in(root, files) } else { !group.accepted });
    Ok(groups)
}

fn refuse_sign_in(scan: &Scan) -> Option<StopScan> {
    let page = pages(scan).find(|page| page.not_scanned.as_ref().is_some_and(|it| it.starts_with(SIGN_IN_FAILED)))?;
    Some(StopScan::new(StopOutcome::Failed, text::not_whole(page)))
}

/// The first thing that the scan has left unseen.
fn shortfall(system: &dyn System, scripts: &Rc<dyn Scripts>, edits: &EditsScan) -> Option<String> {
    let EditsScan { run, files, scan, apps, .. } = edits;
    if let Some(page) = pages(scan).find(|page| !page.is_whole()) {
        return Some(text::not_whole(page));
    }
    let left_routes = scan.projects.iter().flat_map(|project| &project.left_routes).map(|left| &left.route);
    if let Some(route) = scan.left_out.iter().chain(&scan.need_example).chain(left_routes).next() {
        return Some(text::left_out(route));
    }
    let unopened = |page: &PageScan, matters: &dyn Fn(&UnreachedState) -> bool| {
        let left = page.exploration.unreached.iter().find(|left| matters(left))?;
        Some(text::unopened(&page.name_with(&state_name(&left.moves)), &left.cause))
    };
    // Where a state has crashed, nothing tells whose files it would have shown.
    let has_crashed = |left: &UnreachedState| matches!(left.cause, Obstacle::Failed { .. });
    if let Some(crash) = pages(scan).find_map(|page| unopened(page, &has_crashed)) {
        return Some(crash);
    }
    if edits.is_cut {
        return Some(text::CUT.into());
    }

    let mut shown = Vec::new();
    for app in apps {
        let unproven = rendering::unproven(system, scripts, &app.root, &app.sources, &app.files);
        shown.extend(app.files.iter().filter(|file| !unproven.contains(file)));
    }
    let is_listed = |file: &Path, list: fn(&rendering::PageSources) -> &Vec<String>| {
        let has = |app: &EditedApp| app.sources.pages.iter().flat_map(list).any(|it| app.root.join(it) == *file);
        apps.iter().any(has)
    };
    let is_named = |file: &Path| is_listed(file, |page| &page.rendered);
    // That a page imports a component does not mean that it shows it.
    let needs_naming = |file: &Path| {
        edits.has_skipped_states
            || role_of(system, &run.root, file) == FileRole::Helper && has_markup(system, &run.root, file)
    };
    let is_seen = |file: &&Path| shown.contains(file) && (is_named(file) || !needs_naming(file));
    if let Some(file) = files.iter().find(|file| !is_seen(file)) {
        return Some(text::unrendered(&file.relative_to(&run.root)));
    }
    if let Some((file, user)) = apps.iter().find_map(|app| users::unseen_use(system, scripts, app)) {
        return Some(text::unseen_use(file.name(), user.name()));
    }

    // A style sheet may show in any state, and a closed part by any trigger.
    let may_be_anywhere = files.iter().any(|file| !is_named(file) || is_listed(file, |page| &page.hidden));
    let concerns = |moves: &[Move]| {
        let openers: Vec<_> = moves.iter().filter_map(Move::opener).collect();
        may_be_anywhere || openers.is_empty() || openers.iter().any(|opener| opener.is_edited || !opener.is_shared)
    };
    pages(scan).find_map(|page| {
        if let Some(left) = unopened(page, &|left| concerns(&left.moves)) {
            return Some(left);
        }
        let has_thrown = |state: &PageScan| state.notes.iter().any(|note| note.starts_with(SCRIPT_FAILED));
        let was_judged = |state: &PageScan| concerns(&state.moves) || !state.ran.is_empty() || has_thrown(state);
        page.states.iter().find(|state| !state.is_whole() && was_judged(state)).map(text::not_whole)
    })
}

fn pages(scan: &Scan) -> impl Iterator<Item = &PageScan> {
    scan.projects.iter().flat_map(|project| &project.pages)
}
