//! Which files a page's source leads to. This ranks pages before any is loaded; only a browser shows what they render.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use super::files::{files_below, text_of};
use super::resolve::Resolver;
use crate::{path::Path, system::System};

const MAX_BYTES: u64 = 1 << 20;
/// How far before a quote its `import` may lie.
const MAX_CLAUSE: usize = 4000;
const MAX_BARREL_DEPTH: usize = 4;
const SOURCES: &str = "tsx ts jsx js mjs vue svelte astro md mdx html htm css scss sass less";
/// What stands before the name of a file that a source loads.
const LEADS: [&str; 10] =
    ["from", "import", "import(", "require(", "@use", "@forward", "url(", "src=", "href=", "layout:"];

pub struct Imports {
    resolver: Resolver,
    /// Components that need no import, by the name of their tag in lower case.
    automatic: BTreeMap<String, Path>,
    sources: BTreeMap<Path, Rc<Vec<Import>>>,
    edges: BTreeMap<Path, Rc<Vec<Edge>>>,
}

struct Import {
    file: Path,
    /// What stands in its braces. Empty where it takes all.
    names: Vec<String>,
    is_export: bool,
}

struct Edge {
    file: Path,
    /// False for an index file of which the importer takes only some names: those have edges of their own.
    leads_on: bool,
}

impl Imports {
    pub fn new(system: &dyn System, root: &Path, components: Option<&Path>) -> Self {
        let mut automatic = BTreeMap::new();
        if let Some(folder) = components {
            for file in files_below(system, folder) {
                automatic.extend(tag_names(file.inside(folder).unwrap_or_default()).map(|name| (name, file.clone())));
            }
        }
        Self { resolver: Resolver::new(system, root), automatic, sources: BTreeMap::new(), edges: BTreeMap::new() }
    }

    /// Each of `wanted` that `starts` lead to, with the number of imports on the way.
    pub fn reach(&mut self, system: &dyn System, starts: &[Path], wanted: &BTreeSet<Path>) -> BTreeMap<Path, usize> {
        let mut found = BTreeMap::new();
        let mut followed: BTreeSet<Path> = starts.iter().cloned().collect();
        let mut waiting: VecDeque<_> = starts.iter().map(|file| (file.clone(), 0)).collect();
        found.extend(waiting.iter().filter(|(file, _)| wanted.contains(file)).cloned());
        while let Some((file, distance)) = waiting.pop_front().filter(|_| found.len() < wanted.len()) {
            for Edge { file, leads_on } in self.edges(system, &file).iter() {
                if wanted.contains(file) {
                    found.entry(file.clone()).or_insert(distance + 1);
                }
                if *leads_on && !followed.contains(file) {
                    followed.insert(file.clone());
                    waiting.push_back((file.clone(), distance + 1));
                }
            }
        }
        found
    }

    fn edges(&mut self, system: &dyn System, file: &Path) -> Rc<Vec<Edge>> {
        if let Some(edges) = self.edges.get(file) {
            return Rc::clone(edges);
        }
        let mut edges = Vec::new();
        for import in self.imports(system, file).iter() {
            self.add_edges(system, &import.file, &import.names, MAX_BARREL_DEPTH, &mut edges);
        }
        Rc::clone(self.edges.entry(file.clone()).or_insert(Rc::new(edges)))
    }

    /// Without this, one index of a design system would lead from every page to every component.
    fn add_edges(&mut self, system: &dyn System, file: &Path, names: &[String], depth: usize, edges: &mut Vec<Edge>) {
        let imports = self.imports(system, file);
        let narrows = depth > 0 && !names.is_empty() && is_barrel(&imports);
        edges.push(Edge { file: file.clone(), leads_on: !narrows });
        for export in imports.iter().filter(|_| narrows) {
            let gives = if export.names.is_empty() {
                is_barrel(&self.imports(system, &export.file)) || mentions(&read(system, &export.file), names)
            } else {
                export.names.iter().any(|name| names.contains(name))
            };
            if gives {
                let names = if export.names.is_empty() { names } else { &export.names };
                self.add_edges(system, &export.file, names, depth - 1, edges);
            }
        }
    }

    fn imports(&mut self, system: &dyn System, file: &Path) -> Rc<Vec<Import>> {
        if let Some(imports) = self.sources.get(file) {
            return Rc::clone(imports);
        }
        let text = read(system, file);
        let written = specifiers(&text).filter_map(|(clause, specifier)| {
            let names = clause.split_once('{').map_or("", |(_, names)| names.split('}').next().unwrap_or_default());
            let names = identifiers(names).filter(|name| !["as", "type", "default"].contains(name)).map(String::from);
            let file = self.resolver.resolve(system, file, specifier)?;
            Some(Import { file, names: names.collect(), is_export: clause.starts_with("export") })
        });
        let tags = text.split('<').skip(1).filter(|_| !self.automatic.is_empty());
        let automatic = tags.filter_map(|tag| {
            let name = squeezed(tag.split(|letter: char| !letter.is_alphanumeric() && letter != '-').next()?);
            let file = self.automatic.get(&name).or_else(|| self.automatic.get(name.strip_prefix("lazy")?))?;
            Some(Import { file: file.clone(), names: Vec::new(), is_export: false })
        });
        let imports = Rc::new(written.chain(automatic).collect());
        Rc::clone(self.sources.entry(file.clone()).or_insert(imports))
    }
}

/// Letters and digits in lower case, so that `OrderList` and `order-list` are one name.
pub fn squeezed(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_barrel(imports: &[Import]) -> bool {
    !imports.is_empty() && imports.iter().all(|import| import.is_export)
}

fn mentions(text: &str, names: &[String]) -> bool {
    identifiers(text).any(|word| names.iter().any(|name| name == word))
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_' && letter != '$')
        .filter(|word| !word.is_empty())
}

fn read(system: &dyn System, file: &Path) -> String {
    let is_source = SOURCES.split(' ').any(|known| known == file.extension());
    let readable = is_source && system.metadata(file).is_some_and(|metadata| metadata.size <= MAX_BYTES);
    if readable { text_of(system, file) } else { String::new() }
}

/// Each quoted name of a file, with the `import … from` or `export … from` before it where it has one.
fn specifiers(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices(['"', '\'']).filter_map(|(at, _)| {
        let before = text[..at].trim_end();
        let lead = LEADS.into_iter().find(|lead| before.ends_with(lead))?;
        let specifier = text[at + 1..].split(['"', '\'', '\n']).next()?;
        let near = (before.len().saturating_sub(MAX_CLAUSE)..).find_map(|start| before.get(start..))?;
        let start = ["import", "export"].into_iter().filter_map(|word| near.rfind(word)).max();
        let clause = start.filter(|_| lead == "from").map_or("", |start| &near[start..]);
        // A link to another page loads nothing.
        let loads = lead != "href=" || specifier.contains("css");
        (loads && !clause.starts_with("import type ")).then_some((clause, specifier))
    })
}

/// Nuxt calls `base/form/Input.vue` `BaseFormInput`, drops a folder that the name repeats, and can be told to drop all.
fn tag_names(way: &str) -> impl Iterator<Item = String> + use<> {
    let names = way.split('.').next().unwrap_or_default().split('/').filter(|name| *name != "index");
    let names: Vec<_> = names.map(squeezed).collect();
    let own = names.last().cloned().unwrap_or_default();
    (0..names.len()).map(move |kept| names[..kept].concat() + &own)
}
