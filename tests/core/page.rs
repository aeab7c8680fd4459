use cora_scanner::page::{
    Arrival, Content, FailedRequest, PasswordForm, RequestKind, is_secret_name, judge, judge_shared_forms,
    nearest_passing, route_name,
};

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
        ("/", "/#/all", None),
        ("/todos/#/", "/todos/#!/inbox", None),
        ("/a|b", "/a%7Cb", None),
        ("/x^2/caf%C3%A9", "/x%5E2/café", None),
        ("/a/../b", "/b", None),
        ("/", "/#/sign-in", Some("/#/sign-in")),
        ("/#/orders", "/#/all", Some("/#/all")),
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
        ("Nothing here", "", false),
        ("500", "\nInternal Error", false),
        ("Etwas ist schiefgelaufen", "", false),
        ("Down for maintenance", "", false),
        ("Orders", "Fatal error: Uncaught TypeError in /srv/a.php:3\nthrown in /srv/a.php on line 3", false),
        ("PHP", "Fatal error: Uncaught TypeError in a.php on line 3\nThis means that…", true),
        ("Under maintenance", article.as_str(), true),
        ("500", "members and counting", true),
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
fn the_nearest_passing_colour_keeps_light_text_light() {
    for (foreground, background, required, nearest) in [
        ("#aaaaaa", "#ffffff", 4.5, Some("#767676")),
        ("#aaaaaa", "#ffffff", 3.0, Some("#949494")),
        ("#444444", "#000000", 4.5, Some("#757575")),
        ("#ff0000", "#ffffff", 4.5, Some("#ee0000")),
        ("#888888", "#777777", 7.0, None),
        ("#ffffff", "#7cc4f8", 4.5, None),
        ("#7cc4f8", "#ffffff", 4.5, Some("#4e7b9c")),
        ("#ffffff", "#ffffff", 4.5, Some("#767676")),
        ("red", "#ffffff", 4.5, None),
    ] {
        assert_eq!(nearest_passing(foreground, background, required).as_deref(), nearest, "{foreground}");
    }
}

fn at(route: &str, mut arrival: Arrival) -> Arrival {
    (arrival.requested, arrival.url) = (format!("{APP}{route}"), format!("{APP}{route}"));
    arrival
}

fn with(mut arrival: Arrival, change: impl FnOnce(&mut Content)) -> Arrival {
    change(arrival.content.as_mut().expect("it shows something"));
    arrival
}

#[test]
fn an_empty_list_under_a_heading_of_its_own_is_a_page() {
    for (text, scanned) in [("Nothing here.", true), ("Messages not found", true), ("Page not found.", false)] {
        let arrival = with(showing("", text), |content| content.headings = vec!["Inbox".into()]);
        assert_eq!(judge(&arrival).not_scanned.is_none(), scanned, "{text}");
    }
}

#[test]
fn a_page_of_the_server_is_not_one_of_the_app() {
    for (title, what) in [
        ("Directory listing for /dist/", Some("a listing of a folder")),
        ("Files within shop/", Some("a listing of a folder")),
        ("Welcome to nginx!", Some("the server's default page")),
        ("Just a moment...", Some("a check for bots")),
        ("Index of teas", None),
        ("Welcome to nginx! A guide", None),
    ] {
        let reason = what.map(|what| format!("it is {what} (\"{title}\"), not a page of the app"));
        assert_eq!(judge(&with(showing("Tea", ""), |content| content.title = title.into())).not_scanned, reason);
    }
}

fn form(heading: &str, passwords: &[&str], fields: usize) -> Arrival {
    let passwords = passwords.iter().map(|&autocomplete| autocomplete.into()).collect();
    let form = PasswordForm { passwords, fields, ..PasswordForm::default() };
    with(showing(heading, ""), |content| content.password_form = Some(form))
}

#[test]
fn a_sign_in_form_in_place_of_a_page_names_the_key_to_set() {
    let names_user = |content: &mut Content| content.password_form.as_mut().unwrap().has_username = true;
    for (route, shown, scanned) in [
        ("/orders", form("Sign in", &[""], 1), false),
        ("/authors", form("Bitte anmelden", &[""], 0), false),
        ("/index.php?page=team", with(form("Welcome back", &["current-password"], 1), names_user), false),
        ("/orders", with(showing("Sign in", "Continue"), |content| (content.fields, content.objects) = (1, 2)), false),
        ("/orders", with(showing("Please log in to see this", ""), |content| content.objects = 1), false),
        ("/audit", with(showing("Login history", ""), |content| content.objects = 1), true),
        ("/settings/email", form("Change your email", &["current-password"], 1), true),
        ("/", form("Sign in", &[""], 1), true),
        ("/users/sign_in", form("Sign in", &[""], 1), true),
        ("/wp-login.php", form("Log in", &[""], 1), true),
        ("/connexion", form("Connexion", &[""], 1), true),
        ("/profile", form("Your profile", &[""], 1), true),
        ("/profile", form("Sign in details", &["", "new-password"], 1), true),
        ("/checkout", form("Log in, or go on as a guest", &[""], 6), true),
        ("/orders", Arrival { has_steps: true, ..form("Sign in", &[""], 1) }, true),
    ] {
        let reason = judge(&at(route, shown)).not_scanned;
        assert_eq!(reason.map(|reason| reason.contains("`browser.login`")), (!scanned).then_some(true), "{route}");
    }
}

