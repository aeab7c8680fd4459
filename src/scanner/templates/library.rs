//! The templates of one project.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cora_base::text::is_among;
use cora_base::{file_kinds::FileKind, json, path::Path, system::System, world::World};
use cora_model::ui_files::{FOREIGN_FOLDERS, is_test};

use super::locate::{Library, Placement, ServedElement, locate};
use super::parse::{Forest, TemplateTag};
use super::pattern::without_space;
use super::syntax::Syntax;
use crate::app::files::{files_among, listed_by_git};
use crate::app::kinds::document_at;

const MOST_FILE_BYTES: u64 = 1 << 20;
/// With more, the one that fits could be among those left out, so none is read.
const MOST_BYTES: u64 = 32 << 20;
/// They hold copies of pages.
const COPIES: &str = "_site staticfiles htmlcov storybook-static playwright-report tmp test tests fixtures";
const OF_PARTIALS: &str = "partials _partials includes _includes components shared snippets macros";

pub struct Templates {
    root: Path,
    files: Vec<String>,
    forest: Forest,
    /// The tags by their name and one of their literal attributes, or by their name alone.
    index: HashMap<String, Vec<usize>>,
    /// The whole documents with no template syntax, each with its own tag. They are no part of another page.
    documents: HashMap<String, usize>,
    /// The same tags as in `index`, by their name.
    by_name: HashMap<String, Vec<usize>>,
    /// For each file, what it has beside its markup.
    code: Vec<String>,
    partials: BTreeMap<usize, String>,
}

/// From the root.
pub async fn template_files(world: &World, root: &Path) -> Vec<String> {
    let system = &*world.system;
    let is_own = |name: &str| !name.starts_with('.') && !FOREIGN_FOLDERS.contains(&name);
    let root = system.real_or_given(root);
    let all = listed_by_git(world, &root).await.unwrap_or_else(|| files_among(system, &root, is_own));
    let is_template = |way: &&str| {
        let way = way.to_lowercase();
        let mut endings = FileKind::Template.extensions().chain(["html", "htm"]);
        endings.any(|ending| way.strip_suffix(ending).is_some_and(|rest| rest.ends_with('.')))
    };
    // Among the templates, a folder may have any name.
    let is_in_project = |way: &&str| {
        let mut above = way.split('/').take_while(|name| !is_among(name, "templates views"));
        above.all(|name| is_own(name) && !is_among(name, COPIES)) && !is_test(way)
    };
    let ways = all.iter().filter_map(|file| file.inside(&root));
    let mut files: Vec<_> = ways.filter(is_template).filter(is_in_project).map(String::from).collect();
    files.sort();
    files
}

impl Templates {
    pub fn read(system: &dyn System, root: &Path, mut files: Vec<String>) -> Self {
        let size = |file: &String| system.metadata(&root.join(file)).map_or(0, |metadata| metadata.size);
        files.retain(|file| size(file) <= MOST_FILE_BYTES);
        let (none, forest, index, documents, by_name, code, partials) = Default::default();
        let mut templates = Self { root: root.clone(), files: none, forest, index, documents, by_name, code, partials };
        if files.iter().map(size).sum::<u64>() <= MOST_BYTES {
            files.into_iter().for_each(|file| templates.add(&system.text_or_empty(&root.join(&file)), file));
        }
        templates
    }

    /// Of a page at this path. The first element stands for its document.
    pub fn locate(&self, system: &dyn System, path: &str, elements: Vec<ServedElement>) -> Vec<Option<Placement>> {
        let own = document_at(system, &self.root, path).and_then(|it| self.documents.get(&it.relative_to(&self.root)));
        // Pages of one site may be the same but for a word, and then their address tells.
        let in_own = own.map(|top| self.locate_below(Some(*top), elements.clone()));
        in_own.filter(|found| found.iter().any(Option::is_some)).unwrap_or_else(|| self.locate_below(None, elements))
    }

