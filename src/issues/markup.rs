//! Just enough of JSX, Vue, Svelte and HTML source to tell one tag in a file from its look-alikes.

use std::collections::HashMap;

const MAX_TAG_BYTES: usize = 4000;

/// The opening tags of one file.
pub struct Markup {
    text: String,
    tags: Vec<Tag>,
    totals: HashMap<String, usize>,
}

struct Tag {
    name: String,
    start: usize,
    line: u32,
    column: u32,
    ordinal: usize,
}

/// One tag as its author wrote it.
pub struct Written<'a> {
    pub name: &'a str,
    /// From `<` to `>`.
    pub text: &'a str,
    /// It is this one, from 1, of the file's `total` tags of its name.
    pub ordinal: usize,
    pub total: usize,
    /// The names of the tags before and after it.
    pub neighbors: [&'a str; 2],
    /// What follows it up to the next closing tag. Empty where it closes itself.
    pub content: &'a str,
}

impl Markup {
    pub fn new(text: String) -> Self {
        let (mut tags, mut totals) = (Vec::new(), HashMap::<String, usize>::new());
        let (mut line, mut column) = (1, 0);
        for (start, character) in text.char_indices() {
            (line, column) =
                if character == '\n' { (line + 1, 0) } else { (line, column + character.len_utf16() as u32) };
            if character == '<' && text[start + 1..].starts_with(char::is_alphabetic) {
                let name = tag_name(&text[start..]).to_owned();
                let total = totals.entry(name.clone()).or_default();
                *total += 1;
                tags.push(Tag { name, start, line, column, ordinal: *total });
            }
        }
        Self { text, tags, totals }
    }

    /// The tag that opens on that line, nearest to the column.
    pub fn tag_at(&self, line: u32, column: u32) -> Option<Written<'_>> {
        let first = self.tags.partition_point(|tag| tag.line < line);
        let on_line = self.tags.iter().enumerate().skip(first).take_while(|(_, tag)| tag.line == line);
        let (index, tag) = on_line.min_by_key(|(_, tag)| tag.column.abs_diff(column))?;
        let rest = &self.text[tag.start..];
        let (text, after) = rest.split_at(end_of(rest, |byte| byte == b'>').map(|end| end + 1)?);
        let is_empty = text.ends_with("/>") || ["img", "input", "area"].contains(&tag.name.as_str());
        let name_of = |index: Option<usize>| index.and_then(|index| self.tags.get(index)).map_or("", |tag| &tag.name);
        Some(Written {
            name: &tag.name,
            text,
            ordinal: tag.ordinal,
            total: self.totals[&tag.name],
            neighbors: [name_of(index.checked_sub(1)), name_of(Some(index + 1))],
            content: if is_empty { "" } else { after.split("</").next().unwrap_or_default() },
        })
    }
}

impl Written<'_> {
    /// Such a use, as in `<Header />`, cannot be the cause of a fault inside the component.
    pub fn passes_nothing(&self) -> bool {
        attributes(self.text).next().is_none() && self.content.trim().is_empty()
    }
}

/// Each attribute of an opening tag, whole: `alt=""`, `onClick={() => go()}`, `{...props}`.
pub fn attributes(opening_tag: &str) -> impl Iterator<Item = &str> {
    let inside = opening_tag.get(1 + tag_name(opening_tag).len()..).unwrap_or_default();
    let mut rest = inside.trim_end_matches('>').trim_end_matches('/');
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let attribute;
        (attribute, rest) = rest.split_at(end_of(rest, |byte| byte.is_ascii_whitespace()).unwrap_or(rest.len()));
        (!attribute.is_empty()).then_some(attribute)
    })
}

/// What is left of source text whichever way a formatter has been over it.
pub fn unformatted(text: &str) -> String {
    text.chars().filter(|character| !character.is_whitespace() && !"\"'`(),;/".contains(*character)).collect()
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn tag_name(opening_tag: &str) -> &str {
    let rest = opening_tag.get(1..).unwrap_or_default();
    rest.split(|character: char| !character.is_alphanumeric() && !"-_.:$".contains(character))
        .next()
        .unwrap_or_default()
}

/// The first such byte outside quotes and braces. Quotes do not count inside braces, where JSX text has apostrophes.
fn end_of(text: &str, is_end: impl Fn(u8) -> bool) -> Option<usize> {
    let (mut depth, mut quote) = (0_usize, None);
    text.bytes().take(MAX_TAG_BYTES).position(|byte| {
        match (quote, byte) {
            (Some(open), _) => quote = (byte != open).then_some(open),
            (None, b'{') => depth += 1,
            (None, b'}') => depth = depth.saturating_sub(1),
            (None, b'"' | b'\'') if depth == 0 => quote = Some(byte),
            _ => return depth == 0 && is_end(byte),
        }
        false
    })
}
