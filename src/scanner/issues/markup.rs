//! Just enough of JSX, Vue, Svelte and HTML source to tell one tag in a file from its look-alikes.

use std::collections::{HashMap, HashSet};

use cora_base::lexer::{self, Language};

const MAX_TAG_BYTES: usize = 4000;
/// How many tags on each side say where a tag stands, so that one new wrapper or sibling does not move it.
const TAGS_AROUND: usize = 2;

/// The opening tags of one file.
pub struct Markup {
    text: String,
    /// Every `<name` in the text.
    tags: Vec<Tag>,
    /// The places in `tags` of those that are markup, and not in a comment or a string.
    real: Vec<usize>,
    totals: HashMap<String, Counts>,
}

struct Tag {
    name: String,
    start: usize,
    line: u32,
    column: u32,
    is_real: bool,
    /// Of its name, up to and with itself.
    counts: Counts,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    real: usize,
    quoted: usize,
}

/// One tag as its author wrote it.
pub struct Written<'a> {
    pub name: &'a str,
    /// From `<` to `>`.
    pub text: &'a str,
    /// It is this one, from 1, of the file's `total` tags of its name.
    pub ordinal: usize,
    pub total: usize,
    /// The same, with the tags in comments and strings counted too. Stored fingerprints hold this one.
    pub mention: usize,
    /// The names of the tags before and after it.
    pub neighbors: [&'a str; 2],
    /// What follows it up to the next closing tag. Empty where it closes itself.
    pub content: &'a str,
    markup: &'a Markup,
    start: usize,
    is_empty: bool,
}

impl Markup {
    pub fn new(text: String, extension: &str) -> Self {
        let starts = Language::of(extension).map(|language| {
            let lexed = lexer::lex(&text, language);
            lexed.elements.iter().map(|element| element.whole.start).chain(lexed.jsx_tags).collect::<HashSet<_>>()
        });
        let (mut tags, mut totals) = (Vec::new(), HashMap::<String, Counts>::new());
        let (mut line, mut column) = (1, 0);
        for (start, character) in text.char_indices() {
            (line, column) =
                if character == '\n' { (line + 1, 0) } else { (line, column + character.len_utf16() as u32) };
            if character == '<' && text[start + 1..].starts_with(char::is_alphabetic) {
                let name = tag_name(&text[start..]).to_owned();
                let is_real = starts.as_ref().is_none_or(|starts| starts.contains(&start));
                let counts = totals.entry(name.clone()).or_default();
                *(if is_real { &mut counts.real } else { &mut counts.quoted }) += 1;
                tags.push(Tag { name, start, line, column, is_real, counts: *counts });
            }
        }
        let real = (0..tags.len()).filter(|&index| tags[index].is_real).collect();
        Self { text, tags, real, totals }
    }

    /// The tag that opens on that line, nearest to the column.
    pub fn tag_at(&self, line: u32, column: u32) -> Option<Written<'_>> {
        let next = self.tags.partition_point(|tag| (tag.line, tag.column) < (line, column));
        let beside = self.tags.iter().enumerate().skip(next.saturating_sub(1)).take(2);
        let (index, tag) =
            beside.filter(|(_, tag)| tag.line == line).min_by_key(|(_, it)| it.column.abs_diff(column))?;
        let (text, after) = self.split_after(tag)?;
        let is_empty = text.ends_with("/>") || ["img", "input", "area"].contains(&tag.name.as_str());
        let name_of = |index: Option<usize>| index.and_then(|index| self.tags.get(index)).map_or("", |tag| &tag.name);
        let totals = self.totals[&tag.name];
        // A string can be a template. Its tags are counted after the others, which they then cannot shift.
        let count = |counts: Counts| if tag.is_real { counts.real } else { totals.real + counts.quoted };
        Some(Written {
            name: &tag.name,
            text,
            ordinal: count(tag.counts),
            total: count(totals),
            mention: tag.counts.real + tag.counts.quoted,
            neighbors: [name_of(index.checked_sub(1)), name_of(Some(index + 1))],
            content: if is_empty { "" } else { after.split("</").next().unwrap_or_default() },
            markup: self,
            start: tag.start,
            is_empty,
        })
    }

    /// The opening tag, and all that follows it.
    fn split_after(&self, tag: &Tag) -> Option<(&str, &str)> {
        let rest = &self.text[tag.start..];
        Some(rest.split_at(end_of(rest, |byte| byte == b'>')? + 1))
    }
}

impl Written<'_> {
    /// Such a use, as in `<Header />`, cannot be the cause of a fault inside the component.
    pub fn passes_nothing(&self) -> bool {
        attributes(self.text).next().is_none() && self.content.trim().is_empty()
    }

    /// It passes nothing, or only classes and styles, so the component holds the same wherever it is used like this.
    pub fn passes_only_looks(&self) -> bool {
        let is_look = |attribute: &str| {
            ["class", "className", "style"].contains(&attribute.split('=').next().unwrap_or_default())
        };
        attributes(self.text).all(is_look) && self.content.trim().is_empty()
    }

    /// The nearest tags before the element and after it, each as its name and the text that follows.
    pub fn around(&self) -> [Vec<String>; 2] {
        let Markup { text, tags, real, .. } = self.markup;
        let rest = &text[self.start..];
        let closing = format!("</{}", self.name);
        let near = &rest.as_bytes()[..rest.len().min(MAX_TAG_BYTES)];
        let length = if self.is_empty { None } else { memchr::memmem::find(near, closing.as_bytes()) };
        let count_before = |place: usize| real.partition_point(|&index| tags[index].start < place);
        let before = &real[count_before(self.start).saturating_sub(TAGS_AROUND)..count_before(self.start)];
        let after = &real[count_before(self.start + length.unwrap_or(self.text.len()))..];
        let describe = |&index: &usize| {
            let (_, after) = self.markup.split_after(&tags[index]).unwrap_or_default();
            format!("{} {}", tags[index].name, unformatted(after.split('<').next().unwrap_or_default()))
        };
        [before, after].map(|side| side.iter().take(TAGS_AROUND).map(describe).collect())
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
