//! Whether a page shows a file: yes, no, or that nothing tells.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use cora_base::{file_kinds::Language, path::Path, system::System};
use cora_model::config::Address;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::imports::{ImportClosure, Imports};
use super::kinds::{FileRole, document_at, is_document_at, is_script, is_style, role_of, syntax_of};
use super::manifest::{Manifest, package_of};
use super::{links, routes::Routing, scripts::Scripts, search::PageVisit, stories::is_story};
use crate::page::address::PageAddress;

/// What the pages of a scan told of their sources. Files are from the app's root.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct AppSources {
    /// The page at which the app's address points.
    pub start: String,
    /// The scanned pages of the result.
    pub pages: Vec<PageSources>,
    /// The files that any loaded page named. They show which kinds of file this server names.
    pub named: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct PageSources {
    /// Without its query.
    pub path: String,
    pub rendered: Vec<String>,
    #[serde(default)]
    pub hidden: Vec<String>,
    pub styles: Vec<String>,
}

impl PageSources {
    pub fn of(path: String, visit: &PageVisit) -> Self {
        Self { path, rendered: visit.rendered.clone(), hidden: visit.hidden.clone(), styles: visit.styles.clone() }
    }

    pub fn named(&self) -> impl Iterator<Item = &String> {
        self.rendered.iter().chain(&self.hidden).chain(&self.styles)
    }
}

impl AppSources {
    /// Of pages that were loaded again, outside a search.
    pub fn of_visits(app: &Address, visits: &[PageVisit]) -> Self {
        let home = PageAddress::of_app(app);
        let sources = |visit: &PageVisit| {
            let target =
                links::target_in(home.origin(), &visit.url).or(is_story(&visit.url).then(|| visit.url.clone()));
            let path = PageAddress::of_target(&target?).without_query();
            Some(PageSources::of(path, visit))
        };
        let pages: Vec<_> = visits.iter().filter(|visit| visit.not_scanned.is_none()).filter_map(sources).collect();
        let named = pages.iter().flat_map(PageSources::named).cloned().collect();
        Self { start: links::start_of(app), pages, named }
    }
}

/// Those of `files` of which it is known that none of the pages rendered, loaded or imported them.
pub fn unrendered(
    system: &dyn System,
    scripts: &Rc<dyn Scripts>,
    root: &Path,
    sources: &AppSources,
    files: &[Path],
) -> Vec<Path> {
    on_all_pages(system, scripts, root, sources, files, |presence| presence == Presence::Absent)
}

/// Those of `files` of which it is not known that one of the pages did.
pub fn unproven(
    system: &dyn System,
    scripts: &Rc<dyn Scripts>,
    root: &Path,
    sources: &AppSources,
    files: &[Path],
) -> Vec<Path> {
    on_all_pages(system, scripts, root, sources, files, |presence| presence != Presence::Shown)
}

