//! Which pages `--changed` checks. `tests/scan/changed.test.mjs` runs a real git, Vite and browser.

mod generated;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use cora_base::world::{Machine, Request, Task, World};
use cora_base::{path::Path, system::System};
use cora_scanner::app::changes::WideningCause::{self, *};
use cora_scanner::app::scripts::Scripts;
use cora_scanner::scan::{self, Plan};
use serde_json::json;

use super::{App, Reader, numbered};
use crate::test;

/// By path from `/app`.
type Files = BTreeMap<String, String>;

impl App {
    fn files(&self) -> Files {
        let file = |path: Path| (path.relative_to(&Path::new("/app")), self.disk.text_or_empty(&path));
        self.disk.paths().into_iter().map(file).collect()
    }

    /// With a git whose merge base has the files `before`.
    fn plan_since(&self, before: &Files) -> Plan {
        let now = self.files();
        let differs = |file: &&String| before.get(*file) != now.get(*file);
        let changed: BTreeSet<_> =
            before.keys().chain(now.keys()).filter(differs).map(|it| format!("{it}\0")).collect();
        self.write(".git", "gitdir: /elsewhere\n");
        let top = json!({ "root": "/app", "config": self.config.clone().unwrap_or(json!({})) });
        let (top, scope) = (serde_json::from_value(top).unwrap(), json!({ "changed": { "ref": "main" } }));
        let scripts: Rc<dyn Scripts> = Rc::new(Reader(self.disk.clone()));
        let machine = Machine { now: 0, nonce: String::new(), cwd: Path::new("/app"), env: BTreeMap::new() };
        let work =
            async move |world: &World| scan::plan(world, &scripts, top, serde_json::from_value(scope).unwrap()).await;
        let plan = Task::new(World::new(machine, Box::new(self.disk.clone())), work).finish(|request| {
            let Request::Run(run) = request else { return self.disk.answer(request) };
            let last = run.args.last().unwrap();
            let stdout = match (&*run.args[0], last.strip_prefix("base:")) {
                ("diff", _) => Some(changed.iter().cloned().collect()),
                ("ls-files", _) => Some(String::new()),
                ("cat-file", Some(file)) => before.get(file).cloned(),
                (_, Some(file)) => before.contains_key(file).then(|| last.clone()),
                _ => Some("base".into()),
            };
            Ok(json!({ "code": i32::from(stdout.is_none()), "stdout": stdout.unwrap_or_default() }))
        });
        self.disk.remove(&Path::new("/app/.git"));
        plan.unwrap()
    }

    /// The pages that are checked, as Node drives it, and why they are all.
    fn scan_since(&mut self, before: &Files) -> (Vec<String>, Vec<WideningCause>) {
        let mut changes = self.plan_since(before).apps.remove(0).project.changes.unwrap();
        if changes.files.is_empty() {
            return Default::default();
        }
        let selection = changes.widened.is_empty().then(|| self.search(json!({ "survey": changes.files })).selection);
        let selection = selection.flatten().unwrap_or_default();
        changes.widened.extend(selection.widened);
        let checked = self.search(json!({ "untouched": selection.untouched })).reported;
        (checked, changes.widened.iter().map(|it| it.cause).collect())
    }

    fn scan_after(&mut self, file: &str, text: &str) -> (Vec<String>, Vec<WideningCause>) {
        let before = self.files();
        self.write(file, text);
        self.scan_since(&before)
    }
}

