//! What a `package.json` says of an app.

use serde_json::Value;

use crate::{json, path::Path, system::System};

pub struct Manifest(Value);

impl Manifest {
    pub fn read(system: &dyn System, folder: &Path) -> Self {
        Self(json::read(system, &folder.join("package.json")))
    }

    pub fn needs(&self) -> impl Iterator<Item = &str> {
        let lists = ["dependencies", "devDependencies", "peerDependencies"].map(|key| self.0[key].as_object());
        lists.into_iter().flatten().flat_map(|list| list.keys().map(String::as_str))
    }

    /// The files that `exports` or an older field may give for `inner`, which is empty or starts with a slash.
    pub fn exported(&self, inner: &str) -> Vec<String> {
        let (exports, wanted) = (&self.0["exports"], format!(".{inner}"));
        let mut files = Vec::new();
        for (key, target) in exports.as_object().into_iter().flatten() {
            let starred = key.split_once('*').and_then(|(start, end)| wanted.strip_prefix(start)?.strip_suffix(end));
            if *key == wanted || starred.is_some() {
                files.extend(texts(target).iter().map(|file| file.replace('*', starred.unwrap_or_default())));
            }
        }
        if inner.is_empty() {
            let fields = [exports, &self.0["svelte"], &self.0["module"], &self.0["main"]];
            files.extend(fields.into_iter().flat_map(texts).map(String::from));
        }
        files
    }

    /// The folder of a package that is linked in from the workspace, not installed.
    pub fn linked_package(system: &dyn System, from: &Path, name: &str) -> Option<Path> {
        let package = from.ancestors().find_map(|folder| system.real_path(&folder.join("node_modules").join(name)))?;
        (!package.as_str().contains("/node_modules/")).then_some(package)
    }
}

fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::Object(conditions) => conditions.values().flat_map(texts).collect(),
        _ => value.as_str().into_iter().collect(),
    }
}
