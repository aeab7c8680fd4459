//! What the explorer clicks, what it calls that, what it lets through, and what it masks.

use cora_base::{path::Path, world::Memory};
use cora_model::config::Page;
use cora_scanner::explore::{
    ClickEffect, ClickResult, OutgoingRequest, RevealedText, Row, Trigger, TriggerKind, TriggerList, find_opener,
    judge_click, may_send, openers, revealed_secrets,
};
use cora_scanner::page::{SourceLocation, state::Opener};

use crate::test;

const SOURCE: &str =
    "<Toolbar />\n<button aria-label={`Edit ${order.name}`}>\n<button>{label}</button>\n<Row order={order} />";

fn site(file: &str, line: u32, name: &str) -> SourceLocation {
    SourceLocation {
        file: file.into(),
        name: name.into(),
        line: Some(line),
        column: Some(1),
        ..SourceLocation::default()
    }
}

fn button(name: &str, sites: &[SourceLocation]) -> Trigger {
    let (tag, role, path) = ("button".into(), "button".into(), format!("/{name}"));
    Trigger {
        tag,
        role,
        path,
        name: name.into(),
        sites: sites.into(),
        structure: "td > button".into(),
        ..Trigger::default()
    }
}

fn in_row(number: usize, trigger: Trigger) -> Trigger {
    Trigger { row: Some(Row { number, is_declared: true }), ..trigger }
}

fn list(route: &str, triggers: Vec<Trigger>) -> (Memory, TriggerList) {
    let (files, root) = (Memory::default(), Path::new("/app"));
    for file in ["A.jsx", "B.jsx", "C.jsx"] {
        files.write(&root.join(file), SOURCE);
    }
    let page = Page { path: route.into(), ..Page::default() };
    (files, TriggerList { root, page, moves: Vec::new(), triggers, files: Vec::new() })
}

fn openers_of(route: &str, triggers: Vec<Trigger>) -> Vec<Opener> {
    let (files, list) = list(route, triggers);
    openers(&files, &list)
}

fn names(triggers: Vec<Trigger>) -> Vec<String> {
    openers_of("/", triggers).into_iter().map(|opener| opener.name).collect()
}

#[test]
fn a_rows_opener_is_named_by_its_source_and_never_by_the_rows_data() {
    let (edit, bare) = ([site("A.jsx", 2, "button")], [site("A.jsx", 3, "button"), site("B.jsx", 4, "Row")]);
    let rows = |sites: &[SourceLocation], data: &[&str]| {
        data.iter().enumerate().map(|(at, name)| in_row(at, button(name, sites))).collect::<Vec<_>>()
    };
    assert_eq!(names(rows(&edit, &["Edit Ada", "Edit Grace order"])), ["Edit"]);
    assert_eq!(names(rows(&edit, &["Edit Ada"])), ["Edit"]);
    assert_eq!(names(vec![button("Edit Ada", &edit)]), ["Edit"]);
    assert_eq!(names(rows(&bare, &["Ada", "Grace"])), ["button in B"]);
    assert_eq!(names(rows(&[], &["Delete Ada", "Delete Grace"])), ["Delete"]);
    assert_eq!(names(rows(&[], &["Ada", "Grace"])), ["button"]);
}

#[test]
fn a_rows_words_that_only_happen_to_be_in_the_source_make_no_second_opener() {
    let edit = [site("A.jsx", 2, "button")];
    assert_eq!(names(vec![in_row(0, button("Edit Ada", &edit)), in_row(1, button("Edit Order 7", &edit))]), ["Edit"]);
}

#[test]
fn tabs_and_commands_from_one_line_are_each_tried_and_a_count_is_no_part_of_a_name() {
    let sites = [site("A.jsx", 3, "button")];
    let tab = |name| Trigger { kind: TriggerKind::Tab, ..button(name, &sites) };
    assert_eq!(
        names(vec![tab("Open (3)"), tab("Paid 12"), button("1", &sites), button("2", &sites)]),
        ["Open tab", "Paid tab", "button in A"]
    );
}

#[test]
fn an_opener_is_shared_by_the_pages_only_where_its_source_shows_it_to_be_the_same() {
    let key = |route, sites: &[SourceLocation]| openers_of(route, vec![button("Help", sites)]).remove(0).key;
    let used = |file, line, name| [site("A.jsx", 3, "button"), site(file, line, name)];
    assert_eq!(key("/a", &used("B.jsx", 1, "Toolbar")), key("/b", &used("C.jsx", 1, "Toolbar")));
    assert_ne!(key("/a", &used("B.jsx", 4, "Row")), key("/b", &used("C.jsx", 4, "Row")));
    assert_ne!(key("/a", &[]), key("/b", &[]));
}

#[test]
fn the_edited_files_openers_come_first_and_then_those_of_the_main_content() {
    let in_main = Trigger { is_in_main: true, ..button("Export", &[site("B.jsx", 3, "button")]) };
    let edited = button("Print", &[site("C.jsx", 3, "button")]);
    let (files, mut list) = list("/", vec![button("Account", &[]), in_main, edited]);
    list.files = vec!["C.jsx".into()];
    assert_eq!(openers(&files, &list).iter().map(|it| &*it.name).collect::<Vec<_>>(), ["Print", "Export", "Account"]);
}

#[test]
fn an_opener_is_found_again_after_it_was_renamed_or_moved_and_no_other_takes_its_place() {
    let old = openers_of("/", vec![button("Edit", &[])]).remove(0);
    let found = |triggers| {
        let (files, list) = list("/", triggers);
        find_opener(&files, &list, &old).map(|opener| opener.path)
    };
    let at = |path: &str, name| Trigger { path: path.into(), ..button(name, &[]) };
    assert_eq!(found(vec![at("/Edit", "Print"), at("/x/y", "Edit")]).as_deref(), Some("/x/y"));
    assert_eq!(found(vec![at("/x/y", "Print"), at("/Edit", "Change")]).as_deref(), Some("/Edit"));
    assert_eq!(found(vec![at("/x/y", "Print")]), None);
}

