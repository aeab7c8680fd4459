//! Finds a file's comments without parsing it, since a half-written file must be searched too.
//!
//! Where a file stops making sense, [`Lexer::salvage`] takes anything that looks like a directive for one.

mod markdown;
mod markup;
mod script;
mod style;

use std::cell::OnceCell;
use std::ops::Range;

use self::markup::Tree;
pub use crate::file_kinds::Language;

/// The words that a directive starts with.
pub const DIRECTIVE_WORDS: [&str; 6] =
    ["eslint", "stylelint-", "oxlint-", "biome-ignore", "svelte-ignore", "html-validate-"];

pub struct Comment {
    pub whole: Range<usize>,
    /// What stands between its delimiters.
    pub body: Range<usize>,
    pub form: Form,
    /// It stands in a `<style>` element.
    pub in_style: bool,
    /// The element around it, and the first to start after it, as places in [`Lexed::elements`].
    pub parent: Option<usize>,
    pub next: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Line,
    Block,
    Html,
}

/// An element of markup, or a Svelte block such as `{#if}`.
pub struct Element {
    pub whole: Range<usize>,
    pub opening_tag_end: usize,
    pub parent: Option<usize>,
}

#[derive(Default)]
pub struct Lexed {
    pub comments: Vec<Comment>,
    pub elements: Vec<Element>,
    /// Where each opening tag of JSX starts.
    pub jsx_tags: Vec<usize>,
}

/// Whether a script holds JSX, and not just markup in its strings or comments.
pub fn has_jsx(script: &str) -> bool {
    (script.contains("</") || script.contains("/>"))
        && !lex(&script.replace('\r', "\n"), Language::Script).jsx_tags.is_empty()
}

/// The text's lines must end in `\n` alone.
pub fn lex(text: &str, language: Language) -> Lexed {
    let mut lexer = Lexer {
        whole: text,
        text,
        language,
        at: 0,
        in_style: false,
        found: Lexed::default(),
        tree: Tree::default(),
        closed_tags: OnceCell::new(),
    };
    match language {
        Language::Script | Language::TypeScript => lexer.script(),
        Language::Html | Language::Vue | Language::Svelte | Language::Astro => lexer.markup(),
        Language::Mdx | Language::Markdown => lexer.markdown(),
        Language::Css | Language::Scss => lexer.style(language == Language::Scss),
    }
    lexer.found
}

struct Lexer<'a> {
    whole: &'a str,
    /// Ends where the part being read ends, such as a `<script>` element.
    text: &'a str,
    language: Language,
    /// May lie inside a character, so the text is read as bytes and cut only at ASCII.
    at: usize,
    in_style: bool,
    found: Lexed,
    tree: Tree,
    /// The sorted names of all closing tags.
    closed_tags: OnceCell<Vec<&'a [u8]>>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn sees(&self, wanted: &str) -> bool {
        self.rest().starts_with(wanted.as_bytes())
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let is_next = self.sees(wanted);
        self.at += if is_next { wanted.len() } else { 0 };
        is_next
    }

    fn take_while(&mut self, fits: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let taken = &rest[..rest.iter().position(|byte| !fits(*byte)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn find(&self, wanted: &str) -> Option<usize> {
        let rest = self.rest();
        let mut starts = memchr::memchr_iter(*wanted.as_bytes().first()?, rest);
        starts.find(|start| rest[*start..].starts_with(wanted.as_bytes())).map(|start| self.at + start)
    }

    fn line_end(&self) -> usize {
        self.find("\n").unwrap_or(self.text.len())
    }

    /// Reads the text up to `end` as a part with a syntax of its own.
    fn within(&mut self, end: usize, read: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.text, &self.whole[..end]);
        read(self);
        (self.text, self.at) = (outer, end);
    }

    /// Takes a comment of one of these forms, if one starts here.
    fn comment(&mut self, forms: &[Form]) -> bool {
        let Some(form) = forms.iter().copied().find(|form| self.sees(form.delimiters().0)) else {
            return false;
        };
        if !self.take_comment(form, true) {
            self.salvage(self.at..self.text.len());
        }
        true
    }

    /// Says whether the comment was closed. One that is not is taken to end with its line.
    fn take_comment(&mut self, form: Form, may_close: bool) -> bool {
        let (opener, closer) = form.delimiters();
        let start = self.at;
        // The closer of `<!-->` overlaps its opener.
        self.at += 2;
        let closed = if may_close { self.find(closer) } else { None };
        let end = closed.unwrap_or_else(|| self.line_end());
        self.at = if closed.is_some() && form != Form::Line { end + closer.len() } else { end };
        self.found.comments.push(Comment {
            whole: start..self.at,
            body: end.min(start + opener.len())..end,
            form,
            in_style: self.in_style,
            parent: self.tree.innermost(),
            next: self.found.elements.len(),
        });
        closed.is_some() || form == Form::Line
    }

    /// Reads a range again, taking every comment that starts with a directive's word, wherever it stands.
    fn salvage(&mut self, range: Range<usize>) {
        let sound = self.found.comments.partition_point(|comment| comment.whole.start < range.start);
        self.found.comments.truncate(sound);
        self.at = range.start;
        let mut forms = [(Form::Line, true), (Form::Block, true), (Form::Html, true)];
        while self.at < range.end {
            match forms.iter_mut().find(|(form, _)| self.sees_directive(*form)) {
                Some((form, may_close)) => *may_close = self.take_comment(*form, *may_close),
                None => self.at += 1,
            }
        }
        // What follows a comment that never closes is no sounder than the range.
        if range.end < self.text.len() && forms.iter().any(|(_, closes)| !closes) {
            self.salvage(self.at..self.text.len());
        }
    }

    fn sees_directive(&self, form: Form) -> bool {
        self.rest().strip_prefix(form.delimiters().0.as_bytes()).is_some_and(|body| {
            let padding = body.iter().take_while(|byte| byte.is_ascii_whitespace() || b"*[".contains(byte)).count();
            DIRECTIVE_WORDS.iter().any(|word| body[padding..].starts_with(word.as_bytes()))
        })
    }

    /// Skips a string of a script or a style sheet. One that is still open at its line's end is no string.
    fn string(&mut self, quote: u8) {
        let start = self.at;
        self.at += 1;
        while let Some(byte) = self.peek().filter(|byte| *byte != b'\n') {
            self.at += if byte == b'\\' { 2 } else { 1 };
            if byte == quote {
                return;
            }
        }
        self.salvage(start..self.at.min(self.text.len()));
    }
}

impl Form {
    fn delimiters(self) -> (&'static str, &'static str) {
        match self {
            Self::Line => ("//", "\n"),
            Self::Block => ("/*", "*/"),
            Self::Html => ("<!--", "-->"),
        }
    }
}

fn is_tag_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_$-.:".contains(&byte)
}
