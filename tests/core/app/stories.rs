//! Which stories a scan takes. `tests/slow/storybook.test.mjs` runs a real Storybook.

use std::rc::Rc;

use cora_scanner::app::rendering::{AppSources, PageSources};
use cora_scanner::app::stories::{choose, files_for_stories, parts, story_address};
use cora_scanner::app::{projects::AppScope, sitemap::HttpResponse};
use serde_json::{Value, json};

use super::{App, Reader};

fn scope(config: Value, mut rest: Value) -> AppScope {
    (rest["name"], rest["project"]) = (json!(""), json!({ "root": "/app", "config": config }));
    serde_json::from_value(rest).unwrap()
}

fn library() -> App {
    App::with(&[
        ("Tag.jsx", "<b />"),
        ("Card.jsx", "import Tag from './Tag'"),
        ("Lone.jsx", "<b />"),
        ("Tag.stories.jsx", "import Tag from './Tag'"),
        ("Card.stories.jsx", "import Card from './Card'"),
    ])
}

fn chosen(scope: &AppScope) -> Vec<String> {
    let entry = |kind, file| json!({ "type": kind, "importPath": format!("./{file}.stories.jsx") });
    let entries = json!({ "card--wide": entry("story", "Card"), "tag--docs": entry("docs", "Tag"), "tag--red": entry("story", "Tag") });
    let index = HttpResponse {
        status: 200,
        text: json!({ "v": 5, "entries": entries }).to_string(),
        ..HttpResponse::default()
    };
    let disk = library().disk;
    choose(&disk, Rc::new(Reader(disk.clone())), scope, &index)
        .unwrap()
        .pages
        .iter()
        .map(|it| it.path().into())
        .collect()
}

#[test]
fn a_whole_scan_takes_every_story_and_a_file_the_nearest_first() {
    assert_eq!(chosen(&scope(json!({}), json!({}))), ["story:card--wide", "story:tag--red"]);
    assert_eq!(chosen(&scope(json!({}), json!({ "files": ["/app/Tag.jsx"] }))), ["story:tag--red", "story:card--wide"]);
    assert_eq!(chosen(&scope(json!({}), json!({ "files": ["/app/Card.jsx"] }))), ["story:card--wide"]);
}

#[test]
fn storybook_is_needed_only_for_a_file_that_no_page_shows_and_a_story_leads_to() {
    let (disk, files) = (library().disk, json!({ "files": ["/app/Tag.jsx", "/app/Card.jsx", "/app/Lone.jsx"] }));
    let app = AppSources {
        pages: vec![PageSources { rendered: vec!["Tag.jsx".into()], ..PageSources::default() }],
        ..AppSources::default()
    };
    let needed = files_for_stories(&disk, Rc::new(Reader(disk.clone())), &scope(json!({}), files), &app);
    assert_eq!(needed, [cora_base::path::Path::new("/app/Card.jsx")]);
}

#[test]
fn only_the_servers_that_a_scan_asks_something_of_are_started() {
    let asked = |config, rest| parts(&scope(config, rest), false).map(|it| (it.app.is_some(), it.storybook.is_some()));
    let both = || json!({ "baseUrl": "http://localhost:1", "storybook": {} });
    assert_eq!(asked(both(), json!({})), Ok((true, true)));
    assert_eq!(asked(both(), json!({ "pages": ["/"] })), Ok((true, false)));
    assert_eq!(asked(both(), json!({ "pages": ["story:a"] })), Ok((false, true)));
    assert_eq!(asked(json!({ "storybook": {} }), json!({})), Ok((false, true)));
    assert!(asked(json!({}), json!({ "pages": ["story:a"] })).unwrap_err().contains("`storybook`"));
}

#[test]
fn an_id_stays_a_value_of_the_address() {
    assert_eq!(story_address("story:a&b#c").unwrap(), "iframe.html?id=a%26b%23c&viewMode=story");
}

#[test]
fn a_change_takes_each_story_that_leads_to_it_and_all_where_none_does() {
    let of = |file: &str| {
        let changes = json!({ "files": [format!("/app/{file}")], "widened": [] });
        scope(json!({ "storybook": { "url": "http://localhost:6006" } }), json!({ "changes": changes }))
    };
    assert_eq!(chosen(&of("Card.jsx")), ["story:card--wide"]);
    assert_eq!(chosen(&of("Tag.stories.jsx")), ["story:tag--red"]);
    for file in ["Tag.jsx", "Lone.jsx", ".storybook/preview.js"] {
        assert_eq!(chosen(&of(file)), ["story:card--wide", "story:tag--red"], "{file}");
    }
    let has_app = |file| parts(&of(file), true).unwrap().app.is_some();
    assert_eq!((has_app("Card.jsx"), has_app("Card.stories.jsx")), (true, false));
}
