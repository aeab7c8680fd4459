//! A framework's config, read as text.

pub fn base(config: &str, key: &str) -> String {
    setting(config, key).filter(|path| path.starts_with('/')).unwrap_or_default().trim_end_matches('/').into()
}

/// The value of `key: 'text'` or `key: true` in a script. A computed value is unknown, since the script is not run.
pub fn setting<'a>(script: &'a str, key: &str) -> Option<&'a str> {
    let mut lines = script.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    lines.find_map(|line| {
        let (before, after) = line.split_once(&format!("{key}:"))?;
        let value = after.trim_start();
        if before.ends_with(char::is_alphanumeric) {
            return None;
        }
        match value.chars().next()? {
            quote @ ('\'' | '"') => value[1..].split(quote).next(),
            _ => ["true", "false"].into_iter().find(|word| value.starts_with(word)),
        }
    })
}
