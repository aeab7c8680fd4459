//! Which pages a scan loads, decided as it goes from what the earlier ones showed.

mod coverage;
mod edits;
mod frontier;
mod linked;
mod render_records;
mod skipped;
mod state_sources;
mod survey;

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use cora_base::{digest::digest, path::Path, state, system::System, world::World};
use cora_model::config::{Address, Page, ProjectConfig, Target};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::coverage::{AbsentPage, LeftRoute, SearchCoverage};
pub use self::frontier::{FoundBy, Frontier, Proposal};
use self::state_sources::{ClientRouters, Links, Routes, Targets};
pub use self::state_sources::{SearchEvent, StateSource};
pub use self::survey::Selection;
use self::{edits::EditedFiles, linked::LinkedPages, render_records::RenderRecords, survey::Survey};
use super::actions::{self, LinkKind};
use super::links;
use super::rendering::{AppSources, PageSources};
use super::stories::is_story;
use super::{
    messages as text, routes::Route, routes::RouteTable, routes::Routing, scripts::Scripts, sitemap::HttpResponse,
    sitemap::Sitemaps,
};
use crate::page::PageLink;
use crate::page::address::{PageAddress, page_key, path_key};

const MAX_PAGES_FOR_FILES: usize = 20;
const MAX_PAGES_FOUND: usize = 1000;

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct SearchRequest {
    pub project: ProjectConfig,
    pub url: Address,
    /// Milliseconds since 1970.
    pub now: f64,
    #[serde(default)]
    pub pages: Option<Vec<Target>>,
    /// As in `AppScope`.
    #[serde(default)]
    pub guesses: Option<Vec<String>>,
    #[serde(default)]
    pub files: Option<Vec<String>>,
    #[serde(default)]
    pub shard: Option<SearchShard>,
    /// Makes the search a survey: it loads the pages of a whole scan, to tell which these changed files cannot touch.
    #[serde(default)]
    #[tsify(optional)]
    pub survey: Option<Vec<Path>>,
    /// As a survey has found. They are neither audited nor reported.
    #[serde(default)]
    #[tsify(optional)]
    pub untouched: Option<Vec<Page>>,
}

/// `index` counts from 1.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
pub struct SearchShard {
    pub index: usize,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NextPage {
    pub page: Page,
    /// False where only the page's links are wanted.
    pub audit: bool,
    /// The search found it, so it must not take the browser on to an action.
    pub found: bool,
    /// Its name is a file's. The server is asked for its type before a browser loads it.
    pub may_be_file: bool,
    /// Its routers are asked for the routes that they have not loaded yet too.
    pub loads_lazy_routes: bool,
    /// Its states are worth opening only if it names one of these files, which other pages have shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explore_for: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct SearchResult {
    pub coverage: SearchCoverage,
    pub sources: AppSources,
    /// Of a survey.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selection: Option<Selection>,
}

/// The part of a `Capture` that the search reads.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PageVisit {
    pub url: String,
    #[serde(default)]
    #[tsify(optional)]
    pub not_scanned: Option<String>,
    /// There is no such page.
    #[serde(default)]
    pub missing: bool,
    pub rendered: Vec<String>,
    #[serde(default)]
    pub hidden: Vec<String>,
    pub styles: Vec<String>,
    pub links: Vec<PageLink>,
    /// Those that only a state shows, and the addresses to which clicks have led.
    #[serde(default)]
    #[tsify(optional)]
    pub state_links: Vec<PageLink>,
    #[serde(default)]
    #[tsify(optional)]
    pub route_tables: Vec<RouteTable>,
    /// It was not scanned because it shows nothing, a spinner or an error view, though nothing has failed.
    #[serde(default)]
    #[tsify(optional)]
    pub is_idle: bool,
}

pub struct Search {
    root: Path,
    now: u64,
    shard: Option<SearchShard>,
    /// The caller named the pages, so all are loaded and reported.
    named: bool,
    guesses: Option<Vec<String>>,
    absent: Vec<AbsentPage>,
    frontier: Frontier,
    state_sources: Vec<Box<dyn StateSource>>,
    render_records: RenderRecords,
    linked: LinkedPages,
    /// The pages that were not scanned, though nothing had failed.
    idle: BTreeSet<usize>,
    edits: Option<EditedFiles>,
    survey: Option<Survey>,
    untouched: Vec<Page>,
    /// Indexes into the frontier's pages. Those from `noticed` on are in neither list yet.
    waiting: BTreeSet<usize>,
    loading: VecDeque<usize>,
    noticed: usize,
    loaded: usize,
    reported: usize,
    /// Pages that were found and turned out to be none.
    dead_ends: Vec<String>,
    /// How many of the frontier's addresses are known to be no page.
    no_pages: usize,
    sources: AppSources,
    files_named: BTreeSet<String>,
}

