//! A search by the `regex` crate. Only `tools.wasm` links this.

use regex::RegexBuilder;
use regex_syntax::hir::{Hir, HirKind};
use serde_json::{Value, json};

use super::{Failure, TOO_COSTLY, in_time, names};
use crate::{json, system::System};

/// A search follows at most one thread for each character of the pattern, with its repetitions written out.
const MAX_LENGTH: u64 = 4096;
const MAX_LENGTH_TIMES_TEXT: u64 = 1 << 28;
/// In bytes, once compiled. Each `\w` takes about 20,000.
const MAX_SIZE: usize = 32 << 20;

const TOO_LONG: &str = "with its repetitions written out, it exceeds the size limit";

/// Answers the question of `System::search`.
pub fn search(system: &dyn System, question: &str) -> String {
    let (pattern, text, most): (String, String, u32) = json::parse(question).expect("`Pattern` asks the question");
    let answer = find(system, &pattern, &text, most as usize).unwrap_or_else(|failure| match failure {
        Failure::Invalid(cause) => json!({ "cause": cause, "isInvalid": true }),
        Failure::Unsearched(cause) => json!({ "cause": cause }),
    });
    answer.to_string()
}

fn find(system: &dyn System, pattern: &str, text: &str, most: usize) -> Result<Value, Failure> {
    let length = length(&regex_syntax::parse(pattern).map_err(|error| Failure::Invalid(cause(&error)))?);
    if length > MAX_LENGTH {
        return Err(Failure::Invalid(TOO_LONG.into()));
    }
    let too_costly = || Failure::Unsearched(TOO_COSTLY.into());
    if length * text.len() as u64 > MAX_LENGTH_TIMES_TEXT {
        return Err(too_costly());
    }
    let regex = RegexBuilder::new(pattern).size_limit(MAX_SIZE).build().map_err(|_| too_costly())?;
    let found = regex.captures_iter(text).take(most);
    let spans = found.map(|groups| groups.iter().map(|group| group.map(|it| [it.start(), it.end()])).collect());
    let spans = in_time(system, spans).map_err(Failure::Unsearched)?;
    Ok(json!({ "names": names(regex.capture_names()), "spans": spans }))
}

fn length(pattern: &Hir) -> u64 {
    match pattern.kind() {
        HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0).chars().count() as u64,
        HirKind::Repetition(repeated) => {
            length(&repeated.sub).saturating_mul(repeated.max.unwrap_or(repeated.min).max(1).into())
        }
        kind => kind.subs().iter().map(length).fold(0, u64::saturating_add).max(1),
    }
}

/// The error's own text takes several lines to draw the pattern.
fn cause(error: &regex_syntax::Error) -> String {
    match error {
        regex_syntax::Error::Parse(error) => error.kind().to_string(),
        regex_syntax::Error::Translate(error) => error.kind().to_string(),
        error => error.to_string(),
    }
}
