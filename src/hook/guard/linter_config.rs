//! The configs of linters. They are read as text and never run.

mod presets;
mod svelte;

use std::collections::HashMap;

use cora_base::{file_kinds::FileKind, json, order, path::Path};

use super::comments::{Silenced, Strength};
use super::tokens::{Token, tokens};
use super::{protected::plain_names, rules::Rule};

#[derive(Clone, Copy, PartialEq)]
pub enum ConfiguredLinter {
    Eslint,
    Oxlint,
    Biome,
    HtmlValidate,
    Stylelint,
    /// Its compiler, which SvelteKit also sets up in Vite's config.
    Svelte,
}

/// A rule that is set to off or warn. With no rule, it is all of the linter's accessibility rules.
struct Setting<'a> {
    /// The rule's name, as a slice of the file's text.
    key: &'a str,
    rule: Option<String>,
    strength: Strength,
}

impl ConfiguredLinter {
    pub fn of_config(path: &Path) -> Option<Self> {
        let mut names = plain_names(path).rev();
        let name = names.next()?;
        let is_data = FileKind::Script.includes(path)
            || FileKind::Settings.includes(path)
            || [".eslintrc", ".stylelintrc"].contains(&name.as_str());
        let starts = |prefix: &str| name.trim_start_matches('.').starts_with(prefix);
        match name.trim_start_matches('.') {
            _ if !is_data => None,
            "biome.json" | "biome.jsonc" => Some(Self::Biome),
            _ if starts("oxlintrc.") || starts("oxlint.") => Some(Self::Oxlint),
            _ if starts("htmlvalidate.") || starts("html-validate.config.") => Some(Self::HtmlValidate),
            _ if starts("stylelintrc") || starts("stylelint.config.") => Some(Self::Stylelint),
            _ if starts("svelte.config.") || starts("vite.config.") => Some(Self::Svelte),
            "package.json" => Some(Self::Eslint),
            _ if starts("eslintrc") || starts("eslint.") => Some(Self::Eslint),
            // A monorepo keeps its shared config in a package of such a name.
            _ => names.take(2).any(|folder| folder.starts_with("eslint-config")).then_some(Self::Eslint),
        }
    }

    /// The settings that the edit adds or turns further down.
    pub fn turned_down(self, before: &str, after: &str) -> Vec<Silenced> {
        let mut elders: HashMap<Option<String>, [usize; 2]> = HashMap::new();
        for setting in self.settings(before) {
            elders.entry(setting.rule).or_default()[setting.strength as usize] += 1;
        }
        let mut settings = self.settings(after);
        // Only a group setting that the edit takes away makes room for settings of its rules.
        let mut group = elders.get(&None).copied().unwrap_or_default();
        for kept in settings.iter().filter(|setting| setting.rule.is_none()) {
            group[kept.strength as usize] = group[kept.strength as usize].saturating_sub(1);
        }
        // An `off` can only be an old `off`, so those choose first.
        order::sort_by_key(&mut settings, |setting| setting.strength == Strength::Warn);
        settings.retain(|setting| {
            let at_least = setting.strength as usize;
            let elder =
                elders.get_mut(&setting.rule).and_then(|counts| counts[at_least..].iter_mut().find(|it| **it > 0));
            let is_kept = elder.map(|count| *count -= 1).is_some();
            !is_kept && (setting.rule.is_none() || group[at_least..].iter().all(|count| *count == 0))
        });
        let line_ends: Vec<_> = after.match_indices('\n').map(|(_, end)| end.as_ptr()).collect();
        let line = |key: &str| line_ends.partition_point(|end| *end < key.as_ptr()) + 1;
        let shown = |it: Setting| Silenced { line: line(it.key), rule: it.rule, strength: it.strength, covers: None };
        settings.into_iter().map(shown).collect()
    }

    /// Whether a piece of the config names an accessibility rule.
    pub fn may_matter(self, piece: &str) -> bool {
        let names = piece.split(|character: char| !character.is_alphanumeric() && !"@/-_".contains(character));
        match self {
            Self::Svelte => piece.contains("a11y") && tokens(piece, false).iter().any(svelte::is_filter),
            _ => piece.contains("a11y") || names.into_iter().any(|name| self.rule(name, false).is_some()),
        }
    }

