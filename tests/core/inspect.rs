//! What `inspect` makes of a browser's tree and a walk with the Tab key.

use cora_scanner::inspect::{MAX_BYTES, describe};
use serde_json::{Value, json};

use crate::test;

#[derive(Default)]
struct Page {
    nodes: Vec<Value>,
    chains: Vec<Value>,
    stops: Vec<Value>,
}

impl Page {
    fn new() -> Self {
        Self { nodes: vec![json!({ "role": "RootWebArea", "name": "Shop" })], ..Self::default() }
    }

    /// In `more`, `at` lists the sites of its chain, and `stop` makes it the next Tab stop.
    fn add(&mut self, parent: usize, role: &str, name: &str, mut more: Value) -> usize {
        let index = self.nodes.len();
        if let Some(sites) = more["at"].as_str() {
            let site = |site: &str| {
                let (file, line) = site.split_once(':').unwrap();
                json!({ "file": file, "name": "", "line": line.parse::<u32>().unwrap() })
            };
            let chain: Value = sites.split(' ').map(site).collect();
            if !self.chains.contains(&chain) {
                self.chains.push(chain.clone());
            }
            more["chain"] = json!(self.chains.iter().position(|known| *known == chain));
        }
        if more["stop"] == true {
            let area = json!({ "x": 0, "y": 0, "width": 9, "height": 9 });
            self.stops.push(json!({ "element": index, "kind": "control", "area": area, "direction": 1 }));
            more["handle"] = json!(index);
        }
        (more["parent"], more["role"], more["name"]) = (json!(parent), json!(role), json!(name));
        self.nodes.push(more);
        index
    }

    fn text(&mut self, parent: usize, text: &str) {
        self.add(parent, "StaticText", text, json!({ "nameSource": "contents" }));
    }

    fn inspect(&self, change: impl FnOnce(&mut Value)) -> Result<String, String> {
        let walk = json!({ "stops": self.stops, "loops": [] });
        let state = json!({ "elements": self.nodes, "chains": self.chains, "tabWalk": walk });
        let mut inspection = json!({ "url": "/orders", "state": state });
        change(&mut inspection);
        describe(&serde_json::from_value(inspection).unwrap())
    }

    fn tree(&self) -> String {
        self.inspect(|_| ()).unwrap().split_once("are not shown.\n").unwrap().1.into()
    }
}

#[test]
fn wrappers_are_folded_and_each_text_and_file_is_said_once() {
    let mut page = Page::new();
    let wrapper = page.add(0, "generic", "", json!({ "tag": "div" }));
    let main = page.add(wrapper, "main", "", json!({ "at": "src/App.jsx:3" }));
    let heading = json!({ "nameSource": "contents", "properties": { "level": "1" }, "at": "src/Cart.jsx:4" });
    let heading = page.add(main, "heading", "Cart", heading);
    page.text(heading, "Cart");
    let paragraph = page.add(main, "paragraph", "", json!({ "at": "src/Cart.jsx:5" }));
    page.text(paragraph, "One tin of ");
    let strong = page.add(paragraph, "strong", "", json!({}));
    page.text(strong, "Sencha");
    page.add(main, "button", "Pay", json!({ "stop": true, "at": "src/ui/Button.jsx:2 src/Cart.jsx:6" }));
    let card = page.add(main, "generic", "", json!({ "tag": "div", "stop": true, "at": "src/Cart.jsx:7" }));
    page.text(card, "Gift wrap");
    page.add(main, "none", "", json!({ "tag": "a", "ignored": true, "stop": true, "at": "src/old/Cart.jsx:8" }));
    let expected = "main src/App.jsx:3
  heading \"Cart\" [level=1] src/Cart.jsx:4
  paragraph \"One tin of Sencha\" :5
  button \"Pay\" tab=1 src/ui/Button.jsx:2 (in Cart.jsx:6)
  div tab=2 Cart.jsx:7
    text \"Gift wrap\"
  a [hidden from screen readers] tab=3 src/old/Cart.jsx:8
";
    assert_eq!(page.tree(), expected);
}

