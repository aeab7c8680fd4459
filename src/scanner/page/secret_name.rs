//! Whether a variable or a query parameter holds a secret, by its name.

const WORDS: &[&str] = &["credential", "jwt", "otp", "pw", "pwd", "signature", "totp"];

/// In an address these also choose a page, as in `?key=about` and `?session=keynote`.
const AMBIGUOUS: &[&str] = &["auth", "hmac", "key", "pass", "pin", "session", "sid", "sig"];

/// Before `key` these leave no doubt. Any other word says what the key looks up, as in `projectKey`.
const OF_KEYS: &[&str] = &["access", "api", "app", "auth", "client", "license", "private", "subscription"];

/// These are long enough to be told at the end of a run-together name, such as `PGPASSWORD`.
const ENDINGS: &[&str] = &[
    "accesskey",
    "apikey",
    "passcode",
    "passphrase",
    "passwd",
    "password",
    "secret",
    "secretkey",
    "sessid",
    "sessionid",
    "token",
];

/// A random value of this length is a secret under any name that may be a secret's.
const RANDOM_LENGTH: usize = 16;

/// Only whole words count: `SHIPPING_ZIP` holds no PIN.
pub fn is_secret_name(name: &str) -> bool {
    let words = singular_words(name);
    is_surely_secret(&words) || words.iter().any(|word| matches!(word.as_str(), "key" | "pass" | "pin"))
}

pub fn is_certain_secret_name(name: &str) -> bool {
    is_surely_secret(&singular_words(name))
}

pub fn is_secret_parameter(name: &str, value: &str) -> bool {
    let words = singular_words(name);
    let is_ambiguous = |word: &String| AMBIGUOUS.contains(&word.as_str());
    let is_slug = value.chars().all(|letter| letter.is_lowercase() || "-_.".contains(letter));
    let is_random = value.len() >= RANDOM_LENGTH && !is_slug;
    match &words[..] {
        _ if is_surely_secret(&words) => true,
        [only] if only == "key" && value.len() < 6 => false,
        [only] if is_ambiguous(only) => !is_slug,
        _ => is_random && words.iter().any(|word| is_ambiguous(word) || word == "code"),
    }
}

fn is_surely_secret(words: &[String]) -> bool {
    let is_named_key = |pair: &[String]| OF_KEYS.contains(&pair[0].as_str()) && pair[1] == "key";
    let is_secret = |word: &String| WORDS.contains(&word.as_str()) || ENDINGS.iter().any(|end| word.ends_with(end));
    words.iter().any(is_secret) || words.windows(2).any(|pair| is_named_key(pair) || pair == ["session", "id"])
}

fn singular_words(name: &str) -> Vec<String> {
    let singular =
        |word: String| word.strip_suffix('s').filter(|it| !it.ends_with('s')).map_or(word.clone(), String::from);
    words(name).into_iter().map(singular).collect()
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
