//! Where a file lies in the project, which is what a check's globs are matched against.

use cora_base::{path::Path, system::System};
use cora_hosts::HostName;
use cora_model::config::Active;

#[derive(Clone, Debug)]
pub struct Place {
    pub path: Path,
    /// From the project root.
    pub way: String,
    /// The same with every link followed.
    real_way: String,
}

impl Place {
    /// Nothing for a file outside the project.
    pub fn of(system: &dyn System, root: &Path, path: &Path) -> Option<Self> {
        let real = path.ancestors().find_map(|known| Some(system.real_path(&known)?.join(path.inside(&known)?)));
        let real_way = real.zip(system.real_path(root)).and_then(|(real, root)| real.inside(&root).map(String::from));
        let way = path.inside(root).map(String::from).or_else(|| real_way.clone())?;
        Some(Self { path: path.clone(), real_way: real_way.unwrap_or_else(|| way.clone()), way })
    }

    pub fn is_covered_by(&self, check: &Active) -> bool {
        [&self.way, &self.real_way].into_iter().any(|way| check.covers(HostName::without_worktree(way)))
    }

    /// The project root, or its copy in the worktree that holds the file.
    pub fn project(&self, root: &Path) -> Path {
        root.join(&self.way[..self.way.len() - HostName::without_worktree(&self.way).len()])
    }

    pub fn is_link(&self, system: &dyn System) -> bool {
        let folder = self.path.parent().and_then(|folder| system.real_path(&folder));
        folder.zip(system.real_path(&self.path)).is_some_and(|(folder, real)| folder.join(self.path.name()) != real)
    }
}

/// Fills in `{path}` and `{pathWithoutExtension}`. A name that holds such a placeholder stays as it is.
pub fn fill(template: &str, path: &str) -> String {
    let extension =
        path.rsplit('/').next().and_then(|name| name.rfind('.').filter(|at| *at > 0).map(|at| name.len() - at));
    let stem = &path[..path.len() - extension.unwrap_or(0)];
    template.split("{pathWithoutExtension}").map(|part| part.replace("{path}", path)).collect::<Vec<_>>().join(stem)
}
