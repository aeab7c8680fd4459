//! The settings in `/* eslint jsx-a11y/alt-text: "off", max-len: [1, 120] */`.

use super::directive::Action;
use super::suppression::Strength;
use crate::guard::rules::Rule;
use crate::guard::tokens::{Token, tokens};

/// Each valid setting of an accessibility rule, the last first: within one comment, the last wins.
pub fn read(text: &str) -> Vec<(Rule, Action)> {
    let tokens = tokens(text, false);
    let top = usize::from(tokens.first() == Some(&Token::Mark('{')));
    let (mut settings, mut depth) = (Vec::new(), 0_usize);
    for (at, token) in tokens.iter().enumerate() {
        match (token, &tokens[at + 1..]) {
            (Token::Mark('{' | '['), _) => depth += 1,
            (Token::Mark('}' | ']'), _) => depth = depth.saturating_sub(1),
            (name, [Token::Mark(':'), Token::Mark('['), value, ..] | [Token::Mark(':'), value, ..]) if depth == top => {
                settings.extend(Rule::eslint(name.text()).zip(severity(value)));
            }
            _ => {}
        }
    }
    settings.reverse();
    settings
}

fn severity(value: &Token) -> Option<Action> {
    let (text, is_bare) = (value.text(), matches!(value, Token::Word(_)));
    let word = text.to_ascii_lowercase();
    let strength = match (word.as_str(), is_bare) {
        ("off", _) | ("0", true) => Some(Strength::Off),
        ("warn", _) | ("1", true) => Some(Strength::Warn),
        ("error", _) | ("2", true) => None,
        _ => return None,
    };
    Some(Action::Set { strength, is_outdated: word != text })
}
