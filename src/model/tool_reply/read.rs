//! Reads a reply as far as it can be read. A derived `Deserialize` would give up a whole reply for one odd item, and
//! would add two visitors for each type to the hook's wasm.

use cora_base::path::Path;
use serde::de::{DeserializeOwned, value::StrDeserializer};
use serde_json::Value;

use super::{
    AssignmentReport, CoverageLine, FixOutcome, FixVerdict, IssueSummary, PageResult, PageStatus, ScanSummary,
    VerifiedIssue, VerifiedIssues,
};
use crate::config::{ColorScheme, Level, Viewport};

pub trait FromReply: Sized {
    fn from_reply(value: &Value) -> Option<Self>;
}

/// Every field is named, so one that is added or renamed does not compile until it is read.
macro_rules! read_fields {
    ($type:ty, needs [$($needed:ident),*], may have [$($other:ident),*]) => {
        impl FromReply for $type {
            fn from_reply(value: &Value) -> Option<Self> {
                Some(Self {
                    $($needed: FromReply::from_reply(field(value, stringify!($needed)))?,)*
                    $($other: FromReply::from_reply(field(value, stringify!($other))).unwrap_or_default(),)*
                })
            }
        }
    };
}

macro_rules! read_with {
    ($($type:ty: $read:expr),* $(,)?) => {$(
        impl FromReply for $type {
            fn from_reply(value: &Value) -> Option<Self> {
                $read(value)
            }
        }
    )*};
}

read_fields!(ScanSummary<IssueSummary, CoverageLine>, needs [pages, issues], may have [unrendered, omitted_issues, coverage]);
read_fields!(CoverageLine, needs [summary], may have []);
read_fields!(PageResult, needs [route, status], may have [project, name, viewport, color_scheme, incomplete, reason, notes]);
read_fields!(Viewport, needs [width, height], may have []);
read_fields!(IssueSummary, needs [id, rule], may have [level, project, source, routes, baseline]);
read_fields!(FixVerdict, needs [issue, outcome], may have [reason, attempts_left]);
read_fields!(VerifiedIssues, needs [verdicts], may have [pages]);
read_fields!(AssignmentReport, needs [], may have [checkout, not_on_these_pages, newer_than_build]);

read_with! {
    bool: Value::as_bool,
    u16: number,
    u32: number,
    String: text,
    Path: |value| text(value).map(Path::from),
    Level: word,
    ColorScheme: word,
    PageStatus: word,
    FixOutcome: word,
}

impl FromReply for VerifiedIssue {
    fn from_reply(value: &Value) -> Option<Self> {
        let pages = Vec::from_reply(field(value, "pages")).unwrap_or_default();
        Some(Self { verdict: FixVerdict::from_reply(value)?, pages })
    }
}

impl<T: FromReply> FromReply for Option<T> {
    fn from_reply(value: &Value) -> Option<Self> {
        Some(T::from_reply(value))
    }
}

impl<T: FromReply> FromReply for Vec<T> {
    fn from_reply(value: &Value) -> Option<Self> {
        Some(value.as_array()?.iter().filter_map(T::from_reply).collect())
    }
}

/// The key is the field's name in camel case.
fn field<'a>(value: &'a Value, name: &str) -> &'a Value {
    let letters = || name.bytes().filter(|letter| *letter != b'_');
    let is_named = |key: &str| key.bytes().map(|letter| letter.to_ascii_lowercase()).eq(letters());
    value.as_object().and_then(|fields| fields.iter().find(|(key, _)| is_named(key))).map_or(&Value::Null, |it| it.1)
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

fn number<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    value.as_u64()?.try_into().ok()
}

fn word<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(StrDeserializer::<serde_json::Error>::new(value.as_str()?)).ok()
}
