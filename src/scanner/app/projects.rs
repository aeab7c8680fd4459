//! The apps of a monorepo, and which of them an edit concerns.

mod named;

use std::collections::{BTreeMap, BTreeSet};

use cora_base::{path::Path, system::System, world::World};
use cora_model::config::{self, ProjectConfig, Target};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{changes::AppChanges, manifest::workspace_dependencies, messages as text, scripts::Scripts};

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct AppScope {
    /// Its folder from the monorepo's root. Empty for the root itself.
    pub name: String,
    pub project: ProjectConfig,
    /// The edited files that it may render.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<Vec<Path>>,
    /// The named pages that it may have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pages: Option<Vec<Target>>,
    /// Where several apps share the named pages, the paths of those that this one need not have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guesses: Option<Vec<String>>,
    /// Only the pages that these may have touched are checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<AppChanges>,
}

/// What a scan is narrowed to. An empty list narrows nothing.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct FileFilter {
    pub files: Vec<String>,
}

/// The apps that may render one of the files.
pub async fn projects_for(world: &World, top: &ProjectConfig, subject: FileFilter) -> Result<Vec<AppScope>, String> {
    let system = &*world.system;
    let files =
        (!subject.files.is_empty()).then(|| subject.files.iter().map(|it| top.root.join(it)).collect::<Vec<_>>());
    if top.config.projects.is_empty() {
        return Ok(vec![AppScope {
            name: String::new(),
            project: top.clone(),
            files,
            pages: None,
            guesses: None,
            changes: None,
        }]);
    }
    let roots = app_folders(system, top)?;
    let mut projects = Vec::new();
    for root in &roots {
        let files = files.as_ref().map(|files| concerning(system, &top.root, &roots, root, files));
        if files.as_ref().is_none_or(|files| !files.is_empty()) {
            let project = config::load(world, root).await.map_err(|error| error.to_string())?;
            let name = root.relative_to(&top.root);
            projects.push(AppScope { name, project, files, pages: None, guesses: None, changes: None });
        }
    }
    Ok(projects)
}

/// Of the apps, those that may have one of the pages. An empty list narrows nothing.
pub fn with_pages(
    system: &dyn System,
    scripts: &dyn Scripts,
    mut apps: Vec<AppScope>,
    pages: &[Target],
) -> Result<Vec<AppScope>, String> {
    match &mut apps[..] {
        _ if pages.is_empty() => {}
        [] => {}
        [only] => only.pages = Some(pages.into()),
        _ => return named::share_out(system, scripts, apps, pages),
    }
    Ok(apps)
}

/// Those of the files that the app in a folder may render.
pub fn files_of(system: &dyn System, top: &ProjectConfig, app: &Path, files: &[Path]) -> Vec<Path> {
    match app_folders(system, top) {
        Ok(roots) if !roots.is_empty() => concerning(system, &top.root, &roots, app, files),
        _ => files.into(),
    }
}

fn app_folders(system: &dyn System, top: &ProjectConfig) -> Result<BTreeSet<Path>, String> {
    let (folders, unmatched) = config::apps::folders(system, &top.root, &top.config)?;
    unmatched.map_or(Ok(folders), |glob| Err(text::no_projects(glob.as_str())))
}

/// A file in an app is that app's. A package's file goes to the apps that depend on it, and where none is known to,
/// as with a path alias, to all.
fn concerning(system: &dyn System, top: &Path, roots: &BTreeSet<Path>, app: &Path, files: &[Path]) -> Vec<Path> {
    let mut used = BTreeMap::new();
    let mut uses = |app: &Path, package: &Path| {
        used.entry(app.clone()).or_insert_with(|| workspace_dependencies(system, app)).contains(package)
    };
    let concerns = |file: &&Path| {
        let home =
            file.ancestors().find(|folder| roots.contains(folder) || system.exists(&folder.join("package.json")));
        let Some(home) = home.filter(|home| home.inside(top).is_some()) else { return file.inside(top).is_some() };
        let package = system.real_or_given(&home);
        home == *app || uses(app, &package) || !roots.contains(&home) && !roots.iter().any(|root| uses(root, &package))
    };
    files.iter().filter(concerns).cloned().collect()
}
