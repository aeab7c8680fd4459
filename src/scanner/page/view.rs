//! Views that an app shows in place of a page, with a status of 200. They are told by their words.
//!
//! A whole heading must consist of such words, so that an article called "How to fix a 404" is still a page.

use super::Content;

/// A view with more text than this has content of its own.
const SHORT_TEXT: usize = 400;

const NOT_FOUND: &[&str] = &[
    "404",
    "not found",
    "no such page",
    "page does not exist",
    "page doesn t exist",
    "could not be found",
    "cannot be found",
    "can t be found",
    "couldn t be found",
    "can t find that page",
    "couldn t find that page",
    "can t find the page",
    "couldn t find the page",
    "looking for does not exist",
    "looking for doesn t exist",
    "nicht gefunden",
    "introuvable",
    "non trouvée",
    "no encontrada",
    "não encontrada",
    "non trovata",
    "niet gevonden",
    "не найдена",
    "ページが見つかりません",
    "页面不存在",
    "页面未找到",
];

/// An empty list says these too.
const EMPTY: &[&str] = &["no match", "nothing here", "nothing to see here"];

/// These may stand anywhere in a view, and in a real page's text as well.
const HINTS: &[&str] = &[
    "find the page",
    "find that page",
    "find this page",
    "not exist",
    "t exist",
    "lost",
    "gone",
    "missing",
    "oops",
    "whoops",
    "back home",
    "back to home",
    "go home",
];

const CRASH: &[&str] = &[
    "something went wrong",
    "unexpected application error",
    "application error",
    "internal server error",
    "internal error",
    "error occurred",
    "error has occurred",
    "page couldn t load",
    "etwas ist schiefgelaufen",
    "ein fehler ist aufgetreten",
    "une erreur est survenue",
    "une erreur s est produite",
    "algo salió mal",
    "algo deu errado",
    "qualcosa è andato storto",
    "er is iets misgegaan",
    "что то пошло не так",
    "エラーが発生しました",
    "出错了",
];

/// Over content of their own, these are a page's subject.
const OUTAGE: &[&str] =
    &["server error", "service unavailable", "bad gateway", "down for maintenance", "under maintenance"];

const FILLER: &[&str] = &[
    "404",
    "500",
    "502",
    "503",
    "a",
    "an",
    "are",
    "error",
    "http",
    "is",
    "no",
    "oh",
    "oops",
    "ooops",
    "page",
    "pagina",
    "página",
    "re",
    "requested",
    "route",
    "s",
    "seite",
    "sorry",
    "that",
    "the",
    "there",
    "this",
    "uh",
    "unexpected",
    "was",
    "we",
    "whoops",
    "you",
    "страница",
];

pub fn not_found(content: &Content) -> Option<&str> {
    let is_short = content.main_text.len() < SHORT_TEXT;
    let about_one_thing = |text: &str| {
        let words = words(text);
        is_short && words.ends_with(" not found ") && words.split_whitespace().count() <= 4
    };
    let is_heading = |text: &str| content.headings.iter().any(|heading| heading == text);
    // Under a heading of the page's own, these words are about a list or a search.
    let is_subject = |text: &str| !content.has_earlier_heading && (content.headings.is_empty() || is_heading(text));
    let tells = |text: &&str| {
        only_says(text, NOT_FOUND)
            || only_says(text, EMPTY) && is_subject(text)
            || about_one_thing(text) && (is_heading(text) || is_subject(text))
    };
    let title_parts = content.title.split(['|', '·', '–', '—']).flat_map(|part| part.split(" - ")).map(str::trim);
    let by_title = title_parts.filter(|_| is_short).find(|part| only_says(part, NOT_FOUND));
    leads(content).find(tells).or(by_title)
}

/// Words that a not-found view may have, and a real page too. "404" is the same in every language.
pub fn like_not_found(content: &Content) -> Option<&str> {
    let texts = content.headings.iter().chain([&content.title]).chain(&content.pictures).map(String::as_str);
    let hints = |text: &&str| {
        let words = words(text);
        NOT_FOUND.iter().chain(EMPTY).chain(HINTS).any(|phrase| words.contains(&format!(" {phrase} ")))
    };
    let own_lines = content.main_text.lines().filter(|line| !is_in_menu(content, line));
    own_lines.chain(texts).find(hints).filter(|_| !content.main_text.ends_with('…'))
}

/// A not-found view may repeat the address.
pub fn is_same(one: &Content, other: &Content) -> bool {
    let said = |content: &Content| {
        let words = content.main_text.split_whitespace().filter(|word| !word.contains('/'));
        (words.collect::<Vec<_>>().join(" "), content.pictures.clone())
    };
    said(one) == said(other)
}

pub fn crash(content: &Content) -> Option<&str> {
    // SvelteKit's own view is a status as the heading, and then the message.
    let under_status = content.main_text.strip_prefix("500\n").and_then(|rest| rest.trim_start().lines().next());
    let mut leads = leads(content).chain(under_status);
    let is_outage = |text: &str| content.main_text.len() < SHORT_TEXT && only_says(text, OUTAGE);
    leads.find(|text| only_says(text, CRASH) || is_outage(text) || text.starts_with("Application error: a "))
}

/// The address of the app's own not-found page, such as `/404` or `/error-404`.
pub fn is_named_not_found(route: &str) -> bool {
    only_says(route.rsplit('/').next().unwrap_or_default(), &["404", "not found"])
}

/// The address of the app's own page for a failure, such as `/errors/500`. `/orders/500` is an order.
pub fn is_named_for_crash(route: &str, said: &str) -> bool {
    let (folder, name) = route.trim_start_matches('/').rsplit_once('/').unwrap_or(("", route));
    let is_about_errors = folder.is_empty() || words(route).contains(" error");
    is_about_errors && only_says(name, &["500", "502", "503", "server error"])
        || only_says(name, &["maintenance", "under maintenance"]) && words(said).contains(" maintenance ")
}

pub fn is_loading(content: &Content) -> bool {
    matches!(words(&content.main_text).trim(), "loading" | "please wait" | "loading please wait")
}

/// What a reader takes for the view's subject: its first heading, and the first line of a short text.
fn leads(content: &Content) -> impl Iterator<Item = &str> {
    let short = content.main_text.len() < SHORT_TEXT;
    let first_line =
        content.main_text.split(['\n', '.', '!']).next().filter(|line| short && !is_in_menu(content, line));
    content.headings.iter().take(if short { 2 } else { 1 }).map(String::as_str).chain(first_line)
}

fn is_in_menu(content: &Content, line: &str) -> bool {
    content.menu.iter().any(|link| link == line.trim())
}

fn only_says(text: &str, phrases: &[&str]) -> bool {
    let words = words(text);
    phrases.iter().any(|phrase| {
        words.split_once(&format!(" {phrase} ")).is_some_and(|(before, after)| {
            before.split_whitespace().chain(after.split_whitespace()).all(|word| FILLER.contains(&word))
        })
    })
}

/// In lower case, with one space around each word.
pub(super) fn words(text: &str) -> String {
    let lower = text.to_lowercase();
    let words: Vec<_> = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" "))
}
