//! `verify_fix` over several scans and edits, on pages made from one file of markup with an element on each line.

use cora_model::config::Config;
use cora_model::tool_reply::{FixOutcome, FixVerdict, VerifiedIssue};
use cora_scanner::issues::attempt::{self, FixAttempt};
use cora_scanner::issues::reply;
use cora_scanner::issues::run::{FixerRun, Replay};
use cora_scanner::page::{Capture, Finding, PageElement, SourceLocation};

use super::{App, RULE, page, root};
use crate::test;

const FILE: &str = "Page.html";
const BARE: &str = "<button></button>";
const LINK: &str = "<a>Cart</a>";
const NAMED: &str = "<button>Save</button>";

pub(super) fn run() -> FixerRun {
    FixerRun { root: root(), name: "fixer".into() }
}

impl App {
    /// Each button with no text fails.
    pub(super) fn show(&self, lines: &[&str]) -> Capture {
        self.write(FILE, &lines.join("\n"));
        let shown = PageElement { visible: true, exposed: true, focusable: true, ..PageElement::default() };
        let mut capture = Capture { elements: vec![shown.clone()], ..self.capture(&[]) };
        for (at, line) in lines.iter().enumerate() {
            let [_, opening, text, ..] = line.split(['<', '>']).collect::<Vec<_>>()[..] else { continue };
            let (tag, class) = opening.split_once(' ').unwrap_or((opening, ""));
            if tag == "button" && text.is_empty() {
                let element = capture.elements.len();
                capture.findings.push(Finding { rule: RULE.into(), element, ..Finding::default() });
            }
            capture.elements.push(PageElement {
                tag: tag.into(),
                role: if tag == "a" { "link" } else { tag }.into(),
                attributes: [("class".into(), class.into())].into(),
                text: text.into(),
                name: text.into(),
                parent: Some(0),
                chain: Some(capture.chains.len()),
                ..shown.clone()
            });
            let line = Some(at as u32 + 1);
            capture.chains.push(vec![SourceLocation {
                file: FILE.into(),
                name: tag.into(),
                line,
                ..SourceLocation::default()
            }]);
        }
        capture
    }

    /// The ids, in the order of their lines.
    pub(super) fn fixer_scans(&self, route: &str, capture: Capture) -> Vec<String> {
        let json = serde_json::to_string(&capture).unwrap();
        let file = format!("kept/{}.json", cora_base::digest::digest(&json));
        self.write(&format!(".cora/runs/{file}"), &json);
        let mut scan = self.scan_of(&[(route, capture)]);
        scan.projects[0].pages[0].replay =
            Some(Replay { page: page(route), capture: file, moves: Vec::new(), dark: None });
        let reply =
            self.run(async move |world| reply::answer(world, &run(), &scan, &Default::default()).await).unwrap();
        reply.summary.issues.into_iter().map(|issue| issue.summary.id).collect()
    }

    pub(super) fn verify(&self, id: &str, capture: Capture) -> Result<FixVerdict, String> {
        self.attempt(id, capture).map(|it| it.verdict)
    }

    fn attempt(&self, id: &str, capture: Capture) -> Result<VerifiedIssue, String> {
        let mut config = Config::default();
        config.fixer.attempts = 9;
        let attempt = FixAttempt { issue: id.into(), config, captures: vec![capture], in_other_scheme: Vec::new() };
        self.run(async move |world| attempt::verify(world, &run(), &attempt).await)
    }

    fn ids(&self, lines: &[&str]) -> Vec<String> {
        self.fixer_scans("/", self.show(lines))
    }

    fn is_fixed(&self, id: &str, lines: &[&str]) -> (bool, u32) {
        let verdict = self.verify(id, self.show(lines)).unwrap();
        (verdict.outcome == FixOutcome::Fixed, verdict.attempts_left)
    }
}