#[test]
fn the_states_that_matter_are_shown() {
    for (role, properties, expected) in [
        ("button", json!({ "expanded": "false", "hasPopup": "menu" }), "button [haspopup=menu, expanded=false]"),
        ("button", json!({ "pressed": "true", "disabled": "true" }), "button [pressed, disabled]"),
        ("button", json!({ "invalid": "false", "focusable": "true" }), "button"),
        ("checkbox", json!({ "checked": "mixed", "aria-required": "true" }), "checkbox [checked=mixed, required]"),
        ("tab", json!({ "selected": "true", "focused": "true" }), "tab [selected, focused]"),
        ("columnheader", json!({ "aria-sort": "ascending" }), "columnheader [sort=ascending]"),
        ("link", json!({ "aria-current": "page" }), "link [current=page]"),
        ("textbox", json!({ "invalid": "true", "required": "true" }), "textbox [invalid, required]"),
        ("generic", json!({ "live": "polite" }), "generic [live=polite]"),
        ("listitem", json!({ "live": "polite", "root": "", "level": "1" }), "listitem"),
    ] {
        let mut page = Page::new();
        page.add(0, role, "", json!({ "properties": properties }));
        assert_eq!(page.tree().trim_end(), expected);
    }
    let mut page = Page::new();
    page.add(0, "textbox", "Email", json!({ "nameSource": "placeholder", "description": "Too short" }));
    assert_eq!(page.tree(), "textbox \"Email\" [named by placeholder] description=\"Too short\"\n");
}

#[test]
fn no_value_of_a_field_is_shown() {
    let mut page = Page::new();
    page.add(0, "checkbox", "Remind me in 417 days", json!({ "quotes": [2] }));
    let label = page.add(0, "LabelText", "", json!({}));
    page.text(label, "Remind me in");
    let field = page.add(label, "spinbutton", "Days", json!({ "value": "417" }));
    page.text(field, "417");
    let cell = page.add(0, "cell", "Jasmine", json!({ "nameSource": "contents" }));
    let select = page.add(cell, "combobox", "Tea", json!({ "value": "Jasmine" }));
    let popup = page.add(select, "MenuListPopup", "", json!({}));
    page.add(popup, "option", "Jasmine", json!({ "properties": { "selected": "true" } }));
    let editor = page.add(0, "generic", "", json!({ "tag": "div", "properties": { "editable": "richtext" } }));
    page.add(editor, "link", "My diary", json!({}));
    page.add(0, "link", "Order 417", json!({ "nameSource": "contents" }));
    let expected = "checkbox \"Remind me in ••• days\"
spinbutton \"Days\"
cell
  combobox \"Tea\"
div [editable]
link \"Order 417\"
";
    assert_eq!(page.tree(), expected);
}

#[test]
fn rows_are_shown_twice_and_counted_but_one_that_differs_is_shown() {
    let mut page = Page::new();
    let table = page.add(0, "table", "", json!({}));
    for number in 1..=500 {
        let row = page.add(table, "row", "", json!({ "properties": { "selected": (number == 300).to_string() } }));
        page.add(row, "link", &format!("Order {number}"), json!({ "stop": true }));
    }
    let expected = "table
  row
    link \"Order 1\" tab=1
  row
    link \"Order 2\" tab=2
  … 297 more like those above tab=3-299
  row [selected]
    link \"Order 300\" tab=300
  … 200 more like those above tab=301-500
Left out: 497 repeats. `selector` narrows this to one part.
";
    assert_eq!(page.tree(), expected);
}

#[test]
fn headers_and_what_the_selector_names_are_not_folded() {
    for (role, is_match, lines) in [("columnheader", false, 6), ("button", true, 6), ("button", false, 4)] {
        let mut page = Page::new();
        for name in ["a", "b", "c", "d", "e", "f"] {
            page.add(0, role, name, json!({ "at": "src/Table.jsx:9", "isMatch": is_match }));
        }
        assert_eq!(page.tree().lines().count(), lines, "{}", page.tree());
    }
}

