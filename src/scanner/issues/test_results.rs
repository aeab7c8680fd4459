//! What the team's own tests have found, kept under `.cora/tests/` so that `baseline accept --issue` can take it.

use cora_base::{digest::digest, path::Path, state, world::World};

use super::baseline::{self, BaselineChange, Baselines};
use super::result::ScanResult;
use super::{Scan, group, messages as text, report, run::to_json};

const KEPT_MS: u64 = 7 * 24 * 60 * 60 * 1000;

/// Judges a state that a test has reached. It never writes a baseline.
pub async fn judge_test(world: &World, baselines: &Baselines, mut scan: Scan) -> Result<ScanResult, String> {
    scan.projects.iter_mut().flat_map(|project| &mut project.pages).for_each(|page| page.is_of_test = true);
    let mut result = report(world, baselines, &scan)?.result;
    if result.findings.issues.iter().any(|issue| !issue.baseline)
        && let Err(cause) = save(world, &baselines.root, &scan).await
    {
        result.findings.caveats.notes.push(text::cannot_keep(folder(&baselines.root).as_str(), &cause));
    }
    Ok(result)
}

/// Gives what there is to say, which is nothing where no test has the issue.
pub async fn accept_from_tests(
    world: &World,
    baselines: &Baselines,
    change: &BaselineChange,
) -> Result<Vec<String>, String> {
    let BaselineChange::Accept { issue: Some(id), .. } = change else { return Ok(Vec::new()) };
    // One that cannot be read is of another release, and the test writes it again.
    let read = |file: Path| serde_json::from_slice::<Scan>(&world.system.read(&file).ok()??).ok();
    let mut found = Vec::new();
    for scan in files(world, &baselines.root).into_iter().filter_map(read) {
        let has_it = group::of_scan(world, baselines, &scan)?.iter().any(|it| !it.is_review() && it.has_id(id));
        found.extend(has_it.then_some(scan));
    }
    // Once one use is accepted the others get another id, so they are accepted at once.
    let Some(mut all) = found.pop() else { return Ok(Vec::new()) };
    for project in found.into_iter().flat_map(|scan| scan.projects) {
        all.projects
            .iter_mut()
            .filter(|it| it.name == project.name)
            .for_each(|it| it.pages.extend(project.pages.clone()));
    }
    baseline::change(world, baselines, &all, change).await
}

/// Tests run side by side, so each result has a file of its own. The same issues replace their last one.
async fn save(world: &World, root: &Path, scan: &Scan) -> Result<(), String> {
    state::prepare(world, root).await?;
    let is_old = |file: &Path| world.system.metadata(file).is_some_and(|it| it.modified + KEPT_MS < world.machine.now);
    for file in files(world, root).into_iter().filter(is_old) {
        // Another test may have been quicker.
        let _ = world.remove(&file).await;
    }
    let uses = scan.projects.iter().flat_map(|project| project.occurrences());
    let uses: String = uses.map(|(page, it)| format!("{} {}\n", page.key(), it.identity.fingerprint)).collect();
    world.write(&folder(root).join(&format!("{}.json", &digest(uses)[..16])), to_json(scan)).await
}

fn files(world: &World, root: &Path) -> Vec<Path> {
    world.system.list(&folder(root)).iter().map(|name| folder(root).join(name)).collect()
}

fn folder(root: &Path) -> Path {
    root.join(state::FOLDER).join("tests")
}
