use cora_scanner::app::sitemap::HttpResponse;

use cora_scanner::app::search::SearchCoverage;

use super::{App, numbered};
use crate::test;

fn listing(kind: &str, paths: &[impl AsRef<str>]) -> String {
    let places = paths.iter().map(|path| format!("<url><loc>https://teas.example{}</loc></url>", path.as_ref()));
    format!(r#"<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{}</{kind}>"#, places.collect::<String>())
}

fn moved(to: &str) -> HttpResponse {
    HttpResponse { status: 301, location: Some(to.into()), ..HttpResponse::default() }
}

#[test]
fn a_sitemap_of_the_deployed_site_gives_its_paths() {
    let mut app = App::default();
    app.serves("/sitemap.xml", &listing("sitemapindex", &["/maps/0.xml"]));
    let pages = "\u{feff}\r\n<?xml version='1.0'?><urlset xmlns:image='i'><url><loc>\r\n https://teas.example/a&amp;b\r\n</loc>\
        <image:loc>https://teas.example/photo</image:loc></url><url><loc><![CDATA[http://www.teas.example/c]]></loc></url>\
        <url><loc>https://other.example/d</loc></url><!-- <loc>https://teas.example/old</loc> -->\
        <url><loc>https://teas.example/men&apos;s</loc></url><url><loc>https://teas.example/x/../caf&#233;</loc></url></urlset>";
    app.serves("/maps/0.xml", pages);
    let scan = app.scan();
    assert_eq!(scan.loaded, ["/", "/a&b", "/c", "/men's", "/caf%C3%A9"]);
    assert_eq!(scan.coverage, SearchCoverage { known: 5, ..Default::default() });
}

#[test]
fn sitemaps_are_found_through_robots_redirects_and_a_long_index() {
    let mut app = App::of("next", &["app/page.js"]);
    app.serves("/robots.txt", "User-agent: *\r\nSITEMAP: https://teas.example/list.txt # all\r\n");
    app.serves("/list.txt", "https://teas.example/listed\n");
    app.answers.insert("/sitemap.xml".into(), moved("maps/index.xml"));
    let maps = numbered("/maps/", 30);
    app.serves("/maps/index.xml", &listing("sitemapindex", &[&maps[..], &["/maps/index.xml".into()]].concat()));
    maps.iter().for_each(|map| app.serves(map, &listing("urlset", &[map.replace("maps", "page")])));
    let scan = app.scan();
    assert_eq!(scan.loaded, [vec!["/".into(), "/listed".into()], numbered("/page/", 30)].concat());
    assert_eq!(scan.coverage, SearchCoverage { known: 32, ..Default::default() });
}

#[test]
fn a_sitemap_that_is_not_read_is_named() {
    let mut app = App::default();
    app.serves("/sitemap.xml", &listing("sitemapindex", &["/gone.xml", "/cut.xml", "/away.xml", "/out.xml"]));
    app.serves("/cut.xml", "<urlset><url><loc>https://teas.example/a</loc>");
    app.answers.insert("/away.xml".into(), moved("https://cdn.example/sitemap.xml?token=abc"));
    app.answers.insert("/out.xml".into(), moved("/logout"));
    app.serves("/sitemap_index.xml", "<!doctype html><div id=root></div>");
    let notes = app.scan().coverage.notes;
    for named in ["/gone.xml (HTTP 404)", "/cut.xml (", "cdn.example/sitemap.xml?token=•••", "/out.xml (redirected"]
    {
        assert!(notes[0].contains(named), "{notes:?}");
    }
    assert!(!notes[0].contains("sitemap_index"));

    let maps = numbered("/maps/", 600);
    app.serves("/sitemap.xml", &listing("sitemapindex", &maps));
    maps.iter().for_each(|map| app.serves(map, "<urlset/>"));
    assert!(app.scan().coverage.notes[0].contains("/maps/495 (past the limit"));
}
