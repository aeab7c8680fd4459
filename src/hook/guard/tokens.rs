//! The tokens of a linter's settings, be they JSON, YAML, JavaScript or the inside of a comment.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    /// Without its quotes.
    Quoted(&'a str),
    Mark(char),
}

impl<'a> Token<'a> {
    pub fn text(&self) -> &'a str {
        match self {
            Self::Word(text) | Self::Quoted(text) => text,
            Self::Mark(_) => "",
        }
    }
}

const MARKS: &str = "{}[](),:=;";
const QUOTES: &str = "\"'`";

pub fn tokens(text: &str, has_comments: bool) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    // One that never closes is no comment, as with the pattern `/*.js` in YAML.
    let after_last_close = text.rfind("*/").map_or(usize::MAX, |at| text.len() - at);
    while let Some(first) = rest.chars().next() {
        let length = if has_comments && (first == '#' || rest.starts_with("//")) {
            rest.find('\n').unwrap_or(rest.len())
        } else if has_comments && rest.starts_with("/*") && rest.len() > after_last_close {
            rest.find("*/").map_or(rest.len(), |end| end + 2)
        } else if MARKS.contains(first) {
            tokens.push(Token::Mark(first));
            1
        } else if QUOTES.contains(first) {
            let content = quoted(&rest[1..], first);
            tokens.push(Token::Quoted(content));
            rest.len().min(content.len() + 2)
        } else {
            let ends_word = |next: char| next.is_whitespace() || MARKS.contains(next) || QUOTES.contains(next);
            let word = rest.split(ends_word).next().unwrap_or(rest);
            tokens.push(Token::Word(word));
            word.len()
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

/// A line's end ends it too, so that a stray quote hides no more than its line.
fn quoted(text: &str, quote: char) -> &str {
    let mut is_escaped = false;
    let ends = |next| {
        let ends = next == '\n' || (next == quote && !is_escaped);
        is_escaped = next == '\\' && !is_escaped;
        ends
    };
    text.split(ends).next().unwrap_or(text)
}
