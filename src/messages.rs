//! Every text that a person or an agent reads. Each says what was found, then what to do.

pub mod account;
#[cfg(feature = "tools")]
pub mod agents;
#[cfg(feature = "tools")]
pub mod app;
#[cfg(feature = "tools")]
pub mod baseline;
pub mod checks;
pub mod config;
#[cfg(feature = "tools")]
pub mod doctor;
pub mod guard;
pub mod hook;
#[cfg(feature = "tools")]
pub mod issues;
#[cfg(feature = "tools")]
pub mod page;
pub mod routing;
pub mod session;
#[cfg(feature = "tools")]
pub mod setup;
#[cfg(feature = "tools")]
pub mod status;
#[cfg(feature = "tools")]
pub mod verdict;

pub const NOT_UTF8: &str = "it is not UTF-8 text. Save it as UTF-8.";

/// Text from a user or a page, fit for one line of a message, a log or a terminal.
pub fn plain(text: &str) -> String {
    let reorders = |character| matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || reorders(character) {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
