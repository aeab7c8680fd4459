//! Generated apps and edits. Any page that an edit makes differ, in any state, may have a new issue, and must be checked.

use std::collections::{BTreeMap, BTreeSet};

use cora_scanner::page::PageLink;
use fastrand::Rng;
use serde_json::json;

use crate::app::{App, ORIGIN};
use crate::test;

const APPS: u64 = 200;
const VIEWS: usize = 6;
const PARTS: usize = 7;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Always,
    InDialog,
    /// On the home page as it loads, and elsewhere after a click.
    InlineAtHome,
}

#[derive(Clone, Default)]
struct Source {
    imports: BTreeMap<String, Use>,
    /// Each with whether only a click shows it.
    links: Vec<(String, bool)>,
    /// It renders nothing, other than on the home page.
    is_empty_elsewhere: bool,
    version: usize,
}

#[derive(Clone, Default)]
struct Model {
    sources: BTreeMap<String, Source>,
    routes: BTreeMap<String, String>,
}

#[derive(Default)]
struct Shown {
    on_load: BTreeSet<String>,
    /// Each file that has a part in any state, and its text.
    inputs: BTreeMap<String, String>,
    links: Vec<(String, bool)>,
}

fn pick(random: &mut Rng, names: impl Iterator<Item = impl ToString>) -> Option<String> {
    random.choice(names.map(|name| name.to_string()).collect::<Vec<_>>())
}

impl Model {
    fn new(random: &mut Rng) -> Self {
        let mut model = Self::default();
        let others = ["Shell.jsx", "a.css", "b.css", "a.module.css", "b.module.css", "a.js"].map(String::from);
        let views = (0..VIEWS).map(|at| format!("View{at}.jsx"));
        let names = views.chain((0..PARTS).map(|at| format!("Part{at}.jsx"))).chain(others);
        model.sources = names.map(|name| (name, Source::default())).collect();
        for (at, path) in ["/", "/a", "/b", "/c", "/d/:id"].into_iter().enumerate() {
            model.routes.insert(path.into(), format!("View{at}.jsx"));
        }
        (0..14).for_each(|_| model.add_import(random));
        (0..random.usize(..3)).for_each(|_| model.add_link(random));
        model
    }

    fn component(&mut self, random: &mut Rng) -> (String, &mut Source) {
        let name = pick(random, self.sources.keys().filter(|it| it.ends_with("jsx"))).unwrap();
        (name.clone(), self.sources.get_mut(&name).unwrap())
    }

    fn add_import(&mut self, random: &mut Rng) {
        let may_be_view = random.u8(..8) == 0;
        let used = pick(random, self.sources.keys().filter(|it| may_be_view || !it.starts_with(['V', 'S']))).unwrap();
        let how = [Use::Always, Use::Always, Use::InDialog, Use::InlineAtHome][random.usize(..4)];
        self.component(random).1.imports.insert(used, how);
    }

    fn add_link(&mut self, random: &mut Rng) {
        let is_in_dialog = random.bool();
        self.component(random).1.links.push(("/d/7".into(), is_in_dialog));
    }

    fn edit(&mut self, random: &mut Rng) {
        let any = pick(random, self.sources.keys().filter(|it| *it != "Shell.jsx")).unwrap();
        match random.u8(..12) {
            0 => self.add_import(random),
            1 => drop(self.component(random).1.imports.pop_first()),
            2 => self.add_link(random),
            3 => self.component(random).1.is_empty_elsewhere ^= true,
            4 => {
                let path = pick(random, ["/a", "/e", "/d/:id"].into_iter()).unwrap();
                let view = self.component(random).0;
                self.routes.insert(path, view);
            }
            5 => self.rename(&any, None),
            6 => self.rename(&any, Some(format!("New{any}"))),
            _ => self.sources.get_mut(&any).unwrap().version += 1,
        }
    }

    /// With no new name, the file is deleted.
    fn rename(&mut self, old: &str, new: Option<String>) {
        let source = self.sources.remove(old).unwrap();
        self.sources.extend(new.clone().map(|new| (new, source)));
        for source in self.sources.values_mut() {
            let how = source.imports.remove(old);
            source.imports.extend(new.clone().zip(how));
        }
        let renamed = |(path, view): (String, String)| Some((path, if view == old { new.clone()? } else { view }));
        self.routes = std::mem::take(&mut self.routes).into_iter().filter_map(renamed).collect();
    }

    fn text(&self, name: &str) -> String {
        let Source { imports, links, is_empty_elsewhere, version } = &self.sources[name];
        let import = |(file, how): (&String, &Use)| match file.split('.').collect::<Vec<_>>()[..] {
            [_, "css"] => format!("import './{file}';\n"),
            [stem, ..] => format!("import {stem} from './{file}';\nshow({}, <{stem} />);\n", *how as u8),
            [] => unreachable!(),
        };
        match name.rsplit('.').next() {
            Some("jsx") => {
                imports.iter().map(import).collect::<String>()
                    + &format!("<p>{version} {links:?} {is_empty_elsewhere}</p>")
            }
            Some("css") => format!(".a {{ top: {version}px }}"),
            _ => format!("export default {version};"),
        }
    }

