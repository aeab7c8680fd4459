use std::collections::BTreeSet;

use serde::Deserialize;
use tsify::Tsify;

use super::Plan;
use crate::app::search::Coverage;
use crate::issues::{ProjectScan, Scan};
use crate::messages::issues as text;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct AppResult {
    pub scanned: ProjectScan,
    pub coverage: Coverage,
}

/// Takes a result for each of the plan's apps, in their order.
pub fn gather(plan: &Plan, mut results: Vec<AppResult>) -> Scan {
    drop_pages_of_other_apps(&mut results);
    let mut scan = Scan { unrendered: unrendered(plan, &results), ..Scan::default() };
    for AppResult { scanned, coverage } in results {
        scan.left_out.extend(coverage.left_out);
        scan.need_example.extend(coverage.need_example);
        scan.notes.extend(coverage.notes.iter().map(|note| text::of_app(&scanned.name, note)));
        scan.projects.push(scanned);
    }
    scan
}

/// Where one app has a named page, those that lack it have not failed. A page that none has stays in each result.
fn drop_pages_of_other_apps(results: &mut [AppResult]) {
    let mut present = BTreeSet::new();
    for AppResult { scanned, coverage } in results.iter() {
        let pages = scanned.pages.iter().enumerate();
        let found = pages.filter(|(at, _)| coverage.absent.iter().all(|absent| absent.at != *at));
        present.extend(found.map(|(_, page)| page.route.clone()));
    }
    for AppResult { scanned, coverage } in results {
        for (at, page) in std::mem::take(&mut scanned.pages).into_iter().enumerate() {
            match coverage.absent.iter().find(|absent| absent.at == at && present.contains(&page.route)) {
                Some(absent) => coverage.notes.push(absent.note.clone()),
                None => scanned.pages.push(page),
            }
        }
    }
}

/// The files that were asked about and that no app renders, each once.
fn unrendered(plan: &Plan, results: &[AppResult]) -> Vec<String> {
    let mut settled = BTreeSet::new();
    for (app, AppResult { coverage, .. }) in plan.apps.iter().zip(results) {
        settled.extend(app.project.files.iter().flatten().filter(|file| !coverage.unrendered.contains(file)));
    }
    plan.files.iter().filter(|file| settled.insert(file)).map(|file| file.relative_to(&plan.top.root)).collect()
}
