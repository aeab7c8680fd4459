//! JavaScript and TypeScript, with JSX.

use super::markup::is_void;
use super::{Form, Language, Lexer, is_tag_name};

const SCRIPT_COMMENTS: [Form; 2] = [Form::Line, Form::Block];

/// What the lexer is inside of. A stack of these takes the place of recursion, so no nesting is too deep.
#[derive(Clone, Copy, PartialEq)]
enum Nest {
    Braces,
    Template,
    /// An opening tag. Once it holds an expression, it is known to be JSX.
    Tag {
        holds_code: bool,
    },
    Children,
}

#[derive(Default)]
struct State {
    /// With the place where each starts.
    nests: Vec<(Nest, usize)>,
    /// For each open parenthesis, whether it holds the condition of a statement.
    conditions: Vec<bool>,
    /// After a value, `/` divides and `<` compares. Elsewhere they start a regular expression and a tag.
    after_value: bool,
    last: Last,
    in_angular_component: bool,
}

/// The tokens that change what the next one means.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Other,
    Dot,
    Statement,
    TemplateKey,
    TemplateColon,
}

impl Lexer<'_> {
    /// Reads to the text's end.
    pub(super) fn script(&mut self) {
        self.read_script(State::default(), false);
    }

    /// Reads from an opening brace in markup to the brace that closes it.
    pub(super) fn braces(&mut self) {
        let state = State { nests: vec![(Nest::Braces, self.at)], ..State::default() };
        self.at += 1;
        self.read_script(state, true);
    }

    fn read_script(&mut self, mut state: State, is_expression: bool) {
        while let Some(byte) = self.peek() {
            match state.nests.last().copied() {
                None if is_expression => return,
                None | Some((Nest::Braces, _)) => self.code(byte, &mut state),
                Some((Nest::Template, _)) => self.template(byte, &mut state),
                Some((Nest::Tag { holds_code }, start)) => self.jsx_tag(byte, start, holds_code, &mut state),
                Some((Nest::Children, _)) => self.jsx_children(byte, &mut state),
            }
        }
        // An open block hides nothing, but whatever else is still open may have swallowed comments.
        if let Some((_, start)) = state.nests.iter().find(|(nest, _)| is_expression || *nest != Nest::Braces) {
            self.salvage(*start..self.text.len());
        }
    }

    fn code(&mut self, byte: u8, state: &mut State) {
        if byte.is_ascii_whitespace() {
            self.at += 1;
        } else if is_word(byte) {
            self.word(state);
        } else if !(byte == b'/' && self.comment(&SCRIPT_COMMENTS)) {
            let last = std::mem::take(&mut state.last);
            state.after_value = self.punctuation(byte, last, state);
        }
    }

    fn word(&mut self, state: &mut State) {
        let word = self.take_while(is_word);
        let keyword = if state.last == Last::Dot { &[] } else { word };
        state.last = match keyword {
            b"if" | b"while" | b"for" => Last::Statement,
            b"template" => Last::TemplateKey,
            _ => Last::Other,
        };
        state.after_value = !matches!(
            keyword,
            b"return"
                | b"default"
                | b"case"
                | b"else"
                | b"do"
                | b"typeof"
                | b"void"
                | b"throw"
                | b"yield"
                | b"await"
                | b"in"
                | b"of"
        );
    }

    /// Says whether what it read ends a value.
    fn punctuation(&mut self, byte: u8, last: Last, state: &mut State) -> bool {
        match byte {
            b'"' | b'\'' | b'`' if last == Last::TemplateColon && self.angular_template(byte) => return true,
            b'"' | b'\'' => {
                let start = self.at;
                self.string(byte);
                if self.text.get(start + 1..self.at - 1) == Some("template") {
                    state.last = Last::TemplateKey;
                }
                return true;
            }
            b'/' if !state.after_value => {
                self.regular_expression();
                return true;
            }
            b'<' if self.language == Language::Astro && self.comment(&[Form::Html]) => return false,
            b'<' if !state.after_value && self.sees_jsx() => state.open(Nest::Tag { holds_code: false }, self.at),
            // A stray closing tag starts no regular expression.
            b'<' if self.sees("<<") || (self.sees("</") && !self.sees("</*") && !self.sees("<//")) => self.at += 1,
            b'+' | b'-' if self.eat("++") || self.eat("--") => return state.after_value,
            b'.' if self.eat("...") => return false,
            b'.' => state.last = Last::Dot,
            b'`' => state.open(Nest::Template, self.at),
            b'{' => state.open(Nest::Braces, self.at),
            b'}' => drop(state.nests.pop()),
            b'(' => state.conditions.push(last == Last::Statement),
            b'@' => state.in_angular_component |= self.language == Language::TypeScript && self.sees("@Component"),
            b':' if last == Last::TemplateKey && state.in_angular_component => state.last = Last::TemplateColon,
            _ => {}
        }
        self.at += 1;
        match byte {
            b')' => state.conditions.pop() != Some(true),
            b']' => true,
            // TypeScript's `width! / 2`.
            b'!' => state.after_value,
            _ => false,
        }
    }

    fn regular_expression(&mut self) {
        let (start, mut in_class) = (self.at, false);
        self.at += 1;
        while let Some(byte) = self.peek().filter(|byte| *byte != b'\n') {
            self.at += if byte == b'\\' { 2 } else { 1 };
            match byte {
                b'[' | b']' => in_class = byte == b'[',
                b'/' if !in_class => return,
                _ => {}
            }
        }
        self.salvage(start..self.at.min(self.text.len()));
    }

    fn template(&mut self, byte: u8, state: &mut State) {
        if self.eat("${") {
            return state.open(Nest::Braces, self.at);
        }
        self.at += if byte == b'\\' { 2 } else { 1 };
        if byte == b'`' {
            state.close();
        }
    }

    /// angular-eslint lints a component's inline template as HTML. False where the literal is never closed.
    fn angular_template(&mut self, quote: u8) -> bool {
        let mut is_escaped = false;
        let length = self.rest().iter().skip(1).position(|byte| {
            let ends = *byte == quote && !is_escaped;
            is_escaped = *byte == b'\\' && !is_escaped;
            ends
        });
        let Some(length) = length else { return false };
        self.at += 1;
        self.language = Language::Html;
        self.within(self.at + length, Self::markup);
        self.language = Language::TypeScript;
        self.at += 1;
        true
    }

    fn sees_jsx(&self) -> bool {
        // Svelte and Vue allow type assertions, and their scripts hardly ever hold JSX.
        let has_jsx = !matches!(self.language, Language::TypeScript | Language::Svelte | Language::Vue);
        has_jsx && self.rest().get(1).is_some_and(|next| *next == b'>' || (is_word(*next) && !next.is_ascii_digit()))
    }

    fn jsx_tag(&mut self, byte: u8, start: usize, holds_code: bool, state: &mut State) {
        match byte {
            b'/' if self.comment(&SCRIPT_COMMENTS) => {}
            b'/' if self.eat("/>") => {
                self.found.jsx_tags.push(start);
                state.close();
            }
            b'"' | b'\'' => self.quoted(byte),
            b'{' => {
                state.nests.pop();
                state.open(Nest::Tag { holds_code: true }, start);
                state.open(Nest::Braces, self.at);
                self.at += 1;
            }
            b'>' => {
                self.at += 1;
                self.found.jsx_tags.push(start);
                state.close();
                if self.has_children(start) {
                    state.open(Nest::Children, start);
                }
            }
            b'<' => self.type_arguments(),
            // `<T,>(value: T) => …` and `<T extends U[]>(…)` are type parameters.
            b',' | b'(' | b')' | b'[' | b'|' | b'&' | b';' if !holds_code => state.close(),
            _ => self.at += 1,
        }
    }

    /// `<Select<Option> …>`.
    fn type_arguments(&mut self) {
        let (start, mut depth) = (self.at, 0);
        while let Some(byte) = self.peek() {
            if self.eat("=>") || self.comment(&SCRIPT_COMMENTS) {
                continue;
            }
            self.at += 1;
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            if depth == 0 {
                return;
            }
        }
        self.salvage(start..self.text.len());
    }

    /// Not so for `<T>(value: T) => …`, nor for Astro's `<img>`, unless a tag somewhere closes them.
    fn has_children(&self, start: usize) -> bool {
        let name_at = |at: usize| {
            let rest = &self.whole.as_bytes()[at..];
            &rest[..rest.iter().take_while(|byte| is_tag_name(**byte)).count()]
        };
        let name = name_at(start + 1);
        if !is_void(name) && !self.sees("(") {
            return true;
        }
        let closed = self.closed_tags.get_or_init(|| {
            let mut names: Vec<_> = self.whole.match_indices("</").map(|(at, _)| name_at(at + 2)).collect();
            names.sort_unstable();
            names
        });
        closed.binary_search(&name).is_ok()
    }

    fn jsx_children(&mut self, byte: u8, state: &mut State) {
        match byte {
            b'<' if self.language == Language::Astro && self.comment(&[Form::Html]) => return,
            b'<' if self.eat("</") => {
                self.take_while(|byte| is_tag_name(byte) || byte.is_ascii_whitespace());
                self.eat(">");
                return state.close();
            }
            b'<' => state.open(Nest::Tag { holds_code: false }, self.at),
            b'{' => state.open(Nest::Braces, self.at),
            _ => {}
        }
        self.at += 1;
    }
}

impl State {
    fn open(&mut self, nest: Nest, start: usize) {
        self.nests.push((nest, start));
        self.after_value = false;
    }

    fn close(&mut self) {
        self.nests.pop();
        self.after_value = true;
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || byte == b'_' || byte == b'$'
}
