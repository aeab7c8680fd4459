//! Identity and the baseline, on captures made from source text. `tests/scan/` tries the same in a browser.

mod branches;
mod entries;
mod fuzz;
mod growth;
mod ids;
mod lean_replies;
mod recorded;
mod runs;
mod states;
mod stop;
mod templates;
mod terms;
mod test_results;
mod upgrades;

use cora_base::world::{Machine, Memory, Request, Task, World};
use cora_base::{path::Path, system::System};
use cora_model::config::{Config, Page, ProjectConfig};
use cora_scanner::issues::baseline::{self, Baseline, BaselineChange, Baselines};
use cora_scanner::issues::{Issue, ProjectScan, Scan, observe, report};
use cora_scanner::page::{Capture, Finding, PageElement, SourceLocation};

use crate::test;
use serde_json::json;

const RULE: &str = "axe/button-name";
const PRUNE: BaselineChange = BaselineChange::Prune { missing: Vec::new(), gone: Vec::new() };
const ACCEPT: BaselineChange = BaselineChange::Accept { issue: None, reason: None, until: None, whole_app: true };
const BUTTON: (&str, &str) = ("Button.jsx", "<button onClick={act}>");

/// A failing element: its selector, then the file and the start of the tag at each site of its chain.
type Failing<'a> = (&'a str, &'a [(&'a str, &'a str)]);

/// Its files, and the time.
#[derive(Default)]
struct App(Memory, std::cell::Cell<u64>);

impl App {
    fn with(files: &[(&str, &str)]) -> Self {
        let app = Self::default();
        files.iter().for_each(|(file, text)| app.write(file, text));
        app
    }

    fn write(&self, file: &str, text: &str) {
        self.0.write(&root().join(file), text);
    }

    fn read(&self, file: &str) -> String {
        self.0.read_text(&root().join(file)).unwrap().unwrap()
    }

    fn scan(&self, pages: &[(&str, &[Failing])]) -> Scan {
        self.scan_of(&pages.iter().map(|(route, failing)| (*route, self.capture(failing))).collect::<Vec<_>>())
    }

    fn scan_of(&self, pages: &[(&str, Capture)]) -> Scan {
        let project = ProjectConfig { root: root(), file: None, config: Config::default() };
        let page = |(route, capture): &(&str, Capture)| observe(&self.0, &project, &page(route), capture);
        let pages = pages.iter().map(page).collect();
        Scan { projects: vec![ProjectScan { pages, ..ProjectScan::default() }], ..Scan::default() }
    }

    fn capture(&self, failing: &[Failing]) -> Capture {
        let mut capture = Capture { ran: vec![RULE.into()], ..Capture::default() };
        for (element, (selector, chain)) in failing.iter().enumerate() {
            let (rule, selector) = (RULE.into(), (*selector).into());
            capture.findings.push(Finding { rule, selector, element, ..Finding::default() });
            let known = (!chain.is_empty()).then_some(capture.chains.len());
            capture.elements.push(PageElement { tag: "button".into(), chain: known, ..PageElement::default() });
            capture.chains.push(chain.iter().map(|(file, tag)| self.site(file, tag)).collect());
        }
        capture
    }

    fn site(&self, file: &str, tag: &str) -> SourceLocation {
        let text = self.read(file);
        let before = &text[..text.find(tag).unwrap()];
        let (line, column) = (before.split('\n').count(), before.rsplit('\n').next().unwrap().len() + 1);
        SourceLocation {
            file: file.into(),
            line: Some(line as u32),
            column: Some(column as u32),
            ..SourceLocation::default()
        }
    }

    fn issues(&self, pages: &[(&str, &[Failing])]) -> Vec<Issue> {
        self.issues_of(&self.scan(pages))
    }

    fn issues_of(&self, scan: &Scan) -> Vec<Issue> {
        report(&self.world(), &baselines(), scan).unwrap().result.findings.issues
    }

    fn accepted(&self, pages: &[(&str, &[Failing])]) -> Vec<bool> {
        self.issues(pages).iter().map(|issue| issue.baseline).collect()
    }

    fn change(&self, change: BaselineChange, pages: &[(&str, &[Failing])]) {
        self.change_by(change, self.scan(pages));
    }

