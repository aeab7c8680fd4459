//! Which files a page's source leads to. This ranks pages before any is loaded; only a browser shows what they render.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use cora_base::{file_kinds::FileKind, path::Path, system::System};

use super::files::files_below;
use super::frameworks::WILDCARD_IMPORTS;
use super::resolve::{Resolved, Resolver};
use super::scripts::Scripts;

const MAX_BYTES: u64 = 1 << 20;
/// How far before a quote its `import` may lie.
const MAX_CLAUSE: usize = 4000;
const MAX_BARREL_DEPTH: usize = 4;
/// What stands before the name of a file that a source loads.
const LEADS: [&str; 10] =
    ["from", "import", "import(", "require(", "@use", "@forward", "url(", "src=", "href=", "layout:"];

pub struct Imports {
    resolver: Resolver,
    /// Components that need no import, by the name of their tag in lower case.
    automatic: BTreeMap<String, Path>,
    sources: BTreeMap<Path, Rc<Vec<Import>>>,
    edges: BTreeMap<Path, Rc<Vec<ImportEdge>>>,
    /// The files with an import that could not be followed.
    open_ended: BTreeSet<Path>,
}

#[derive(Default)]
pub struct ImportClosure {
    /// Each with the number of imports on the way.
    pub files: BTreeMap<Path, usize>,
    /// Some import could not be followed, so there may be more.
    pub is_open_ended: bool,
}

struct Import {
    file: Path,
    /// As written. Empty for a component that needs no import.
    specifier: String,
    /// What stands in its braces. Empty where it takes all.
    names: Vec<String>,
    is_export: bool,
    is_lazy: bool,
}

pub struct ImportEdge {
    pub file: Path,
    /// False for an index file of which the importer takes only some names: those have edges of their own.
    pub leads_on: bool,
    is_lazy: bool,
}

impl Imports {
    pub fn new(system: &dyn System, scripts: Rc<dyn Scripts>, root: &Path, components: Option<&Path>) -> Self {
        let mut automatic = BTreeMap::new();
        if let Some(folder) = components {
            for file in files_below(system, folder) {
                automatic.extend(tag_names(file.inside(folder).unwrap_or_default()).map(|name| (name, file.clone())));
            }
        }
        let (sources, edges, open_ended) = Default::default();
        Self { resolver: Resolver::new(system, scripts, root), automatic, sources, edges, open_ended }
    }

    /// The files that `starts` lead to. An `import()` is not followed to a file that `is_unloaded`.
    pub fn reach(
        &mut self,
        system: &dyn System,
        starts: &[Path],
        mut is_unloaded: impl FnMut(&Path) -> bool,
    ) -> ImportClosure {
        let mut files: BTreeMap<_, _> = starts.iter().map(|file| (file.clone(), 0)).collect();
        let mut followed: BTreeSet<Path> = starts.iter().cloned().collect();
        let mut waiting: VecDeque<_> = starts.iter().map(|file| (file.clone(), 0)).collect();
        while let Some((file, distance)) = waiting.pop_front() {
            for ImportEdge { file, leads_on, is_lazy } in self.edges(system, &file).iter() {
                if followed.contains(file) || *is_lazy && is_unloaded(file) {
                    continue;
                }
                files.entry(file.clone()).or_insert(distance + 1);
                if *leads_on {
                    followed.insert(file.clone());
                    waiting.push_back((file.clone(), distance + 1));
                }
            }
        }
        ImportClosure { is_open_ended: self.open_ended.iter().any(|file| files.contains_key(file)), files }
    }

    /// What a file imports itself.
    pub fn of(&mut self, system: &dyn System, file: &Path) -> Vec<Path> {
        self.imports(system, file).iter().map(|import| import.file.clone()).collect()
    }

    /// It only passes on what others export.
    pub fn is_index(&mut self, system: &dyn System, file: &Path) -> bool {
        is_barrel(&self.imports(system, file))
    }

    pub fn is_open_ended(&self, file: &Path) -> bool {
        self.open_ended.contains(file)
    }

    /// Those of its imports that could be followed.
    pub fn specifiers_of(&mut self, system: &dyn System, file: &Path) -> Vec<String> {
        self.imports(system, file).iter().map(|import| import.specifier.clone()).collect()
    }

