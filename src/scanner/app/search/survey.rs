//! Which pages a change cannot have touched, told from what every page renders and links to as it loads.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use cora_base::{file_kinds::FileKind, path::Path, system::System};
use cora_model::config::Page;
use serde::Serialize;
use tsify::Tsify;

use super::PageVisit;
use super::frontier::{FoundBy, Frontier};
use crate::app::changes::{ImportGraph, Widening, WideningCause, is_style_module};
use crate::app::kinds::{FileRole, document_at, is_style, role_of};
use crate::app::{links, scripts::Scripts};

/// No page names these, though each may start from them. The last lists the components that Vue's tags need not import.
const ENTRIES: [&str; 3] = ["main.", "entry-", "components.d."];

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Selection {
    pub untouched: Vec<Page>,
    /// Why there are none.
    pub widened: Vec<Widening>,
}

pub struct Survey {
    root: Path,
    scripts: Rc<dyn Scripts>,
    changed: Vec<Path>,
    /// By their place in the frontier. One that could not be scanned tells nothing, and is not here.
    pages: BTreeMap<usize, SurveyedPage>,
}

struct SurveyedPage {
    /// Where it ended up, which steps or a redirect may have changed.
    path: String,
    /// The files of its elements, hidden or not.
    named: BTreeSet<Path>,
    styles: BTreeSet<Path>,
    links: BTreeSet<usize>,
}

impl Survey {
    pub fn new(root: &Path, scripts: Rc<dyn Scripts>, changed: Vec<Path>) -> Self {
        Self { root: root.clone(), scripts, changed, pages: BTreeMap::new() }
    }

    pub fn saw(&mut self, frontier: &Frontier, page: usize, visit: &PageVisit) {
        let named = visit.rendered.iter().chain(&visit.hidden).map(|file| self.root.join(file)).collect();
        let styles = visit.styles.iter().map(|file| self.root.join(file)).collect();
        let links = visit.links.iter().filter_map(|link| frontier.page_at(&link.url)).collect();
        let path = links::target_in(&frontier.origin, &visit.url).unwrap_or(frontier.pages[page].page.path.clone());
        self.pages.insert(page, SurveyedPage { path, named, styles, links });
    }

    pub fn select(mut self, system: &dyn System, frontier: &Frontier) -> Selection {
        self.add_own_files(system, frontier);
        let routing = &frontier.routing;
        let of_routes: BTreeSet<_> = routing.routes.iter().flat_map(|route| &route.files).cloned().collect();
        let named = self.pages.values().flat_map(|page| page.named.iter().chain(&page.styles));
        let known: Vec<_> = named.chain(&of_routes).cloned().collect();
        let mut graph =
            ImportGraph::read(system, Rc::clone(&self.scripts), &self.root, routing.components.as_ref(), &known);
        let (mut touched, mut widened) = (BTreeSet::new(), Vec::new());
        for file in &self.changed {
            match self.pages_of(system, frontier, &mut graph, &of_routes, file) {
                Ok(pages) => touched.extend(pages),
                Err(cause) => widened.push(Widening { file: file.clone(), cause }),
            }
        }
        let untouched = if widened.is_empty() { self.untouched(frontier, &touched) } else { BTreeSet::new() };
        Selection { untouched: untouched.into_iter().map(|page| frontier.pages[page].page.clone()).collect(), widened }
    }

    /// A page is made of its route's files or its document too, whether or not it names them.
    fn add_own_files(&mut self, system: &dyn System, frontier: &Frontier) {
        let routing = &frontier.routing;
        for (at, page) in &mut self.pages {
            let routes = [routing.route_of(&page.path), frontier.pages[*at].route];
            let of_routes: Vec<_> =
                routes.iter().flatten().flat_map(|it| &routing.routes[*it].files).cloned().collect();
            // A dev server answers any other path with the app's one document.
            let shell =
                || document_at(system, &self.root, "/").filter(|_| of_routes.is_empty() && !page.named.is_empty());
            let document = document_at(system, &self.root, &page.path).or_else(shell);
            page.named.extend(of_routes.into_iter().chain(document));
        }
    }

