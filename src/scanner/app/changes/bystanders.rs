//! Files that have no part in an app's pages: its documentation, its tests, and other apps.

use std::rc::Rc;

use cora_base::{file_kinds::FileKind, path::Path, system::System, text::is_among};
use cora_model::config::{JSON_FILE, SCRIPT_FILE};
use cora_model::ui_files::is_test;

use super::graph::ImportGraph;
use crate::app::manifest::{Manifest, workspace_dependencies};
use crate::app::scripts::Scripts;

const TOOL_FILES: &str = ".gitignore .gitattributes .editorconfig .prettierignore .prettierrc CODEOWNERS LICENSE";
const TOOL_FOLDERS: &str = ".vscode .idea .husky .changeset";
const TEST_FOLDERS: &str = "test tests e2e cypress";
/// These make pages of the Markdown that they find. Each is a package's name, or the start of a config's.
const SITE_GENERATORS: &str = "vitepress vuepress docsify @docusaurus docusaurus @11ty eleventy gatsby nextra \
    @nuxt/content contentlayer fumadocs rspress @rspress mkdocs _config hugo book.toml conf.py .vitepress .vuepress";

pub struct Bystanders<'a> {
    system: &'a dyn System,
    scripts: &'a Rc<dyn Scripts>,
    root: Path,
    /// Reading every source is put off until a file needs it.
    graph: Option<ImportGraph>,
    shows_markdown: Option<bool>,
}

impl<'a> Bystanders<'a> {
    pub fn new(system: &'a dyn System, scripts: &'a Rc<dyn Scripts>, root: &Path) -> Self {
        Self { system, scripts, root: root.clone(), graph: None, shows_markdown: None }
    }

    pub fn has(&mut self, file: &Path) -> bool {
        let way = file.relative_to(&self.root);
        let way = way.trim_start_matches("../");
        let folder = way.split_once('/').map_or("", |(folder, _)| folder);
        if is_among(file.name(), TOOL_FILES) || is_among(folder, TOOL_FOLDERS) || file.extension() == "log" {
            return true;
        }
        let is_for_developers = file.extension() == "md"
            && (["", "docs"].contains(&folder) || folder.starts_with('.') || file.name() == "README.md");
        let is_of_tests = is_of_tests(way) && !FileKind::Document.includes(file);
        let may_be = is_of_tests || self.is_of_other_app(file) || is_for_developers && !self.shows_markdown();
        may_be && !self.is_imported(file)
    }

    /// Whether the app's own sources lead to it.
    pub fn is_imported(&mut self, file: &Path) -> bool {
        self.graph().may_have(file)
    }

    fn is_of_other_app(&self, file: &Path) -> bool {
        let mut folders = file.ancestors().take_while(|it| *it != self.root && self.root.inside(it).is_none());
        let is_app = |folder: &Path| [JSON_FILE, SCRIPT_FILE].iter().any(|name| self.system.exists(&folder.join(name)));
        folders.find(is_app).is_some_and(|app| !workspace_dependencies(self.system, &self.root).contains(&app))
    }

    fn shows_markdown(&mut self) -> bool {
        if let Some(known) = self.shows_markdown {
            return known;
        }
        let (system, manifest) = (self.system, Manifest::read(self.system, &self.root));
        let names = [system.list(&self.root), system.list(&self.root.join("docs"))].concat();
        let is_generator = |name: &str| SITE_GENERATORS.split(' ').any(|generator| name.starts_with(generator));
        let names_markdown = |file: &Path| {
            let text = system.text_or_empty(file);
            [".md'", ".md\"", ".md`", ".md$", ".md}", ".md,", ".mdx?", "{md,", "docsify"]
                .iter()
                .any(|it| text.contains(it))
        };
        let shows = manifest.needs().chain(names.iter().map(String::as_str)).any(is_generator)
            || self.graph().sources().any(names_markdown);
        *self.shows_markdown.insert(shows)
    }

    fn graph(&mut self) -> &ImportGraph {
        self.graph.get_or_insert_with(|| ImportGraph::read(self.system, Rc::clone(self.scripts), &self.root, None, &[]))
    }
}

/// `way` is from the app's root.
pub(super) fn is_of_tests(way: &str) -> bool {
    is_test(way) || way.split_once('/').is_some_and(|(folder, _)| is_among(folder, TEST_FOLDERS))
}

pub fn is_of_storybook(file: &Path) -> bool {
    [".stories.", ".story."].iter().any(|mark| file.name().contains(mark)) || file.as_str().contains("/.storybook/")
}
