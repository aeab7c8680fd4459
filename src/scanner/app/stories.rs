//! A Storybook's stories as pages, each named `story:` and its id.

mod messages;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use cora_base::{path::Path, system::System};
use cora_model::config::{Browser, Config, ProjectConfig, Server, Target};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::messages::{NOT_CONFIGURED, of_storybook};
use super::changes::{AppChanges, is_of_storybook};
use super::kinds::is_style;
use super::rendering::AppSources;
use super::{files::files_below, imports::Imports, projects::AppScope, scripts::Scripts, sitemap::HttpResponse};
use crate::page::address::query_value;

const PREFIX: &str = "story:";
const MOST_FOR_FILES: usize = 20;

/// What a scan of one project asks of its app, and of its Storybook.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Parts {
    /// Absent where it asks nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub app: Option<AppScope>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub storybook: Option<AppScope>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ChosenStories {
    pub pages: Vec<Target>,
    pub notes: Vec<String>,
}

/// Storybook's `index.json`.
#[derive(Deserialize)]
struct StoryIndex {
    entries: BTreeMap<String, IndexEntry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct IndexEntry {
    #[serde(rename = "type")]
    kind: String,
    import_path: String,
}

pub fn is_story(path: &str) -> bool {
    path.starts_with(PREFIX)
}

/// From the Storybook's address.
pub fn story_address(path: &str) -> Option<String> {
    let id = query_value(path.strip_prefix(PREFIX)?);
    Some(format!("iframe.html?id={id}&viewMode=story"))
}

/// The project with its Storybook in the place of its app. Nothing signs in to that.
pub fn as_storybook(project: &ProjectConfig) -> Option<ProjectConfig> {
    let Config { storybook, browser, .. } = project.config.clone();
    let storybook = storybook?;
    let config = Config {
        base_url: storybook.url,
        server: Server { command: storybook.command, url: None },
        browser: Browser { login: None, storage_state: None, ..browser },
        ..project.config.clone()
    };
    Some(ProjectConfig { config, ..project.clone() })
}

/// `has_address`: the caller has named the app's server. A library of components may have only a Storybook.
pub fn parts(scope: &AppScope, has_address: bool) -> Result<Parts, String> {
    if scope.changes.as_ref().is_some_and(|changes| changes.files.is_empty()) {
        return Ok(Parts { app: None, storybook: None });
    }
    let config = &scope.project.config;
    let of_kind = |list: &Option<Vec<Target>>, wanted: bool| {
        list.as_ref().map(|list| list.iter().filter(|it| is_story(it.path()) == wanted).cloned().collect::<Vec<_>>())
    };
    let mut app = AppScope { pages: of_kind(&scope.pages, false), ..scope.clone() };
    app.project.config.targets = of_kind(&config.targets, false).filter(|targets| !targets.is_empty());
    let pages = of_kind(&scope.pages, true);
    let Some(mut project) = as_storybook(&scope.project) else {
        let names_story = pages.iter().chain(&of_kind(&config.targets, true)).any(|list| !list.is_empty());
        return if names_story { Err(NOT_CONFIGURED.into()) } else { Ok(Parts { app: Some(app), storybook: None }) };
    };
    project.config.targets = of_kind(&config.targets, true);
    app.changes.iter_mut().for_each(|changes| changes.files.retain(|file| !is_of_storybook(file)));
    let is_changed = app.changes.as_ref().is_none_or(|changes| !changes.files.is_empty());
    let has_app = has_address || config.server.command.is_some() || config.addresses().next().is_some();
    let is_asked = |pages: &Option<Vec<Target>>, otherwise| pages.as_ref().map_or(otherwise, |it| !it.is_empty());
    Ok(Parts {
        storybook: is_asked(&pages, true).then(|| AppScope { project, pages, guesses: None, ..scope.clone() }),
        app: is_asked(&app.pages, has_app && is_changed).then_some(app),
    })
}

/// Of the scope's files, those that no page of the app has shown and that a file of stories leads to.
pub fn files_for_stories(
    system: &dyn System,
    scripts: Rc<dyn Scripts>,
    scope: &AppScope,
    app: &AppSources,
) -> Vec<Path> {
    let root = system.real_or_given(&scope.project.root);
    let shown = app.pages.iter().flat_map(|page| page.rendered.iter().chain(&page.styles));
    let shown: BTreeSet<_> = shown.map(|file| root.join(file)).collect();
    let mut files: Vec<_> = scope.files.iter().flatten().map(|file| system.real_or_given(file)).collect();
    files.retain(|file| !shown.contains(file));
    if !files.is_empty() {
        let mut stories = files_below(system, &root);
        stories.retain(is_of_storybook);
        let reached = Imports::new(system, scripts, &root, None).reach(system, &stories, |_| false).files;
        files.retain(|file| reached.contains_key(file));
    }
    files
}

/// All the stories, or those that lead to the scope's files, the nearest first.
pub fn choose(
    system: &dyn System,
    scripts: Rc<dyn Scripts>,
    scope: &AppScope,
    index: &HttpResponse,
) -> Result<ChosenStories, String> {
    let parsed = serde_json::from_str::<StoryIndex>(&index.text).map_err(|_| messages::no_index(index))?;
    let stories = parsed.entries.into_iter().filter(|(_, entry)| entry.kind == "story");
    let page = |id: String| Target::Path(format!("{PREFIX}{id}"));
    let Some(files) = &scope.files else {
        let stories: Vec<_> = stories.collect();
        let untouched = scope.changes.as_ref().map(|changes| untouched(system, scripts, scope, changes, &stories));
        let listed = scope.project.config.targets.iter().flatten().filter(|it| matches!(it, Target::Page(_)));
        let mut pages: Vec<_> = stories.into_iter().map(|(id, _)| page(id)).chain(listed.cloned()).collect();
        if pages.is_empty() {
            return Err(messages::NO_STORIES.into());
        }
        pages.retain(|page| untouched.as_ref().is_none_or(|untouched| !untouched.contains(page.path())));
        return Ok(ChosenStories { pages, notes: Vec::new() });
    };
    let root = system.real_or_given(&scope.project.root);
    let (mut imports, mut reached) = (Imports::new(system, scripts, &root, None), BTreeMap::new());
    let (mut ranked, mut counts) = (Vec::new(), BTreeMap::<&Path, usize>::new());
    for (id, IndexEntry { import_path, .. }) in stories {
        let file = system.real_or_given(&root.join(&import_path));
        let reach = reached.entry(import_path).or_insert_with(|| imports.reach(system, &[file], |_| false).files);
        ranked.extend(files.iter().filter_map(|file| Some((*reach.get(file)?, file, id.clone()))));
    }
    ranked.sort();
    // Each file gets a story before any gets a second.
    let turn = |(_, file, id): (usize, _, String)| (*counts.entry(file).and_modify(|it| *it += 1).or_default(), id);
    let mut ranked: Vec<_> = ranked.into_iter().map(turn).collect();
    ranked.sort_by_key(|(turn, _)| *turn);
    let mut seen = BTreeSet::new();
    let mut pages: Vec<_> =
        ranked.into_iter().filter(|(_, id)| seen.insert(id.clone())).map(|(_, id)| page(id)).collect();
    let left = pages.split_off(pages.len().min(MOST_FOR_FILES.max(files.len()))).len();
    Ok(ChosenStories { notes: Vec::from_iter((left > 0).then(|| messages::left_out(pages.len(), left))), pages })
}

/// The stories whose imports lead to no changed file. None where a change may reach them in another way: through
/// Storybook's own setup, as a style sheet, or as a file that no story imports.
fn untouched(
    system: &dyn System,
    scripts: Rc<dyn Scripts>,
    scope: &AppScope,
    changes: &AppChanges,
    stories: &[(String, IndexEntry)],
) -> BTreeSet<String> {
    let root = system.real_or_given(&scope.project.root);
    let mut imports = Imports::new(system, scripts, &root, None);
    let setup = imports.reach(system, &files_below(system, &root.join(".storybook")), |_| false);
    let (mut untouched, mut imported) = (BTreeSet::new(), BTreeSet::new());
    for (id, entry) in stories {
        let reach = imports.reach(system, &[system.real_or_given(&root.join(&entry.import_path))], |_| false);
        let changed: Vec<_> = changes.files.iter().filter(|file| reach.files.contains_key(file)).collect();
        untouched.extend((changed.is_empty() && !reach.is_open_ended).then(|| format!("{PREFIX}{id}")));
        imported.extend(changed);
    }
    let is_traced = |file: &Path| imported.contains(file) && !is_style(file) && !setup.files.contains_key(file);
    if changes.widened.is_empty() && changes.files.iter().all(is_traced) { untouched } else { BTreeSet::new() }
}
