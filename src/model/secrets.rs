//! Credentials in a text, known by the formats that their vendors publish.
//!
//! One pass looks at the start of each word. No regular expression is compiled, since this runs on every edit.

use std::ops::Range;

use crate::config::SecretRule::{self, *};

#[derive(Clone, Debug, PartialEq)]
pub struct Secret {
    pub rule: SecretRule,
    pub span: Range<usize>,
}

struct Format {
    rule: SecretRule,
    prefixes: &'static [&'static str],
    /// What may follow the prefix, beside letters and digits.
    marks: &'static [u8],
    shortest: usize,
    longest: usize,
}

/// No token is longer, and the limit keeps the pass linear.
const ANY: usize = 512;

#[rustfmt::skip]
const FORMATS: [Format; 13] = [
    Format { rule: AnthropicKey, prefixes: &["sk-ant-"], marks: b"_-", shortest: 40, longest: ANY },
    Format { rule: AwsAccessKeyId, prefixes: &["AKIA", "ASIA"], marks: b"", shortest: 16, longest: 16 },
    Format { rule: GithubToken, prefixes: &["ghp_", "gho_", "ghu_", "ghs_", "ghr_"], marks: b"", shortest: 36, longest: ANY },
    Format { rule: GithubToken, prefixes: &["github_pat_"], marks: b"_", shortest: 60, longest: ANY },
    Format { rule: GitlabToken, prefixes: &["glpat-", "gldt-", "glrt-", "glptt-"], marks: b"_-", shortest: 20, longest: ANY },
    Format { rule: GoogleApiKey, prefixes: &["AIza"], marks: b"_-", shortest: 35, longest: 35 },
    Format { rule: NpmToken, prefixes: &["npm_"], marks: b"", shortest: 36, longest: 36 },
    Format { rule: OpenaiKey, prefixes: &["sk-proj-", "sk-svcacct-", "sk-admin-"], marks: b"_-", shortest: 40, longest: ANY },
    Format { rule: OpenaiKey, prefixes: &["sk-"], marks: b"", shortest: 48, longest: 48 },
    Format { rule: PypiToken, prefixes: &["pypi-Ag"], marks: b"_-", shortest: 60, longest: ANY },
    Format { rule: SlackToken, prefixes: &["xoxa-", "xoxb-", "xoxe-", "xoxp-", "xoxr-", "xoxs-", "xapp-"], marks: b"-", shortest: 20, longest: ANY },
    Format { rule: SlackToken, prefixes: &["hooks.slack.com/services/T"], marks: b"/", shortest: 40, longest: ANY },
    Format { rule: StripeKey, prefixes: &["sk_live_", "rk_live_"], marks: b"", shortest: 24, longest: ANY },
];

/// How docs write "your token here". The last two are from the example tokens of GitHub's and Google's docs.
const EXAMPLES: [&str; 7] =
    ["example", "xxxxxxxx", "placeholder", "redacted", "000000000000", "16c7e42f292c6912e771", "sydagmwka4jsxz"];

const BASE64: &[u8] = b"+/";
const MAX_KEY_BYTES: usize = 16 << 10;

pub fn find(text: &str) -> Vec<Secret> {
    let bytes = text.as_bytes();
    let (mut found, mut at) = (Vec::new(), 0);
    while at < bytes.len() {
        let secret = match bytes[at] {
            b'-' => private_key(bytes, at),
            // In a string, `\n` ends a word too.
            b'\\' if matches!(bytes.get(at + 1), Some(b'n' | b'r' | b't')) => token(bytes, at + 2),
            b'+' | b'/' => aws_secret_key(bytes, at),
            byte if byte.is_ascii_alphanumeric() => token(bytes, at).or_else(|| aws_secret_key(bytes, at)),
            _ => None,
        };
        at = secret.as_ref().map_or_else(|| at + run(&bytes[at..], b"", usize::MAX).max(1), |secret| secret.span.end);
        found.extend(secret);
    }
    found
}

/// The text with each secret taken out.
pub fn redact(text: &str) -> String {
    let (mut clean, mut from) = (String::new(), 0);
    for Secret { span, .. } in find(text) {
        clean.extend([&text[from..span.start], "[secret]"]);
        from = span.end;
    }
    clean + &text[from..]
}

impl Secret {
    /// The same for the same secret, however a key's lines are ended or indented.
    pub fn value(&self, text: &str) -> String {
        text[self.span.clone()].split_whitespace().collect()
    }
}