    fn change_by(&self, change: BaselineChange, scan: Scan) {
        self.try_change(change, scan).unwrap();
    }

    fn try_change(&self, change: BaselineChange, scan: Scan) -> Result<Vec<String>, String> {
        self.run(async move |world| baseline::change(world, &baselines(), &scan, &change).await)
    }

    fn run<T: 'static>(&self, work: impl AsyncFnOnce(&World) -> T + 'static) -> T {
        Task::new(self.world(), work).finish(|request| match request {
            Request::Lock { .. } => Ok(json!(null)),
            request => self.0.answer(request),
        })
    }

    fn entries(&self) -> usize {
        Baseline::parse(&self.read(baseline::FILE)).unwrap().entries.len()
    }

    fn accept(&self, pages: &[(&str, &[Failing])]) {
        self.change(ACCEPT, pages);
    }

    fn world(&self) -> World {
        World::new(
            Machine { now: self.1.get(), nonce: String::new(), cwd: root(), env: [].into() },
            Box::new(self.0.clone()),
        )
    }
}

fn root() -> Path {
    Path::new("/app")
}

fn page(route: &str) -> Page {
    Page { path: route.into(), ..Page::default() }
}

fn baselines() -> Baselines {
    Baselines { root: root(), flag: None }
}

/// Whether the tag that starts with `start` in `after` is accepted, where the first button of `before` was.
fn survives(before: &str, after: &str, start: &str) -> bool {
    let app = App::with(&[("Page.jsx", before)]);
    app.accept(&[("/", &[("button", &[("Page.jsx", "<button")])])]);
    app.write("Page.jsx", after);
    app.accepted(&[("/", &[("button", &[("Page.jsx", start)])])]) == [true]
}

#[test]
fn an_accepted_tag_survives_one_kind_of_edit() {
    let before = "<p><button type='button' class='a' onClick={() => go(1 > 0)}><Trash/></button></p>";
    for after in [
        "\u{feff}\r\n<p>\r\n<button\r\n type=\"button\"\r\n onClick={() => go(1>0)}\r\n class=\"a\"\r\n>\r\n<Trash />\r\n</button></p>",
        "<p><button type='button' class='b' onClick={() => go(1 > 0)}><Trash/></button></p>",
        "<p><button type='button' class='a' onClick={handleRemove}><Trash/></button></p>",
        "<p><button type='button' data-testid='x' class='a' onClick={() => go(1 > 0)}><Trash/></button></p>",
        "<p><button type='button' class='a' onClick={() => go(1 > 0)}><Bin/></button></p>",
        "<button>New</button><p><button type='button' class='b' onClick={() => go(1 > 0)}><Trash/></button></p>",
    ] {
        let start = if after.contains("New") { "<button type" } else { "<button" };
        assert!(survives(before, after, start), "{after}");
    }
}

#[test]
fn another_tag_in_its_place_is_new() {
    let before = "<p><button name='remove' class='a'><Trash/></button></p>";
    assert!(!survives(before, "<p><button name='print' class='a'><Trash/></button></p>", "<button"));
    assert!(!survives(before, "<p><button name='remove' class='b'><Print/></button></p>", "<button"));
}

#[test]
fn a_look_alike_elsewhere_in_the_file_is_no_edit() {
    let file = |top: &str, end: &str| format!("<nav>{top}<h1>Shop</h1><p>Tea</p></nav><ul><li>Rye</li>{end}</ul><hr/>");
    let before = file("<button onClick={remove}><Trash/></button>", "");
    assert!(!survives(&before, &file("", "<button onClick={print}><Trash/></button>"), "<button"));
    assert!(!survives(&before, &file("", "<button onClick={remove}><Print/></button>"), "<button"));
    assert!(survives(&before, &file("", "<button onClick={remove}><Trash/></button>"), "<button"), "it was moved");
    assert!(survives(&before, &file("<b><button onClick={drop}><Trash/></button></b>", ""), "<button"), "and wrapped");
}

#[test]
fn the_result_says_which_accepted_tags_were_edited() {
    let app = App::with(&[("Page.jsx", "<button class='a' />")]);
    let pages: [(&str, &[Failing]); 1] = [("/", &[("x", &[("Page.jsx", "<button")])])];
    app.accept(&pages);
    assert!(!app.issues(&pages)[0].edited);
    app.write("Page.jsx", "<button class='b' />");
    assert!(app.issues(&pages)[0].edited);
    app.change(PRUNE, &pages);
    assert!(!app.issues(&pages)[0].edited);
}

