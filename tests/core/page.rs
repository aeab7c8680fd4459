use cora::page::{Arrival, Content, judge, nearest_passing};

use crate::test;

const APP: &str = "http://localhost:5173";

fn showing(heading: &str, text: &str) -> Arrival {
    let main_text = format!("{heading}\n{text}").trim().to_string();
    let content = Content {
        media_type: "text/html".into(),
        headings: (!heading.is_empty()).then(|| heading.into()).into_iter().collect(),
        text_length: main_text.len(),
        main_text,
        has_markup: true,
        has_scripts: true,
        ..Content::default()
    };
    let url = format!("{APP}/orders");
    Arrival { requested: url.clone(), url, status: Some(200), content: Some(content), ..Arrival::default() }
}

#[test]
fn only_another_page_is_a_redirect() {
    for (requested, reached, elsewhere) in [
        ("/orders", "/orders/", None),
        ("/orders", "/orders?page=1#top", None),
        ("/docs/index.html", "/docs/", None),
        ("/about.html", "/about", None),
        ("/", "/#/", None),
        ("/orders", "/login?token=1", Some("/login")),
        ("/orders", "/", Some("/")),
        ("/#/orders", "/#/login?next=1", Some("/#/login")),
    ] {
        let arrival =
            Arrival { requested: format!("{APP}{requested}"), url: format!("{APP}{reached}"), ..showing("Tea", "") };
        assert_eq!(judge(&arrival).not_scanned, elsewhere.map(|place| format!("redirected to {place}")), "{reached}");
    }
}

#[test]
fn steps_may_lead_anywhere_in_the_app() {
    let after_steps =
        |url: &str| judge(&Arrival { url: url.into(), after_steps: true, ..showing("Cart", "") }).not_scanned;
    assert_eq!(after_steps(&format!("{APP}/cart")), None);
    assert_eq!(after_steps("https://pay.example/?id=1").as_deref(), Some("redirected to https://pay.example/"));
}

#[test]
fn a_view_is_told_by_its_words() {
    let article = "Tea is brewed in many ways. ".repeat(20);
    for (heading, text, scanned) in [
        ("404", "", false),
        ("Oops! Page not found", article.as_str(), false),
        ("404: This page could not be found.", "", false),
        ("Sorry, we couldn’t find that page", "", false),
        ("Seite nicht gefunden", "", false),
        ("Order not found", "Go back", false),
        ("", "Not Found", false),
        ("Unexpected Application Error!", article.as_str(), false),
        ("", "Something went wrong. Try again.", false),
        ("", "Loading…", false),
        ("How to fix a 404", "", true),
        ("Module not found", article.as_str(), true),
        ("Room 404", "", true),
        ("Search", "No results were found.", true),
        ("Loading", "The dock opens at nine.", true),
        ("", "Hi", true),
    ] {
        assert_eq!(judge(&showing(heading, text)).not_scanned.is_none(), scanned, "{heading} {text}");
    }
}

#[test]
fn the_not_found_page_can_be_a_target() {
    let url = format!("{APP}/404");
    let arrival = Arrival { requested: url.clone(), url, status: Some(404), ..showing("Page not found", "") };
    assert_eq!(judge(&arrival).not_scanned, None);
}

#[test]
fn an_unused_root_beside_content_is_no_crash() {
    let mut arrival = showing("Tea", &"Tea is brewed in many ways. ".repeat(20));
    arrival.content.as_mut().expect("it shows something").empty_root = Some("#app".into());
    assert_eq!(judge(&arrival).not_scanned, None);
    arrival.errors.push("\u{1b}[2Jboom".into());
    let reason = "the app's root (#app) stayed empty after this error: \\u{1b}[2Jboom";
    assert_eq!(judge(&arrival).not_scanned.as_deref(), Some(reason));
}

#[test]
fn the_nearest_passing_colour_goes_the_shorter_way() {
    for (foreground, background, required, nearest) in [
        ("#aaaaaa", "#ffffff", 4.5, Some("#767676")),
        ("#aaaaaa", "#ffffff", 3.0, Some("#949494")),
        ("#444444", "#000000", 4.5, Some("#757575")),
        ("#ff0000", "#ffffff", 4.5, Some("#ee0000")),
        ("#888888", "#777777", 7.0, None),
        ("red", "#ffffff", 4.5, None),
    ] {
        assert_eq!(nearest_passing(foreground, background, required).as_deref(), nearest, "{foreground}");
    }
}
