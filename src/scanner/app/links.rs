//! The addresses of an app's pages. A target is an address less its origin: path, query and a route in the fragment.

use cora_model::config::Address;
use url::Url;

use crate::page::{is_secret_parameter, route_name, words};

const MAX_LENGTH: usize = 2000;
const PAGE_EXTENSIONS: [&str; 8] = ["html", "htm", "xhtml", "php", "asp", "aspx", "jsp", "cfm"];
const FILE_EXTENSIONS: &str = "7z atom avif bz2 css csv dmg doc docx epub exe gif gz ico ics jpeg jpg js json map md mov \
    mp3 mp4 ogg pdf png ppt pptx rss svg tar tgz txt vcf wasm wav webm webmanifest webp woff woff2 xls xlsx xml yaml yml zip";
/// The first words of parameters that say how a visitor came.
const TRACKING: &str = "utm fbclid gclid msclkid referrer";
/// Whole names, without dashes and underscores.
const SORTING: &str = "sort sortby sortorder sortdir sortdirection orderby";
/// The first words of parameters that say where to go afterwards, if their value is an address.
const ONWARD: &str = "next redirect return callback continue";
const SIGN_IN: [&str; 7] = ["login", "logon", "signin", "auth", "authorize", "sso", "session"];

/// As a browser spells it.
pub fn origin_of(address: &Address) -> String {
    Url::parse(address.as_str()).map_or_else(|_| address.origin(), |url| url.origin().ascii_serialization())
}

pub fn target_in(origin: &str, url: &str) -> Option<String> {
    target_of(&Url::parse(url).ok().filter(|url| url.origin().ascii_serialization() == origin)?)
}

/// A fragment stays only where it is a route, as `#/orders` is.
pub fn target_of(url: &Url) -> Option<String> {
    let query = url.query().map_or(String::new(), |query| format!("?{query}"));
    let route = url.fragment().filter(|route| route.trim_start_matches('!').starts_with('/'));
    let target = format!("{}{query}{}", url.path(), route.map_or(String::new(), |route| format!("#{route}")));
    // Resolved again, `//host/path` would leave the origin.
    (target.starts_with('/') && !target.starts_with("//") && target.len() <= MAX_LENGTH).then_some(target)
}

/// The page at which an app's address points.
pub fn start_of(address: &Address) -> String {
    Url::parse(address.as_str()).ok().as_ref().and_then(target_of).map_or("/".into(), |target| page_at(&target))
}

/// A target with only the parameters that may choose a page. A token may be good for one use, so it is left unspent.
pub fn page_at(target: &str) -> String {
    with_parameters(target, |parameters| {
        parameters.retain(|it| url::form_urlencoded::parse(it.as_bytes()).all(|it| may_choose_page(&it.0, &it.1)));
        parameters.retain(|parameter| {
            let name = decoded(parameter.split('=').next().unwrap_or_default());
            !is_secret_parameter(&name, parameter.split_once('=').unwrap_or_default().1) && !is_incidental(&name)
        })
    })
}

/// Whether `page_at` drops a parameter that may choose a page.
pub fn loses_choice(target: &str) -> bool {
    let choices = |target: &str| parameters(target).iter().filter(|(name, value)| may_choose_page(name, value)).count();
    choices(&page_at(target)) < choices(target)
}

/// The value tells `dir=photos` from `dir=asc`, and `next=20` from `next=/cart`.
pub fn may_choose_page(name: &str, value: &str) -> bool {
    let starts_among = |list| words(name).first().is_some_and(|first| is_among(first, list));
    let is_direction = starts_among("dir direction") && is_among(&value.to_lowercase(), "asc desc");
    let is_onward = starts_among(ONWARD) && ["/", "http://", "https://"].iter().any(|start| value.starts_with(start));
    !is_incidental(name) && !is_direction && !is_onward
}

fn is_incidental(parameter: &str) -> bool {
    let said = words(parameter);
    said.first().is_some_and(|first| is_among(first, TRACKING)) || is_among(&said.concat(), SORTING)
}

pub fn without_query(target: &str) -> String {
    with_parameters(target, Vec::clear)
}

/// The names and values of a target's query, and of its route's.
pub fn parameters(target: &str) -> Vec<(String, String)> {
    let queries = target.split('#').filter_map(|part| Some(part.split_once('?')?.1));
    queries.flat_map(|query| url::form_urlencoded::parse(query.as_bytes()).into_owned()).collect()
}

/// One spelling for all the targets that lead to the same page. It holds no secret.
pub fn page_key(target: &str) -> String {
    let sorted = with_parameters(&shown(target), |parameters| parameters.sort());
    let (document, route) = sorted.split_once('#').unwrap_or((&sorted, ""));
    let [(path, query), (route, route_query)] =
        [document, route].map(|part| part.split_at(part.find('?').unwrap_or(part.len())));
    let path = path.strip_suffix("/index.html").unwrap_or(path).trim_matches('/');
    let route = route.trim_start_matches('!').trim_end_matches('/').to_owned() + route_query;
    format!("/{path}{query}{}{route}", if route.is_empty() { "" } else { "#" })
}

/// The same for all the queries of a path.
pub fn path_key(target: &str) -> String {
    page_key(&without_query(target))
}

/// A target or a whole address as a message may show it: with no credentials, and with its tokens masked.
pub fn shown(address: &str) -> String {
    let whole = Address::try_from(address.to_owned()).map(|address| address.origin() + address.rest());
    route_name(whole.as_deref().unwrap_or(address))
}

/// Only the server can tell: `/docs/node.js` may well be a page.
pub fn may_be_file(target: &str) -> bool {
    let path = target.split(['?', '#']).next().unwrap_or_default();
    path.rsplit_once('.').is_some_and(|(_, extension)| is_among(&extension.to_ascii_lowercase(), FILE_EXTENSIONS))
}

pub fn is_sign_in(url: &str) -> bool {
    let mut names = url.split(['/', '#', '.', '?']).map(|name| words(name).concat());
    names.any(|name| SIGN_IN.contains(&&*name) || name.ends_with("login") || name.ends_with("signin"))
}

pub fn without_page_extension(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, extension)| PAGE_EXTENSIONS.contains(extension)).map_or(name, |(stem, _)| stem)
}

pub fn decoded(path: &str) -> String {
    percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned()
}

/// `list` has spaces between its words.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn with_parameters(target: &str, change: impl Fn(&mut Vec<String>)) -> String {
    let changed = |part: &str| {
        let (path, query) = part.split_once('?').unwrap_or((part, ""));
        let mut parameters = query.split('&').filter(|it| !it.is_empty()).map(String::from).collect();
        change(&mut parameters);
        if parameters.is_empty() { path.into() } else { format!("{path}?{}", parameters.join("&")) }
    };
    target.splitn(2, '#').map(changed).collect::<Vec<String>>().join("#")
}
