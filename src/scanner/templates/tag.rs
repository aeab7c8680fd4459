//! One opening tag of a template.

use cora_base::text::is_among;

use super::pattern::TextPattern;
use super::syntax::{Construct, Syntax};

#[derive(Debug, Default)]
pub struct OpeningTag {
    /// As it is written.
    pub name: String,
    /// Those that it always has, by their names in lower case.
    pub attributes: Vec<(String, TextPattern)>,
    /// The template may write others.
    pub has_more: bool,
    /// A helper or a binding fills the element.
    pub is_filled: bool,
    /// A directive such as `*ngIf` or `v-for` may leave it out or repeat it.
    pub is_conditional: bool,
    pub closes_itself: bool,
    /// Empty where its classes do not start with a literal one.
    pub first_class: String,
}

impl OpeningTag {
    /// The tag at a `<`, and where it ends.
    pub fn read(text: &str, start: usize, syntax: Syntax) -> Option<(Self, usize)> {
        let mut reader = TagReader { text, at: start + 1, syntax };
        // Vue hands a component's other attributes on to its root.
        let mut tag = Self { name: reader.word()?.into(), has_more: syntax == Syntax::Vue, ..Self::default() };
        // Those after a statement are certain only if no other statement follows.
        let mut certain = None;
        loop {
            reader.skip_space();
            if let Some(construct) = reader.construct(false) {
                tag.has_more = true;
                if !matches!(construct, Construct::Output | Construct::Silent) {
                    tag.attributes.truncate(*certain.get_or_insert(tag.attributes.len()));
                }
                continue;
            }
            match reader.peek()? {
                b'>' => return Some((tag, reader.at + 1)),
                b'/' | b'=' | b'"' | b'\'' => (tag.closes_itself, reader.at) = (reader.peek()? == b'/', reader.at + 1),
                _ => {
                    let is_part = reader.text.as_bytes()[reader.at - 1] == b'}';
                    let name = reader.word()?.to_lowercase();
                    let is_part = is_part || reader.is_at_construct(false);
                    let value_at = reader.at;
                    let value = reader.value()?;
                    if name == "class" {
                        tag.first_class = first_class(&text[value_at..reader.at]).into();
                    }
                    tag.closes_itself = false;
                    if !is_part {
                        tag.add(name, value, syntax);
                    }
                }
            }
        }
    }

    fn add(&mut self, name: String, value: TextPattern, syntax: Syntax) {
        let is_bound = value.literal().is_none();
        match syntax {
            _ if name == "style" || self.attributes.iter().any(|(known, _)| *known == name) => {}
            Syntax::Angular if name.starts_with('*') => self.is_conditional = true,
            Syntax::Angular if name.starts_with("i18n") => (self.is_filled, self.has_more) = (true, true),
            Syntax::Angular if name.starts_with(['[', '(', '#']) || name.starts_with("animate.") => {}
            Syntax::Angular if is_bound => self.has_more = true,
            Syntax::Angular if name == "class" && value.literal_length() == 0 => {}
            Syntax::Vue if is_among(&name, "v-if v-else-if v-else v-for") => self.is_conditional = true,
            Syntax::Vue if is_among(&name, "v-text v-html v-t") => self.is_filled = true,
            Syntax::Vue
                if name.starts_with([':', '@', '#']) || name.starts_with("v-") || is_among(&name, "key ref src") => {}
            Syntax::Vue if name == "class" => self.attributes.push((name, loosened(value))),
            Syntax::Razor if name.starts_with("asp-") => (self.is_filled, self.has_more) = (true, true),
            // Razor leaves out an attribute whose value is null, and resolves `~/`.
            Syntax::Razor if name.starts_with('@') || is_bound && value.literal_length() == 0 => self.has_more = true,
            Syntax::Razor if name == "href" || name == "class" => self.attributes.push((name, loosened(value))),
            // Bundlers rewrite the folder, and add a digest.
            _ if name == "src" || name == "srcset" => self.attributes.push((name, file_stem(&value))),
            _ => self.attributes.push((name, value)),
        }
    }
}

fn first_class(assignment: &str) -> &str {
    let classes = assignment.trim_start_matches(|letter: char| letter.is_whitespace() || "=\"'".contains(letter));
    classes.split(|letter: char| letter.is_whitespace() || "\"'{<@&".contains(letter)).next().unwrap_or_default()
}

fn loosened(value: TextPattern) -> TextPattern {
    let mut loose = TextPattern::any();
    match value.literal() {
        Some(literal) => loose.push_text(literal.trim_start_matches('~')),
        None => loose.append(value),
    }
    loose.push_gap();
    loose
}

fn file_stem(value: &TextPattern) -> TextPattern {
    let Some(literal) = value.literal() else { return value.clone() };
    let mut stem = TextPattern::any();
    stem.push_text(literal.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default());
    stem.push_gap();
    stem
}

struct TagReader<'a> {
    text: &'a str,
    at: usize,
    syntax: Syntax,
}

impl<'a> TagReader<'a> {
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn skip_space(&mut self) {
        while self.peek().is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.at += 1;
        }
    }

    /// Within a tag, a brace of Razor's or Angular's is no block, and `@bind="…"` is an attribute.
    fn next_construct(&self, is_in_value: bool) -> Option<(Construct, usize)> {
        let (construct, length) = self.syntax.construct_at(self.text, self.at)?;
        let is_attribute = !is_in_value && self.text[self.at + length..].starts_with(['=', ':', '-']);
        let is_plain = self.syntax.blurs_text() && (construct != Construct::Output || is_attribute);
        (!is_plain).then_some((construct, length))
    }

    fn is_at_construct(&self, is_in_value: bool) -> bool {
        self.next_construct(is_in_value).is_some()
    }

    fn construct(&mut self, is_in_value: bool) -> Option<Construct> {
        let (construct, length) = self.next_construct(is_in_value)?;
        self.at += length;
        Some(construct)
    }

    fn word(&mut self) -> Option<&'a str> {
        let start = self.at;
        while self.at == start || !self.is_at_construct(false) && !b"=>/ \t\r\n".contains(&self.peek()?) {
            self.at += 1;
        }
        self.text.get(start..self.at)
    }

    /// What lies between its first and its last statement is a gap.
    fn value(&mut self) -> Option<TextPattern> {
        let (mut value, mut after_statement) = (TextPattern::default(), None::<TextPattern>);
        self.skip_space();
        if self.peek()? != b'=' {
            return Some(value);
        }
        self.at += 1;
        self.skip_space();
        let quote = self.peek().filter(|byte| b"\"'".contains(byte));
        self.at += usize::from(quote.is_some());
        let mut literal_from = self.at;
        loop {
            let (literal_to, byte) = (self.at, self.peek()?);
            let is_end = quote.map_or(byte == b'>' || byte.is_ascii_whitespace(), |quote| byte == quote);
            let construct = self.construct(true);
            if !is_end && construct.is_none() {
                self.at += 1;
                continue;
            }
            let current = after_statement.as_mut().unwrap_or(&mut value);
            current.push_text(&self.text[literal_from..literal_to]);
            literal_from = self.at;
            match construct {
                Some(Construct::Silent) => {}
                Some(Construct::Output) => current.push_gap(),
                Some(_) => after_statement = Some(TextPattern::any()),
                None => break,
            }
        }
        self.at += usize::from(quote.is_some());
        after_statement.into_iter().for_each(|last| value.append(last));
        Some(value)
    }
}
