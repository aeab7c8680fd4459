//! The templates of one project.

use std::collections::HashMap;

use cora_base::{file_kinds::FileKind, json, path::Path, system::System, world::World};
use cora_model::ui_files::{FOREIGN_FOLDERS, is_test};

use super::locate::{Placement, ServedElement, locate};
use super::parse::{Forest, TemplateTag};
use super::pattern::without_space;
use super::syntax::Syntax;
use crate::app::files::{files_among, listed_by_git};
use crate::app::kinds::document_at;
use crate::app::links::is_among;

const MOST_FILE_BYTES: u64 = 1 << 20;
/// With more, the one that fits could be among those left out, so none is read.
const MOST_BYTES: u64 = 32 << 20;
/// They hold copies of pages.
const COPIES: &str = "_site staticfiles htmlcov storybook-static playwright-report tmp test tests fixtures";

pub struct Templates {
    root: Path,
    files: Vec<String>,
    forest: Forest,
    /// The tags by their name and one of their literal attributes, or by their name alone.
    index: HashMap<String, Vec<usize>>,
    /// The whole documents with no template syntax, each with its own tag. They are no part of another page.
    documents: HashMap<String, usize>,
}

/// From the root.
pub async fn template_files(world: &World, root: &Path) -> Vec<String> {
    let system = &*world.system;
    let is_own = |name: &str| !name.starts_with('.') && !FOREIGN_FOLDERS.contains(&name) && !is_among(name, COPIES);
    let root = system.real_or_given(root);
    let all = listed_by_git(world, &root).await.unwrap_or_else(|| files_among(system, &root, is_own));
    let is_template = |way: &&str| {
        let way = way.to_lowercase();
        let mut endings = FileKind::Template.extensions().chain(["html", "htm"]);
        endings.any(|ending| way.strip_suffix(ending).is_some_and(|rest| rest.ends_with('.')))
    };
    // Laravel publishes a package's templates into the app.
    let is_in_project = |way: &&str| way.replace("views/vendor/", "").split('/').all(is_own) && !is_test(way);
    let ways = all.iter().filter_map(|file| file.inside(&root));
    let mut files: Vec<_> = ways.filter(is_template).filter(is_in_project).map(String::from).collect();
    files.sort();
    files
}

impl Templates {
    pub fn read(system: &dyn System, root: &Path, mut files: Vec<String>) -> Self {
        let size = |file: &String| system.metadata(&root.join(file)).map_or(0, |metadata| metadata.size);
        files.retain(|file| size(file) <= MOST_FILE_BYTES);
        let (none, forest, index, documents) = Default::default();
        let mut templates = Self { root: root.clone(), files: none, forest, index, documents };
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

    fn locate_below(&self, top: Option<usize>, elements: Vec<ServedElement>) -> Vec<Option<Placement>> {
        let lookup = |element: &ServedElement| {
            let attributes = element.attributes.iter().map(|(name, value)| key(&element.tag, name, value));
            let keys = attributes.chain([element.tag.clone()]).filter(|_| top.is_none() || element.tag != "html");
            keys.filter_map(|key| self.index.get(&key)).flatten().copied().collect()
        };
        locate(&self.forest, &self.files, elements, top, &lookup)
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
            }
        }
        self.documents.extend(is_document.then(|| (file.clone(), top)));
        self.files.push(file);
    }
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
