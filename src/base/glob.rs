//! The globs of a config.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

const MAX_WAYS: usize = 10_000;

const LEADING_SLASH: &str = "it starts at the project root, so leave out the first slash";
const TOO_MANY_ALTERNATIVES: &str = "its braces give too many combinations, so split it into several";

/// A glob over paths from the project root, with forward slashes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema, tsify::Tsify)]
#[serde(try_from = "String")]
pub struct Glob(String);

impl Glob {
    pub fn matches(&self, path: &str) -> bool {
        fast_glob::glob_match(&*self.over_files(), path)
    }

    pub fn matches_in_any_case(&self, path: &str) -> bool {
        fast_glob::glob_match(self.over_files().to_ascii_lowercase(), path.to_ascii_lowercase())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// One that ends in a slash names a folder, and so all that is in it.
    fn over_files(&self) -> Cow<'_, str> {
        if self.0.ends_with('/') { format!("{}**", self.0).into() } else { self.0.as_str().into() }
    }
}

pub fn any_matches(globs: &[Glob], path: &str) -> bool {
    globs.iter().any(|glob| glob.matches(path))
}

impl TryFrom<String> for Glob {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        fast_glob::validate(&text).map_err(|error| bad_glob(&text, &error.to_string()))?;
        if text.starts_with('/') {
            return Err(bad_glob(&text, LEADING_SLASH));
        }
        // Matching may try each way through the braces.
        let ways = text.split('{').fold(1_usize, |ways, group| ways.saturating_mul(group.split(',').count()));
        if ways > MAX_WAYS {
            return Err(bad_glob(&text, TOO_MANY_ALTERNATIVES));
        }
        Ok(Self(text.strip_prefix("./").unwrap_or(&text).into()))
    }
}

fn bad_glob(text: &str, cause: &str) -> String {
    format!("\"{text}\" is not a valid glob: {cause}")
}