impl Search {
    pub fn new(system: &dyn System, scripts: Rc<dyn Scripts>, request: SearchRequest) -> Self {
        let SearchRequest { project, url, now, pages, guesses, files, shard, survey, untouched } = request;
        let named = pages.is_some();
        let list: Option<Vec<_>> =
            pages.or(project.config.targets).map(|list| list.into_iter().map(Target::into_page).collect());
        let root = system.real_or_given(&project.root);
        let start = links::start_of(&url);
        let routing = Routing::read(system, &*scripts, &root, &start);
        let origin = PageAddress::of_app(&url).origin().to_owned();
        let frontier = Frontier::new(routing, origin, named || list.is_some() && !project.config.discover);
        // A page's routes are known before its links are sampled.
        let mut state_sources: Vec<Box<dyn StateSource>> =
            vec![Box::new(Targets(list.unwrap_or_default())), Box::new(ClientRouters::default())];
        if !frontier.listed {
            let sitemaps = Sitemaps::new(&frontier.origin, &frontier.routing.top_folder(&start));
            state_sources.extend([Box::new(Links) as _, Box::new(Routes::new(&start)) as _, Box::new(sitemaps) as _]);
        }
        let render_records = RenderRecords::read(system, &root);
        // Files have no say in which of the named pages are loaded.
        let files = files.filter(|files| !files.is_empty() && !named);
        let survey = survey.map(|changed| Survey::new(&root, Rc::clone(&scripts), changed));
        let edits = files.map(|files| EditedFiles::new(system, scripts, &project.root, &frontier, &files));
        let mut search = Self {
            root,
            now: now as u64,
            shard,
            named,
            guesses,
            absent: Vec::new(),
            frontier,
            state_sources,
            render_records,
            linked: LinkedPages::default(),
            idle: BTreeSet::new(),
            edits,
            survey,
            untouched: untouched.unwrap_or_default(),
            waiting: BTreeSet::new(),
            loading: VecDeque::new(),
            noticed: 0,
            loaded: 0,
            reported: 0,
            dead_ends: Vec::new(),
            no_pages: 0,
            sources: AppSources { start, ..AppSources::default() },
            files_named: BTreeSet::new(),
        };
        search.tell(0..search.state_sources.len(), SearchEvent::Start);
        // A whole scan uses no record, so that it finds the same pages here and in CI.
        if let Some(edits) = &search.edits {
            search.take(remembered(&search.render_records, edits));
        }
        search
    }

    pub fn add_source(&mut self, source: Box<dyn StateSource>) {
        self.state_sources.push(source);
        self.tell([self.state_sources.len() - 1], SearchEvent::Start);
    }

    /// A path in the app to fetch and pass to `read_response`, before the first page.
    pub fn next_request(&self) -> Option<String> {
        let is_needed = |edits: &EditedFiles| {
            edits.has_file_without_lead() || self.frontier.without_example().any(|route| edits.concerns_route(route))
        };
        let request = self.state_sources.iter().find_map(|source| source.request());
        request.filter(|_| !self.frontier.is_full() && self.edits.as_ref().is_none_or(is_needed)).map(String::from)
    }

    pub fn read_response(&mut self, response: &HttpResponse) {
        let asker = self.state_sources.iter().position(|source| source.request().is_some());
        self.tell(asker, SearchEvent::Response(response));
    }

    /// None may mean only that the pages being loaded must be seen first.
    pub fn next_page(&mut self, system: &dyn System) -> Option<NextPage> {
        if self.loaded >= self.limit() {
            return None;
        }
        let page = *self.worth_loading(system, 1).first()?;
        self.waiting.remove(&page);
        self.loading.push_back(page);
        self.loaded += 1;
        Some(NextPage {
            page: self.frontier.pages[page].page.clone(),
            audit: self.is_audited(page),
            found: self.frontier.pages[page].found_by != FoundBy::List,
            loads_lazy_routes: self.frontier.routing.routes.iter().all(|route| route.mount.is_none()),
            may_be_file: self.may_be_file(page),
            explore_for: self
                .edits
                .as_ref()
                .and_then(|edits| edits.found_elsewhere(page))
                .filter(|files| files.iter().all(|file| self.files_named.contains(file))),
        })
    }

    /// How many it still means to load, as far as it knows, with those that are loading.
    pub fn pages_left(&mut self, system: &dyn System) -> usize {
        let room = self.limit().saturating_sub(self.loaded);
        self.loading.len() + self.worth_loading(system, room).len().min(room)
    }

