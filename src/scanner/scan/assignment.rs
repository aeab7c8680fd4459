//! What a fixer's call is about: the checkout that it works in, and the files that it holds.

use std::collections::BTreeSet;
use std::rc::Rc;

use cora_base::{checkout, file_kinds::FileKind, path::Path, system::System, world::World};
use cora_model::config::{self, ProjectConfig};
use cora_model::{holding::Holding, tool_reply::AssignmentReport};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::gather::absent_from;
use crate::app::projects::files_of;
use crate::app::{rendering::AppSources, scripts::Scripts};
use crate::issues::messages as text;

/// `Last-Modified` has whole seconds.
const HEADER_PRECISION_MS: u64 = 1000;

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Assignment {
    /// The project root at which the session's hook works.
    pub home: Path,
    /// The project root to scan. It is another where the edits are in a worktree.
    pub root: Path,
    /// The files that the call names.
    pub files: Vec<String>,
    /// Absent where no hook has recorded this run.
    pub held: Option<Vec<Path>>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct ScannedApp {
    pub root: Path,
    pub sources: AppSources,
    /// The newest time that a page gave for its files.
    #[serde(default, rename = "builtAt")]
    #[tsify(optional)]
    pub built_at: Option<u64>,
}

/// The named files tell the checkout; else the fixer's working folder; else the files that it holds.
pub fn assign(world: &World, holding: Option<Holding>, files: &[String]) -> Result<Assignment, String> {
    let system = &*world.system;
    let home = config::find_root(system, &world.machine.cwd);
    let held = holding.as_ref().map(|it| it.files.iter().map(|file| home.join(file)).collect::<Vec<_>>());
    let other = |path: &Path| checkout::other_root(system, &home, path);

    let named: BTreeSet<_> = files.iter().map(|file| other(&home.join(file))).collect();
    let working = holding.and_then(|it| it.folder).and_then(|folder| other(&folder));
    let of_held: BTreeSet<_> = held.iter().flatten().map(other).collect();
    let only = |roots: &BTreeSet<Option<Path>>| roots.first().filter(|_| roots.len() == 1).cloned().flatten();
    let is_own =
        |file: &String| home.join(file).as_str() == Path::new(file).as_str() && other(&home.join(file)).is_none();
    let root = match named.iter().flatten().collect::<Vec<_>>()[..] {
        [] if files.iter().any(is_own) => home.clone(),
        [] => working.or_else(|| only(&of_held)).unwrap_or_else(|| home.clone()),
        [root] if named.len() == 1 || working.as_ref() == Some(root) => root.clone(),
        _ => {
            let roots = named.iter().map(|root| root.as_ref().unwrap_or(&home).as_str());
            return Err(text::several_checkouts(&roots.collect::<Vec<_>>()));
        }
    };
    let place = |file: &String| Some(home.join(file)).filter(|path| other(path).is_some()).unwrap_or(root.join(file));
    let files = files.iter().map(|file| place(file).relative_to(&root)).collect();
    Ok(Assignment { home, root, files, held })
}

impl Assignment {
    pub fn report(
        &self,
        system: &dyn System,
        scripts: &Rc<dyn Scripts>,
        top: &ProjectConfig,
        apps: &[ScannedApp],
    ) -> AssignmentReport {
        let newer_than_build = self.newer_than_build(system, top, apps);
        let apps: Vec<_> = apps.iter().map(|app| (&app.root, &app.sources)).collect();
        let absent = self.held.as_ref().map(|held| {
            let root_of = |file: &Path| checkout::other_root(system, &self.home, file).unwrap_or(self.home.clone());
            let (mut own, others): (Vec<_>, Vec<_>) = held.iter().cloned().partition(|it| root_of(it) == self.root);
            // Any page shows that a file is gone.
            own.retain(|file| system.exists(file));
            let others = others.iter().map(|file| file.relative_to(&top.root));
            absent_from(system, scripts, top, &apps, &own).into_iter().chain(others).collect()
        });
        let checkout = Some(top.root.clone()).filter(|root| *root != self.home);
        AssignmentReport { checkout, not_on_these_pages: absent, newer_than_build }
    }

    /// CORA restarts its own servers. One that the user started may go on serving an old build.
    fn newer_than_build(&self, system: &dyn System, top: &ProjectConfig, apps: &[ScannedApp]) -> Vec<String> {
        let named = self.files.iter().map(|file| self.root.join(file));
        let mut files: Vec<Path> = named.chain(self.held.iter().flatten().cloned()).collect();
        files.retain(|file| FileKind::Compiled.includes(file));
        let newer = |app: &ScannedApp| {
            let edited_at = |file: &Path| system.metadata(file).map(|it| it.modified);
            let is_newer =
                |file: &Path| app.built_at.is_some_and(|at| edited_at(file) > Some(at + HEADER_PRECISION_MS));
            files_of(system, top, &app.root, &files).into_iter().filter(is_newer).collect::<Vec<_>>()
        };
        let newer: BTreeSet<_> = apps.iter().flat_map(newer).map(|file| file.relative_to(&top.root)).collect();
        newer.into_iter().collect()
    }
}