/// Thirty pages that all link to each other. `table` is the source that chooses among their views.
fn thirty_pages(table: impl Fn(usize) -> String) -> App {
    let mut app = App::with(&[
        ("index.html", r#"<html><script src="/src/main.jsx"></script>"#),
        ("src/main.jsx", "import App from './App'; render(<App />);"),
    ]);
    app.write("src/App.jsx", &(0..30).map(table).chain(["\nexport default () => <main />".into()]).collect::<String>());
    let paths: Vec<_> = ["/".into()].into_iter().chain(numbered("/p", 30).into_iter().skip(1)).collect();
    for (at, path) in paths.iter().enumerate() {
        let view = format!("src/pages/P{at}.jsx");
        app.write(&view, "export default () => <h1 />;");
        app.renders(path, &["src/main.jsx", "src/App.jsx", &view]);
        app.links(path, &paths);
    }
    app
}

fn with_use(code: &'static str) -> impl Fn(usize) -> String {
    move |at| code.replace("IMPORT", "import P# from './pages/P#';").replace('#', &at.to_string()) + "\n"
}

fn routed() -> App {
    thirty_pages(with_use("IMPORT <Route path='/p#' element={<P# />} />;"))
}

#[test]
fn one_view_of_thirty_is_checked_alone_however_its_route_is_written() {
    for code in [
        "IMPORT <Route path='/p#' element={<P# />} />;",
        "IMPORT <Route\r\n path='/p#'\r\n element={\r\n <SignedIn><P# /></SignedIn>} />;",
        "IMPORT add({ path: '/p#', name: 'P#', component: P# });",
        "add({ path: '/p#', component: () => import('./pages/P#') });",
        "const P# = lazy(() => import('./pages/P#')); add({ path: '/p#', element: <P# /> });",
        "IMPORT add({ '/p#': P# });",
        "IMPORT if (path === '/p#') return <P# />;",
        "import.meta.glob('./pages/*.jsx')[location.pathname];",
    ] {
        for (view, path) in [("src/pages/P17.jsx", "/p17"), ("src/pages/P0.jsx", "/")] {
            let scan = thirty_pages(with_use(code)).scan_after(view, "export default () => <h2 />;");
            assert_eq!(scan, (vec![path.into()], vec![]), "{code}");
        }
    }
}

#[test]
fn a_view_that_has_any_other_use_may_be_on_every_page() {
    for code in [
        "IMPORT <Route path='/p#' element={<P# />} />; open && <P# />;",
        "IMPORT <Route path='/' />; <Dialog component={P#} />;",
        "IMPORT open && <a href='/p#'><P# /></a>;",
        "import P# from 'unknown/P#'; <P# />;",
        "import.meta.glob('./pages/*.jsx');",
        "",
    ] {
        let (checked, _) = thirty_pages(with_use(code)).scan_after("src/pages/P17.jsx", "<h2 />");
        assert_eq!(checked.len(), 30, "{code}");
    }
}

#[test]
fn a_page_that_shows_a_shared_component_only_in_a_state_is_checked() {
    for (file, text) in [
        ("src/pages/P5.jsx", "import Tag, { Other } from '../parts'; open && <p><Tag /></p>"),
        ("src/pages/P5.jsx", "import { default as Tag, Other } from '../parts'; open && <p><Tag /></p>"),
        ("src/pages/P5.jsx", "import Tag from '../parts/Tag'; tabs = [{ path: '/tag', component: Tag }]; <p />"),
        ("src/tabs.js", "import Tag from './parts/Tag'; useRoute(); tabs = [{ path: 'tag', component: Tag }]"),
    ] {
        let mut app = routed();
        app.write("src/parts/index.js", "export { default } from './Tag'; export { Other } from './Other';");
        ["Tag", "Other"].iter().for_each(|name| app.write(&format!("src/parts/{name}.jsx"), "<b />"));
        app.write("src/pages/P1.jsx", "import Tag from '../parts/Tag'; <p><Tag /></p>");
        app.page("/p1").rendered.push("src/parts/Tag.jsx".into());
        app.write("src/pages/P5.jsx", "import tabs from '../tabs'; <p />");
        app.write(file, text);
        assert_eq!(app.scan_after("src/parts/Tag.jsx", "<i />").0, ["/p1", "/p5"], "{text}");
    }
}

#[test]
fn a_view_that_a_page_embeds_may_have_a_route_that_was_not_seen() {
    let mut app = routed();
    app.write("src/Profile.jsx", "<b />");
    app.write(
        "src/App.jsx",
        &(app.files()["src/App.jsx"].clone()
            + "; import Profile from './Profile'; <Route path='/:id' element={<Profile />} />;"),
    );
    app.write("src/pages/P1.jsx", "import Profile from '../Profile'; <p><Profile /></p>");
    app.page("/p1").rendered.push("src/Profile.jsx".into());
    assert_eq!(app.scan_after("src/Profile.jsx", "<i />").0.len(), 30);
}

#[test]
fn each_change_of_unknown_reach_says_why_all_pages_are_checked() {
    let view = "src/pages/P3.jsx";
    for (file, text, cause) in [
        ("package-lock.json", "{}", NoMarkup),
        ("vite.config.js", "export default {}", NoMarkup),
        ("cora.baseline.json", include_str!("../../formats/baseline-1-app.json"), Baseline),
        ("src/format.ts", "export const a = 1;", Helper),
        ("src/Dialog.jsx", "<dialog />", Unrendered),
        ("src/App.jsx", "<main />", GlobalEffect),
        (view, "import 'reset.css'; <p />", GlobalEffect),
        (view, "document.title = '';\n<p />", GlobalEffect),
        ("src/a.module.css", ".a { top: 0 } /* . */ @media print { button { top: 0 } }", GlobalEffect),
        ("src/a.module.css", ".a { b { top: 0 } } @keyframes c { to { top: 0 } }", Unrendered),
        ("src/Tag.vue", "<template><b /></template><style>b { top: 0 }</style>", GlobalEffect),
    ] {
        let mut app = routed();
        app.write("src/pages/P9.jsx", "import './P9.css'; <p />");
        app.write("src/pages/P9.css", "");
        let (checked, causes) = app.scan_after(file, text);
        assert_eq!((checked.len(), causes), (30, vec![cause]), "{file}: {text}");
    }
}

#[test]
fn docs_and_tests_concern_no_page_unless_the_app_reads_them() {
    for file in [
        "README.md",
        "docs/setup.md",
        ".github/ISSUE_TEMPLATE/bug.md",
        "src/App.test.jsx",
        "e2e/login.ts",
        "src/A.stories.jsx",
    ] {
        assert_eq!(routed().scan_after(file, "new"), Default::default(), "{file}");
    }
    for (reader, text) in [("src/help.js", "fetch('/docs/setup.md')"), ("mkdocs.yml", "")] {
        let mut app = routed();
        app.write(reader, text);
        assert_eq!(app.scan_after("docs/setup.md", "new").0.len(), 30, "{reader}");
    }
}

#[test]
fn a_page_that_only_a_changed_page_links_to_is_checked() {
    let mut app = routed();
    app.links("/p4", &["/new"]);
    app.links("/new", &["/newer", "/"]);
    app.links("/newer", &["/new", "/"]);
    ["/new", "/newer"].iter().for_each(|path| app.renders(path, &["src/App.jsx"]));
    assert_eq!(app.scan_after("src/pages/P4.jsx", "<a />").0, ["/p4", "/new", "/newer"]);
}

#[test]
fn a_page_that_fails_is_reported_and_no_record_or_cap_narrows_the_scan() {
    let mut app = routed();
    app.write("src/Tag.jsx", "<b />");
    app.scan();
    for at in 1..26 {
        app.write(&format!("src/pages/P{at}.jsx"), "import Tag from '../Tag'; <p><Tag /></p>");
    }
    app.page("/p1").rendered.push("src/Tag.jsx".into());
    app.page("/p29").not_scanned = Some("the app crashed".into());
    let (checked, _) = app.scan_after("src/Tag.jsx", "<i />");
    assert_eq!((checked.len(), checked.last().unwrap().as_str()), (26, "/p29"));
}

#[test]
fn a_template_is_narrowed_only_where_it_is_a_pages_own() {
    let site = || {
        let mut app =
            App::with(&[("templates/nav.html", "<nav>"), ("templates/base.html", "{% include 'nav.html' %}")]);
        for (path, own) in [("/", "templates/home.html"), ("/a", "templates/a.html")] {
            app.write(own, "{% extends 'base.html' %}");
            app.renders(path, &[own, "templates/base.html"]);
        }
        app.page("/a").rendered.push("templates/nav.html".into());
        app.links("/", &["/a"]);
        app
    };
    assert_eq!(site().scan_after("templates/a.html", "{% extends 'base.html' %}<p>").0, ["/a"]);
    assert_eq!(site().scan_after("templates/nav.html", "<nav><a>").1, [SharedTemplate]);
}

#[test]
fn a_route_file_leads_to_its_page_and_one_with_no_example_to_all() {
    let site = || App::of("next", &["app/page.tsx", "app/a/page.tsx", "app/b/[id]/page.tsx"]);
    assert_eq!(site().scan_after("app/a/page.tsx", "<p />"), (vec!["/a".into()], vec![]));
    assert_eq!(site().scan_after("app/b/[id]/page.tsx", "<p />").1, [Unrendered]);
}

#[test]
fn each_app_of_a_monorepo_gets_its_own_changes_and_those_of_no_app() {
    let mut app =
        App::with(&[("package.json", "{}"), ("web/cora.config.json", "{}"), ("admin/cora.config.json", "{}")]);
    app.config = Some(json!({ "projects": ["admin", "web"] }));
    app.write("admin/Users.jsx", "import Shared from '../web/Shared';");
    let concerned = |file| {
        let before = app.files();
        app.write(file, "<p />");
        let apps = app.plan_since(&before).apps.into_iter().map(|it| it.project);
        apps.filter(|it| !it.changes.as_ref().unwrap().files.is_empty()).map(|it| it.name).collect::<Vec<_>>()
    };
    assert_eq!(concerned("web/Cart.jsx"), ["web"]);
    assert_eq!(concerned("web/Shared.jsx"), ["admin", "web"]);
    assert_eq!(concerned("pnpm-lock.yaml"), ["admin", "web"]);
    assert!(concerned("README.md").is_empty());
}
