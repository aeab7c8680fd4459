//! What turns accessibility rules on in a linter's config, and so must not just go.

use std::collections::HashSet;

use cora_base::json;

use super::ConfiguredLinter;
use crate::guard::tokens::{Token, tokens};

impl ConfiguredLinter {
    /// The preset or rule that an edit takes out, where no preset is left to stand in for it.
    pub fn dropped(self, before: &str, after: &str) -> Option<String> {
        let [old, new] = [before, after].map(|text| tokens(json::without_mark(text), true));
        if self.preset(&new).is_some() {
            return None;
        }
        let kept: HashSet<_> = new.iter().filter_map(|token| Some(self.rule(token.text(), false)?.name)).collect();
        let rule = || self.rules_on(&old).find(|rule| !kept.contains(rule));
        self.preset(&old).map(String::from).or_else(rule)
    }

    pub fn checks_accessibility(self, text: &str) -> bool {
        let tokens = tokens(json::without_mark(text), true);
        match self {
            // Its rules are on unless the config says otherwise.
            Self::Biome => self.settings(text).iter().all(|setting| setting.rule.is_some()),
            _ => self.preset(&tokens).is_some() || self.rules_on(&tokens).next().is_some(),
        }
    }

    fn rules_on(self, tokens: &[Token]) -> impl Iterator<Item = String> {
        (0..tokens.len()).filter_map(move |at| match &tokens[at..] {
            [key, Token::Mark(':'), value @ ..] if self.strength(key.text(), value).is_none() => {
                Some(self.rule(key.text(), false)?.name)
            }
            _ => None,
        })
    }

    fn preset<'a>(self, tokens: &[Token<'a>]) -> Option<&'a str> {
        let names_accessibility = |text: &str| {
            let text = text.to_ascii_lowercase();
            text.contains("a11y") || text.contains("accessibility")
        };
        // `import checks from "eslint-plugin-jsx-a11y"` gives the plugin any name.
        let imports = (0..tokens.len()).filter_map(|at| match &tokens[at..] {
            [Token::Word(name), Token::Word("from"), Token::Quoted(package), ..]
            | [Token::Word(name), Token::Mark('='), Token::Word("require"), _, Token::Quoted(package), ..] => {
                names_accessibility(package).then_some(*name)
            }
            _ => None,
        });
        let imported: HashSet<_> = imports.collect();
        let is_preset = |at: &usize| match (self, tokens[*at]) {
            (Self::Eslint, Token::Word(word)) if word.contains("onfigs") => {
                let key = tokens.get(at + 2).filter(|_| tokens[at + 1] == Token::Mark('['));
                names_accessibility(word)
                    || imported.contains(word.trim_start_matches('.').split('.').next().unwrap_or(word))
                    || key.is_some_and(|key| names_accessibility(key.text()))
            }
            // YAML needs no quotes, so the colon may stand alone.
            (Self::Eslint, token) => {
                let is_bare = at.checked_sub(2).is_some_and(|start| tokens[start] == Token::Word("plugin"));
                (is_bare || token.text().starts_with("plugin:")) && names_accessibility(token.text())
            }
            (Self::Oxlint, token) => ["jsx-a11y", "jsx_a11y"].contains(&token.text()),
            (Self::HtmlValidate, token) => ["html-validate:recommended", "html-validate:a11y"].contains(&token.text()),
            (Self::Stylelint, token) => token.text().contains("stylelint-a11y/"),
            (Self::Biome | Self::Svelte, _) => false,
        };
        (0..tokens.len()).find(is_preset).map(|at| tokens[at].text().trim_start_matches('.'))
    }
}
