//! The passwords, keys and tokens among what a click has shown.

use cora_model::secrets;
use serde::Deserialize;
use tsify::Tsify;

use crate::page::{is_certain_secret_name, is_secret_name, words};

/// A word of this length that mixes letters and digits is no word of any language.
const RANDOM_LENGTH: usize = 20;
/// Masking a shorter value would garble the page's other text.
const LEAST_LENGTH: usize = 4;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct RevealedText {
    pub text: String,
    /// The words around it: its label, its field's name, and the opener's name.
    pub context: String,
    /// It is the value of a field, or stands in `code`.
    pub is_value: bool,
    /// It is or was in a password field, or has taken the place of dots or stars.
    pub was_concealed: bool,
}

pub fn revealed_secrets(texts: &[RevealedText]) -> Vec<String> {
    let mut found: Vec<_> = texts.iter().flat_map(secrets_in).collect();
    // The longest first, so that masking a part does not hide the whole from the mask.
    found.sort_by(|one, other| other.len().cmp(&one.len()).then(one.cmp(other)));
    found.dedup();
    found
}

fn secrets_in(revealed: &RevealedText) -> Vec<String> {
    let text = revealed.text.trim();
    if revealed.was_concealed && text.len() >= LEAST_LENGTH {
        return vec![text.into()];
    }
    let context =
        format!("{} {}", revealed.context, text.split(':').next().filter(|it| *it != text).unwrap_or_default());
    let said = words(&context);
    let is_code = said.windows(2).any(|it| ["recovery", "backup"].contains(&&*it[0]) && it[1].starts_with("code"));
    // A plain `key` may be what a table is sorted by.
    let is_certain = is_code || is_certain_secret_name(&context);
    let is_announced = is_certain || is_secret_name(&context);
    let is_alone = |part: &str| is_certain && part == text && (revealed.is_value || has_inner_capitals(part));
    let parts = text.split(|letter: char| letter.is_whitespace() || "\"'`,;()<>".contains(letter));
    let is_secret = |part: &&str| match is_announced {
        true => is_random(part) || part.len() >= 6 && (is_alone(part) || !is_wording(part)),
        false => is_random(part),
    };
    let parts = parts.map(|part| part.trim_end_matches(['.', ':', '?', '!'])).filter(is_secret);
    parts.chain(secrets::find(text).into_iter().map(|secret| &text[secret.span])).map(String::from).collect()
}

/// Letters, as in `two-factor` and `GitHub`, or a date or a time.
fn is_wording(part: &str) -> bool {
    let is_date = part.len() <= 10
        && (part.contains(':') || part.matches(['/', '-', '.']).count() == 2)
        && !part.contains(char::is_alphabetic);
    is_date || !part.contains(|letter: char| letter.is_ascii_digit() || "_$#%&*+=".contains(letter))
}

/// `SunnyMeadowHorse`, but not `GitHub`.
fn has_inner_capitals(word: &str) -> bool {
    word.len() >= 10 && word.contains(char::is_lowercase) && word.chars().skip(1).any(char::is_uppercase)
}

fn is_random(part: &str) -> bool {
    let is_mixed = |run: &str| {
        let digits = run.bytes().filter(u8::is_ascii_digit).count();
        run.len() >= RANDOM_LENGTH * 3 / 5 && digits >= 2 && digits < run.len()
    };
    let is_uuid = part.len() == 36 && part.matches('-').count() == 4;
    let is_address = part.contains("://") || part.contains('@');
    let mut runs = part.split(|letter: char| !letter.is_ascii_alphanumeric());
    part.len() >= RANDOM_LENGTH && !is_uuid && !is_address && runs.any(is_mixed)
}
