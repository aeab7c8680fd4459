//! The project file that an import names. Node resolves it, and the habits of bundlers and frameworks are added here.

use std::rc::Rc;

use cora_base::{path::Path, system::System};

use super::frameworks::{USUAL_ALIASES, VIRTUAL_MODULES};
use super::manifest::{Manifest, OUTPUT_FOLDERS, package_of};
use super::{kinds::is_style, scripts::Scripts};

pub struct Resolver {
    root: Path,
    manifest: Manifest,
    scripts: Rc<dyn Scripts>,
}

pub enum Resolved {
    File(Path),
    /// A library, which imports none of the project's files.
    Foreign,
    Unknown,
}

impl Resolver {
    pub fn new(system: &dyn System, scripts: Rc<dyn Scripts>, root: &Path) -> Self {
        Self { root: root.clone(), manifest: Manifest::read(system, root), scripts }
    }

    pub fn resolve(&self, system: &dyn System, from: &Path, specifier: &str) -> Resolved {
        let specifier = specifier.split('?').next().unwrap_or_default();
        if specifier.is_empty() || VIRTUAL_MODULES.iter().any(|start| specifier.starts_with(start)) {
            return Resolved::Foreign;
        }
        match self.spellings(from, specifier).iter().find_map(|spelling| self.scripts.resolve(from, spelling)) {
            Some(file) if file.as_str().contains("/node_modules/") => Resolved::Foreign,
            Some(file) => self.source_of(system, file).map_or(Resolved::Unknown, Resolved::File),
            None if self.is_library(system, from, specifier) => Resolved::Foreign,
            None => Resolved::Unknown,
        }
    }

    fn spellings(&self, from: &Path, specifier: &str) -> Vec<String> {
        let below = |folder: &str, way: &str| self.root.join(&format!("{folder}/{way}")).to_string();
        let mut spellings = match specifier.strip_prefix('/') {
            Some(served) => [".", "public", "static"].map(|folder| below(folder, served)).into(),
            None => vec![specifier.into()],
        };
        for (start, folders) in USUAL_ALIASES {
            spellings
                .extend(specifier.strip_prefix(start).iter().flat_map(|way| folders.iter().map(|it| below(it, way))));
        }
        if is_style(from) || from.extension() == "html" {
            spellings.insert(0, format!("./{specifier}"));
        }
        // Sass imports `_a.scss` as `a`, from a component's `<style>` too.
        let partials =
            spellings.iter().filter_map(|it| it.rsplit_once('/')).map(|(way, name)| format!("{way}/_{name}"));
        let partials: Vec<_> = partials.collect();
        [spellings, partials].concat()
    }

    /// A package of the workspace may be imported as built output, and then it is its source that gets edited.
    fn source_of(&self, system: &dyn System, file: Path) -> Option<Path> {
        let Some(package) = package_of(system, &file, &self.root) else { return Some(file) };
        let way = file.inside(&package)?.split_once('/').filter(|(first, _)| OUTPUT_FOLDERS.contains(first));
        let Some((output, way)) = way else { return Some(file) };
        let stem = way.rsplit_once('.').map_or(way, |(stem, _)| stem);
        let ways = [stem, stem.split_once('/').map_or(stem, |(_, below_format)| below_format), "index"];
        let source = ways.iter().find_map(|way| self.scripts.resolve(&file, package.join("src").join(way).as_str()));
        source.or_else(|| (output == "lib").then(|| file.clone()))
    }

    fn is_library(&self, system: &dyn System, from: &Path, specifier: &str) -> bool {
        let name_length = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
        let name = &specifier[..name_length.map_or(specifier.len(), |(at, _)| at)];
        let is_needed = self.manifest.needs().any(|needed| needed == name);
        self.scripts.is_built_in(specifier) || is_needed && Manifest::linked_package(system, from, name).is_none()
    }
}
