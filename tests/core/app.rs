//! The app's server, its pages and a monorepo's projects, on files in memory and a site that is a table.

mod edits;
mod pages;
mod projects;
mod server;

use std::collections::{BTreeMap, VecDeque};

use cora::app::search::{Coverage, Search, Visit};
use cora::page::PageLink;
use cora::path::Path;
use cora::world::{Machine, Memory, Task, World};
use serde_json::{Value, json};

const ORIGIN: &str = "http://localhost:4000";

/// An app in `/app`. A path that is not in `pages` is an empty page.
#[derive(Default)]
struct App {
    disk: Memory,
    pages: BTreeMap<String, Visit>,
    sitemaps: BTreeMap<String, String>,
    config: Option<Value>,
}

struct Scanned {
    loaded: Vec<String>,
    reported: Vec<String>,
    coverage: Coverage,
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

    fn page(&mut self, path: &str) -> &mut Visit {
        self.pages.entry(path.into()).or_insert_with(|| Visit { url: format!("{ORIGIN}{path}"), ..Visit::default() })
    }

    fn links(&mut self, from: &str, to: &[impl AsRef<str>]) {
        let link = |to: &str| if to.starts_with('/') { format!("{ORIGIN}{to}") } else { to.into() };
        self.page(from).links.extend(to.iter().map(|to| PageLink { url: link(to.as_ref()), text: String::new() }));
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
        request["url"] = request.get("url").cloned().unwrap_or(json!(ORIGIN));
        let mut search = Search::new(&self.disk, serde_json::from_value(request).unwrap());
        while let Some(url) = search.next_sitemap() {
            search.read_sitemap(self.sitemaps.get(url.strip_prefix(ORIGIN).unwrap()).map_or("", String::as_str));
        }
        let (mut loaded, mut reported, mut loading) = (Vec::new(), Vec::new(), VecDeque::new());
        loop {
            while let Some(next) = (loading.len() < 4).then(|| search.next_page(&self.disk)).flatten() {
                loading.push_back(next.page.path);
            }
            let Some(path) = loading.pop_front() else { break };
            let visit = self.page(&path).clone();
            reported.extend(search.saw(&self.disk, &visit).then(|| path.clone()));
            loaded.push(path);
        }
        Scanned { loaded, reported, coverage: run(&self.disk, async move |world| search.finish(world).await) }
    }
}

pub(crate) fn run<T: 'static>(disk: &Memory, work: impl AsyncFnOnce(&World) -> T + 'static) -> T {
    let machine = Machine { now: 0, nonce: String::new(), cwd: Path::new("/app"), env: BTreeMap::new() };
    Task::new(World::new(machine, Box::new(disk.clone())), work).finish(|request| disk.answer(request))
}

fn numbered(start: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{start}{number}")).collect()
}