fn on_all_pages(
    system: &dyn System,
    scripts: &Rc<dyn Scripts>,
    root: &Path,
    sources: &AppSources,
    files: &[Path],
    holds: fn(Presence) -> bool,
) -> Vec<Path> {
    if files.is_empty() {
        return Vec::new();
    }
    let root = system.real_or_given(root);
    let routing = Routing::read(system, &**scripts, &root, &sources.start);
    let mut tracer = Tracer::new(system, Rc::clone(scripts), &root, &routing);
    tracer.learn(&sources.named);
    let (mut absent, gone): (BTreeSet<_>, BTreeSet<_>) =
        files.iter().map(|file| system.real_or_given(file)).partition(|file| system.exists(file));
    for page in &sources.pages {
        let trace = tracer.trace(system, &routing, page, &absent);
        absent.retain(|file| holds(trace.presence[file]));
    }
    absent.extend(gone);
    files.iter().filter(|file| absent.contains(&system.real_or_given(file))).cloned().collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Presence {
    Shown,
    Unknown,
    Absent,
}

pub(super) struct Trace {
    pub presence: BTreeMap<Path, Presence>,
    /// The page has imports that could not be followed.
    pub is_open_ended: bool,
}

pub(super) struct Tracer {
    root: Path,
    pub imports: Imports,
    evidence: Evidence,
    /// What the app's configs, server and middleware import. It may have a part in any page.
    ambient: Option<ImportClosure>,
}

/// What this server's pages have named so far.
struct Evidence {
    root: Path,
    named: BTreeSet<Path>,
    syntaxes: BTreeSet<Language>,
    kinds: BTreeMap<Path, FileRole>,
    /// For a file of another package, whether that package is served as it is built.
    is_prebuilt: BTreeMap<Path, Option<bool>>,
}

impl Tracer {
    pub fn new(system: &dyn System, scripts: Rc<dyn Scripts>, root: &Path, routing: &Routing) -> Self {
        let (named, syntaxes, kinds, is_prebuilt) = Default::default();
        Self {
            root: root.clone(),
            imports: Imports::new(system, scripts, root, routing.components.as_ref()),
            evidence: Evidence { root: root.clone(), named, syntaxes, kinds, is_prebuilt },
            ambient: None,
        }
    }

    pub fn learn<'a>(&mut self, named: impl IntoIterator<Item = &'a String>) {
        for file in named.into_iter().map(|file| self.root.join(file)) {
            self.evidence.syntaxes.extend(syntax_of(&file));
            self.evidence.named.insert(file);
        }
    }

    /// Whether a page that had the file would say so.
    pub fn is_named_by_pages(&mut self, system: &dyn System, file: &Path) -> bool {
        is_style(file) && self.evidence.named.contains(file) || self.evidence.would_name(system, file, false)
    }

    pub fn trace(
        &mut self,
        system: &dyn System,
        routing: &Routing,
        page: &PageSources,
        files: &BTreeSet<Path>,
    ) -> Trace {
        let absolute = |files: &[String]| files.iter().map(|file| self.root.join(file)).collect::<Vec<_>>();
        let (rendered, hidden, styles) = (absolute(&page.rendered), absolute(&page.hidden), absolute(&page.styles));
        let route = routing.route_of(&page.path).map(|route| &routing.routes[route]).filter(|route| route.has_file());
        let document = document_at(system, &self.root, &page.path);
        // A dev server answers any other path with the app's one document.
        let shell = document.clone().or_else(|| document_at(system, &self.root, "/")).filter(|_| !is_story(&page.path));
        let own = route.map_or_else(|| shell.into_iter().collect(), |route| route.files.clone());
        let seen = [&own[..], &rendered, &hidden, &styles].concat();
        // Such a page is all made of modules, so what its imports do not lead to is not on it.
        let has_modules = rendered.iter().any(|file| syntax_of(file).is_some());
        let is_modular = has_modules && (!own.is_empty() || is_story(&page.path));
        let is_blind = !has_modules && route.is_some();

        let mut trace = Trace { presence: BTreeMap::new(), is_open_ended: false };
        let mut traceless = Vec::new();
        for file in files {
            if hidden.contains(file) && !own.contains(file) {
                trace.presence.insert(file.clone(), Presence::Absent);
            } else if seen.contains(file) || is_document_at(&self.root, file, &page.path) {
                trace.presence.insert(file.clone(), Presence::Shown);
            } else if !is_blind && self.evidence.would_name(system, file, is_modular) {
                trace.presence.insert(file.clone(), Presence::Absent);
            } else {
                traceless.push(file);
            }
        }
        if traceless.is_empty() {
            return trace;
        }

        let evidence = &mut self.evidence;
        let reach =
            self.imports.reach(system, &seen, |lazy| !is_blind && evidence.would_name(system, lazy, is_modular));
        let in_styles = self.imports.reach(system, &styles, |_| false);
        // A sheet that the document links to may have been compiled from any other.
        let links_sheet = route.is_none() && own.iter().any(|it| self.imports.of(system, it).iter().any(is_style));
        trace.is_open_ended = reach.is_open_ended;
        for file in traceless {
            let is_traced = is_modular && !reach.is_open_ended;
            let is_other_page = route.is_some() && routing.routes.iter().any(|it| it.files.first() == Some(file));
            let is_absent = match self.evidence.kind(system, file) {
                _ if is_other_page => true,
                FileRole::Style { .. } if self.evidence.named.contains(file) => true,
                FileRole::Style { is_source: false } if styles.iter().any(|it| it.parent() == file.parent()) => true,
                // A page may link to these by an address that it computes.
                FileRole::Style { .. }
                    if ["public", "static"].iter().any(|it| file.inside(&self.root.join(it)).is_some()) =>
                {
                    false
                }
                FileRole::Style { is_source } => is_traced && !(is_source && links_sheet),
                // Nuxt's helpers need no import.
                FileRole::Helper => is_traced && routing.components.is_none(),
                FileRole::Component(_) => is_traced,
                FileRole::Document => is_modular || route.is_some() || document.is_some(),
                FileRole::OfAngular | FileRole::Other => false,
            };
            let presence = match reach.files.get(file) {
                // Without routes, the entry imports every page, so only what a rendered file imports itself is sure.
                Some(distance) if route.is_some() || *distance <= 1 => Presence::Shown,
                Some(_) if in_styles.files.contains_key(file) => Presence::Shown,
                None if is_absent && (is_other_page || !self.is_ambient(system, routing, file)) => Presence::Absent,
                _ => Presence::Unknown,
            };
            trace.presence.insert(file.clone(), presence);
        }
        trace
    }

    fn is_ambient(&mut self, system: &dyn System, routing: &Routing, file: &Path) -> bool {
        let ambient = self.ambient.get_or_insert_with(|| {
            let folders = ["."].into_iter().chain(routing.routes.iter().any(|route| route.has_file()).then_some("src"));
            let folders = folders.map(|folder| self.root.join(folder));
            let files = folders.flat_map(|folder| system.list(&folder).into_iter().map(move |name| folder.join(&name)));
            self.imports.reach(system, &files.filter(is_script).collect::<Vec<_>>(), |_| false)
        });
        ambient.files.contains_key(file)
    }
}

