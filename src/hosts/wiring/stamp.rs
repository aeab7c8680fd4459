//! A text that CORA writes carries its own digest, so any later release can tell whether the user has changed it.

use cora_base::{digest::digest, json::without_mark};

/// Stands in a text where the digest goes.
pub const MARK: &str = "cora-stamp:";
const DIGITS: usize = 8;

pub fn stamped(text: &str) -> String {
    text.replacen(MARK, &format!("{MARK}{}", &digest(normal(text))[..DIGITS]), 1)
}

pub fn is_untouched(text: &str) -> bool {
    let unstamped = text.split_once(MARK).and_then(|(head, tail)| Some(format!("{head}{MARK}{}", tail.get(DIGITS..)?)));
    unstamped.is_some_and(|unstamped| same(&stamped(&unstamped), text))
}

/// What git or an editor does to line ends is no change.
pub fn same(one: &str, other: &str) -> bool {
    normal(one) == normal(other)
}

fn normal(text: &str) -> String {
    without_mark(text).trim().replace("\r\n", "\n")
}