    /// The specifiers by which a file imports another, itself or through an index file.
    pub fn names_for(&mut self, system: &dyn System, file: &Path, used: &Path) -> Vec<String> {
        let imports = self.imports(system, file);
        let mut leads_to_it = |import: &&Import| {
            let mut edges = Vec::new();
            self.add_edges(system, &import.file, &import.names, MAX_BARREL_DEPTH, &mut edges);
            edges.iter().any(|edge| edge.file == *used)
        };
        let names = imports.iter().filter(&mut leads_to_it).map(|import| import.specifier.clone());
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn edges(&mut self, system: &dyn System, file: &Path) -> Rc<Vec<ImportEdge>> {
        if let Some(edges) = self.edges.get(file) {
            return Rc::clone(edges);
        }
        let mut edges = Vec::new();
        for import in self.imports(system, file).iter() {
            if import.is_lazy {
                edges.push(ImportEdge { file: import.file.clone(), leads_on: true, is_lazy: true });
            } else {
                self.add_edges(system, &import.file, &import.names, MAX_BARREL_DEPTH, &mut edges);
            }
        }
        Rc::clone(self.edges.entry(file.clone()).or_insert(Rc::new(edges)))
    }

    /// Without this, one index of a design system would lead from every page to every component.
    fn add_edges(
        &mut self,
        system: &dyn System,
        file: &Path,
        names: &[String],
        depth: usize,
        edges: &mut Vec<ImportEdge>,
    ) {
        let imports = self.imports(system, file);
        let narrows = depth > 0 && !names.is_empty() && is_barrel(&imports);
        edges.push(ImportEdge { file: file.clone(), leads_on: !narrows, is_lazy: false });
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
        let mut is_open_ended = WILDCARD_IMPORTS.iter().any(|wildcard| text.contains(wildcard));
        let written = specifiers(&text).filter_map(|(lead, clause, specifier)| {
            let resolved = self.resolver.resolve(system, file, specifier);
            // A missing image hides no other file, and prose has quotes after "from" too.
            let is_code =
                !["url(", "src=", "href=", "layout:"].contains(&lead) && (lead != "from" || !clause.is_empty());
            is_open_ended |= matches!(resolved, Resolved::Unknown) && is_code && !specifier.contains(' ');
            let Resolved::File(file) = resolved else { return None };
            let (is_export, is_lazy) = (clause.starts_with("export"), lead == "import(");
            Some(Import { file, specifier: specifier.into(), names: taken_names(clause), is_export, is_lazy })
        });
        let tags = text.split('<').skip(1).filter(|_| !self.automatic.is_empty());
        let automatic = tags.filter_map(|tag| {
            let name = squeezed(tag.split(|letter: char| !letter.is_alphanumeric() && letter != '-').next()?);
            let file = self.automatic.get(&name).or_else(|| self.automatic.get(name.strip_prefix("lazy")?))?;
            Some(Import {
                file: file.clone(),
                specifier: String::new(),
                names: Vec::new(),
                is_export: false,
                is_lazy: false,
            })
        });
        let imports = Rc::new(written.chain(automatic).collect());
        self.open_ended.extend(is_open_ended.then(|| file.clone()));
        Rc::clone(self.sources.entry(file.clone()).or_insert(imports))
    }
}

/// Letters and digits in lower case, so that `OrderList` and `order-list` are one name.
pub fn squeezed(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// None where it takes the default, whose name says nothing of its file.
fn taken_names(clause: &str) -> Vec<String> {
    let Some((lead, rest)) = clause.split_once('{') else { return Vec::new() };
    let names: Vec<_> = identifiers(rest.split('}').next().unwrap_or_default()).collect();
    if lead.starts_with("import") && (lead.contains(',') || names.contains(&"default")) {
        return Vec::new();
    }
    names.into_iter().filter(|name| !["as", "type", "default"].contains(name)).map(String::from).collect()
}

fn is_barrel(imports: &[Import]) -> bool {
    !imports.is_empty() && imports.iter().all(|import| import.is_export)
}

fn mentions(text: &str, names: &[String]) -> bool {
    identifiers(text).any(|word| names.iter().any(|name| name == word))
}

pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_' && letter != '$')
        .filter(|word| !word.is_empty())
}

fn read(system: &dyn System, file: &Path) -> String {
    let is_source = FileKind::Importing.includes(file);
    let readable = is_source && system.metadata(file).is_some_and(|metadata| metadata.size <= MAX_BYTES);
    if readable { system.text_or_empty(file) } else { String::new() }
}

/// Each quoted name of a file, after its lead and the `import … from` or `export … from` around that, where it has one.
pub fn specifiers(text: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    text.match_indices(['"', '\'']).filter_map(|(at, _)| {
        let before = text[..at].trim_end();
        let lead = LEADS.into_iter().find(|lead| before.ends_with(lead))?;
        let specifier = text[at + 1..].split(['"', '\'', '\n']).next()?;
        let near = (before.len().saturating_sub(MAX_CLAUSE)..).find_map(|start| before.get(start..))?;
        let start = ["import", "export"].into_iter().filter_map(|word| near.rfind(word)).max();
        let clause = start.filter(|_| lead == "from").map_or("", |start| &near[start..]);
        // A link to another page loads nothing.
        let loads = lead != "href=" || specifier.contains("css");
        (loads && !clause.starts_with("import type ")).then_some((lead, clause, specifier))
    })
}

/// Nuxt calls `base/form/Input.vue` `BaseFormInput`, drops a folder that the name repeats, and can be told to drop all.
fn tag_names(way: &str) -> impl Iterator<Item = String> + use<> {
    let names = way.split('.').next().unwrap_or_default().split('/').filter(|name| *name != "index");
    let names: Vec<_> = names.map(squeezed).collect();
    let own = names.last().cloned().unwrap_or_default();
    (0..names.len()).map(move |kept| names[..kept].concat() + &own)
}
