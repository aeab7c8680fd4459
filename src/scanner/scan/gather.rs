use std::collections::BTreeSet;
use std::rc::Rc;

use cora_base::{path::Path, system::System, text::plain};
use cora_model::config::ProjectConfig;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Plan, ui_files};
use crate::app::rendering::{self, AppSources};
use crate::app::{projects::files_of, scripts::Scripts, search::AbsentPage, search::LeftRoute, search::SearchCoverage};
use crate::issues::{PageScan, ProjectScan, Scan, messages as text};
use crate::page::address::page_key;

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub struct AppResult {
    pub scanned: ProjectScan,
    pub coverage: SearchCoverage,
    pub sources: AppSources,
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
    scan.unrendered_ui = match plan.files.is_empty() {
        true => unrendered_ui(system, scripts, plan, &results),
        false => Some(scan.unrendered.clone()),
    };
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
