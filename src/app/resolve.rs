//! The project file that an import names. A miss costs only a worse guess at a file's pages.

use serde_json::Value;

use super::files::with_extension;
use super::manifest::Manifest;
use crate::{json, path::Path, system::System};

const EXTENSIONS: [&str; 13] =
    ["tsx", "ts", "jsx", "js", "vue", "svelte", "astro", "mjs", "mdx", "scss", "sass", "less", "css"];
/// The aliases that frameworks bring, which no checked-in file spells out.
const USUAL_ALIASES: [(&str, &[&str]); 5] = [
    ("$lib", &["src/lib"]),
    ("@/", &["src", "app", "."]),
    ("~/", &["app", "src", "."]),
    ("@@/", &["."]),
    ("~~/", &["."]),
];

pub struct Resolver {
    root: Path,
    /// What an import starts with, and the path that stands in its place.
    aliases: Vec<(String, String)>,
}

impl Resolver {
    pub fn new(system: &dyn System, root: &Path) -> Self {
        let mut aliases = Vec::new();
        for name in ["tsconfig.json", "tsconfig.app.json", "jsconfig.json"] {
            let file = root.join(name);
            let own = json::read(system, &file);
            aliases.extend(aliases_of(&file, &own));
            if let Some(base) = own["extends"].as_str().map(|way| root.join(way)) {
                aliases.extend(aliases_of(&base, &json::read(system, &base)));
            }
        }
        for (start, folders) in USUAL_ALIASES {
            aliases.extend(folders.iter().map(|folder| (start.into(), format!("{}/", root.join(folder)))));
        }
        Self { root: root.clone(), aliases }
    }

    pub fn resolve(&self, system: &dyn System, from: &Path, specifier: &str) -> Option<Path> {
        let specifier = specifier.split('?').next()?;
        let folder = from.parent()?;
        if let Some(served) = specifier.strip_prefix('/') {
            return file_at(system, &self.root.join(served))
                .or_else(|| file_at(system, &self.root.join("public").join(served)));
        }
        let beside = || file_at(system, &folder.join(specifier));
        if specifier.starts_with('.') {
            return beside();
        }
        let mut aliased =
            self.aliases.iter().filter_map(|(start, path)| Some(format!("{path}{}", specifier.strip_prefix(start)?)));
        aliased
            .find_map(|path| file_at(system, &Path::new(&path)))
            .or_else(|| in_workspace(system, &folder, specifier))
            .or_else(|| ["css", "scss", "sass", "less", "html"].contains(&&*from.extension()).then(beside)?)
    }
}

fn aliases_of(file: &Path, config: &Value) -> Vec<(String, String)> {
    let options = &config["compilerOptions"];
    let base = file.join("..").join(options["baseUrl"].as_str().unwrap_or("."));
    let mut aliases = Vec::new();
    for (name, paths) in options["paths"].as_object().into_iter().flatten() {
        for path in paths.as_array().into_iter().flatten().filter_map(Value::as_str) {
            let slash = if path.ends_with('*') { "/" } else { "" };
            aliases
                .push((name.trim_end_matches('*').into(), format!("{}{slash}", base.join(path.trim_end_matches('*')))));
        }
    }
    aliases.extend(options["baseUrl"].is_string().then(|| (String::new(), format!("{base}/"))));
    aliases
}

fn in_workspace(system: &dyn System, from: &Path, specifier: &str) -> Option<Path> {
    let name_length = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
    let (name, inner) = specifier.split_at(name_length.map_or(specifier.len(), |(at, _)| at));
    let package = Manifest::linked_package(system, from, name)?;
    // An export may name a build's output, and then the source is the better answer.
    let ways = [format!("src{inner}")].into_iter().chain(Manifest::read(system, &package).exported(inner));
    ways.chain([format!(".{inner}")]).find_map(|way| file_at(system, &package.join(&way)))
}

fn file_at(system: &dyn System, path: &Path) -> Option<Path> {
    let found = system.metadata(path);
    if found.is_some_and(|found| !found.is_folder) {
        return Some(path.clone());
    }
    // TypeScript imports `./a.tsx` as `./a.js`, and Sass `_a.scss` as `a`.
    let stem = Path::new(path.as_str().trim_end_matches(".jsx").trim_end_matches(".js"));
    with_extension(system, &stem, &EXTENSIONS)
        .or_else(|| found.and_then(|_| with_extension(system, &path.join("index"), &EXTENSIONS)))
        .or_else(|| with_extension(system, &path.join(&format!("../_{}", path.name())), &["scss", "sass"]))
}
