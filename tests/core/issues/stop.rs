//! What the hook's own scan takes for clean: one clean scan, and each way of falling short of it.

use std::rc::Rc;

use cora_model::config::Address;
use cora_model::stop_scan::{StopOutcome, StopOutcome::*, StopScan};
use cora_scanner::app::rendering::{AppSources, PageSources};
use cora_scanner::app::{owner::Listener, scripts::Scripts, search::LeftRoute, server::ServerPlan};
use cora_scanner::issues::stop::{self, EditedApp, EditsScan, SeenServer};
use cora_scanner::issues::{PageScan, run::FixerRun};
use cora_scanner::page::state::{Move, Obstacle, Opener, Restraint, UnreachedState};

use super::*;
use crate::{app::Reader, test};

const EDITED_AT: u64 = 60_000;
const IN_CART: Failing = ("x", &[("Cart.jsx", "<button")]);
const IN_NAV: Failing = ("y", &[("Nav.jsx", "<button")]);

fn shop() -> App {
    let app = App::default();
    app.0.set_time(EDITED_AT);
    app.write("Cart.jsx", "<button name='Cart.jsx' />");
    app.write("Retry.jsx", "<Button />");
    app.write("Nav.jsx", "import './Retry'; import './Logo'; import './nav.module.css'; <button name='Nav.jsx' />");
    app.write("Unused.jsx", "import './Logo'; import './unused.module.css'; <button name='Unused.jsx' />");
    app.write("Logo.jsx", "<img />");
    ["nav.module.css", "unused.module.css"].iter().for_each(|file| app.write(file, ""));
    app.write("cart.css", "");
    app.write("cart.erb", "");
    app
}

fn address(url: &str) -> Address {
    url.to_owned().try_into().unwrap()
}

fn edits(app: &App, failing: &[Failing]) -> EditsScan {
    let rendered = ["Cart.jsx", "Nav.jsx", "Logo.jsx"].map(String::from).to_vec();
    let styles = ["cart.css", "nav.module.css", "unused.module.css"].map(String::from).to_vec();
    let page = PageSources { path: "/cart".into(), rendered: rendered.clone(), hidden: Vec::new(), styles };
    let sources = AppSources { start: "/".into(), pages: vec![page], named: rendered };
    let plan = ServerPlan { root: root(), base: None, ready: None, command: Some("vite".into()), named: false };
    let listeners = vec![Listener { folder: Some(root()), command: "vite".into(), ..Listener::default() }];
    let files = vec![root().join("Cart.jsx")];
    EditsScan {
        run: FixerRun { root: root(), name: "stop".into() },
        scan: app.scan(&[("/cart", failing)]),
        apps: vec![EditedApp { root: root(), files: files.clone(), sources, built_at: None }],
        servers: vec![SeenServer { plan, url: address("http://localhost:5173"), listeners }],
        files,
        is_cut: false,
        has_skipped_states: false,
    }
}

fn judge(app: &App, edits: EditsScan) -> StopScan {
    let scripts: Rc<dyn Scripts> = Rc::new(Reader(app.0.clone()));
    app.run(async move |world| stop::judge(world, &scripts, &edits).await).unwrap()
}

fn cart(edits: &mut EditsScan) -> &mut PageScan {
    &mut edits.scan.projects[0].pages[0]
}

fn edit(edits: &mut EditsScan, file: &str) {
    edits.files = vec![root().join(file)];
    edits.apps[0].files = edits.files.clone();
}

fn serve(edits: &mut EditsScan, configured: &str, running: &str, built_at: Option<u64>) {
    (edits.servers[0].plan.command, edits.servers[0].listeners[0].command) = (Some(configured.into()), running.into());
    edits.apps[0].built_at = built_at;
}

fn click(is_edited: bool, is_shared: bool) -> Vec<Move> {
    vec![Move::Click { opener: Opener { name: "Pay".into(), is_edited, is_shared, ..Opener::default() } }]
}

fn leave(edits: &mut EditsScan, moves: Vec<Move>) {
    cart(edits).exploration.unreached.push(UnreachedState { moves, cause: Obstacle::NotAllowed });
}

fn crash(edits: &mut EditsScan, moves: Vec<Move>) {
    let cause = Obstacle::Failed { error: "it is blank".into() };
    cart(edits).exploration.unreached.push(UnreachedState { moves, cause });
}

fn restrain(edits: &mut EditsScan, moves: Vec<Move>) {
    cart(edits).exploration.restraint = Some(Restraint::SwitchedOff);
    leave(edits, moves);
}

