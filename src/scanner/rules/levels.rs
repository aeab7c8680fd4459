//! Which rules are on, by the config's `rules` and by default.

use cora_model::config::{Config, Level};

use super::{all, find, messages as text};

/// The rules that were on by default in the first release, whose baselines list none.
const FIRST_RELEASE: &str = include_str!("first-release.txt");

pub fn level(config: &Config, id: &str) -> Level {
    configured(config, id).or_else(|| Some(find(id)?.level)).unwrap_or(Level::Error)
}

/// The rule's own key wins, and then the longest pattern.
fn configured(config: &Config, id: &str) -> Option<Level> {
    let fitting = config.rules.iter().filter(|(key, _)| fits(key, id));
    fitting.max_by_key(|(key, _)| (*key == id, key.len())).map(|(_, level)| *level)
}

/// `*` stands for any text.
fn fits(pattern: &str, id: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == id };
    id.strip_prefix(start).is_some_and(|tail| (0..=tail.len()).filter_map(|at| tail.get(at..)).any(|it| fits(rest, it)))
}

pub fn check_config(config: &Config) -> Result<(), String> {
    let is_known = |key: &&String| key.matches('*').count() <= 2 && all().iter().any(|rule| fits(key, rule.id));
    match config.rules.keys().find(|key| !is_known(key)) {
        Some(key) => Err(text::unknown_rule(key, all().iter().map(|rule| rule.id))),
        None => Ok(()),
    }
}

/// What a baseline notes when the whole app is accepted.
pub fn added_since_first_release() -> impl Iterator<Item = &'static str> {
    all().iter().filter(|rule| rule.level != Level::Off && !is_of_first_release(rule.id)).map(|rule| rule.id)
}

pub fn is_on_by_default(config: &Config, id: &str) -> bool {
    configured(config, id).is_none()
}

/// Whether a rule was turned on in a release after the one in which a baseline noted these.
pub fn is_later_than(noted: &[String], id: &str) -> bool {
    find(id).is_some_and(|rule| rule.level != Level::Off)
        && !is_of_first_release(id)
        && !noted.iter().any(|it| it == id)
}

fn is_of_first_release(id: &str) -> bool {
    FIRST_RELEASE.lines().any(|line| line == id)
}
