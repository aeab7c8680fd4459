//! Whether a variable or a query parameter holds a secret, by its name.

const WORDS: &[&str] = &["credential", "jwt", "key", "otp", "pass", "pin", "pw", "pwd", "sig", "signature", "totp"];

/// These are long enough to be told at the end of a run-together name, such as `PGPASSWORD`.
const ENDINGS: &[&str] =
    &["accesskey", "apikey", "passcode", "passphrase", "passwd", "password", "secret", "secretkey", "token"];

/// Only whole words count: `SHIPPING_ZIP` holds no PIN.
pub fn is_secret_name(name: &str) -> bool {
    words(name)
        .iter()
        .flat_map(|word| [word.as_str(), word.strip_suffix('s').unwrap_or(word)])
        .any(|word| WORDS.contains(&word) || ENDINGS.iter().any(|ending| word.ends_with(ending)))
}

/// The words of `snake_case`, `kebab-case` and `camelCase` alike, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for letter in name.chars() {
        if after_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = letter.is_lowercase();
        spaced.extend(letter.to_lowercase());
    }
    spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}
