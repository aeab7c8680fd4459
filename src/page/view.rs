//! Views that an app shows in place of a page, with a status of 200. They are told by their words.
//!
//! A whole heading must consist of such words, so that an article called "How to fix a 404" is still a page.

use super::Content;

/// A view with more text than this has content of its own.
const SHORT_TEXT: usize = 400;

const NOT_FOUND: &[&str] = &[
    "404",
    "not found",
    "no match",
    "no such page",
    "nothing here",
    "nothing to see here",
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

const CRASH: &[&str] = &[
    "something went wrong",
    "unexpected application error",
    "application error",
    "internal server error",
    "internal error",
    "error occurred",
    "error has occurred",
    "page couldn t load",
];

const FILLER: &[&str] = &[
    "404",
    "500",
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
    let about_one_thing = |text: &&str| {
        let words = words(text);
        content.main_text.len() < SHORT_TEXT && words.ends_with(" not found ") && words.split_whitespace().count() <= 4
    };
    let title_parts = content.title.split(['|', '·', '–', '—']).flat_map(|part| part.split(" - ")).map(str::trim);
    let by_title = title_parts.filter(|_| content.main_text.len() < SHORT_TEXT).find(|part| only_says(part, NOT_FOUND));
    leads(content).find(|text| only_says(text, NOT_FOUND) || about_one_thing(text)).or(by_title)
}

pub fn crash(content: &Content) -> Option<&str> {
    leads(content).find(|text| only_says(text, CRASH) || text.starts_with("Application error: a "))
}

pub fn is_loading(content: &Content) -> bool {
    matches!(words(&content.main_text).trim(), "loading" | "please wait" | "loading please wait")
}

/// What a reader takes for the view's subject: its first heading, and the first line of a short text.
fn leads(content: &Content) -> impl Iterator<Item = &str> {
    let short = content.main_text.len() < SHORT_TEXT;
    let first_line = content.main_text.split(['\n', '.', '!']).next().filter(|_| short);
    content.headings.iter().take(if short { 2 } else { 1 }).map(String::as_str).chain(first_line)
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
fn words(text: &str) -> String {
    let lower = text.to_lowercase();
    let words: Vec<_> = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" "))
}