    /// One class may be all that a partial says, and a helper may write the same. So a partial is expected only once a
    /// template that was found names it.
    fn locate_below(&self, top: Option<usize>, elements: Vec<ServedElement>) -> Vec<Option<Placement>> {
        let mut page = PageLibrary { templates: self, has_document: top.is_some(), named: BTreeSet::new() };
        loop {
            let found = locate(&self.forest, &self.files, elements.clone(), top, &page);
            let present: BTreeSet<_> = found.iter().flatten().map(|placement| &placement.site.file).collect();
            let files = (0..self.files.len()).filter(|file| present.contains(&self.files[*file]));
            let count = page.named.len();
            page.named.extend(files.flat_map(|file| self.partials_named_by(file)));
            if page.named.len() == count {
                return found;
            }
        }
    }

    fn partials_named_by(&self, file: usize) -> impl Iterator<Item = usize> {
        self.partials.iter().filter(move |(_, name)| self.code[file].contains(*name)).map(|(partial, _)| *partial)
    }

    fn add(&mut self, text: &str, file: String) {
        let (text, syntax) = (json::without_mark(text), Syntax::of(&Path::new(&file)));
        let top = self.forest.add(self.files.len(), text, syntax);
        let tags = &self.forest.tags[top..];
        let is_static = file.to_lowercase().contains(".htm") && !["{%", "<%", "{{"].iter().any(|it| text.contains(it));
        let is_document = is_static && tags.iter().any(|tag| tag.name == "html");
        for (at, tag) in tags.iter().enumerate().skip(1).filter(|(_, tag)| !is_document || tag.name == "html") {
            if let Some(key) = key_of(tag) {
                self.index.entry(key).or_default().push(top + at);
                self.by_name.entry(tag.name.clone()).or_default().push(top + at);
            }
        }
        self.documents.extend(is_document.then(|| (file.clone(), top)));
        self.partials.extend(name_as_partial(&file, &self.forest.code).map(|name| (self.files.len(), name)));
        self.code.push(std::mem::take(&mut self.forest.code));
        self.files.push(file);
    }
}

struct PageLibrary<'a> {
    templates: &'a Templates,
    has_document: bool,
    /// The partials that are expected.
    named: BTreeSet<usize>,
}

impl Library for PageLibrary<'_> {
    fn tags_for(&self, element: &ServedElement) -> Vec<usize> {
        let index = &self.templates.index;
        if self.has_document && element.tag == "html" {
            return Vec::new();
        }
        if element.may_have_changed {
            return self.templates.by_name.get(&element.tag).cloned().unwrap_or_default();
        }
        let keys = element.attributes.iter().map(|(name, value)| key(&element.tag, name, value));
        keys.chain([element.tag.clone()]).filter_map(|key| index.get(&key)).flatten().copied().collect()
    }

    fn is_expected(&self, file: usize) -> bool {
        self.named.contains(&file) || !self.templates.partials.contains_key(&file)
    }
}

/// By which another template would render it. Nothing for what may be a view, which the server's code names.
fn name_as_partial(file: &str, code: &str) -> Option<String> {
    let (folders, name) = file.rsplit_once('/').unwrap_or(("", file));
    let is_partial =
        name.starts_with('_') || code.contains("macro ") || folders.split('/').any(|it| is_among(it, OF_PARTIALS));
    is_partial.then(|| name.trim_start_matches('_').split('.').next().unwrap_or_default().into())
}

/// Nothing for a tag that only its parent can lead to.
fn key_of(tag: &TemplateTag) -> Option<String> {
    let literals = tag.written.attributes.iter().filter_map(|(name, value)| Some((name, value.literal()?)));
    let longest = literals.max_by_key(|(_, value)| value.len());
    longest.map(|(name, value)| key(&tag.name, name, value)).or_else(|| tag.is_root.then(|| tag.name.clone()))
}

fn key(tag: &str, attribute: &str, value: &str) -> String {
    format!("{tag} {attribute} {}", without_space(value))
}
