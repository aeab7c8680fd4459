//! The pieces that every message is made of. Each module keeps its own texts, which say what was found, then what to do.

/// Text from a user or a page, fit for one line of a message, a log or a terminal.
pub fn plain(text: &str) -> String {
    let reorders = |character| matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || reorders(character) {
            line.extend(character.escape_default());
        } else {
            // The runners of GitHub and Azure obey `##[…]` and `##vso[…]` anywhere in a line of a job's log.
            if character == '[' && (line.ends_with("##") || line.ends_with("##vso")) {
                line.push('\\');
            }
            line.push(character);
        }
    }
    line
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The known name that a mistyped one most likely stands for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    known.into_iter().min_by_key(|name| strsim::osa_distance(&typed.to_ascii_lowercase(), &name.to_ascii_lowercase()))
}

/// The line that holds a byte, counted from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}

/// `list` has spaces between its words.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}
