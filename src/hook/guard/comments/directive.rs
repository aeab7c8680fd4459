//! What a comment says to each linter that obeys it.

use cora_base::lexer::{Comment, Form, Language};

use super::{setting, suppression::Strength};
use crate::guard::rules::{Family, Rule};

/// One linter's reading of a comment.
pub struct Directive {
    pub linter: Linter,
    pub action: Action,
    /// Only those that take in an accessibility rule.
    pub rules: Vec<Selector>,
}

/// Each keeps its own account of what is disabled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Linter {
    Eslint,
    /// An ESLint plugin that reads the HTML comments of a template.
    Template,
    Oxlint,
    Svelte,
    Biome,
    HtmlValidate,
    Stylelint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// `/* eslint-disable */`
    Disable,
    /// `/* eslint-enable */`
    Enable,
    /// `// eslint-disable-line`
    SameLine,
    /// `// eslint-disable-next-line`
    NextLine,
    /// `// biome-ignore lint/a11y: reason`, which passes over empty lines and comments.
    NextCode,
    /// `<!-- svelte-ignore a11y_autofocus -->`, children included.
    NextElement,
    /// `<!-- [html-validate-disable-next wcag/h37] -->`
    NextTag,
    /// `<!-- [html-validate-disable-block wcag/h37] -->`
    RestOfParent,
    /// `// biome-ignore-all lint/a11y: reason`
    WholeFile,
    /// `/* eslint jsx-a11y/alt-text: "warn" */`, with no strength for `error`. Only ESLint 8 takes `"OFF"`.
    Set { strength: Option<Strength>, is_outdated: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Selector {
    One(Rule),
    /// Biome's `lint/a11y`.
    Group(Family),
    /// No rule is named, so all are meant.
    RuleLess(Family),
}

impl Selector {
    pub fn takes_in(&self, rule: &Rule) -> bool {
        match self {
            Self::One(one) => one == rule,
            Self::Group(family) | Self::RuleLess(family) => *family == rule.family,
        }
    }
}

/// Empty for an ordinary comment.
pub fn read(body: &str, comment: &Comment, language: Language) -> Vec<Directive> {
    let mut directives: Vec<_> = body.lines().filter_map(biome).collect();
    let body = body.trim_start();
    let is_html = comment.form == Form::Html;
    if !(comment.in_style || (is_html && language == Language::Astro)) {
        directives.extend(eslint(body, comment.form, language));
        directives.extend(if is_html { html_validate(body) } else { oxlint(body) });
        directives.extend(svelte(body, is_html).filter(|_| language == Language::Svelte));
    }
    if comment.in_style || matches!(language, Language::Css | Language::Scss) {
        directives.extend(stylelint(body));
    }
    directives
}

fn eslint(body: &str, form: Form, language: Language) -> Vec<Directive> {
    let (word, list) = first_word(without_description(body));
    let linter = if form == Form::Html { Linter::Template } else { Linter::Eslint };
    let is_component = form == Form::Html && matches!(language, Language::Vue | Language::Svelte);
    if word == "eslint" && form != Form::Line && !is_component {
        let settings = setting::read(list).into_iter();
        return settings.map(|(rule, action)| Directive { linter, action, rules: vec![Selector::One(rule)] }).collect();
    }
    let action = word.strip_prefix("eslint-").and_then(eslint_action);
    let action = action.filter(|action| form != Form::Line || matches!(action, Action::SameLine | Action::NextLine));
    let rules = || eslint_rules(list, is_component, Rule::eslint);
    action.map(|action| Directive { linter, action, rules: rules() }).into_iter().collect()
}

fn oxlint(body: &str) -> Option<Directive> {
    let (word, rest) = first_word(body);
    // Its description starts at any two hyphens, or at one that stands alone.
    let rest = rest.split("--").next()?;
    let stands_alone = |at: &usize| {
        rest[..*at].chars().next_back().is_none_or(char::is_whitespace)
            && rest[at + 1..].starts_with(char::is_whitespace)
    };
    let list = rest.match_indices('-').map(|(at, _)| at).find(stands_alone).map_or(rest, |at| &rest[..at]);
    let action = eslint_action(word.strip_prefix("oxlint-").or(word.strip_prefix("eslint-"))?)?;
    Some(Directive { linter: Linter::Oxlint, action, rules: eslint_rules(list, true, Rule::oxlint) })
}

/// Few projects have its accessibility plugin, so a disable that names no rule does not count.
fn stylelint(body: &str) -> Option<Directive> {
    let (word, list) = first_word(without_description(body));
    let action = eslint_action(word.strip_prefix("stylelint-")?)?;
    let rules = match action {
        Action::Enable if list.trim().is_empty() => vec![Selector::RuleLess(Family::Stylelint)],
        _ => list.split(',').filter_map(|name| Rule::stylelint(name.trim())).map(Selector::One).collect(),
    };
    Some(Directive { linter: Linter::Stylelint, action, rules })
}

fn eslint_action(word: &str) -> Option<Action> {
    match word {
        "disable" => Some(Action::Disable),
        "enable" => Some(Action::Enable),
        "disable-line" => Some(Action::SameLine),
        "disable-next-line" => Some(Action::NextLine),
        _ => None,
    }
}

fn eslint_rules(list: &str, splits_on_spaces: bool, rule: fn(&str) -> Option<Rule>) -> Vec<Selector> {
    let names = list.split(|character: char| character == ',' || (splits_on_spaces && character.is_whitespace()));
    let mut names = names.map(|name| name.trim().trim_matches(['"', '\''])).filter(|name| !name.is_empty()).peekable();
    if names.peek().is_none() {
        return vec![Selector::RuleLess(Family::Eslint)];
    }
    names.filter_map(rule).map(Selector::One).collect()
}

fn svelte(body: &str, is_html: bool) -> Option<Directive> {
    let ("svelte-ignore", codes) = first_word(body) else { return None };
    let words = codes.split(|character: char| !character.is_alphanumeric() && !"_-$".contains(character));
    let action = if is_html { Action::NextElement } else { Action::NextLine };
    Some(Directive {
        linter: Linter::Svelte,
        action,
        rules: words.filter_map(Rule::svelte).map(Selector::One).collect(),
    })
}

fn biome(line: &str) -> Option<Directive> {
    let (word, rest) =
        first_word(line.trim_start_matches(|character: char| character == '*' || character.is_whitespace()));
    let action = match word.strip_prefix("biome-ignore")? {
        "" => Action::NextCode,
        "-all" => Action::WholeFile,
        "-start" => Action::Disable,
        "-end" => Action::Enable,
        _ => return None,
    };
    let (categories, _reason) = rest.split_once(':')?;
    // A category may carry a value: `lint/a11y/useValidAriaRole(tab)`.
    let selector = |category: &str| match category.split('(').next()? {
        "lint" => Some(Selector::RuleLess(Family::Biome)),
        "lint/a11y" => Some(Selector::Group(Family::Biome)),
        other => Rule::biome(other.strip_prefix("lint/a11y/")?).map(Selector::One),
    };
    Some(Directive {
        linter: Linter::Biome,
        action,
        rules: categories.split_whitespace().filter_map(selector).collect(),
    })
}

fn html_validate(body: &str) -> Option<Directive> {
    let body = body.trim_end();
    // The brackets are optional, but one that opens must close.
    let bare = body.strip_prefix('[').map_or(Some(body.trim_end_matches(']')), |inner| inner.strip_suffix(']'))?;
    let (word, rest) = first_word(bare.strip_prefix("html-validate-")?);
    let action = match word {
        "disable" => Action::Disable,
        "enable" => Action::Enable,
        "disable-next" => Action::NextTag,
        "disable-block" => Action::RestOfParent,
        _ => return None,
    };
    let list = rest.split("--").next()?.split(':').next()?;
    let rules = list.split(',').filter_map(|name| Rule::html_validate(name.trim())).map(Selector::One).collect();
    Some(Directive { linter: Linter::HtmlValidate, action, rules })
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// Two or more hyphens with whitespace on both sides start a description.
fn without_description(text: &str) -> &str {
    let starts_description = |at: &usize| {
        text[..*at].ends_with(char::is_whitespace)
            && text[*at..].trim_start_matches('-').starts_with(char::is_whitespace)
    };
    text.match_indices("--").map(|(at, _)| at).find(starts_description).map_or(text, |at| &text[..at])
}
