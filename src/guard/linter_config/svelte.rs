//! The options through which a Svelte config drops the compiler's accessibility warnings.

use super::Setting;
use crate::guard::comments::Strength;
use crate::guard::rules::Rule;
use crate::guard::tokens::Token;

/// A filter is code, so each accessibility code that it names is taken to be dropped, unless it throws.
pub fn settings<'a>(tokens: &[Token<'a>]) -> Vec<Setting<'a>> {
    let mut settings = Vec::new();
    if !tokens.iter().any(is_filter) {
        return settings;
    }
    let (mut filter_end, mut throws) = (0, false);
    for (at, token) in tokens.iter().enumerate() {
        if at >= filter_end && is_filter(token) {
            let filter = value(&tokens[at + 1..]);
            (filter_end, throws) = (at + 1 + filter.len(), filter.contains(&Token::Word("throw")));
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
        if is_dropped {
            let rule = Rule::svelte(name).map(|rule| rule.name);
            settings.push(Setting { key: token.text(), rule, strength: Strength::Off });
        }
    }
    settings
}

pub fn is_filter(token: &Token) -> bool {
    ["warningFilter", "onwarn"].contains(&token.text())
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