impl Evidence {
    fn kind(&mut self, system: &dyn System, file: &Path) -> FileRole {
        *self.kinds.entry(file.clone()).or_insert_with(|| role_of(system, &self.root, file))
    }

    /// Whether a page that rendered this component would name it.
    fn would_name(&mut self, system: &dyn System, file: &Path, is_modular: bool) -> bool {
        let syntax = match self.kind(system, file) {
            FileRole::Component(syntax) => syntax,
            FileRole::OfAngular => return self.named.iter().any(|named| named.extension() == "ts"),
            // Whether a template can be told in a page shows only once it has been.
            FileRole::Other => return self.named.contains(file),
            _ => return false,
        };
        // Astro renders other frameworks' components to plain HTML, unless they are islands.
        if !self.syntaxes.contains(&syntax) || syntax != Language::Astro && self.syntaxes.contains(&Language::Astro) {
            return false;
        }
        let is_prebuilt = *self.is_prebuilt.entry(file.clone()).or_insert_with(|| {
            package_of(system, file, &self.root)
                .map(|package| Manifest::read(system, &package).is_built_from(&package, file))
        });
        let named = self.named.iter().filter(|named| !is_style(named));
        let is_beside_named = || named.clone().filter_map(Path::parent).any(|it| file.inside(&it).is_some());
        match is_prebuilt {
            _ if self.named.contains(file) => true,
            Some(is_prebuilt) => !is_prebuilt || is_beside_named(),
            // Around islands, JSX may be the server's template language.
            None => is_modular || is_beside_named() && !system.text_or_empty(file).contains("<body"),
        }
    }
}