#[test]
fn an_id_that_passes_to_the_next_tag_brings_that_tags_verdict_and_attempts() {
    let app = App::default();
    let first = app.ids(&[BARE, BARE]);
    app.is_fixed(&first[0], &[BARE, BARE]);
    app.is_fixed(&first[0], &[BARE, BARE]);
    app.is_fixed(&first[1], &[BARE, BARE]);
    assert_eq!(app.ids(&[LINK, BARE]), first[..1]);
    assert_eq!(app.is_fixed(&first[0], &[LINK, BARE]), (false, 7));
    assert_eq!(app.is_fixed(&first[1], &[LINK, NAMED]), (true, 6), "its old id still names it");
}

#[test]
fn naming_the_tag_that_took_a_deleted_ones_id_is_a_fix() {
    for [deleted, second, named] in
        [[BARE, BARE, NAMED], ["<button a></button>", "<button b></button>", "<button b>Go</button>"]]
    {
        for left in [&[][..], &[""]] {
            let app = App::default();
            app.ids(&[deleted, second]);
            let id = &app.ids(&[left, &[second]].concat())[0];
            assert!(!app.is_fixed(id, &[left, &[second]].concat()).0);
            assert!(app.is_fixed(id, &[left, &[named]].concat()).0, "{second} after {left:?}");
        }
    }
}

#[test]
fn a_tag_added_above_neither_renews_the_attempts_nor_hides_what_the_element_was() {
    let app = App::default();
    let old = &app.ids(&[BARE])[0];
    app.is_fixed(old, &[BARE]);
    let out_of_reach = |second| {
        let mut capture = app.show(&["<button new>Help</button>", second]);
        capture.elements[2].focusable = false;
        capture
    };
    let new = &app.fixer_scans("/", out_of_reach(BARE))[0];
    let verdict = app.verify(new, out_of_reach(NAMED)).unwrap();
    assert!(
        new != old && verdict.attempts_left == 7 && verdict.reason.contains("no longer be operated"),
        "{verdict:?}"
    );
}

#[test]
fn an_id_that_passes_to_a_tag_on_another_page_starts_afresh() {
    let app = App::default();
    let only_first = |mut capture: Capture| {
        capture.findings.truncate(1);
        capture
    };
    let id = &app.fixer_scans("/a", only_first(app.show(&["<button a></button>", BARE])))[0];
    assert_eq!(&app.fixer_scans("/b", app.show(&[LINK, BARE]))[0], id);
    let verdict = app.verify(id, app.show(&[LINK, BARE])).unwrap();
    assert!(verdict.reason.starts_with("On /b the element still fails"), "{verdict:?}");
}

#[test]
fn a_rule_that_did_not_run_has_not_passed() {
    let app = App::default();
    let id = &app.ids(&[BARE])[0];
    let verdict = app.verify(id, Capture { ran: vec![], findings: vec![], ..app.show(&[BARE]) }).unwrap();
    assert!(verdict.outcome == FixOutcome::NotFixed && verdict.reason.contains("did not run"));
}

#[test]
fn only_a_gap_that_the_page_did_not_have_stands_in_the_way_of_a_fix() {
    let (api, sheet) = ("The request for /api/7f3a?t=x failed.", "The style sheet /shop.css failed.");
    for (before, after, is_fixed) in [
        (&[][..], &[sheet][..], false),
        (&[api], &[api, sheet], false),
        (&[api], &[api, "The request for /api/v2 failed."], false),
        (&[api], &["The request for /api/90bc?t=y failed."], true),
        (&[api, sheet], &[], true),
    ] {
        let app = App::default();
        let with =
            |gaps: &[&str], line| Capture { gaps: gaps.iter().map(|&it| it.into()).collect(), ..app.show(&[line]) };
        let id = &app.fixer_scans("/?token=SECRET", with(before, BARE))[0];
        let VerifiedIssue { verdict, pages } = app.attempt(id, with(after, NAMED)).unwrap();
        assert_eq!(verdict.outcome == FixOutcome::Fixed, is_fixed, "{verdict:?}");
        assert_eq!(pages[0].incomplete, !after.is_empty());
        assert!(!format!("{verdict:?} {pages:?}").contains("SECRET"));
    }
}
