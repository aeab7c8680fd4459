//! What a link's address says of the page behind it: which parameters choose one, and whether it is a page at all.

use cora_base::{file_kinds::FileKind, text::is_among};
use cora_model::config::Address;

use crate::page::address::{PageAddress, decoded, parameters_in};
use crate::page::{is_secret_parameter, words};

/// The first words of parameters that say how a visitor came.
const TRACKING: &str = "utm fbclid gclid msclkid referrer";
/// Whole names, without dashes and underscores.
const SORTING: &str = "sort sortby sortorder sortdir sortdirection orderby";
/// The first words of parameters that say where to go afterwards, if their value is an address.
const ONWARD: &str = "next redirect return callback continue";
const SIGN_IN: [&str; 7] = ["login", "logon", "signin", "auth", "authorize", "sso", "session"];

/// The target of a link, where it stays within the origin.
pub fn target_in(origin: &str, url: &str) -> Option<String> {
    PageAddress::parse(url)?.target_in(origin)
}

/// Resolved against the app's address, it stays in that origin.
pub fn is_path(target: &str) -> bool {
    target.starts_with('/') && !target[1..].starts_with(['/', '\\']) && !target.contains(char::is_control)
}

/// The page at which an app's address points.
pub fn start_of(address: &Address) -> String {
    PageAddress::of_app(address).target().map_or("/".into(), |target| page_at(&target))
}

/// A target with only the parameters that may choose a page. A token may be good for one use, so it is left unspent.
pub fn page_at(target: &str) -> String {
    PageAddress::of_target(target).with_parameters(|parameter| {
        let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
        let name = decoded(name);
        parameters_in(parameter).all(|(name, value)| may_choose_page(&name, &value))
            && !is_secret_parameter(&name, value)
            && !is_incidental(&name)
    })
}

/// Whether `page_at` drops a parameter that may choose a page.
pub fn loses_choice(target: &str) -> bool {
    let choices = |target: &str| {
        PageAddress::of_target(target).parameters().iter().filter(|(name, value)| may_choose_page(name, value)).count()
    };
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

/// Only the server can tell: `/docs/node.js` may well be a page.
pub fn may_be_file(target: &str) -> bool {
    PageAddress::of_target(target)
        .path()
        .rsplit_once('.')
        .is_some_and(|(_, extension)| FileKind::Download.has_extension(&extension.to_ascii_lowercase()))
}

pub fn is_sign_in(url: &str) -> bool {
    let mut names = url.split(['/', '#', '.', '?']).map(|name| words(name).concat());
    names.any(|name| SIGN_IN.contains(&&*name) || name.ends_with("login") || name.ends_with("signin"))
}

pub fn without_page_extension(name: &str) -> &str {
    name.rsplit_once('.')
        .filter(|(_, extension)| FileKind::WebPage.has_extension(extension))
        .map_or(name, |(stem, _)| stem)
}