#[test]
fn an_issue_keeps_its_id_when_its_twin_is_fixed() {
    let app = App::with(&[("Page.jsx", "<button a />\n<button b />")]);
    let second: Failing = ("b", &[("Page.jsx", "<button b")]);
    let both = app.issues(&[("/", &[("a", &[("Page.jsx", "<button a")]), second])]);
    assert_ne!(both[0].id, both[1].id);
    app.write("Page.jsx", "\n<button a aria-label='Save' />\n<button b class='x' />");
    assert_eq!(app.issues(&[("/", &[second])])[0].id, both[1].id);
}

#[test]
fn a_component_that_is_passed_nothing_is_one_cause_and_its_new_use_is_another_issue() {
    let app = App::with(&[BUTTON, ("A.jsx", "<Button />"), ("B.jsx", "<Button />"), ("C.jsx", "<Button />")]);
    let [a, b, c] = ["A.jsx", "B.jsx", "C.jsx"].map(|file| [BUTTON, (file, "<Button")]);
    let old: [(&str, &[Failing]); 2] = [("/a", &[("x", &a)]), ("/b", &[("x", &b)])];
    let [issue] = &app.issues(&old)[..] else { panic!("one cause is one issue") };
    assert_eq!(issue.used_at, ["A.jsx:1", "B.jsx:1"]);

    app.accept(&old);
    let all = app.issues(&[old[0], old[1], ("/c", &[("x", &c)])]);
    assert_eq!((all[0].baseline, &all[0].used_at[..]), (false, &["C.jsx:1".to_owned()][..]));
    assert_eq!((all[1].baseline, &all[1].id), (true, &issue.id));
    assert_eq!(app.issues(&[("/c", &[("x", &c)])])[0].id, all[0].id);
}

#[test]
fn a_second_use_in_one_file_is_the_new_one_wherever_it_stands() {
    let app = App::with(&[BUTTON, ("A.jsx", "<td><Button icon='x' /></td><hr/>")]);
    app.accept(&[("/", &[("x", &[BUTTON, ("A.jsx", "<Button")])])]);
    app.write("A.jsx", "<h1/><Button  icon='x' />\n<td><Button icon='x' /></td><hr/>");
    let issues =
        app.issues(&[("/", &[("x", &[BUTTON, ("A.jsx", "<Button  ")]), ("y", &[BUTTON, ("A.jsx", "<Button i")])])]);
    assert_eq!((issues[0].baseline, &*issues[0].used_at[0], issues[1].baseline), (false, "A.jsx:1", true));
}

#[test]
fn a_use_in_another_file_is_new_unless_the_file_was_moved() {
    let app = App::with(&[BUTTON, ("A.jsx", "<Button icon='x' />"), ("B.jsx", "<Button icon='x' />")]);
    app.accept(&[("/", &[("x", &[BUTTON, ("A.jsx", "<Button")])])]);
    let in_other_file: &[Failing] = &[("x", &[BUTTON, ("B.jsx", "<Button")])];
    assert_eq!(app.accepted(&[("/", in_other_file)]), [false]);
    app.0.remove(&root().join("A.jsx"));
    assert_eq!(app.accepted(&[("/", in_other_file)]), [true]);
}

#[test]
fn a_caller_may_pass_another_value_only_where_it_stands() {
    let app = App::with(&[BUTTON, ("A.jsx", "<h1/><Button icon={trash} /><hr/>")]);
    let pages: [(&str, &[Failing]); 1] = [("/", &[("x", &[BUTTON, ("A.jsx", "<Button")])])];
    app.accept(&pages);
    app.write("A.jsx", "<h1/><Button icon={bin} /><hr/>");
    assert_eq!(app.accepted(&pages), [true]);
    app.write("A.jsx", "<h1/><hr/><Button icon={print} />");
    assert_eq!(app.accepted(&pages), [false]);
}