fn token(bytes: &[u8], at: usize) -> Option<Secret> {
    let rest = &bytes[at..];
    if !matches!(
        rest,
        [b'A', b'I' | b'K' | b'S', ..]
            | [b'g', b'h' | b'i' | b'l', ..]
            | [b's' | b'r', b'k', ..]
            | [b'n', b'p', ..]
            | [b'p', b'y', ..]
            | [b'h', b'o', ..]
            | [b'x', ..]
    ) {
        return None;
    }
    FORMATS.iter().find_map(|format| {
        let prefix = format.prefixes.iter().find(|prefix| rest.starts_with(prefix.as_bytes()))?.len();
        let body = &rest[prefix..prefix + run(&rest[prefix..], format.marks, ANY)];
        let fits = (format.shortest..=format.longest).contains(&body.len())
            && (format.rule != AwsAccessKeyId || !body.iter().any(u8::is_ascii_lowercase));
        (fits && !is_example(body)).then(|| Secret { rule: format.rule, span: at..at + prefix + body.len() })
    })
}

/// It has no prefix, so only the name that it is assigned to gives it away.
fn aws_secret_key(bytes: &[u8], at: usize) -> Option<Secret> {
    let body = &bytes[at..at + run(&bytes[at..], BASE64, 41)];
    if body.len() != 40 {
        return None;
    }
    let lead = bytes[at.saturating_sub(64)..at].iter().filter(|byte| byte.is_ascii_alphanumeric());
    let name: Vec<u8> = lead.map(u8::to_ascii_lowercase).collect();
    // A type may stand between the name and its value.
    let name = name.strip_suffix(b"string").or_else(|| name.strip_suffix(b"str")).unwrap_or(&name);
    let is_named =
        ["secretaccesskey", "awssecretkey", "awssecret"].iter().any(|known| name.ends_with(known.as_bytes()));
    (is_named && !is_example(body)).then_some(Secret { rule: AwsSecretKey, span: at..at + 40 })
}

/// A header counts where a key follows it. Code that only names the header, and docs that elide the key, pass.
fn private_key(bytes: &[u8], at: usize) -> Option<Secret> {
    let label = bytes[at..].strip_prefix(b"-----BEGIN ")?;
    let length = memchr::memmem::find(&label[..label.len().min(64)], b"-----")?;
    if !label[..length].ends_with(b"PRIVATE KEY") && !label[..length].ends_with(b"PRIVATE KEY BLOCK") {
        return None;
    }
    let after = &label[length + 5..];
    let after = &after[..after.len().min(MAX_KEY_BYTES)];
    let body = &after[..memchr::memmem::find(after, b"-----").unwrap_or(after.len())];
    // An encrypted key has a few lines of fields before its base64.
    let holds_key = (0..body.len().min(256)).any(|start| run(&body[start..], BASE64, 48) == 48);
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace() || b"+/=\\".contains(byte);
    let first_line = body.trim_ascii_start().split(|byte| *byte == b'\n').next().unwrap_or_default();
    let starts_key = first_line.starts_with(b"MII")
        || (matches!(body.first(), None | Some(b'\r' | b'\n')) && first_line.iter().all(is_base64));
    let end = bytes.len() - label.len() + length + 5 + body.iter().take_while(|byte| byte.is_ascii()).count();
    let is_placeholder = first_line.trim_ascii().contains(&b' ') || first_line.trim_ascii().ends_with(b"...");
    ((holds_key || (starts_key && !is_placeholder)) && !is_example(first_line))
        .then_some(Secret { rule: PrivateKey, span: at..end })
}

/// How many letters, digits and `marks` the bytes start with, up to `most`.
fn run(bytes: &[u8], marks: &[u8], most: usize) -> usize {
    bytes.iter().take(most).take_while(|byte| byte.is_ascii_alphanumeric() || marks.contains(byte)).count()
}

fn is_example(body: &[u8]) -> bool {
    let lower = String::from_utf8_lossy(body).to_ascii_lowercase();
    let is_mark = |byte: &u8| b"-_".contains(byte);
    let is_one_case = !body.iter().any(u8::is_ascii_uppercase) || !body.iter().any(u8::is_ascii_lowercase);
    // Such as `your-bot-token-goes-here`.
    let is_words = is_one_case && body.iter().any(is_mark) && !body.iter().any(u8::is_ascii_digit);
    is_words || EXAMPLES.iter().any(|example| lower.contains(example))
}
