//! The regular expressions of a config. They mean what the `regex` crate makes of them.
//!
//! That crate is too large for `hook.wasm`, so the `System` runs it, which takes time. A search that Unicode cannot
//! change is made here by `regex-lite`, with the same result.
//!
//! Neither engine backtracks, so one search costs at most the pattern's size times the text's. That product is
//! capped. A run of searches can still be quadratic, so it also has a time limit.

mod syntax;
pub mod unicode;

use std::ops::Range;

use regex_lite::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::syntax::COMMON_CLASSES;
use crate::{json, system::System};

/// In bytes, once compiled by `regex-lite`.
const MAX_SIZE: usize = 64 << 10;
const MAX_SIZE_TIMES_TEXT: u64 = 1 << 32;
const MAX_GROUPS: usize = 32;
const MAX_MILLISECONDS: u64 = 3_000;

const TOO_COSTLY: &str = "the pattern is too costly for this text, and should be made simpler";
const NO_UNICODE: &str = "the pattern needs Unicode's tables, which `tools.wasm` has, and that is not loaded here";

/// A regular expression, without look-around or back-references.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema, tsify::Tsify)]
pub struct Pattern(String);

/// What a search found.
#[derive(Debug, PartialEq)]
pub struct Matches {
    /// Of each group, and empty where it has none. The first group is the whole match.
    names: Vec<String>,
    /// For each match in turn, those of each group.
    spans: Vec<Option<Range<usize>>>,
}

enum Failure {
    Invalid(String),
    Unsearched(String),
}

impl Pattern {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Fails, with the cause, where the pattern is not valid.
    pub fn group_names(&self, system: &dyn System) -> Result<Vec<String>, String> {
        // Every event loads the config, so a pattern goes to the `System` only where nothing else can tell.
        let names = match compile(&syntax::without_common_classes(&self.0), MAX_SIZE) {
            Ok(regex) => names(regex.capture_names()),
            Err(error) => match self.ask(system, "", 0) {
                Ok(found) => found.names,
                Err(Failure::Invalid(cause)) => return Err(cause),
                Err(Failure::Unsearched(_)) => return Err(error.to_string()),
            },
        };
        if names.len() > MAX_GROUPS + 1 { Err(too_many_groups(MAX_GROUPS)) } else { Ok(names) }
    }

    pub fn is_in(&self, text: &str, system: &dyn System) -> Result<bool, String> {
        Ok(!self.search(system, text, 1)?.spans.is_empty())
    }

    pub fn all_in(&self, text: &str, system: &dyn System) -> Result<Matches, String> {
        self.search(system, text, u32::MAX)
    }

    fn search(&self, system: &dyn System, text: &str, most: u32) -> Result<Matches, String> {
        let affordable = MAX_SIZE_TIMES_TEXT / (text.len() as u64 + 1);
        let size = affordable.min(MAX_SIZE as u64) as usize;
        let is_quick = !syntax::may_depend_on_unicode(&self.0, text);
        let regex = match is_quick.then(|| compile(&self.0, size)) {
            Some(Ok(regex)) => regex,
            Some(Err(_)) if compile(&self.0, MAX_SIZE).is_ok() => return Err(TOO_COSTLY.into()),
            _ => match self.ask(system, text, most) {
                Ok(found) => return Ok(found),
                Err(Failure::Unsearched(cause)) => return Err(cause),
                // `regex-lite` takes a few patterns that `regex` refuses, such as `(?-u:.)`.
                Err(Failure::Invalid(cause)) => compile(&self.0, size).map_err(|_| cause)?,
            },
        };
        let found = regex.captures_iter(text).take(most as usize);
        let spans = found.map(|groups| groups.iter().map(|group| Some(group?.range())).collect());
        Ok(Matches { names: names(regex.capture_names()), spans: in_time(system, spans)? })
    }

    fn ask(&self, system: &dyn System, text: &str, most: u32) -> Result<Matches, Failure> {
        let answer = system.search(&json!([self.0, text, most]).to_string());
        let answer: Option<Value> = answer.and_then(|answer| json::parse(&answer).ok());
        let answer = answer.ok_or_else(|| Failure::Unsearched(NO_UNICODE.into()))?;
        let (Some(names), Some(spans)) = (answer["names"].as_array(), answer["spans"].as_array()) else {
            let cause = answer["cause"].as_str().unwrap_or_default().into();
            return Err(if answer["isInvalid"] == true { Failure::Invalid(cause) } else { Failure::Unsearched(cause) });
        };
        let span = |span: &Value| Some(span[0].as_u64()? as usize..span[1].as_u64()? as usize);
        Ok(Matches { names: self::names(names.iter().map(Value::as_str)), spans: spans.iter().map(span).collect() })
    }
}

impl Matches {
    /// Where each match lies.
    pub fn wholes(&self) -> impl Iterator<Item = &Range<usize>> {
        self.spans.iter().step_by(self.names.len()).flatten()
    }

    /// For each match, where these groups lie. One that is missing, or took no part, is empty.
    pub fn groups<const N: usize>(&self, names: [&str; N]) -> impl Iterator<Item = [Range<usize>; N]> {
        let places = names.map(|name| self.names.iter().position(|own| own == name));
        let matches = self.spans.chunks(self.names.len());
        matches.map(move |spans| places.map(|place| place.and_then(|place| spans[place].clone()).unwrap_or_default()))
    }
}

fn compile(pattern: &str, size: usize) -> Result<Regex, regex_lite::Error> {
    RegexBuilder::new(pattern).size_limit(size).build()
}

fn names<'a>(groups: impl Iterator<Item = Option<&'a str>>) -> Vec<String> {
    groups.map(|name| name.unwrap_or_default().into()).collect()
}

fn in_time<T>(system: &dyn System, matches: impl Iterator<Item = Vec<T>>) -> Result<Vec<T>, String> {
    let (deadline, mut all) = (system.clock() + MAX_MILLISECONDS, Vec::new());
    for groups in matches {
        if system.clock() > deadline {
            return Err(TOO_COSTLY.into());
        }
        all.extend(groups);
    }
    Ok(all)
}

fn too_many_groups(limit: usize) -> String {
    format!("it has more than {limit} capturing groups, where `(?:…)` would do")
}