#[test]
fn a_control_acts_by_its_name_or_its_icon() {
    let acts = |trigger| openers_of("/", vec![trigger]).remove(0).follows_action;
    for name in
        ["Delete", "Approve all", "Send invoice", "Pay now", "Reset", "Mark as read", "Yes", "Log out", "🗑", "Deny"]
    {
        assert!(acts(button(name, &[])), "{name}");
    }
    assert!(acts(Trigger { icon: "lucide-trash-2".into(), ..button("", &[]) }));
    for name in ["Edit order", "Details", "Payments", "Filters", "Updates"] {
        assert!(!acts(button(name, &[])), "{name}");
    }
}

fn request(resource_type: &str, address: &str) -> OutgoingRequest {
    let origin = "http://localhost:5173";
    let url = if address.starts_with('/') { format!("{origin}{address}") } else { address.into() };
    OutgoingRequest {
        method: "GET".into(),
        url,
        resource_type: resource_type.into(),
        origin: origin.into(),
        ..OutgoingRequest::default()
    }
}

#[test]
fn only_a_get_with_harmless_words_is_sent() {
    for address in [
        "/api/orders/7",
        "/api/payments?status=open&start=20",
        "http://127.0.0.1:8000/roles",
        "/api/payload",
        "/senders?startDate=1",
        "/orders/7/edit",
    ] {
        assert!(may_send(&request("fetch", address)), "{address}");
        assert!(!may_send(&OutgoingRequest { follows_action: true, ..request("fetch", address) }), "{address}");
        assert!(!may_send(&OutgoingRequest { method: "POST".into(), ..request("fetch", address) }), "{address}");
    }
    let held = "/logout /api/orders/7/approve /api/sendMail /pay /x?delete=1 /x?_method=DELETE /x?action=reset \
        /api/deleteuser /x?do=%64elete /x?csrf=abc /orders/7/approve.js /track.gif?op=remove /x?id=7&action=start \
        /orders/ab12cd34/approve.js /delete.gif?type=order&index=7 /sendmail.php /resetdb /paynow /vm/terminate https://example.com/a";
    for (kind, address) in held.split(' ').flat_map(|address| ["fetch", "script", "image"].map(|kind| (kind, address)))
    {
        assert!(!may_send(&request(kind, address)), "{kind} {address}");
    }
    for kind in ["document", "ping", "eventsource", "other"] {
        assert!(!may_send(&request(kind, "/api/orders")), "{kind}");
    }
    assert!(!may_send(&OutgoingRequest {
        header_names: vec!["X-HTTP-Method-Override".into()],
        ..request("xhr", "/a")
    }));
}

#[test]
fn the_code_of_a_dialog_is_fetched_whatever_it_is_called() {
    let after_action = |kind, address| may_send(&OutgoingRequest { follows_action: true, ..request(kind, address) });
    assert!(
        after_action("script", "/src/DeleteDialog.tsx?t=17") && after_action("stylesheet", "/assets/send-a1b2c3d4.css")
    );
    assert!(!after_action("script", "/orders") && !after_action("image", "/pixel.gif?order=7"));
}

#[test]
fn what_a_click_reveals_is_a_secret_by_its_look_its_label_or_the_dots_before_it() {
    let found = |text: &str, context: &str, is_value, was_concealed| {
        revealed_secrets(&[RevealedText { text: text.into(), context: context.into(), is_value, was_concealed }])
    };
    assert_eq!(found("correct horse", "Show", true, true), ["correct horse"]);
    assert_eq!(found("Yours is Zk39fLq0Xw81mPa7Tr55.", "", false, false), ["Zk39fLq0Xw81mPa7Tr55"]);
    assert_eq!(found("teapot", "API key", true, false), ["teapot"]);
    assert_eq!(found("SunnyMeadowHorse", "Password", false, false), ["SunnyMeadowHorse"]);
    assert_eq!(found("status", "Sort key", true, false), [""; 0]);
    assert_eq!(found("Token: tea_4471", "Details", false, false), ["tea_4471"]);
    assert_eq!(found("4471-9930 5512-0087", "Recovery codes", false, false).len(), 2);
    for text in
        ["Your two-factor password ends on 2027-01-05.", "550e8400-e29b-41d4-a716-446655440000", "INV-2026-0042"]
    {
        assert_eq!(found(text, if text.contains(' ') { "Password" } else { "Order" }, false, false), [""; 0], "{text}");
    }
}

#[test]
fn a_click_opens_a_state_only_where_it_shows_something_new() {
    let drawn_anew = ClickEffect { shows_content: true, ..ClickEffect::default() };
    let cases = [
        (drawn_anew.clone(), ClickResult::Nothing),
        (ClickEffect { is_declared: true, ..drawn_anew.clone() }, ClickResult::Opened),
        (ClickEffect { shows_new_markup: true, left_page: true, ..drawn_anew.clone() }, ClickResult::Elsewhere),
        (ClickEffect { shows_modal: true, left_page: true, ..drawn_anew.clone() }, ClickResult::Opened),
        (ClickEffect { shows_new_markup: true, darkening: 0.9, ..drawn_anew.clone() }, ClickResult::DarkScheme),
        (ClickEffect { switched: true, ..drawn_anew }, ClickResult::Switched),
    ];
    for (effect, result) in cases {
        assert_eq!(judge_click(&effect), result, "{effect:?}");
    }
}
