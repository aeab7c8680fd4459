//! The shape of the opt-in checks. The doc comments here become descriptions in the JSON Schema.

mod active;
mod faults;
pub mod messages;

use cora_base::{glob::Glob, pattern::Pattern};
use schemars::JsonSchema;
use serde::de::{self, MapAccess, Unexpected, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use tsify::Tsify;

pub use self::active::{Active, active, active_with};
pub(super) use self::faults::first_fault;
use self::messages as text;

/// A named set of checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Calor,
    Cortex,
}

/// A check, the fields to change in a preset's check of that name, or `false` to turn that one off.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, Tsify)]
#[serde(untagged)]
pub enum CheckEntry {
    Off(
        #[schemars(extend("const" = false))]
        #[tsify(type = "false")]
        bool,
    ),
    On(Box<Check>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Check {
    /// Needed, unless a preset has a check of this name.
    pub kind: Option<CheckKind>,
    /// The files that it applies to, in any letter case. Every file by default.
    pub files: Option<Vec<Glob>>,
    /// Files that it leaves alone.
    pub except: Option<Vec<Glob>>,
    /// What a finding does, `deny` by default.
    pub action: Option<CheckAction>,
    /// What to tell the agent. `{path}` and `{pathWithoutExtension}` stand for the file.
    pub message: Option<String>,
    /// `write`: a pattern that the file must hold. Without it, every write is a finding.
    pub require: Option<Pattern>,
    /// `ids`: a pattern for one declaration, with the groups `kind`, `id` and `name`.
    pub pattern: Option<Pattern>,
    /// `ids`: a pattern for comments and strings, which hold no declaration.
    pub skip: Option<Pattern>,
    /// `secrets`: the rules to leave out.
    pub allow: Option<Vec<SecretRule>>,
    /// `size`: the size in bytes from which it warns, 1 MiB by default.
    pub warn_at: Option<u64>,
    /// `size`: the size in bytes from which `action` applies, 5 MiB by default.
    pub deny_at: Option<u64>,
    /// `command`: the program and its arguments, run with no shell. `{path}` is the edited file.
    pub run: Option<Vec<String>>,
    /// `command`: it runs in the nearest folder that holds this file, and not at all without one.
    pub root: Option<String>,
    /// `command`: how many lines of its output the agent gets, 20 by default.
    pub max_lines: Option<u32>,
    /// `command`: its time limit in seconds, 60 by default.
    pub timeout: Option<f64>,
    /// `paths`: how many paths a brief must name to be judged, 3 by default.
    pub min_paths: Option<u32>,
    /// `paths`: the share of them that must be missing, 0.5 by default.
    pub missing_ratio: Option<f64>,
    /// `prompt`: reminders, and skills to suggest.
    pub rules: Option<Vec<PromptRule>>,
    /// `prompt`: a file of rules in either of Cortex's formats.
    pub from: Option<String>,
    /// `prompt`: how many skills to suggest at most, 5 by default.
    pub max: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum CheckKind {
    Write,
    Ids,
    Secrets,
    Size,
    Command,
    Paths,
    Prompt,
}

/// `warn` lets the action go ahead, `ask` puts it to the user, and `deny` refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum CheckAction {
    Warn,
    Ask,
    Deny,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum SecretRule {
    AnthropicKey,
    AwsAccessKeyId,
    AwsSecretKey,
    GithubToken,
    GitlabToken,
    GoogleApiKey,
    NpmToken,
    OpenaiKey,
    PrivateKey,
    PypiToken,
    SlackToken,
    StripeKey,
}

/// With a `message` it is a reminder. Without one it is a skill to suggest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(deny_unknown_fields)]
pub struct PromptRule {
    pub name: String,
    /// Whole words or phrases, in any letter case.
    pub keywords: Vec<String>,
    /// A changed file that matches one of these counts as a keyword does.
    #[serde(default)]
    pub files: Vec<Glob>,
    #[serde(default)]
    pub message: Option<String>,
}

impl Preset {
    pub const ALL: [Self; 2] = [Self::Calor, Self::Cortex];

    /// Its checks, as a config would hold them.
    fn source(self) -> &'static str {
        match self {
            Self::Calor => include_str!("checks/calor.json"),
            Self::Cortex => include_str!("checks/cortex.json"),
        }
    }
}

/// How a config spells one of the names above.
pub fn spelling(name: impl Serialize) -> String {
    serde_json::to_value(name).ok().and_then(|value| value.as_str().map(String::from)).unwrap_or_default()
}

// Read by hand, since serde's error for an untagged enum names neither the key nor the cause.
impl<'de> Deserialize<'de> for CheckEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OffOrCheck;

        impl<'de> Visitor<'de> for OffOrCheck {
            type Value = CheckEntry;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str(text::AN_ENTRY)
            }

            fn visit_bool<E: de::Error>(self, on: bool) -> Result<CheckEntry, E> {
                if on { Err(E::invalid_value(Unexpected::Bool(on), &self)) } else { Ok(CheckEntry::Off(on)) }
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<CheckEntry, A::Error> {
                Deserialize::deserialize(MapAccessDeserializer::new(map)).map(CheckEntry::On)
            }
        }

        deserializer.deserialize_any(OffOrCheck)
    }
}