#[test]
fn an_element_with_no_source_is_accepted_on_its_own_page_only() {
    let app = App::default();
    app.accept(&[("/a", &[("x", &[])])]);
    assert_eq!(app.accepted(&[("/a", &[("y", &[])])]), [true]);
    assert_eq!(app.accepted(&[("/b", &[("x", &[])])]), [false]);
    assert_eq!(app.accepted(&[("/a", &[("x", &[]), ("y", &[])])]), [false, true]);
}

#[test]
fn visperos_baseline_accepts_its_issues_and_catches_new_ones() {
    let listed = |selector| {
        let element = json!({ "fingerprint": "0".repeat(32), "path": [], "selector": selector });
        json!({ "route": "/", "browser": "chrome", "viewport": { "width": 1280, "height": 720 }, "element": element })
    };
    let source = json!({ "fingerprint": "1".repeat(32), "file": BUTTON.0, "openingTag": "<button\n  onClick={act}\n>", "occurrences": 1 });
    let entries = json!([
        { "kind": "page", "rule": "axe/button-name", "source": source, "pages": [listed("li:nth-child(1) > a"), listed("li:nth-child(2) > a")] },
        { "kind": "page", "rule": "axe/button-name", "pages": [listed("#_r_1_")], "theirs": true },
    ]);
    let file = json!({ "format": "cora-baseline", "version": 1, "fingerprintVersion": 1, "entries": entries });
    let app = App::with(&[BUTTON, ("A.jsx", "<Button row />\n<Button more />"), (baseline::FILE, &file.to_string())]);
    let (row, more) = ([BUTTON, ("A.jsx", "<Button row")], [BUTTON, ("A.jsx", "<Button more")]);
    let old: [Failing; 3] = [("li:nth-child(1) > a", &row), ("li:nth-child(2) > a", &row), ("#_r_2_", &[])];
    assert_eq!(app.accepted(&[("/", &old)]), [true, true]);
    assert_eq!(app.accepted(&[("/", &[(".renamed", &row)])]), [true]);

    let with_new = [&old[..], &[("#more", &more), ("#other", &[])]].concat();
    assert_eq!(app.accepted(&[("/", &with_new)]), [false, false, true, true]);
    app.accept(&[("/", &with_new)]);
    assert!(app.accepted(&[("/", &with_new)]).iter().all(|&accepted| accepted));
    assert!(app.read(baseline::FILE).contains("\"theirs\": true"));

    let cut_short = app.scan_of(&[("/", Capture { gaps: vec!["It did not settle.".into()], ..app.capture(&[]) })]);
    let before = app.read(baseline::FILE);
    app.change_by(PRUNE, cut_short);
    assert_eq!(app.read(baseline::FILE), before, "a page that was seen in part prunes nothing");

    app.change(PRUNE, &[("/", &old[..2])]);
    assert_eq!(app.entries(), 1);
}

#[test]
fn the_first_format_opens_however_it_was_saved() {
    let sample = include_str!("../formats/baseline-1.json");
    for text in [sample.to_owned(), format!("\u{feff}// ours\n{sample}").replace('\n', "\r\n")] {
        let app = App::with(&[BUTTON, ("A.jsx", "<Button icon='x' />"), (baseline::FILE, &text)]);
        let pages: [(&str, &[Failing]); 1] = [("/", &[("x", &[BUTTON, ("A.jsx", "<Button")])])];
        assert_eq!(app.accepted(&pages), [true]);
        app.change(BaselineChange::Accept { issue: None, reason: None, until: None, whole_app: false }, &pages);
        assert_eq!(app.read(baseline::FILE), text);
    }

    // Accepting the whole app notes today's rules, states and routers, and changes nothing else.
    let app = App::with(&[BUTTON, ("A.jsx", "<Button icon='x' />"), (baseline::FILE, sample)]);
    app.accept(&[("/", &[("x", &[BUTTON, ("A.jsx", "<Button")])])]);
    let mut written: serde_json::Value = serde_json::from_str(&app.read(baseline::FILE)).unwrap();
    assert!(written.as_object_mut().unwrap().remove("rules").is_some());
    assert_eq!(
        ["states", "routers"].map(|key| written.as_object_mut().unwrap().remove(key)),
        [Some(json!(true)), Some(json!(true))]
    );
    assert_eq!(written, serde_json::from_str::<serde_json::Value>(sample).unwrap());
}