    /// Takes the pages in the order in which they were handed out. Tells whether this one belongs in the result.
    pub fn saw(&mut self, system: &dyn System, visit: &PageVisit) -> bool {
        let Some(page) = self.loading.pop_front() else { return false };
        self.tell(0..self.state_sources.len(), SearchEvent::Loaded { page, visit });
        let belongs = match visit.not_scanned {
            None => self.saw_scanned(system, page, visit),
            Some(_) => self.saw_not_scanned(page, visit),
        };
        self.linked.saw(&self.frontier, page, visit);
        self.reported += usize::from(belongs);
        // A scan that found no page at all must not pass, so its last dead end is reported.
        let left = self.loading.iter().chain(&self.waiting).copied().chain(self.noticed..self.frontier.pages.len());
        let is_last = left.into_iter().all(|page| self.may_be_file(page));
        (belongs || is_last && self.reported == 0 && self.edits.is_none()) && self.is_audited(page)
    }

    /// In place of `saw`, where the server has said that the address is a file's.
    pub fn saw_file(&mut self) {
        let Some(page) = self.loading.pop_front() else { return };
        self.render_records.forget(&self.frontier.pages[page].page);
        self.frontier.replace_example(page);
        self.no_pages += 1;
        self.loaded -= 1;
    }

    /// Keeps what the pages rendered for the next search.
    pub async fn finish(mut self, world: &World) -> SearchResult {
        let coverage = self.coverage(&*world.system);
        for page in self.waiting.iter().filter(|page| self.frontier.pages[**page].found_by == FoundBy::Link) {
            self.render_records.record_unseen(&self.frontier.pages[*page].page);
        }
        // Records that cannot be written cost only time.
        if state::prepare(world, &self.root).await.is_ok() {
            let _ = world.write(&RenderRecords::file(&self.root), self.render_records.to_json()).await;
        }
        let selection = self.survey.map(|survey| survey.select(&*world.system, &self.frontier));
        let sources = AppSources { named: self.files_named.into_iter().collect(), ..self.sources };
        SearchResult { coverage, sources, selection }
    }

    /// Each of these sources sees what those before it have added.
    fn tell(&mut self, sources: impl IntoIterator<Item = usize>, event: SearchEvent) {
        let routes = self.frontier.routing.routes.len();
        for source in sources {
            let proposals = self.state_sources[source].propose(event, &self.frontier);
            self.take(proposals);
        }
        if self.frontier.routing.routes.len() > routes {
            self.tell(0..self.state_sources.len(), SearchEvent::NewRoutes);
        }
    }

    fn take(&mut self, proposals: Vec<Proposal>) {
        self.frontier.take(proposals, |path| self.edits.as_ref().is_some_and(|edits| edits.has_document_at(path)));
    }

    fn saw_scanned(&mut self, system: &dyn System, page: usize, visit: &PageVisit) -> bool {
        self.survey.iter_mut().for_each(|survey| survey.saw(&self.frontier, page, visit));
        // Steps may have led to another page.
        let path = links::target_in(&self.frontier.origin, &visit.url);
        let asked = &self.frontier.pages[page].page.path;
        let path = PageAddress::of_target(path.as_ref().filter(|_| !is_story(asked)).unwrap_or(asked)).without_query();
        let sources = PageSources::of(path, visit);
        let relevance =
            self.edits.as_mut().map(|edits| edits.saw(system, &self.frontier, &self.render_records, &sources));
        let inferred = relevance.iter().flat_map(|it| &it.shown).map(|file| file.relative_to(&self.root));
        let files = sources.named().cloned().chain(inferred);
        // A page that names no file teaches nothing, and stays as likely as any.
        let teaches = !visit.rendered.is_empty() || self.frontier.route(page).is_some_and(Route::has_file);
        self.render_records.record(&self.frontier.pages[page].page, if teaches { self.now } else { 0 }, files);
        self.files_named.extend(sources.named().cloned());
        let belongs = relevance.is_none_or(|relevance| relevance.may_show_others || !relevance.shown.is_empty());
        self.sources.pages.extend(belongs.then_some(sources));
        belongs
    }

