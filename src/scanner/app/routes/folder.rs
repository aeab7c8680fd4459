//! What the frameworks' folders of routes have in common.

use cora_base::{file_kinds::FileKind, path::Path, system::System};
use serde_json::Value;

use crate::app::files::{files_below, with_extension};
use crate::app::{manifest::Manifest, scripts::Scripts};

pub struct AppFolder<'a> {
    pub system: &'a dyn System,
    pub scripts: &'a dyn Scripts,
    pub root: &'a Path,
    pub manifest: Manifest,
}

/// A file below a folder of routes.
pub struct RouteFile {
    pub path: Path,
    pub folders: Vec<String>,
    pub stem: String,
    pub extension: String,
}

impl AppFolder<'_> {
    /// `name.config.js` or the like.
    pub fn config(&self, name: &str) -> Option<Path> {
        let scripts: Vec<_> = FileKind::Script.extensions().collect();
        with_extension(self.system, &self.root.join(&format!("{name}.config")), &scripts)
    }

    pub fn needs(&self, package: &str) -> bool {
        self.manifest.needs().any(|needed| needed == package)
    }

    /// A page, then the layouts in its folder and in each one above, as far as `top`.
    pub fn with_layouts(&self, top: &Path, page: &Path, stems: &[&str], extensions: &[&str]) -> Vec<Path> {
        let folders = page.ancestors().skip(1).take_while(|folder| folder.inside(top).is_some());
        let layouts = folders.flat_map(|folder| stems.iter().map(move |stem| folder.join(stem)));
        std::iter::once(page.clone())
            .chain(layouts.filter_map(|it| with_extension(self.system, &it, extensions)))
            .collect()
    }

    pub fn files(&self, top: &Path) -> Vec<RouteFile> {
        let describe = |path: Path| {
            let mut folders: Vec<String> = path.inside(top)?.split('/').map(String::from).collect();
            let name = folders.pop()?;
            let (stem, extension) = name.rsplit_once('.')?;
            Some(RouteFile { folders, stem: stem.into(), extension: extension.into(), path })
        };
        files_below(self.system, top).into_iter().filter_map(describe).collect()
    }
}

impl RouteFile {
    /// A `(group)` is no part of the address.
    pub fn folder_names(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(String::as_str).filter(|name| !(name.starts_with('(') && name.ends_with(')')))
    }
}

/// A base path with one slash at its start and none at its end.
pub fn base(setting: &Value) -> String {
    let path = setting.as_str().unwrap_or_default().trim_matches('/');
    if path.is_empty() || path.starts_with('.') || path.contains(':') { String::new() } else { format!("/{path}") }
}

pub fn last_name(stem: &str) -> Option<&str> {
    (stem != "index").then_some(stem)
}

pub fn is_error_page(stem: &str) -> bool {
    matches!(stem, "404" | "500")
}

pub fn is_test(stem: &str) -> bool {
    [".test", ".spec", ".stories", ".d"].iter().any(|end| stem.ends_with(end))
}