    /// Those that show the file, or a file that may show it in some state.
    fn pages_of(
        &self,
        system: &dyn System,
        frontier: &Frontier,
        graph: &mut ImportGraph,
        of_routes: &BTreeSet<Path>,
        file: &Path,
    ) -> Result<BTreeSet<usize>, WideningCause> {
        let showing = |file: &Path| -> Vec<usize> {
            self.pages.iter().filter(|(_, page)| page.named.contains(file)).map(|(at, _)| *at).collect()
        };
        let is_loaded = self.pages.values().any(|page| page.styles.contains(file));
        if showing(file).is_empty() && !is_loaded {
            return Err(WideningCause::Unrendered);
        }
        if !graph.is_whole {
            return Err(WideningCause::Untraced);
        }
        if role_of(system, &self.root, file) == FileRole::Other && !of_routes.contains(file) && !graph.has_user(file) {
            return self.pages_of_template(system, graph, file);
        }

        // Only a state may lead to a page of such a route, and no state has been opened.
        let unseen: Vec<_> = frontier.without_example().map(|route| &frontier.routing.routes[route]).collect();
        let is_plain_style = is_style(file) && !is_style_module(file);
        // What only some pages show may use a view in a state of theirs, whatever its text looks like.
        let may_be_table = |user: &Path| {
            let (pages, naming) = (showing(user).len(), self.pages.values().filter(|page| !page.named.is_empty()));
            pages == 0 || pages == naming.count() || of_routes.contains(user)
        };
        let leading = graph.leading_to(system, file, may_be_table, |view, routes| {
            let pages = showing(view);
            let may_hold = |page: &usize| {
                let start = format!("{}/", self.pages[page].path.trim_end_matches('/'));
                let below = |route: &&_| frontier.routing.name(route).starts_with(&start);
                pages.len() > 1
                    || start != "/" && unseen.iter().any(below) && system.text_or_empty(view).contains("utlet")
            };
            let is_layout = unseen.iter().any(|route| !route.has_file()) && pages.iter().any(may_hold);
            !is_plain_style && !is_layout && pages.len() >= routes.max(1)
        });
        let is_entry = |it: &Path| {
            ENTRIES.iter().any(|start| it.name().starts_with(start))
                && !is_style(it)
                && ["..", "."].iter().any(|way| it.join("..").join(way) == self.root)
        };
        let is_on_unseen = unseen.iter().any(|route| route.files.iter().any(|it| leading.contains(it)));
        if leading.iter().any(is_entry) {
            return Err(WideningCause::Everywhere);
        }
        let has_unknown_user = |it: &Path| {
            let is_start = of_routes.contains(it) || FileKind::Document.includes(it);
            !is_start && !graph.has_user(it) && (it == file || !showing(it).is_empty())
        };
        if is_on_unseen || leading.iter().any(has_unknown_user) {
            return Err(WideningCause::Untraced);
        }
        // Every page of a bundle loads each CSS module, which styles only those that import it.
        let styles = |page: &SurveyedPage| {
            page.styles.iter().any(|it| !is_style_module(it) && is_style(it) && leading.contains(it))
        };
        let is_touched =
            |page: &SurveyedPage| page.named.is_empty() || !page.named.is_disjoint(&leading) || styles(page);
        Ok(self.pages.iter().filter(|(_, page)| is_touched(page)).map(|(at, _)| *at).collect())
    }

    /// Only a page's own template is known not to be part of others, or of what they fetch later.
    fn pages_of_template(
        &self,
        system: &dyn System,
        graph: &ImportGraph,
        file: &Path,
    ) -> Result<BTreeSet<usize>, WideningCause> {
        let extends = |it: &Path| system.text_or_empty(it).contains("extends");
        let names_it = |other: &Path| other != file && system.text_or_empty(other).contains(file.name());
        if !extends(file) || graph.sources().any(names_it) {
            return Err(WideningCause::SharedTemplate);
        }
        let may_have = |page: &SurveyedPage| page.named.contains(file) || !page.named.iter().any(extends);
        Ok(self.pages.iter().filter(|(_, page)| may_have(page)).map(|(at, _)| *at).collect())
    }

    /// A changed link may bring a page into the scan for the first time, or choose another example of a route. So a page
    /// that was found by a link is untouched only where untouched pages lead to it.
    fn untouched(&self, frontier: &Frontier, touched: &BTreeSet<usize>) -> BTreeSet<usize> {
        let others: Vec<_> = self.pages.keys().copied().filter(|page| !touched.contains(page)).collect();
        let links_to = |from: &usize, to: usize| *from != to && self.pages[from].links.contains(&to);
        let is_example = |page: usize| {
            frontier.pages[page].page.path.contains('?')
                || frontier.route(page).is_some_and(|it| !it.pattern.is_fixed())
        };
        let is_known_anyway = |page: &usize| {
            let known = &frontier.pages[*page];
            let is_in_navigation = others.len() > 1 && others.iter().all(|from| from == page || links_to(from, *page));
            let has_route = known.route.is_some() && !is_example(*page);
            known.found_by != FoundBy::Link || known.way.depth == 0 || has_route || is_in_navigation
        };
        let mut found: BTreeSet<_> = others.iter().copied().filter(is_known_anyway).collect();
        let is_chosen_by_change = |page: usize| {
            is_example(page)
                && self.pages.keys().find(|from| links_to(from, page)).is_some_and(|it| touched.contains(it))
        };
        let mut waiting = Vec::from_iter(found.clone());
        while let Some(from) = waiting.pop() {
            let onward = self.pages[&from].links.iter().copied();
            let onward =
                onward.filter(|it| self.pages.contains_key(it) && !touched.contains(it) && !is_chosen_by_change(*it));
            waiting.extend(onward.filter(|page| found.insert(*page)));
        }
        found
    }
}
