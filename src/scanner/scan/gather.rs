use std::collections::BTreeSet;
use std::rc::Rc;

use cora_base::{file_kinds::FileKind, path::Path, system::System, text::plain};
use cora_model::config::ProjectConfig;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Plan, changed::compared, ui_files};
use crate::app::changes::{Widening, messages::widened};
use crate::app::rendering::{self, AppSources};
use crate::app::{projects::files_of, scripts::Scripts, search::AbsentPage, search::LeftRoute, search::SearchCoverage};
use crate::issues::{Comparison, PageScan, ProjectScan, Scan, messages as text};
use crate::page::address::page_key;

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub struct AppResult {
    pub scanned: ProjectScan,
    pub coverage: SearchCoverage,
    pub sources: AppSources,
    /// Why its pages have shown that a scan of changes must check them all.
    #[serde(default)]
    #[tsify(optional)]
    pub widened: Vec<Widening>,
}

impl AppResult {
    /// Of an app and its Storybook.
    pub fn with(mut self, stories: Self) -> Self {
        let absent = stories.coverage.absent.into_iter();
        self.coverage.absent.extend(absent.map(|page| AbsentPage { at: page.at + self.scanned.pages.len(), ..page }));
        self.coverage.known += stories.coverage.known;
        self.coverage.notes.extend(stories.coverage.notes);
        self.scanned.pages.extend(stories.scanned.pages);
        self.sources.pages.extend(stories.sources.pages);
        self.sources.named.extend(stories.sources.named);
        self
    }
}

/// Takes a result for each of the plan's apps, in their order.
pub fn gather(system: &dyn System, scripts: &Rc<dyn Scripts>, plan: &Plan, mut results: Vec<AppResult>) -> Scan {
    drop_pages_of_other_apps(&mut results);
    let apps: Vec<_> =
        plan.apps.iter().zip(&results).map(|(app, it)| (&app.project.project.root, &it.sources)).collect();
    let mut scan = Scan { unrendered: absent_from(system, scripts, &plan.top, &apps, &plan.files), ..Scan::default() };
    scan.unrendered_ui = match &plan.changed {
        Some(_) => Some(absent_from(system, scripts, &plan.top, &apps, &changed_ui(system, plan))),
        None if plan.files.is_empty() => unrendered_ui(system, scripts, plan, &results),
        None => Some(scan.unrendered.clone()),
    };
    if let Some(comparison) = &plan.changed {
        let widened = reasons_to_widen(system, plan, &results);
        let concerns_an_app = plan.apps.iter().flat_map(|app| &app.project.changes).any(|it| !it.files.is_empty());
        scan.notes = [compared(comparison, concerns_an_app)].into_iter().chain(widened.clone()).collect();
        scan.changed = Some(Comparison { widened, ..comparison.clone() });
    }
    for AppResult { mut scanned, mut coverage, .. } in results {
        let is_idle = |page: &mut PageScan| coverage.idle.contains(&page_key(&page.route));
        let left = |page: PageScan| LeftRoute {
            route: plain(&page.route),
            reason: plain(&page.not_scanned.unwrap_or_default()),
        };
        let idle: Vec<_> = scanned.pages.extract_if(.., is_idle).map(left).collect();
        coverage.left.extend(idle);
        let unlinked = BTreeSet::from_iter(coverage.unlinked);
        for page in scanned.pages.iter_mut().filter(|page| unlinked.contains(&page_key(&page.route))) {
            page.is_unlinked = true;
            page.states.iter_mut().for_each(|state| state.is_unlinked = true);
        }
        scan.left_out.extend(coverage.left_out);
        scan.need_example.extend(coverage.need_example);
        scan.notes.extend(coverage.notes.iter().map(|note| text::of_app(&scanned.name, note)));
        scan.projects.push(ProjectScan { known_routes: coverage.known, left_routes: coverage.left, ..scanned });
    }
    scan
}

fn changed_ui(system: &dyn System, plan: &Plan) -> Vec<Path> {
    let files = plan.apps.iter().flat_map(|app| &app.project.changes).flat_map(|changes| &changes.files);
    let is_own_ui = |file: &&Path| FileKind::Ui.includes(file) && file.inside(&plan.top.root).is_some();
    files.filter(is_own_ui).filter(|file| system.exists(file)).cloned().collect()
}

fn reasons_to_widen(system: &dyn System, plan: &Plan, results: &[AppResult]) -> Vec<String> {
    let root = system.real_or_given(&plan.top.root);
    let reasons = plan.apps.iter().zip(results).flat_map(|(app, result)| {
        let planned = app.project.changes.iter().flat_map(|changes| &changes.widened);
        let all: Vec<_> = planned.chain(&result.widened).cloned().collect();
        widened(&root, &all).into_iter().map(|reason| text::of_app(&app.project.name, &reason))
    });
    reasons.collect()
}

/// Nothing where pages were named, since most files are then on none of them.
fn unrendered_ui(
    system: &dyn System,
    scripts: &Rc<dyn Scripts>,
    plan: &Plan,
    results: &[AppResult],
) -> Option<Vec<String>> {
    let mut all = Vec::new();
    for (app, result) in plan.apps.iter().zip(results) {
        let project = app.project.pages.is_none().then_some(&app.project.project)?;
        let absent =
            rendering::unrendered(system, scripts, &project.root, &result.sources, &ui_files::of_app(system, project)?);
        all.extend(absent.iter().map(|file| file.relative_to(&plan.top.root)));
    }
    Some(all)
}

/// Where one app has a named page, those that lack it have not failed. A page that none has stays in each result.
fn drop_pages_of_other_apps(results: &mut [AppResult]) {
    let mut present = BTreeSet::new();
    for AppResult { scanned, coverage, .. } in results.iter() {
        let pages = scanned.pages.iter().enumerate();
        let found = pages.filter(|(at, _)| coverage.absent.iter().all(|absent| absent.at != *at));
        present.extend(found.map(|(_, page)| page.route.clone()));
    }
    for AppResult { scanned, coverage, .. } in results {
        for (at, page) in std::mem::take(&mut scanned.pages).into_iter().enumerate() {
            match coverage.absent.iter().find(|absent| absent.at == at && present.contains(&page.route)) {
                Some(absent) => coverage.notes.push(absent.note.clone()),
                None => scanned.pages.push(page),
            }
        }
    }
}

/// Those of `files` of which it is known that no page of these apps rendered, loaded or imported them, each once and
/// from the root.
pub(super) fn absent_from(
    system: &dyn System,
    scripts: &Rc<dyn Scripts>,
    top: &ProjectConfig,
    apps: &[(&Path, &AppSources)],
    files: &[Path],
) -> Vec<String> {
    let mut settled = BTreeSet::new();
    for (root, sources) in apps.iter().filter(|_| !files.is_empty()) {
        let own = files_of(system, top, root, files);
        let absent: BTreeSet<_> = rendering::unrendered(system, scripts, root, sources, &own).into_iter().collect();
        settled.extend(own.into_iter().filter(|file| !absent.contains(file)));
    }
    files.iter().filter(|file| settled.insert((*file).clone())).map(|file| file.relative_to(&top.root)).collect()
}
