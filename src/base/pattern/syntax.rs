//! What can be told of a pattern from its text alone. In doubt, the answer leads to the `regex` crate.

/// The names in `\p{…}` that are known to be valid without Unicode's tables.
pub const COMMON_CLASSES: &str = "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po S Sm Sc Sk So Z Zs Zl \
    Zp C Cc Cf Letter Alphabetic Uppercase Lowercase Emoji XID_Start XID_Continue Latin Greek Cyrillic Arabic Hebrew \
    Devanagari Thai Han Hiragana Katakana Hangul";

/// Whether a search could find something else with Unicode's classes and case folding than with ASCII's.
pub fn may_depend_on_unicode(pattern: &str, text: &str) -> bool {
    if pattern.strip_prefix("(?-u)").is_some_and(|rest| !has_flag(rest, 'u')) {
        return false;
    }
    let has_escape = |letters: &str| escapes(pattern).any(|(_, letter)| letters.contains(letter));
    // The Kelvin sign is a capital of `k`, so a pattern can reach into ASCII from outside it.
    let leaves_ascii = || !pattern.is_ascii() || has_escape("xuU");
    match has_flag(pattern, 'i') {
        true => !text.is_ascii() || leaves_ascii(),
        false => has_escape("wWdDsSbB<>") && !text.is_ascii(),
    }
}

/// The pattern with `\d` for each common class, so that `regex-lite` can check the rest.
pub fn without_common_classes(pattern: &str) -> String {
    let (mut plain, mut from) = (String::new(), 0);
    let allows_classes = !has_flag(pattern, 'u');
    for (at, _) in escapes(pattern).filter(|(_, letter)| allows_classes && matches!(letter, 'p' | 'P')) {
        let rest = &pattern[at + 2..];
        let length = |name: &str| match rest.strip_prefix('{') {
            Some(inside) => inside.strip_prefix(name)?.starts_with('}').then_some(name.len() + 2),
            None => (rest.get(..1) == Some(name)).then_some(1),
        };
        if let Some(length) = COMMON_CLASSES.split(' ').find_map(length) {
            plain.extend([&pattern[from..at], "\\d"]);
            from = at + 2 + length;
        }
    }
    plain + &pattern[from..]
}

/// Where each backslash stands, with the character that it escapes.
fn escapes(pattern: &str) -> impl Iterator<Item = (usize, char)> {
    let mut characters = pattern.char_indices();
    std::iter::from_fn(move || Some((characters.find(|(_, character)| *character == '\\')?.0, characters.next()?.1)))
}

/// Whether any group turns the flag on or off.
fn has_flag(pattern: &str, flag: char) -> bool {
    let is_flag = |letter: &char| "imsxuUR-".contains(*letter);
    pattern.split('?').skip(1).any(|rest| {
        let count = rest.chars().take_while(is_flag).count();
        rest[..count].contains(flag) && rest[count..].starts_with([':', ')'])
    })
}