#[test]
fn only_a_full_answer_is_clean() {
    type Case = (&'static str, fn(&mut EditsScan), StopOutcome, &'static str);
    let cases: &[Case] = &[
        ("as it is", |_| {}, Clean, "No new accessibility issue in 1 file on /cart."),
        ("a style sheet", |it| edit(it, "cart.css"), Clean, ""),
        ("a remote app", |it| it.servers[0].url = address("https://shop.example"), Failed, "remote"),
        ("another folder", |it| it.servers[0].listeners[0].folder = Some(Path::new("/b/c")), Failed, "folder"),
        ("a build", |it| serve(it, "vite preview", "vite preview", Some(2 * EDITED_AT)), Failed, "not known to show"),
        ("a build on the dev port", |it| serve(it, "vite", "vite preview", Some(1)), NotClean, "not known to show"),
        ("an unknown server", |it| (edit(it, "cart.css"), serve(it, "up", "up", None)).1, NotClean, "not known"),
        ("an old copy", |it| (edit(it, "cart.css"), serve(it, "up", "up", Some(1))).1, NotClean, "not known"),
        ("files as they lie", |it| (edit(it, "cart.css"), serve(it, "up", "up", Some(EDITED_AT))).1, Clean, ""),
        ("an unrendered file", |it| edit(it, "Unused.jsx"), NotClean, "known to render Unused.jsx"),
        ("a file that no page can tell", |it| edit(it, "cart.erb"), NotClean, "known to render cart.erb"),
        ("a component that is only imported", |it| edit(it, "Retry.jsx"), NotClean, "known to render Retry.jsx"),
        ("one with a use that was not seen", |it| edit(it, "Logo.jsx"), NotClean, "Unused.jsx uses Logo.jsx too"),
        ("the styles of a shown component", |it| edit(it, "nav.module.css"), Clean, ""),
        ("those of one that is not", |it| edit(it, "unused.module.css"), NotClean, "Unused.jsx uses"),
        ("a deleted file", |it| edit(it, "Gone.jsx"), NotClean, "Gone.jsx was deleted"),
        ("a page past the limit", |it| it.scan.left_out.push("/b".into()), NotClean, "/b may show"),
        ("a route with no link", |it| it.scan.need_example.push("/:id".into()), NotClean, "/:id may show"),
        (
            "a route that shows an error view",
            |it| it.scan.projects[0].left_routes.push(LeftRoute { route: "/b".into(), reason: String::new() }),
            NotClean,
            "/b may show",
        ),
        ("a crash", |it| cart(it).not_scanned = Some("it is blank".into()), NotClean, "not scanned: it is blank"),
        ("a sign-in", |it| cart(it).not_scanned = Some("signing in failed: no".into()), Failed, "signing in"),
        ("an incomplete page", |it| cart(it).incomplete = true, NotClean, "/cart is incomplete"),
        (
            "an incomplete state",
            |it| cart(it).states.push(PageScan { moves: click(true, true), incomplete: true, ..PageScan::default() }),
            NotClean,
            "Pay is incomplete",
        ),
        ("a scan that was cut", |it| it.is_cut = true, NotClean, "ended before"),
        ("its trigger", |it| leave(it, click(true, true)), NotClean, "/cart › Pay was not opened"),
        ("a trigger with no source", |it| leave(it, click(false, false)), NotClean, "not opened"),
        ("a view", |it| leave(it, vec![Move::Narrow]), NotClean, "320 px was not opened"),
        ("another file's trigger", |it| leave(it, click(false, true)), Clean, ""),
        ("one that crashes the app", |it| crash(it, click(false, true)), NotClean, "not opened: it is blank"),
        ("that, for a sheet", |it| (edit(it, "cart.css"), leave(it, click(false, true))).1, NotClean, "not opened"),
        ("`explore` off, its trigger", |it| restrain(it, click(true, true)), NotClean, "not opened"),
        ("`explore` off, another's", |it| restrain(it, click(false, true)), Clean, ""),
    ];
    for (name, change, outcome, says) in cases {
        let app = shop();
        let mut edits = edits(&app, &[]);
        change(&mut edits);
        let judged = judge(&app, edits);
        assert!(judged.outcome == *outcome && judged.summary.contains(says), "{name}: {judged:?}");
    }
}

#[test]
fn what_the_baseline_has_not_accepted_is_named() {
    // The element, whether it is accepted, a warning and for review, and the end of its line.
    let cases = [
        (IN_CART, [false, false, false], Some(" axe/button-name at Cart.jsx:1 on /cart")),
        (IN_NAV, [false, false, false], Some(" axe/button-name at Nav.jsx:1 on /cart")),
        (IN_NAV, [false, true, false], Some(" axe/button-name (warning) at Nav.jsx:1 on /cart")),
        (IN_CART, [false, false, true], Some(" axe/button-name (for review) at Cart.jsx:1 on /cart")),
        (IN_NAV, [false, false, true], None),
        (IN_CART, [true, false, false], None),
    ];
    for (failing, [is_accepted, warning, review], line) in cases {
        let app = shop();
        if is_accepted {
            app.accept(&[("/cart", &[failing])]);
        }
        let mut edits = edits(&app, &[failing]);
        let occurrence = &mut cart(&mut edits).occurrences[0];
        (occurrence.warning, occurrence.review) = (warning, review);
        let judged = judge(&app, edits);
        assert_eq!(judged.issues.first().map(|issue| &issue[6..]), line);
        assert_eq!(judged.outcome, if line.is_some() { NotClean } else { Clean });
    }
}
