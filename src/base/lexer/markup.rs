//! HTML, and the components of Vue, Svelte and Astro.

use std::collections::HashMap;

use super::{Comment, Element, Form, Language, Lexer, is_tag_name};

/// The elements that are open.
#[derive(Default)]
pub struct Tree {
    open: Vec<(usize, Vec<u8>)>,
    /// How many of each name, so that a stray closing tag costs no search.
    counts: HashMap<Vec<u8>, usize>,
}

/// What an opening tag says about its content.
#[derive(Default)]
struct Tag<'a> {
    closes_itself: bool,
    /// The value of `lang` or `type`.
    content: &'a [u8],
}

impl Tree {
    pub fn innermost(&self) -> Option<usize> {
        self.open.last().map(|(element, _)| *element)
    }
}

impl<'a> Lexer<'a> {
    pub(super) fn markup(&mut self) {
        let outer = std::mem::take(&mut self.tree);
        if self.language == Language::Astro {
            self.frontmatter();
        }
        while let Some(byte) = self.peek() {
            match (byte, self.language) {
                (b'<', _) if self.comment(&[Form::Html]) => {}
                (b'<', _) if self.sees("</") => self.closing(b'>', b""),
                (b'<', _) if self.sees_tag() => self.element(),
                (b'{', Language::Svelte) => self.svelte_tag(),
                (b'{', Language::Astro) => self.braces(),
                (b'{', Language::Vue) if self.eat("{{") => match self.find("}}") {
                    Some(end) => self.within(end, Self::script),
                    None => self.salvage(self.at..self.text.len()),
                },
                _ => self.at += 1,
            }
        }
        self.tree = outer;
    }

    pub(super) fn sees_tag(&self) -> bool {
        matches!(self.rest(), [b'<', letter, ..] if letter.is_ascii_alphabetic())
    }

    /// Skips an attribute's value, which has no escapes and may span lines.
    pub(super) fn quoted(&mut self, quote: u8) {
        let start = self.at;
        self.at += 1;
        self.take_while(|byte| byte != quote);
        match self.peek() {
            Some(_) => self.at += 1,
            None => self.salvage(start..self.text.len()),
        }
    }

    fn frontmatter(&mut self) {
        self.take_while(|byte| byte.is_ascii_whitespace());
        if self.eat("---") {
            match self.find("\n---") {
                Some(end) => self.within(end, Self::script),
                None => self.salvage(self.at..self.text.len()),
            }
        }
    }

    fn element(&mut self) {
        let start = self.at;
        self.at += 1;
        let name = self.name();
        let ends_sibling = matches!(&*name, b"li" | b"p" | b"dt" | b"dd" | b"option" | b"tr" | b"td" | b"th");
        if ends_sibling && self.tree.open.last().is_some_and(|(_, open)| *open == name) {
            self.close(&name, start);
        }
        let element = self.open(start, name.clone());
        let tag = self.attributes();
        self.found.elements[element].opening_tag_end = self.at;
        if tag.closes_itself || is_void(&name) {
            self.close(&name, self.at);
        } else if matches!(&*name, b"script" | b"style" | b"textarea") {
            self.raw_content(&name, tag.content);
        } else if name == b"template" && matches!(tag.content, b"\"pug\"" | b"'pug'" | b"pug") {
            self.within(self.find("</template").unwrap_or(self.text.len()), Self::pug);
        }
    }

    /// A comment of Pug starts its line with `//` or `//-`. Linters take it for an HTML comment.
    fn pug(&mut self) {
        while self.peek().is_some() {
            self.take_while(|byte| byte.is_ascii_whitespace());
            let (start, end) = (self.at, self.line_end());
            if self.eat("//-") || self.eat("//") {
                let (parent, next) = (self.tree.innermost(), self.found.elements.len());
                let (whole, body) = (start..end, self.at..end);
                self.found.comments.push(Comment { whole, body, form: Form::Html, in_style: false, parent, next });
            }
            self.at = end;
        }
    }

    /// In a component, `<Input>` is not `<input>`.
    fn name(&mut self) -> Vec<u8> {
        let name = self.take_while(is_tag_name);
        if self.language == Language::Html { name.to_ascii_lowercase() } else { name.to_vec() }
    }

