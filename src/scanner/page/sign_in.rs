//! Some apps show their sign-in form at the address of the page that needs it.

use std::collections::{HashMap, HashSet};

use cora_base::digest::digest;
use url::{Position, Url};

use super::{Content, address::PageAddress, messages as says, readable, view};

/// A sign-in view may have some words of welcome and small print, and no more.
const MOST_TEXT: usize = 700;

const SIGN_IN: &[&str] = &[
    "sign in",
    "signin",
    "sign on",
    "log in",
    "login",
    "log on",
    "logon",
    "anmelden",
    "anmeldung",
    "einloggen",
    "connexion",
    "se connecter",
    "iniciar sesión",
    "iniciar sessão",
    "entrar",
    "accedi",
    "inloggen",
    "logga in",
    "zaloguj",
    "войти",
    "вход",
    "ログイン",
    "登录",
    "로그인",
];

/// Other pages whose own content is a password field.
const ABOUT_ACCESS: &[&str] =
    &["auth", "join", "lock", "passw", "register", "session", "sesion", "signup", "sso", "verify", "welcome"];

/// The page is one form that asks for one password, and little else.
fn is_lone_form(content: &Content) -> bool {
    content.password_form.as_ref().is_some_and(|form| {
        matches!(&form.passwords[..], [only] if !only.contains("new-password"))
            && form.fields <= 2
            && content.main_text.chars().count() < MOST_TEXT
    })
}

/// The form says of itself that it signs in.
pub(super) fn is_sign_in_view(content: &Content) -> bool {
    let Some(form) = &content.password_form else { return is_first_step(content) };
    if !is_lone_form(content) {
        return false;
    }
    let says_so = |text: &String| SIGN_IN.iter().any(|phrase| view::words(text).contains(&format!(" {phrase} ")));
    content.headings.iter().chain([&form.submit_text, &form.action]).any(says_so)
        || form.has_username && form.passwords[0].contains("current-password")
}

/// A view that asks only for a name, or offers the buttons of identity providers, under a heading such as "Sign in".
fn is_first_step(content: &Content) -> bool {
    let heading = content.headings.first().map(|heading| view::words(heading)).unwrap_or_default();
    let heading = heading.strip_prefix(" please").unwrap_or(&heading);
    let goes_on = |rest: &str| matches!(rest.split_whitespace().next(), None | Some("to" | "with" | "required"));
    SIGN_IN.iter().any(|phrase| heading.strip_prefix(&format!(" {phrase} ")).is_some_and(goes_on))
        && content.fields <= 1
        && content.objects > 0
        && content.main_text.chars().count() < MOST_TEXT / 2
}

/// The address itself promises such a form. An app's first page may be one too.
pub(super) fn may_ask_for_password(address: &str) -> bool {
    PageAddress::of_url(address).route().is_empty() && !address.contains('?') || is_named_for_access(address)
}

pub(super) fn is_named_for_access(address: &str) -> bool {
    let route = Url::parse(address).map(|url| readable(&url[Position::BeforePath..])).unwrap_or_default();
    let words = view::words(&route);
    let mut names = SIGN_IN.iter().chain(ABOUT_ACCESS).map(|name| name.replace(' ', ""));
    let starts = words.match_indices(' ').map(|(at, _)| words[at..].replace(' ', "")).collect::<Vec<_>>();
    let is_there = |name: &str| starts.iter().any(|rest| rest.starts_with(name) && !rest.starts_with("author"));
    names.any(|name| is_there(&name)) || words.contains("login") || words.contains("signin")
}

/// Tells one lone form from another, whatever its language.
pub(super) fn form_key(address: &str, content: &Content) -> Option<String> {
    let shown = format!("{:?} {}", content.headings, content.main_text);
    (is_lone_form(content) && !is_named_for_access(address)).then(|| digest(shown))
}

/// For each page, given by its address and its form's key: why it is not scanned, where other pages show its form too.
pub fn judge_shared_forms(pages: &[(String, String)]) -> Vec<Option<String>> {
    let mut addresses = HashMap::<&str, HashSet<String>>::new();
    for (address, key) in pages {
        addresses.entry(key).or_default().insert(PageAddress::of_url(address).route());
    }
    pages.iter().map(|(_, key)| (addresses[key.as_str()].len() > 1).then(|| says::NEEDS_LOGIN.into())).collect()
}
