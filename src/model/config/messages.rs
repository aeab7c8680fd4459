//! What is wrong with a config. The caller puts the file's name in front.

use cora_base::text::nearest;

use crate::config::SCRIPT_FILE;

pub const A_TARGET: &str = "a path such as \"/orders\", or an object with a `path`";
pub const BAD_STEP: &str =
    "a step has one of `click`, `fill`, `press` and `waitFor`, and `fill` needs `value` or `env`";
pub const EMPTY_VIEWPORT: &str = "a target's viewport has a side of 0. Give its width and height in pixels.";
pub const NO_ATTEMPTS: &str = "`fixer.attempts` is 0. Use 1 or more, or set `fixer.mode` to \"report\".";
pub const NO_TARGETS: &str =
    "`targets` is empty, so nothing would be scanned. List a page, or remove the key to have CORA find them.";
pub const NOT_AN_OBJECT: &str =
    "the config is not an object. Write `{ … }` in JSON, or `export default defineConfig({ … })` in TypeScript.";
pub const TOO_LARGE: &str = "it is over the limit of 1 MiB. Check that it is the right file.";
pub const UNSAFE_ISSUER: &str = "`account.issuer` would send tokens unencrypted. Use an https or loopback address.";

pub fn both_forms() -> String {
    format!(
        "{SCRIPT_FILE} is here too, and a project has one config. Move what you need into one and delete the other."
    )
}

pub fn not_run(cause: &str) -> String {
    let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    format!("{}. Correct the file, or what it imports.", cause.trim_end_matches('.'))
}

pub fn bad_json(error: &serde_json::Error) -> String {
    format!("it is not valid JSON: {error}. Correct that place, and save the file as UTF-8.")
}

pub fn bad_address(text: &str) -> String {
    format!("\"{text}\" is not a web address such as \"http://localhost:5173\"")
}

/// Rewords serde's complaint about the value at `place`.
pub fn bad_value(place: &str, complaint: &str) -> String {
    let mut quoted = complaint.split('`').skip(1).step_by(2);
    let (found, known) = (quoted.next().unwrap_or_default(), quoted.collect::<Vec<_>>());
    if complaint.starts_with("unknown field") {
        let hint = nearest(found, known).map_or("Remove it.".into(), |key| format!("Did you mean `{key}`?"));
        format!("`{place}` is not a known key. {hint}")
    } else if complaint.starts_with("unknown variant") {
        format!("`{place}` cannot be \"{found}\". Use one of: {}.", known.join(", "))
    } else {
        let complaint = complaint
            .split_once("expected struct ")
            .map_or(complaint.into(), |(start, _)| format!("{start}expected an object"));
        let complaint = complaint.replace("a sequence", "a list").replace("expected u32", "expected a whole number");
        let complaint = complaint
            .replace("expected u64", "expected a number of bytes")
            .replace("expected f64", "expected a number");
        format!("`{place}`: {}. Correct that value.", complaint.replace("expected u16", "expected a number of pixels"))
    }
}
