//! The folders that `projects` names, each an app with a config of its own.

use std::collections::BTreeSet;

use cora_base::{glob::Glob, order, path::Path, system::System};

use super::{Config, JSON_FILE, SCRIPT_FILE};

/// How far below the root `**` looks for apps.
const MAX_DEPTH: usize = 6;

pub struct App {
    /// From the project root.
    pub folder: String,
    pub config: Config,
}

/// Every app but the root itself.
pub async fn load_all(world: &cora_base::world::World, top: &super::ProjectConfig) -> Result<Vec<App>, String> {
    let mut apps = Vec::new();
    for folder in folders(&*world.system, &top.root, &top.config)?.0.iter().filter(|folder| **folder != top.root) {
        let config = super::load(world, folder).await.map_err(|error| error.to_string())?.config;
        apps.push(App { folder: folder.relative_to(&top.root), config });
    }
    Ok(apps)
}

/// Every app's folder, and the first pattern that names none.
pub fn folders<'a>(
    system: &dyn System,
    root: &Path,
    config: &'a Config,
) -> Result<(BTreeSet<Path>, Option<&'a Glob>), String> {
    let (mut folders, mut unmatched) = (BTreeSet::new(), None);
    for glob in &config.projects {
        let pattern = pattern(glob);
        if let Some(excluded) = pattern.strip_prefix('!') {
            let excluded = Glob::try_from(excluded.to_owned())?;
            folders.retain(|folder: &Path| !excluded.matches(&folder.relative_to(root)));
            continue;
        }
        let mut found = folders_matching(system, root, &pattern)?;
        found.retain(|folder| has_config(system, folder));
        unmatched = unmatched.or(found.is_empty().then_some(glob));
        folders.extend(found);
    }
    Ok((folders, unmatched))
}

/// The folders of the apps that hold one of these paths from the root. It lists no folder, so any event can afford it.
pub fn holding<'a>(
    system: &dyn System,
    root: &Path,
    config: &Config,
    ways: impl Iterator<Item = &'a str>,
) -> BTreeSet<Path> {
    let patterns: Vec<_> = config.projects.iter().map(pattern).collect();
    let is_named = |folder: &&str| {
        let decides = |pattern: &String| {
            let glob = Glob::try_from(pattern.trim_start_matches('!').to_owned()).ok()?;
            glob.matches(folder).then(|| !pattern.starts_with('!'))
        };
        patterns.iter().rev().find_map(decides) == Some(true)
    };
    let above = ways.flat_map(|way| way.match_indices('/').map(|(at, _)| &way[..at]).chain([way]));
    let named = order::insert_all::<_, BTreeSet<_>>(above).into_iter().filter(is_named);
    order::insert_all(named.map(|folder| root.join(folder)).filter(|folder| has_config(system, folder)))
}

/// The rest of a path from the root, where it lies in `folder`. An empty folder is the root.
pub fn way_from<'a>(folder: &str, way: &'a str) -> Option<&'a str> {
    if folder.is_empty() { Some(way) } else { way.strip_prefix(folder)?.strip_prefix('/') }
}

fn pattern(glob: &Glob) -> String {
    glob.as_str().replace('\\', "/").trim_end_matches('/').into()
}

fn has_config(system: &dyn System, folder: &Path) -> bool {
    [JSON_FILE, SCRIPT_FILE].iter().any(|file| system.exists(&folder.join(file)))
}

fn folders_matching(system: &dyn System, root: &Path, pattern: &str) -> Result<Vec<Path>, String> {
    if matches!(pattern, "" | ".") {
        return Ok(vec![root.clone()]);
    }
    let glob = Glob::try_from(pattern.to_owned())?;
    let depth = if pattern.contains("**") { MAX_DEPTH } else { pattern.split('/').count() };
    let fixed: Vec<_> = pattern.split('/').take_while(|name| !name.contains(['*', '?', '[', '{'])).collect();
    let mut level = vec![root.join(&fixed.join("/"))];
    let mut found = level.clone();
    for _ in fixed.len()..depth {
        level = level.iter().flat_map(|folder| subfolders(system, folder)).collect();
        found.extend(level.iter().cloned());
    }
    found.retain(|folder| glob.matches(&folder.relative_to(root)));
    Ok(found)
}

fn subfolders(system: &dyn System, folder: &Path) -> Vec<Path> {
    let names = system.list(folder).into_iter().filter(|name| !name.starts_with('.') && name != "node_modules");
    names.map(|name| folder.join(&name)).filter(|path| system.is_folder(path)).collect()
}