#[test]
fn one_form_at_two_addresses_stands_in_their_place_in_any_language() {
    let pages = [("/orders", "Tervetuloa"), ("/team", "Tervetuloa"), ("/wifi", "Wifi"), ("/wifi/", "Wifi")];
    let pages = pages.map(|(route, heading)| at(route, form(heading, &[""], 1)));
    let pages = pages.map(|page| (page.url.clone(), judge(&page).form_key.unwrap()));
    let refused: Vec<_> = judge_shared_forms(&pages).iter().map(Option::is_some).collect();
    assert_eq!(refused, [true, true, false, false]);
}

#[test]
fn only_a_request_that_the_page_needs_leaves_a_gap() {
    use RequestKind::{Data, Script, Stylesheet};
    for (kind, method, url, status, signed_in, is_gap) in [
        (Data, "POST", "http://127.0.0.1:8080/api", 500, false, true),
        (Data, "GET", "https://api.example/rows", 404, false, true),
        (Data, "POST", "https://api.example/graphql", 502, false, true),
        (Data, "POST", "https://stats.example/collect", 500, false, false),
        (Data, "GET", "http://localhost:5173/me", 401, false, false),
        (Data, "GET", "http://localhost:5173/me", 401, true, true),
        (Stylesheet, "GET", "https://cdn.example/theme.css", 404, false, true),
        (Stylesheet, "GET", "https://fonts.example/css2", 404, false, false),
        (Script, "GET", "https://cdn.example/needed.js", 404, false, true),
        (Script, "GET", "https://stats.example/async.js", 404, false, false),
    ] {
        let request = FailedRequest {
            url: url.into(),
            kind,
            method: method.into(),
            status: Some(status),
            cause: "it broke".into(),
        };
        let arrival = Arrival { failed_requests: vec![request], signed_in, ..showing("Tea", "") };
        let arrival = with(arrival, |content| content.needed_scripts = vec!["https://cdn.example/needed.js".into()]);
        assert_eq!(judge(&arrival).gaps.len(), usize::from(is_gap), "{method} {url}");
    }
}

#[test]
fn a_secret_is_told_by_whole_words_of_its_name() {
    for name in ["SHOP_PASSWORD", "PGPASSWORD", "CARD_PIN", "apiKey", "access_token", "X-Amz-Signature", "PASSWORD2"] {
        assert!(is_secret_name(name), "{name}");
    }
    for name in ["SHIPPING_ZIP", "SEARCH_KEYWORD", "PASSENGER_NAME", "FOOTPRINT", "design"] {
        assert!(!is_secret_name(name), "{name}");
    }
}

#[test]
fn a_route_has_one_name_and_no_token() {
    for (route, name) in [
        ("/caf%C3%A9", "/café"),
        ("/café", "/café"),
        ("/a%7cb", "/a|b"),
        ("/a b", "/a%20b"),
        ("/a%2fb/100%", "/a%2Fb/100%"),
        ("/%FF%0A%E2%80%AE", "/%FF%0A%E2%80%AE"),
        ("/k?key=settings&projectKey=SHOP&session=keynote", "/k?key=settings&projectKey=SHOP&session=keynote"),
        ("/q?key=Rye4711&auth=a1b2&sessionid=x&code=LHR", "/q?key=•••&auth=•••&sessionid=•••&code=LHR"),
        ("/q?code=4f9a1c77e0b24d5b&shareKey=4f9a1c77e0b24d5b", "/q?code=•••&shareKey=•••"),
        ("/q?token=abc&page=2", "/q?token=•••&page=2"),
        ("/#/q?keyword=tea&api_key=abc", "/#/q?keyword=tea&api_key=•••"),
    ] {
        assert_eq!([route_name(route), route_name(name)], [name, name]);
    }
}

#[test]
fn an_error_view_is_the_page_at_an_address_named_for_it() {
    for (path, heading, is_page) in [
        ("/errors/500", "Oops! Server Error", true),
        ("/pages/error-503.html", "Service unavailable", true),
        ("/#/500", "Something went wrong", true),
        ("/maintenance", "Under maintenance", true),
        ("/error-404", "Page not found", true),
        ("/orders/500", "Server error", false),
        ("/maintenance", "Something went wrong", false),
        ("/errors/500", "Page not found", false),
        ("/room-404", "Page not found", false),
    ] {
        let url = format!("{APP}{path}");
        let arrival = Arrival { requested: url.clone(), url, ..showing(heading, "") };
        assert_eq!(judge(&arrival).not_scanned.is_none(), is_page, "{path}: {heading}");
    }
}
