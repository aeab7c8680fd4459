//! What is wrong with a check in a config.

use cora_base::text::nearest;

pub const AN_ENTRY: &str = "an object such as { \"kind\": \"secrets\" }, or false";
pub const BAD_RATIO: &str = "`missingRatio` is a share. Use a number above 0 and at most 1.";
pub const BAD_TIMEOUT: &str = "`timeout` is in seconds. Use a number above 0 and at most 500.";
pub const NO_FILES: &str =
    "`files` is empty, so nothing would be checked. List a glob, or remove the key to check every file.";
pub const NO_ID_GROUP: &str = "`pattern` has no group named `id`. Mark the ID with `(?<id>…)`.";
pub const NO_KIND: &str = "it has no `kind`. Add one of: write, ids, secrets, size, command, paths, prompt.";
pub const NO_PATTERN: &str = "it has no `pattern`. Add one with the groups `kind`, `id` and `name`.";
pub const NO_PROGRAM: &str = "it names no program. Add a list such as \"run\": [\"tsc\", \"--noEmit\"].";
pub const NO_RULES: &str = "it has no rules. Add `rules`, or name a file of them in `from`.";
pub const NO_SIZE: &str = "a size of 0 would catch every file. Give `warnAt` and `denyAt` in bytes.";
pub const WARNS_TOO_LATE: &str = "`warnAt` is above `denyAt`, so it would never warn. Lower it.";

pub fn in_check(name: &str, fault: &str) -> String {
    format!("`checks.{name}`: {fault}")
}

pub fn not_in_preset<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("that preset has no such check. Did you mean `{}`?", nearest(name, known).unwrap_or_default())
}

pub fn misplaced(field: &str, kind: &str) -> String {
    format!("`{field}` does nothing in a `{kind}` check. Remove it, or change `kind`.")
}

pub fn bad_pattern(field: &str, cause: &str) -> String {
    format!("`{field}` is not a valid pattern: {cause}. Correct it.")
}