    /// A page that nobody listed may turn out to be another's alias, or a broken link. Any other failure is reported.
    fn saw_not_scanned(&mut self, page: usize, visit: &PageVisit) -> bool {
        let (path, found_by) = (self.frontier.pages[page].page.path.clone(), self.frontier.pages[page].found_by);
        let destination = links::target_in(&self.frontier.origin, &visit.url);
        let has_left =
            visit.url.starts_with("http") && destination.as_ref().is_none_or(|to| path_key(to) != path_key(&path));
        // The browser was stopped there.
        let led_to_action = found_by != FoundBy::List && actions::is_action_at(&visit.url);
        let has_left = has_left || led_to_action && destination.as_ref() != Some(&path);
        let needs_login = has_left && !led_to_action && links::is_sign_in(destination.as_ref().unwrap_or(&visit.url));
        let is_alias = has_left && !needs_login && (destination.is_some() || found_by != FoundBy::Start);
        let reason = visit.not_scanned.as_deref().unwrap_or_default();
        let is_guess = [FoundBy::Link, FoundBy::Router].contains(&found_by);
        let is_broken = is_guess && (visit.missing || visit.is_idle && self.is_no_route(page));
        if has_left && led_to_action {
            self.frontier.skipped.add_action(destination.as_ref().unwrap_or(&visit.url), LinkKind::Action);
        } else if has_left {
            let link = PageLink { url: visit.url.clone(), ..PageLink::default() };
            self.frontier.take(vec![Proposal::Link { from: page, link, is_in_state: false }], |_| false);
        }
        if (is_alias || visit.missing) && self.guesses.iter().flatten().any(|guess| *guess == path) {
            self.absent.push(AbsentPage { at: self.reported, note: text::absent(&path, reason) });
        }
        if found_by == FoundBy::List || !(is_alias || is_broken) {
            self.idle.extend(visit.is_idle.then_some(page));
            return self.edits.as_ref().is_none_or(|edits| edits.may_render(page));
        }
        self.render_records.forget(&self.frontier.pages[page].page);
        self.no_pages += 1;
        if is_guess {
            self.frontier.replace_example(page);
        }
        let is_home = page_key(&path) == page_key(&self.frontier.routing.base);
        if visit.missing && self.may_be_file(page) {
            self.loaded -= 1;
        } else if !is_home {
            self.dead_ends.push(text::with_cause(&path, reason));
        }
        false
    }

    /// By the app's client router, which has no route for it, or one that only holds a table of others.
    fn is_no_route(&self, page: usize) -> bool {
        let routing = &self.frontier.routing;
        let has_router = routing.routes.iter().any(|route| route.mount.is_some());
        self.frontier.route(page).map_or(has_router, |route| routing.only_holds_others(route))
    }

    fn may_be_file(&self, page: usize) -> bool {
        self.frontier.pages[page].found_by == FoundBy::Link && links::may_be_file(&self.frontier.pages[page].page.path)
    }

    fn worth_loading(&mut self, system: &dyn System, most: usize) -> Vec<usize> {
        // Where pages are found by links, every shard loads them all.
        let new =
            (self.noticed..self.frontier.pages.len()).filter(|page| !self.frontier.listed || self.is_in_shard(*page));
        let new: Vec<_> = new.collect();
        self.waiting.extend(new);
        self.noticed = self.frontier.pages.len();
        match self.edits.as_mut() {
            Some(edits) => edits.worth_loading(
                system,
                &self.frontier,
                &self.render_records,
                &self.waiting,
                self.loading.make_contiguous(),
            ),
            None => self.waiting.iter().take(most).copied().collect(),
        }
    }

    fn limit(&self) -> usize {
        match (&self.edits, self.frontier.listed) {
            (Some(edits), _) if !edits.is_searching() => MAX_PAGES_FOR_FILES,
            (_, true) => usize::MAX,
            (_, false) => MAX_PAGES_FOUND,
        }
    }

    /// Steps may write, so a survey audits a page that has some, and nothing loads it a second time.
    fn is_audited(&self, page: usize) -> bool {
        let asked = &self.frontier.pages[page].page;
        match self.survey {
            Some(_) => !asked.steps.is_empty(),
            None => self.is_in_shard(page) && !self.untouched.contains(asked),
        }
    }

    /// A page that was found goes by its path, so that shards agree on it even where they find it in another order.
    /// So does a page of a monorepo, so that one shard tries it in every app. One behind a state is its finder's.
    fn is_in_shard(&self, page: usize) -> bool {
        let by_path = || digest(page_key(&self.frontier.pages[page].page.path)).bytes().map(usize::from).sum();
        let by_place = self.frontier.listed && self.guesses.is_none();
        let is_own_find = self.frontier.pages[page].way.is_behind_state;
        is_own_find
            || self
                .shard
                .is_none_or(|shard| (if by_place { page } else { by_path() }) % shard.count.max(1) + 1 == shard.index)
    }
}

/// The pages that earlier scans knew, first those that rendered one of the files.
fn remembered(render_records: &RenderRecords, edits: &EditedFiles) -> Vec<Proposal> {
    let is_safe = |path: &str| links::is_path(path) && !actions::is_action(path);
    let known = render_records.paths().filter(|(path, _)| is_safe(path));
    let mut known: Vec<_> = known.map(|(path, it)| (edits.seen_in(render_records, it).is_empty(), path)).collect();
    known.sort();
    known.into_iter().map(|(_, path)| Proposal::Mention(path.into())).collect()
}
