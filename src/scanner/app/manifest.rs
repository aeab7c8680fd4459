//! What a `package.json` says of an app.

use std::collections::BTreeSet;

use cora_base::{json, path::Path, system::System};
use serde_json::Value;

pub const OUTPUT_FOLDERS: [&str; 7] = ["dist", "build", "lib", "out", "es", "esm", "cjs"];

pub struct Manifest(Value);

impl Manifest {
    pub fn read(system: &dyn System, folder: &Path) -> Self {
        Self(json::read(system, &folder.join("package.json")))
    }

    pub fn needs(&self) -> impl Iterator<Item = &str> {
        let lists = ["dependencies", "devDependencies", "peerDependencies"].map(|key| self.0[key].as_object());
        lists.into_iter().flatten().flat_map(|list| list.keys().map(String::as_str))
    }

    pub fn script(&self, name: &str) -> Option<&str> {
        self.0["scripts"][name].as_str()
    }

    /// Whether the package offers built output, of which `file` is no part.
    pub fn is_built_from(&self, package: &Path, file: &Path) -> bool {
        let offered = ["exports", "svelte", "module", "main"].into_iter().flat_map(|field| texts(&self.0[field]));
        let mut folders = offered.filter_map(|way| way.trim_start_matches("./").split('/').next());
        folders.any(|folder| OUTPUT_FOLDERS.contains(&folder) && file.inside(&package.join(folder)).is_none())
    }

    /// The folder of a package that is linked in from the workspace, not installed.
    pub fn linked_package(system: &dyn System, from: &Path, name: &str) -> Option<Path> {
        let package = from.ancestors().find_map(|folder| system.real_path(&folder.join("node_modules").join(name)))?;
        (!package.as_str().contains("/node_modules/")).then_some(package)
    }
}

/// The folder of the package that holds a file, unless that is the app itself or the workspace around it.
pub fn package_of(system: &dyn System, file: &Path, app: &Path) -> Option<Path> {
    let mut folders = file.ancestors().skip(1).take_while(|folder| app.inside(folder).is_none());
    folders.find(|folder| system.exists(&folder.join("package.json")))
}

/// The folders of the linked packages that a package needs, directly or through one another.
pub fn workspace_dependencies(system: &dyn System, package: &Path) -> BTreeSet<Path> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![package.clone()]);
    while let Some(folder) = waiting.pop() {
        let manifest = Manifest::read(system, &folder);
        let linked = manifest.needs().filter_map(|name| Manifest::linked_package(system, &folder, name));
        waiting.extend(linked.filter(|package| found.insert(package.clone())));
    }
    found
}

fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::Object(conditions) => conditions.values().flat_map(texts).collect(),
        _ => value.as_str().into_iter().collect(),
    }
}
