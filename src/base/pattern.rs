//! The regular expressions of a config.
//!
//! The engine never backtracks, so one search costs at most the pattern's size times the text's. That product is
//! capped here. A run of searches can still be quadratic, so it also has a time limit.

use regex_lite::{Captures, Regex, RegexBuilder};
use serde::{Deserialize, Serialize};

use crate::system::System;

/// In bytes, once compiled.
const MAX_SIZE: usize = 64 << 10;
const MAX_SIZE_TIMES_TEXT: u64 = 1 << 32;
const MAX_GROUPS: usize = 32;
const MAX_MILLISECONDS: u64 = 3_000;

const TOO_COSTLY: &str = "the pattern is too costly for this text, and should be made simpler";

/// A regular expression, without look-around or back-references.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema, tsify::Tsify)]
pub struct Pattern(String);

impl Pattern {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Fails, with the cause, where the pattern is not valid.
    pub fn group_names(&self) -> Result<Vec<String>, String> {
        let regex = self.compile(MAX_SIZE)?;
        if regex.captures_len() > MAX_GROUPS + 1 {
            return Err(too_many_groups(MAX_GROUPS));
        }
        Ok(regex.capture_names().flatten().map(String::from).collect())
    }

    pub fn is_in(&self, text: &str) -> Result<bool, String> {
        Ok(self.compile_for(text)?.is_match(text))
    }

    pub fn all_in<'a>(&self, text: &'a str, system: &dyn System) -> Result<Vec<Captures<'a>>, String> {
        let deadline = system.clock() + MAX_MILLISECONDS;
        let in_time = |found| if system.clock() <= deadline { Ok(found) } else { Err(TOO_COSTLY.into()) };
        self.compile_for(text)?.captures_iter(text).map(in_time).collect()
    }

    fn compile_for(&self, text: &str) -> Result<Regex, String> {
        let affordable = MAX_SIZE_TIMES_TEXT / (text.len() as u64 + 1);
        self.compile(affordable.min(MAX_SIZE as u64) as usize).map_err(|_| TOO_COSTLY.into())
    }

    fn compile(&self, size: usize) -> Result<Regex, String> {
        RegexBuilder::new(&self.0).size_limit(size).build().map_err(|error| error.to_string())
    }
}

fn too_many_groups(limit: usize) -> String {
    format!("it has more than {limit} capturing groups, where `(?:…)` would do")
}
