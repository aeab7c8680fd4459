//! The app's server, its pages and a monorepo's projects, on files in memory and a site that is a table.

mod actions;
mod changed;
mod edits;
mod pages;
mod projects;
mod rendering;
mod restarts;
mod routers;
mod server;
mod sitemaps;
mod sources;
mod stories;

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use cora_base::world::{Machine, Memory, Task, World};
use cora_base::{path::Path, system::System};
use cora_scanner::app::search::{PageVisit, Search, SearchCoverage, SearchResult, Selection, StateSource};
use cora_scanner::app::{rendering::unrendered, scripts::Scripts, sitemap::HttpResponse};
use cora_scanner::page::PageLink;

use serde_json::{Value, json};

const ORIGIN: &str = "http://localhost:4000";

/// An app in `/app`. A path that is not in `pages` is an empty page.
#[derive(Default)]
struct App {
    disk: Memory,
    pages: BTreeMap<String, PageVisit>,
    /// What the server answers outside a browser. Any other path is a 404.
    answers: BTreeMap<String, HttpResponse>,
    config: Option<Value>,
    /// Joins the next search.
    source: Option<Box<dyn StateSource>>,
}

struct Scanned {
    loaded: Vec<String>,
    reported: Vec<String>,
    coverage: SearchCoverage,
    /// From the app's root.
    unrendered: Vec<String>,
    selection: Option<Selection>,
}

/// Stands in for Node's libraries, which `tests/apps/scripts.test.mjs` runs. Its configs are written as JSON.
pub(crate) struct Reader(pub Memory);

impl Scripts for Reader {
    fn resolve(&self, from: &Path, specifier: &str) -> Option<Path> {
        let is_path = specifier.starts_with(['.', '/']);
        let stem =
            if is_path { from.parent()?.join(specifier) } else { Path::new("/app/node_modules").join(specifier) };
        let main =
            cora_base::json::read(&self.0, &stem.join("package.json"))["main"].as_str().map(|main| format!("/{main}"));
        let ends =
            ["", ".tsx", ".ts", ".jsx", ".js", ".scss", "/index.tsx", "/index.ts"].into_iter().chain(main.as_deref());
        let mut files = ends.map(|end| Path::new(&format!("{stem}{end}")));
        self.0.real_path(&files.find(|file| self.0.exists(file) && !self.0.is_folder(file))?)
    }

    fn is_built_in(&self, _: &str) -> bool {
        false
    }

    fn settings(&self, file: &Path, _: Option<&str>) -> Value {
        cora_base::json::read(&self.0, file)
    }
}

impl App {
    fn with(files: &[(&str, &str)]) -> Self {
        let app = Self::default();
        files.iter().for_each(|(file, text)| app.write(file, text));
        app
    }

    /// An app of a framework, with empty files.
    fn of(package: &str, files: &[&str]) -> Self {
        let app = Self::with(&[("package.json", &json!({ "dependencies": { package: "*" } }).to_string())]);
        files.iter().for_each(|file| app.write(file, ""));
        app
    }

    fn write(&self, file: &str, text: &str) {
        self.disk.write(&Path::new("/app").join(file), text);
    }

    fn page(&mut self, path: &str) -> &mut PageVisit {
        self.pages
            .entry(path.into())
            .or_insert_with(|| PageVisit { url: format!("{ORIGIN}{path}"), ..PageVisit::default() })
    }

    fn links(&mut self, from: &str, to: &[impl AsRef<str>]) {
        let link = |to: &str| if to.starts_with('/') { format!("{ORIGIN}{to}") } else { to.into() };
        self.page(from).links.extend(to.iter().map(|to| PageLink { url: link(to.as_ref()), ..PageLink::default() }));
    }

    fn link(&mut self, from: &str, to: &str, text: &str) {
        self.page(from).links.push(PageLink { url: format!("{ORIGIN}{to}"), text: text.into(), acts: false });
    }

    fn serves(&mut self, path: &str, text: &str) {
        self.answers.insert(path.into(), HttpResponse { status: 200, text: text.into(), ..HttpResponse::default() });
    }

    fn renders(&mut self, path: &str, files: &[&str]) {
        self.page(path).rendered = files.iter().map(|file| file.to_string()).collect();
    }

    fn redirects(&mut self, from: &str, to: &str) {
        let page = self.page(from);
        (page.url, page.not_scanned) = (format!("{ORIGIN}{to}"), Some(format!("redirected to {to}")));
    }

    fn lacks(&mut self, path: &str) {
        let page = self.page(path);
        (page.missing, page.not_scanned) = (true, Some("HTTP 404".into()));
    }

    fn scan(&mut self) -> Scanned {
        self.search(json!({}))
    }

    fn scan_files(&mut self, files: &[&str]) -> Scanned {
        self.search(json!({ "files": files }))
    }

    /// Drives a search as Node does, several pages at a time.
    fn search(&mut self, mut request: Value) -> Scanned {
        request["project"] = json!({ "root": "/app", "config": self.config.clone().unwrap_or(json!({})) });
        request["now"] = json!(1000);
        let is_shard = request.get("shard").is_some();
        request["url"] = request.get("url").cloned().unwrap_or(json!(ORIGIN));
        let (root, scripts): (_, Rc<dyn Scripts>) = (Path::new("/app"), Rc::new(Reader(self.disk.clone())));
        let files = request["files"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let files: Vec<_> = files.map(|file| root.join(file)).collect();
        let mut search = Search::new(&self.disk, Rc::clone(&scripts), serde_json::from_value(request).unwrap());
        if let Some(source) = self.source.take() {
            search.add_source(source);
        }
        while let Some(path) = search.next_request() {
            search.read_response(
                self.answers.get(&path).unwrap_or(&HttpResponse { status: 404, ..HttpResponse::default() }),
            );
        }
        let (mut loaded, mut reported, mut loading) = (Vec::new(), Vec::new(), VecDeque::new());
        loop {
            while let Some(next) = (loading.len() < 4).then(|| search.next_page(&self.disk)).flatten() {
                loading.push_back((next.page.path, next.may_be_file, next.audit));
            }
            let Some((path, may_be_file, audit)) = loading.pop_front() else { break };
            if may_be_file && self.answers.contains_key(&path) {
                search.saw_file();
                continue;
            }
            let mut visit = self.page(&path).clone();
            // Only an audit opens a page's states. Each shard is given them, as if it were the one that audits.
            visit.state_links.retain(|_| audit || is_shard);
            reported.extend(search.saw(&self.disk, &visit).then(|| path.clone()));
            loaded.push(path);
        }
        let SearchResult { coverage, sources, selection } =
            run(&self.disk, async move |world| search.finish(world).await);
        let unrendered = unrendered(&self.disk, &scripts, &root, &sources, &files);
        let unrendered = unrendered.iter().map(|it| it.relative_to(&root)).collect();
        Scanned { loaded, reported, coverage, unrendered, selection }
    }
}

pub(crate) fn run<T: 'static>(disk: &Memory, work: impl AsyncFnOnce(&World) -> T + 'static) -> T {
    let machine = Machine { now: 0, nonce: String::new(), cwd: Path::new("/app"), env: BTreeMap::new() };
    Task::new(World::new(machine, Box::new(disk.clone())), work).finish(|request| disk.answer(request))
}

fn numbered(start: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{start}{number}")).collect()
}
