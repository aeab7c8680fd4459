//! What a config asks of the wiring.

use std::collections::BTreeSet;

use cora_model::config::{self, Config};

/// The variables that the config's steps fill fields from.
pub fn step_variables(config: &Config) -> Vec<String> {
    let pages = config.targets.iter().flatten().flat_map(|target| target.clone().into_page().steps);
    let steps = config.browser.login.iter().flat_map(|login| login.steps.clone()).chain(pages);
    let names = steps.filter_map(|step| serde_json::json!(step)["env"].as_str().map(String::from));
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn can_scan(config: &Config) -> bool {
    config.base_url.is_some() || config.server != config::Server::default() || !config.projects.is_empty()
}