#[test]
fn a_large_page_fits_and_its_content_comes_before_its_navigation() {
    let mut page = Page::new();
    let navigation = page.add(0, "navigation", "Site", json!({}));
    for number in 0..20_000 {
        page.add(navigation, "link", &format!("Section {number}"), json!({ "stop": true }));
    }
    let main = page.add(0, "main", "", json!({}));
    for number in 0..40 {
        page.add(main, "button", &format!("注文 {number}"), json!({ "stop": true }));
    }
    let alert = page.add(0, "alert", "", json!({ "properties": { "live": "assertive" } }));
    page.text(alert, "Not saved");
    let text = page.inspect(|_| ()).unwrap();
    assert!((MAX_BYTES - 50..=MAX_BYTES).contains(&text.len()), "{}", text.len());
    for piece in ["navigation \"Site\" …\n", "\"注文 39\" tab=20040", "alert \"Not saved\" [live=assertive]"] {
        assert!(text.contains(piece), "{piece}");
    }
    let rest = 20_000 - text.matches("Section").count();
    let expected =
        format!("Left out: {rest} lines with {rest} Tab stops, for lack of room (see …). `selector` narrows");
    assert!(text.lines().last().unwrap().starts_with(&expected), "{text}");
}

#[test]
fn the_limit_holds_and_text_stays_text_whatever_the_page_holds() {
    let hostile = "\"]\nbutton \u{202e}\u{1b}\\😀".repeat(500);
    let mut page = Page::new();
    page.nodes[0]["name"] = json!(hostile);
    let mut parent = 0;
    for _ in 0..200 {
        let more = json!({ "description": hostile, "properties": { "aria-current": hostile } });
        parent = page.add(parent, "group", &hostile, more);
    }
    for _ in 0..50_000 {
        parent = page.add(parent, "group", "", json!({}));
    }
    let text = page.inspect(|it| {
        (it["url"], it["folder"], it["selector"]) = (json!(hostile), json!(hostile), json!(hostile));
        (it["notes"], it["state"]["matches"]) = (json!(vec![&hostile; 9]), json!(1));
        it["state"]["shortfalls"] = json!([{ "need": "tabWalk", "cause": { "kind": "failed", "error": hostile } }]);
    });
    let text = text.unwrap();
    assert!(text.len() <= MAX_BYTES);
    assert!(text.contains(r#"group "\"] button \u{202e}\u{1b}\\😀"#), "{text}");
    assert!(!text.contains(['\u{202e}', '\u{1b}']) && !text.contains("\nbutton"));
}

#[test]
fn the_order_ends_with_a_dialog_and_says_where_it_falls_short() {
    let mut page = Page::new();
    let dialog = page.add(0, "dialog", "Pay", json!({}));
    let stops = ["Yes", "No"].map(|name| page.add(dialog, "button", name, json!({ "stop": true })));
    page.stops.swap(0, 1);
    page.add(0, "none", "", json!({ "tag": "a", "ignored": true, "stop": true }));
    let round = json!({ "stops": stops, "container": 1, "inDialog": true, "hasControl": true, "hasUntriedControl": true, "wayOut": "escape" });
    let text = page.inspect(|it| it["state"]["tabWalk"]["loops"] = json!([round])).unwrap();
    assert!(text.contains("2 stops") && text.contains("stays on tab=1-2, in a dialog. Escape leads out."), "{text}");
    assert!(text.ends_with("  button \"Yes\" tab=1\n  button \"No\" tab=2\n"), "{text}");

    let short = |kind: &str| json!([{ "need": "tabWalk", "cause": { "kind": kind } }]);
    let text = page.inspect(|it| it["state"]["shortfalls"] = short("blocked")).unwrap();
    assert!(text.contains("The rest is unknown: the focus could not get past"));
    let text =
        page.inspect(|it| (it["state"]["tabWalk"], it["state"]["shortfalls"]) = (Value::Null, short("copyDiffers")));
    assert!(text.unwrap().contains("The Tab order is unknown, so no stop is numbered: the copy"));
}

#[test]
fn what_cannot_be_shown_gives_its_reason() {
    let mut page = Page::new();
    page.add(0, "button", "Pay", json!({ "isOutside": true }));
    let with = |matches: Value| page.inspect(|it| (it["selector"], it["state"]["matches"]) = (json!("#x"), matches));
    assert!(with(Value::Null).unwrap_err().starts_with("\"#x\" is not a CSS selector"));
    assert!(with(json!(0)).unwrap_err().starts_with("\"#x\" matches nothing on /orders"));
    assert!(with(json!(1)).unwrap().ends_with("it is empty, hidden, `aria-hidden` or inert.\n"));
    let refused = page.inspect(|it| it["notScanned"] = json!("redirected to /login"));
    assert_eq!(refused.unwrap_err(), "/orders was not inspected: redirected to /login");
}
