//! The configs of a monorepo's apps, loaded only where an event concerns them.

use std::collections::BTreeSet;

use cora_base::path::Path;
use cora_hosts::HostName;
use cora_model::config;
use cora_model::config::apps::{self, App};

use super::Hook;

impl Hook<'_> {
    /// The apps that hold one of these paths from the project root.
    pub async fn apps_holding(&self, ways: &[String]) -> Vec<App> {
        let Some(config) = self.config.filter(|config| !config.projects.is_empty()) else { return Vec::new() };
        let ways = ways.iter().map(|way| HostName::without_worktree(way));
        self.load_apps(apps::holding(&*self.world.system, self.root, config, ways)).await
    }

    pub async fn all_apps(&self) -> Vec<App> {
        let found = self.config.and_then(|config| apps::folders(&*self.world.system, self.root, config).ok());
        self.load_apps(found.unwrap_or_default().0).await
    }

    async fn load_apps(&self, folders: BTreeSet<Path>) -> Vec<App> {
        let mut apps = Vec::new();
        for folder in folders.iter().filter(|folder| *folder != self.root) {
            let way = folder.relative_to(self.root);
            match config::load_for_hook(self.world, folder).await {
                Ok(loaded) => apps.push(App { folder: way, config: loaded.config }),
                Err(error) => self.warn_aside(&format!("config {way}"), bad_app_config(&error.to_string())).await,
            }
        }
        apps
    }
}

fn bad_app_config(error: &str) -> String {
    format!("An app's CORA config cannot be loaded, so its own `ui` settings and checks are off until it can. {error}")
}
