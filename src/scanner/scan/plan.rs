use std::rc::Rc;

use cora_base::{digest::digest, path::Path, world::World};
use cora_model::config::{Address, ProjectConfig, Target};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::changed::{self, ChangedSince};
use crate::app::projects::{AppScope, FileFilter, projects_for, with_pages};
use crate::app::scripts::Scripts;
use crate::issues::{Comparison, ProjectScan, baseline::Baselines, messages as text};
use crate::rules;

/// What a scan is asked for. An empty list narrows nothing.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct ScanScope {
    pub files: Vec<String>,
    pub pages: Vec<Target>,
    pub base_url: Option<String>,
    /// The file that `--baseline` names.
    pub baseline: Option<Path>,
    /// That file need not exist yet.
    pub starts_baseline: bool,
    pub changed: Option<ChangedSince>,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub top: ProjectConfig,
    pub apps: Vec<PlannedApp>,
    pub baselines: Baselines,
    pub files: Vec<Path>,
    /// The fingerprints in the baselines.
    pub accepted: Vec<String>,
    /// `cora scan https://example.com/` names its own server. An agent's pages never do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub implied_base_url: Option<String>,
    /// The same for scans that are asked for the same pages and rules.
    pub digest: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed: Option<Comparison>,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct PlannedApp {
    pub project: AppScope,
    /// Its result, with no pages yet.
    pub blank: ProjectScan,
}

/// Finds bad input, an unusable baseline included, before any browser starts.
pub async fn plan(
    world: &World,
    scripts: &Rc<dyn Scripts>,
    top: ProjectConfig,
    mut scope: ScanScope,
) -> Result<Plan, String> {
    if scope.changed.is_some() && !(scope.pages.is_empty() && scope.files.is_empty()) {
        return Err(changed::WITH_PAGES.into());
    }
    scope.pages.iter_mut().for_each(Target::name_after_steps);
    let projects = projects_for(world, &top, FileFilter { files: scope.files.clone() }).await?;
    let mut projects = with_pages(&*world.system, &**scripts, projects, &scope.pages)?;
    if projects.len() > 1 && (scope.base_url.is_some() || scope.baseline.is_some()) {
        return Err(text::belongs_to_one_app(&projects.iter().map(|app| &*app.name).collect::<Vec<_>>()));
    }
    projects.iter().try_for_each(|app| rules::check_config(&app.project.config))?;
    let implied = implied_server(&projects).filter(|_| scope.base_url.is_none());
    if let Some(server) = &implied {
        let config = &mut projects[0].project.config;
        // It may be anybody's site, and the app's password must not be typed into its form.
        if !server.is_loopback() || config.addresses().next().is_some() {
            config.browser.login = None;
        }
    }
    let (implied_base_url, mut asked) = (implied.map(|server| server.origin()), digest_of(&projects, &scope));
    let mut apps: Vec<_> = projects.into_iter().map(|project| PlannedApp { blank: blank(&project), project }).collect();

    let baselines = Baselines { root: top.root.clone(), flag: scope.baseline };
    let read = if scope.starts_baseline { Baselines::read_or_start } else { Baselines::read };
    let mut accepted = Vec::new();
    for app in &apps {
        accepted.extend(read(&baselines, world, &app.blank)?.fingerprints());
    }
    let files = scope.files.iter().map(|file| top.root.join(file)).collect();
    let mut changed = None;
    if let Some(since) = &scope.changed {
        let comparison = changed::share_out(world, scripts, &top, &baselines, &mut apps, since).await?;
        asked = digest(serde_json::json!([asked, comparison.merge_base, comparison.files]).to_string());
        changed = Some(comparison);
    }
    Ok(Plan { top, apps, baselines, files, accepted, implied_base_url, digest: asked, changed })
}

impl Plan {
    /// The one that serves this address, in a monorepo.
    pub fn app_of(&self, url: &str) -> Result<PlannedApp, String> {
        let address = Address::try_from(url.to_owned()).ok();
        let has_it =
            |app: &&PlannedApp| address.as_ref().is_some_and(|it| app.project.project.config.has_origin_of(it));
        let found = self.apps.iter().find(|app| self.apps.len() == 1 || has_it(app));
        found.cloned().ok_or_else(|| text::test_in_no_app(url))
    }
}

fn blank(app: &AppScope) -> ProjectScan {
    let config = &app.project.config;
    ProjectScan {
        name: app.name.clone(),
        baseline: config.baseline.clone(),
        ignore: config.ignore.clone(),
        pages: Vec::new(),
        known_routes: 0,
        left_routes: Vec::new(),
        listed: app.pages.is_some() || config.targets.is_some() && !config.discover,
    }
}

/// The first page's address, where every page is a whole address and the config does not know that server.
fn implied_server(projects: &[AppScope]) -> Option<Address> {
    let [AppScope { project, pages: Some(pages), .. }] = projects else { return None };
    let addresses = pages.iter().map(|page| Address::try_from(page.path().to_owned()).ok());
    let first = addresses.collect::<Option<Vec<_>>>()?.into_iter().next()?;
    (!project.config.has_origin_of(&first)).then_some(first)
}

fn digest_of(projects: &[AppScope], scope: &ScanScope) -> String {
    let settings = projects.iter().map(|AppScope { name, project: ProjectConfig { config, .. }, .. }| {
        (
            name,
            &config.targets,
            &config.rules,
            &config.ignore,
            config.explore,
            config.discover,
            config.storybook.is_some(),
        )
    });
    digest(serde_json::json!([settings.collect::<Vec<_>>(), scope.pages, scope.files]).to_string())
}