    fn attributes(&mut self) -> Tag<'a> {
        let has_code = matches!(self.language, Language::Svelte | Language::Astro);
        let mut tag = Tag::default();
        while let Some(byte) = self.peek() {
            match byte {
                // A tag that was never finished ends where the next thing starts.
                b'<' => break,
                b'>' | b'/' if self.eat(">") => break,
                b'/' if self.eat("/>") => return Tag { closes_itself: true, ..tag },
                b'/' if has_code && self.comment(&[Form::Line, Form::Block]) => {}
                b'{' if has_code => self.braces(),
                b'/' | b'=' | b' ' | b'\t' | b'\n' | b'\x0c' => self.at += 1,
                _ => {
                    let name = self.take_while(|byte| !byte.is_ascii_whitespace() && !b"=/<>".contains(&byte));
                    self.take_while(|byte| byte.is_ascii_whitespace());
                    let value = if self.eat("=") { self.value(name, has_code) } else { &[] };
                    if name == b"lang" || name == b"type" {
                        tag.content = value;
                    }
                }
            }
        }
        tag
    }

    fn value(&mut self, name: &[u8], has_code: bool) -> &'a [u8] {
        self.take_while(|byte| byte.is_ascii_whitespace());
        let start = self.at;
        let is_bound = self.language == Language::Vue && matches!(name, [b':' | b'@' | b'#', ..] | [b'v', b'-', ..]);
        match self.peek() {
            Some(b'{') if has_code => self.braces(),
            Some(b'`') if self.language == Language::Astro => self.quoted(b'`'),
            Some(quote @ (b'"' | b'\'')) if self.language == Language::Svelte => self.svelte_value(quote),
            Some(quote @ (b'"' | b'\'')) => {
                self.quoted(quote);
                // The value of a Vue directive is code, and eslint-plugin-vue obeys a comment in it.
                if is_bound && self.at < self.text.len() {
                    let end = std::mem::replace(&mut self.at, start + 1);
                    self.within(end - 1, Self::script);
                    self.at = end;
                }
            }
            _ => drop(self.take_while(|byte| !byte.is_ascii_whitespace() && byte != b'>')),
        }
        self.text.as_bytes().get(start..self.at).unwrap_or_default()
    }

    fn svelte_value(&mut self, quote: u8) {
        let start = self.at;
        self.at += 1;
        while let Some(byte) = self.peek() {
            if byte == b'{' {
                self.braces();
                continue;
            }
            self.at += 1;
            if byte == quote {
                return;
            }
        }
        self.salvage(start..self.text.len());
    }

    fn raw_content(&mut self, name: &[u8], content: &[u8]) {
        let rest = self.rest();
        let closes = |at: &usize| {
            rest[at + 1..]
                .strip_prefix(b"/")
                .and_then(|tag| tag.get(..name.len()))
                .is_some_and(|it| it.eq_ignore_ascii_case(name))
        };
        let Some(length) = memchr::memchr_iter(b'<', rest).find(closes) else {
            return self.salvage(self.at..self.text.len());
        };
        let content = String::from_utf8_lossy(content).to_ascii_lowercase();
        let is_any_of = |words: &[&str]| words.iter().any(|word| content.contains(word));
        self.within(self.at + length, |lexer| match name {
            b"script" if is_any_of(&["json", "template", "html", "plain", "importmap"]) => {}
            b"script" if is_any_of(&["jsx", "tsx"]) => {
                let language = std::mem::replace(&mut lexer.language, Language::Script);
                lexer.script();
                lexer.language = language;
            }
            b"script" => lexer.script(),
            b"style" => {
                lexer.in_style = true;
                lexer.style(is_any_of(&["scss", "sass", "less", "styl"]));
                lexer.in_style = false;
            }
            _ => {}
        });
    }

    /// `{#if …}` and `{/if}` nest as tags do. Any other braces hold an expression.
    fn svelte_tag(&mut self) {
        match self.rest() {
            [_, b'/', letter, ..] if letter.is_ascii_alphabetic() => self.closing(b'}', b"#"),
            [_, b'#', rest @ ..] => {
                let length = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
                let block = self.open(self.at, [b"#", &rest[..length]].concat());
                self.braces();
                self.found.elements[block].opening_tag_end = self.at;
            }
            _ => self.braces(),
        }
    }

    fn closing(&mut self, last: u8, mark: &[u8]) {
        self.at += 2;
        let name = [mark, &self.name()].concat();
        self.take_while(|byte| byte.is_ascii_whitespace());
        self.at += usize::from(self.peek() == Some(last));
        self.close(&name, self.at);
    }

    fn open(&mut self, start: usize, name: Vec<u8>) -> usize {
        let element = self.found.elements.len();
        let parent = self.tree.innermost();
        self.found.elements.push(Element { whole: start..self.text.len(), opening_tag_end: start, parent });
        *self.tree.counts.entry(name.clone()).or_default() += 1;
        self.tree.open.push((element, name));
        element
    }

    /// Ends the innermost element of this name, and all that are still open inside it.
    fn close(&mut self, name: &[u8], end: usize) {
        if self.tree.counts.get(name).is_none_or(|count| *count == 0) {
            return;
        }
        while let Some((element, open)) = self.tree.open.pop() {
            self.found.elements[element].whole.end = end;
            let is_wanted = open == name;
            self.tree.counts.entry(open).and_modify(|count| *count -= 1);
            if is_wanted {
                return;
            }
        }
    }
}

pub fn is_void(name: &[u8]) -> bool {
    let void = "area base br col embed hr img input link meta source track wbr";
    name.len() <= 6 && void.split(' ').any(|void| void.as_bytes() == name)
}