    fn show(&self, name: &str, is_home: bool, is_open: bool, shown: &mut Shown, above: &[&str]) {
        if above.contains(&name) {
            return;
        }
        shown.inputs.insert(name.into(), self.text(name));
        let source = &self.sources[name];
        if !name.ends_with("jsx") || source.is_empty_elsewhere && !is_home {
            return;
        }
        shown.on_load.extend(is_open.then(|| format!("src/{name}")));
        shown.links.extend(source.links.iter().map(|(to, is_in_dialog)| (to.clone(), *is_in_dialog || !is_open)));
        for (used, how) in &source.imports {
            let is_open = is_open && (*how == Use::Always || *how == Use::InlineAtHome && is_home);
            self.show(used, is_home, is_open, shown, &[above, &[name]].concat());
        }
    }

    /// The bundle loads each sheet that any of its files imports.
    fn sheets(&self) -> BTreeSet<&String> {
        let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(self.routes.values()));
        waiting.extend(self.sources.keys().filter(|it| *it == "Shell.jsx"));
        while let Some(name) = waiting.pop() {
            waiting.extend(self.sources[name].imports.keys().filter(|it| found.insert(*it)));
        }
        found.into_iter().filter(|name| name.ends_with("css")).collect()
    }

    /// The app, and what each of its pages is made of.
    fn app(&self) -> (App, BTreeMap<String, BTreeMap<String, String>>) {
        let mut app = App::with(&[
            ("index.html", r#"<html><script src="/src/main.jsx"></script>"#),
            ("src/main.jsx", "import App from './App'; render(<App />);"),
        ]);
        self.sources.keys().for_each(|name| app.write(&format!("src/{name}"), &self.text(name)));
        let views: BTreeSet<_> = self.routes.values().map(|it| it.trim_end_matches(".jsx")).chain(["Shell"]).collect();
        let imports = views.iter().map(|view| format!("import {view} from './{view}.jsx';\n"));
        let routes = self
            .routes
            .iter()
            .map(|(path, view)| format!("<Route path='{path}' element={{<{} />}} />\n", view.trim_end_matches(".jsx")));
        app.write("src/App.jsx", &imports.chain(["<Shell />\n".into()]).chain(routes).collect::<String>());
        let table: Vec<_> = self.routes.keys().map(|path| json!({ "path": path, "hasView": true })).collect();
        let mut inputs = BTreeMap::new();
        for (route, view) in &self.routes {
            let (path, mut shown) = (route.replace(":id", "7"), Shown::default());
            ["Shell.jsx", view].iter().for_each(|name| self.show(name, path == "/", true, &mut shown, &[]));
            let global = self.sheets().into_iter().filter(|it| !it.contains("module"));
            shown.inputs.extend(global.map(|sheet| (sheet.clone(), self.text(sheet))));
            let page = app.page(&path);
            page.rendered = shown.on_load.into_iter().chain(["src/App.jsx".into(), "src/main.jsx".into()]).collect();
            page.styles = self.sheets().iter().map(|sheet| format!("src/{sheet}")).collect();
            page.route_tables =
                vec![serde_json::from_value(json!({ "syntax": "colons", "mount": "", "routes": table })).unwrap()];
            for (to, is_in_state) in shown.links {
                let links = if is_in_state { &mut page.state_links } else { &mut page.links };
                links.push(PageLink { url: format!("{ORIGIN}{to}"), ..PageLink::default() });
            }
            inputs.insert(path, shown.inputs);
        }
        (app, inputs)
    }
}

#[test]
fn each_page_that_an_edit_makes_differ_or_brings_into_the_scan_is_checked() {
    let (mut narrowed, mut differing) = (0, 0);
    for seed in 0..APPS {
        let random = &mut Rng::with_seed(seed);
        let mut model = Model::new(random);
        let (mut old, old_inputs) = model.app();
        let (before, old_pages) = (old.files(), old.scan().reported);
        (0..random.usize(1..3)).for_each(|_| model.edit(random));
        let (mut app, inputs) = model.app();
        let ((checked, _), all) = (app.scan_since(&before), app.scan().reported);
        for page in all.iter().filter(|it| !old_pages.contains(it) || inputs.get(*it) != old_inputs.get(*it)) {
            assert!(checked.contains(page), "seed {seed}: {page} is not among {checked:?}");
            differing += 1;
        }
        narrowed += u64::from(!checked.is_empty() && checked.len() < all.len());
    }
    // Checking every page each time would pass the rest.
    assert!(narrowed > APPS / 10 && differing > APPS, "{narrowed} narrowed, {differing} pages differed");
}
