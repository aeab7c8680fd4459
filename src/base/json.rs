//! JSON as people save it.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{path::Path, system::System};

/// Null where the file is missing or broken.
pub fn read(system: &dyn System, path: &Path) -> Value {
    system.read_text(path).ok().flatten().and_then(|text| parse_relaxed(&text).ok()).unwrap_or_default()
}

/// Parses JSON that may have comments, trailing commas and a byte order mark. An error keeps the file's own lines.
pub fn parse_relaxed(text: &str) -> Result<Value, serde_json::Error> {
    parse(&made_strict(text))
}

/// The text without those three, and with each line where it was.
pub fn made_strict(text: &str) -> String {
    let mut text = without_mark(text).to_owned();
    // What this cannot strip stays in the text, where the parser reports it with its line.
    let _ = json_strip_comments::strip(&mut text);
    text
}

/// `serde_json::from_str` would put a second copy of the parser in the hook, beside the one for bytes.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, serde_json::Error> {
    serde_json::from_slice(text.as_bytes())
}

pub fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
