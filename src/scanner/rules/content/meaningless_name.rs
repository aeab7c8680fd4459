//! A link, a button, a field or a frame fails where its `aria-label`, `alt` or `title` says only "button", "click" or
//! "icon", or holds a value that a script lacked. A link or a button also fails where its name is only punctuation or a
//! character that stands for an icon, such as "×".
//!
//! **What it cannot see.** Whether a name is true, and empty words in languages other than English.

use cora_model::config::Level;

use super::names;
use crate::facts::controls::Named;
use crate::facts::{Facts, Need};
use crate::rules::empty_words::Name;
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/meaningless-name",
    wcag: &["2.4.6", "4.1.2"],
    impact: Impact::Serious,
    help: "A control's name must say what it is for",
    affects: "People who use a screen reader hear \"times\" or nothing, and people who use speech input cannot call \
        the control by name.",
    remedy: "Name it for what it does, as in `aria-label=\"Close\"`.",
    level: Level::Error,
    needs: &[Need::Controls],
    fix: Fix::KEEP_ELEMENT,
    judge,
};

const EMPTY_WORDS: &str = "Its name does not say what it is for. Name it for what it does, holds or leads to.";
const GLYPH: &str = "Its name is only a symbol, which a screen reader skips or spells out. Add an `aria-label` that \
                     says what it does.";

/// Signs such as + and %, arrows and emoji are read as what they mean, and are not among these.
const GLYPHS: &str = ".,:;·•…⋯⋮×✕✖✗✘⨯╳☰≡‹›«»<>❮❯▲▼◀▶◄►▴▾◂▸";

fn judge(facts: &Facts) -> Vec<Outcome> {
    // On a calculator or a keyboard, a sign is the name of its key.
    let has_keypad = names(facts).any(|it| ["=", "÷"].contains(&it.name.as_str()));
    names(facts).filter_map(|it| Some(Outcome::failed(it.element, fault(it, has_keypad)?))).collect()
}

fn fault(control: &Named, has_keypad: bool) -> Option<&'static str> {
    let name = Name::new(&control.name, &control.role, &control.tag);
    // An editor's buttons for "Image" and "Link" are rightly called so. In lower case the word is a developer's.
    let is_real_word =
        (name.is_real_when_shown() || name.is_real_as_heading()) && !control.name.starts_with(char::is_lowercase);
    // The checkbox of a row selects that row.
    let selects_row = control.role == "checkbox" && control.name.eq_ignore_ascii_case("select");
    if name.is_of_image() || is_real_word || selects_row {
        return None;
    }
    let is_file = name.is_image_file() && control.name.contains(|it: char| it.is_ascii_digit());
    if control.is_unseen && (name.is_unfilled() || name.says_only_its_kind() || is_file) {
        return Some(EMPTY_WORDS);
    }
    let is_pressed = ["button", "link"].contains(&control.role.as_str());
    (is_pressed && !has_keypad && control.name.chars().all(is_glyph)).then_some(GLYPH)
}

/// Icon fonts draw with the characters for private use.
fn is_glyph(character: char) -> bool {
    character == ' ' || GLYPHS.contains(character) || ('\u{e000}'..='\u{f8ff}').contains(&character)
}