    /// Whether a whole config has something to lose. A manifest that only lists a plugin has not.
    pub fn has_stake(self, path: &Path, text: &str) -> bool {
        let is_manifest = plain_names(path).next_back().is_some_and(|name| name == "package.json");
        self.may_matter(text) && (!is_manifest || self.checks_accessibility(text) || !self.settings(text).is_empty())
    }

    fn settings(self, text: &str) -> Vec<Setting<'_>> {
        let tokens = tokens(json::without_mark(text), true);
        if self == Self::Svelte {
            return svelte::settings(&tokens);
        }
        let (mut settings, mut is_group_on) = (Vec::new(), false);
        // The key of each open object.
        let mut keys: Vec<&str> = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            match (token, &tokens[at + 1..]) {
                (Token::Mark('{'), _) => keys.push(at.checked_sub(2).map_or("", |key| tokens[key].text())),
                (Token::Mark('}'), _) => drop(keys.pop()),
                // `rules["jsx-a11y/alt-text"] = "off"` sets one too.
                (key, [Token::Mark(':'), value @ ..] | [Token::Mark(']'), Token::Mark('=' | ':'), value @ ..]) => {
                    settings.extend(self.setting(&keys, key.text(), value).map(|it| (keys.last().copied(), it)));
                    let is_group = matches!(
                        (&keys[..], key.text()),
                        ([.., "rules"], "a11y") | ([.., "a11y"], "recommended" | "preset")
                    );
                    let is_on = |value: &Token| ["on", "error", "true", "recommended", "all"].contains(&value.text());
                    is_group_on |= is_group && value.first().is_some_and(is_on);
                }
                _ => {}
            }
        }
        // Biome's own setting of the group wins over that of all groups.
        settings.retain(|(parent, it)| {
            !(is_group_on && *parent == Some("rules") && ["recommended", "preset"].contains(&it.key))
        });
        settings.into_iter().map(|(_, setting)| setting).collect()
    }

    /// Nothing for a value that leaves a rule on.
    fn strength(self, key: &str, value: &[Token]) -> Option<Strength> {
        let value = value.iter().find(|token| !matches!(token, Token::Mark('[') | Token::Word("-")))?.text();
        match (value.to_ascii_lowercase().as_str(), self, key) {
            ("null", Self::Stylelint, _) => Some(Strength::Off),
            (_, Self::Stylelint, _) => None,
            ("off" | "0" | "allow", ..) | ("false", _, "recommended" | "enabled") | ("none", _, "preset") => {
                Some(Strength::Off)
            }
            ("warn" | "warning" | "1" | "info", ..) => Some(Strength::Warn),
            _ => None,
        }
    }

    fn setting<'a>(self, keys: &[&'a str], key: &'a str, value: &[Token]) -> Option<Setting<'a>> {
        let strength = self.strength(key, value)?;
        let rule = match (self, keys, key) {
            (Self::Biome, [.., "rules"], "a11y")
            | (Self::Biome, [.., "rules" | "a11y"], "recommended" | "preset")
            | (Self::Biome, [.., "" | "overrides" | "javascript" | "html", "linter"], "enabled") => None,
            (Self::Biome, [.., "a11y", name], "level") => Some(Rule::biome(name)?),
            _ => Some(self.rule(key, keys.last() == Some(&"a11y"))?),
        };
        Some(Setting { key, rule: rule.map(|rule| rule.name), strength })
    }

    fn rule(self, name: &str, is_in_a11y_group: bool) -> Option<Rule> {
        match self {
            Self::Eslint => Rule::eslint(name),
            Self::Oxlint => Rule::oxlint(name),
            Self::Biome => Rule::biome(name).filter(|_| is_in_a11y_group),
            Self::HtmlValidate => Rule::html_validate(name),
            Self::Stylelint => Rule::stylelint(name),
            Self::Svelte => None,
        }
    }
}
