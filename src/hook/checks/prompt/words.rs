//! Finding a keyword in a text as whole words.

use std::collections::BTreeSet;

#[derive(Default)]
pub struct Words {
    text: String,
    /// Rules out most of a long list of keywords without a search of the text.
    distinct: BTreeSet<String>,
}

impl Words {
    pub fn of(text: &str) -> Self {
        let text = normal(text);
        Self { distinct: text.split(|mark| !is_in_word(mark)).map(String::from).collect(), text }
    }

    pub fn has(&self, keyword: &str) -> bool {
        let keyword = normal(keyword);
        let mut words = keyword.split(|mark| !is_in_word(mark)).filter(|word| !word.is_empty());
        if keyword.is_empty() || !words.all(|word| self.distinct.contains(word)) {
            return false;
        }
        let (opens, closes) = (keyword.starts_with(is_in_word), keyword.ends_with(is_in_word));
        self.text.match_indices(&keyword).any(|(at, _)| {
            let runs_in = opens && self.text[..at].ends_with(is_in_word);
            let runs_on = closes && self.text[at + keyword.len()..].starts_with(is_in_word);
            !runs_in && !runs_on
        })
    }
}

/// In lower case, with one space between words, so that `code review` is found in `code-review` too.
fn normal(text: &str) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|mark: char| mark.is_whitespace() || "-_/".contains(mark));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Chinese and Japanese put no space between words.
fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() && character < '\u{2e80}'
}
