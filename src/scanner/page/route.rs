//! The one spelling under which a page is shown, stored and compared.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::{address::decoded, is_secret_parameter};

pub const MASK: &str = "•••";

/// `/caf%C3%A9?token=abc` gives `/café?token=•••`. It names a page, and with a secret masked it cannot load it.
pub fn route_name(route: &str) -> String {
    let mut name = readable(route);
    for value in secret_ranges(&name).into_iter().rev() {
        name.replace_range(value, MASK);
    }
    name
}

/// The values of an address's parameters that have a secret's name, as they are written there.
pub fn secrets_in(address: &str) -> Vec<&str> {
    secret_ranges(address).into_iter().map(|value| &address[value]).collect()
}

/// The same, each as `name=value`.
pub fn secret_parameters(address: &str) -> Vec<&str> {
    let start_of = |value: &Range<usize>| address[..value.start].rfind(['?', '#', '&']).map_or(0, |at| at + 1);
    secret_ranges(address).iter().map(|value| &address[start_of(value)..value.end]).collect()
}

fn secret_ranges(address: &str) -> Vec<Range<usize>> {
    let Some(mut start) = address.find(['?', '#']) else { return Vec::new() };
    let mut values = Vec::new();
    for parameter in address[start..].split(['?', '#', '&']) {
        if let Some((name, value)) = parameter.split_once('=')
            && !value.is_empty()
            && (value.starts_with(MASK) || is_secret_parameter(&decoded(name), value))
        {
            values.push(start + name.len() + 1..start + parameter.len());
        }
        start += parameter.len() + 1;
    }
    values
}

/// Undoes the escapes that a browser adds by itself. The others, such as `%2F`, make another address, and stay.
pub fn readable(route: &str) -> String {
    let mut text = String::with_capacity(route.len());
    let mut rest = route;
    while let Some(first) = rest.chars().next() {
        let (letter, length) = escaped_letter(rest).unwrap_or((first, first.len_utf8()));
        let is_plain = letter.is_alphanumeric() || "-._~|^\"<>`{}'".contains(letter) || is_visible_symbol(letter);
        if is_plain || length == 1 && letter != ' ' {
            text.push(letter);
        } else {
            text.extend(letter.to_string().bytes().map(percent_encoding::percent_encode_byte));
        }
        rest = &rest[length..];
    }
    text
}

/// The letter whose escapes start the text, and their length.
fn escaped_letter(text: &str) -> Option<(char, usize)> {
    (1..=4).map(|bytes| bytes * 3).find_map(|length| {
        let bytes: Vec<u8> = percent_decode_str(text.get(..length)?).collect();
        let letter = std::str::from_utf8(&bytes).ok().filter(|_| bytes.len() * 3 == length)?.chars().next()?;
        Some((letter, length))
    })
}

fn is_visible_symbol(letter: char) -> bool {
    let steers_text = matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
    !letter.is_ascii() && !letter.is_control() && !letter.is_whitespace() && !steers_text
}
