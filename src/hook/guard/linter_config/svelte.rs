//! The options through which a Svelte config drops the compiler's accessibility warnings.

use super::Setting;
use crate::guard::comments::Strength;
use crate::guard::rules::Rule;
use crate::guard::tokens::Token;

/// A filter is code, so each accessibility code that it names is taken to be dropped, unless it throws or
/// plainly keeps them all.
pub fn settings<'a>(tokens: &[Token<'a>]) -> Vec<Setting<'a>> {
    let mut settings = Vec::new();
    if !tokens.iter().any(is_filter) {
        return settings;
    }
    let (mut filter_start, mut filter_end, mut throws) = (0, 0, false);
    for (at, token) in tokens.iter().enumerate() {
        if at >= filter_end && is_filter(token) {
            let filter = value(&tokens[at + 1..]);
            (filter_start, filter_end, throws) = (at, at + 1 + filter.len(), filter.contains(&Token::Word("throw")));
            if let [.., Token::Word(">"), Token::Word("false")] = filter {
                settings.push(Setting { key: token.text(), rule: None, strength: Strength::Off });
            }
        }
        let is_in_filter = at < filter_end;
        let name = match token {
            Token::Quoted(text) => text,
            Token::Word(text) if is_in_filter && text.contains('/') => text.trim_start_matches(['!', '/', '^']),
            _ => continue,
        };
        // A list of codes may stand outside the filter, where `a11y-dialog` is more likely a package.
        let is_dropped = if is_in_filter { name.starts_with("a11y") && !throws } else { name.starts_with("a11y_") };
        if is_dropped && !(is_in_filter && keeps_all(&tokens[filter_start..filter_end], at - filter_start)) {
            let rule = Rule::svelte(name).map(|rule| rule.name);
            settings.push(Setting { key: token.text(), rule, strength: Strength::Off });
        }
    }
    settings
}

pub fn is_filter(token: &Token) -> bool {
    ["warningFilter", "onwarn"].contains(&token.text())
}

/// Whether the token at `at` is in a test for every accessibility code, and a warning that passes it is kept.
fn keeps_all(filter: &[Token], at: usize) -> bool {
    use Token::{Mark, Quoted, Word};
    // Past this, a filter is not plain, and reading it again for each code would be slow.
    const LONGEST: usize = 500;
    if filter.len() > LONGEST {
        return false;
    }
    let is_call = |word: &str| {
        word.starts_with(char::is_alphabetic) && [".startsWith", ".includes"].iter().any(|it| word.ends_with(it))
    };
    let (before, after) = match filter.split_at(at) {
        ([before @ .., Word(call), Mark('(')], [Quoted("a11y" | "a11y_"), Mark(')'), after @ ..]) if is_call(call) => {
            (before, after)
        }
        (before, [Word("/^a11y/.test" | "/^a11y_/.test" | "/a11y/.test"), Mark('('), _, Mark(')'), after @ ..]) => {
            (before, after)
        }
        _ => return false,
    };
    let returns_verdict = filter[0].text() == "warningFilter";
    match (before, after) {
        ([.., Word("if"), Mark('(')], [Mark(')'), Mark('{'), then @ ..] | [Mark(')'), then @ ..]) => match then {
            [Word("return"), Word("true"), ..] => returns_verdict,
            // `onwarn` keeps a warning by passing it to its second parameter.
            [Word("return"), handler, Mark('('), ..] | [handler, Mark('('), ..] => {
                !returns_verdict && before.windows(3).any(|it| it == [Mark(','), *handler, Mark(')')])
            }
            _ => false,
        },
        ([.., Word(">" | "return" | "||")], [] | [Mark(';' | '}') | Word("||"), ..]) => {
            let count = |mark| before.iter().filter(|token| **token == Mark(mark)).count();
            returns_verdict && count('(') == count(')') && !after.contains(&Word("?"))
        }
        _ => false,
    }
}

/// Up to the comma or bracket that ends a property.
fn value<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        match token {
            Token::Mark('(' | '[' | '{') => depth += 1,
            Token::Mark(')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        depth < 0 || (depth == 0 && matches!(token, Token::Mark(',' | ';')))
    });
    &tokens[..end.unwrap_or(tokens.len())]
}
