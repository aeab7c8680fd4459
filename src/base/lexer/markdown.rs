//! MDX, whose comments stand in braces and in imports and exports, and Markdown, whose comments are HTML's.

use std::collections::HashMap;

use super::{Form, Language, Lexer};

impl<'a> Lexer<'a> {
    pub(super) fn markdown(&mut self) {
        let is_mdx = self.language == Language::Mdx;
        if self.sees("---\n") {
            self.at = self.find("\n---").map_or(self.at, |end| end + 1);
        }
        let mut ticks = Ticks::default();
        let mut starts_line = true;
        while let Some(byte) = self.peek() {
            if std::mem::replace(&mut starts_line, byte == b'\n') && self.block(is_mdx) {
                continue;
            }
            match byte {
                b'\\' if !self.sees("\\\n") => self.at += 2,
                b'`' => self.inline_code(&mut ticks),
                b'{' if is_mdx => self.braces(),
                b'<' if is_mdx && self.sees_tag() => self.mdx_tag(),
                b'<' if !is_mdx && self.comment(&[Form::Html]) => {}
                _ => self.at += 1,
            }
        }
    }

    /// Reads a code block or a script, if one starts on this line.
    fn block(&mut self, is_mdx: bool) -> bool {
        if is_mdx && (self.sees("import ") || self.sees("export ")) {
            self.module_block();
            return true;
        }
        let follows_blank_line = self.text.as_bytes()[..self.at].ends_with(b"\n\n");
        if !is_mdx && follows_blank_line && self.sees_indentation() {
            while self.sees_indentation() {
                self.at = self.line_end() + 1;
            }
            self.at -= 1;
            return true;
        }
        self.fence()
    }

    fn sees_indentation(&self) -> bool {
        self.sees("    ") || self.sees("\t")
    }

    /// Imports and exports run to an empty line, unless the code plainly goes on after it.
    fn module_block(&mut self) {
        let rest = self.rest();
        let goes_on = |next: &u8| b" \t})]".contains(next);
        let length = rest.windows(3).position(|bytes| bytes.starts_with(b"\n\n") && !goes_on(&bytes[2]));
        self.within(self.at + length.unwrap_or(rest.len()), Self::script);
    }

    fn fence(&mut self) -> bool {
        let start = self.at;
        let (opener, info) = self.fence_line();
        if opener.len() < 3 || (opener[0] == b'`' && info.contains(&b'`')) {
            self.at = start;
            return false;
        }
        // A fence that is never closed runs to the file's end, as Markdown has it.
        while self.eat("\n") {
            let (closer, info) = self.fence_line();
            if closer.starts_with(opener) && info.trim_ascii().is_empty() {
                break;
            }
        }
        true
    }

    /// Takes a line. Gives the run of fence marks that follows its quote and list marks, and what follows the run.
    fn fence_line(&mut self) -> (&'a [u8], &'a [u8]) {
        self.take_while(|byte| byte.is_ascii_digit() || b" \t>-*+.)".contains(&byte));
        let mark = self.peek().filter(|mark| b"`~".contains(mark));
        (self.take_while(|byte| Some(byte) == mark), self.take_while(|byte| byte != b'\n'))
    }

    /// A run of backticks opens code only where a run of the same length follows in its paragraph.
    fn inline_code(&mut self, ticks: &mut Ticks) {
        if self.at >= ticks.paragraph_end {
            *ticks = Ticks::of(self.text.as_bytes(), self.at, self.find("\n\n").unwrap_or(self.text.len()));
        }
        let length = self.take_while(|byte| byte == b'`').len();
        let later = ticks.starts.get(&length).and_then(|all| all.get(all.partition_point(|start| *start < self.at)));
        self.at = later.map_or(self.at, |start| start + length);
    }

    fn mdx_tag(&mut self) {
        self.at += 1;
        while let Some(byte) = self.peek().filter(|byte| !b"<>".contains(byte) && !self.sees("\n\n")) {
            match byte {
                b'"' | b'\'' if self.text.as_bytes()[self.at - 1] == b'=' => self.quoted(byte),
                b'{' => self.braces(),
                _ => self.at += 1,
            }
        }
    }
}

/// Where a paragraph's runs of backticks start, by their length.
#[derive(Default)]
struct Ticks {
    starts: HashMap<usize, Vec<usize>>,
    paragraph_end: usize,
}

impl Ticks {
    fn of(text: &[u8], mut at: usize, paragraph_end: usize) -> Self {
        let mut starts: HashMap<usize, Vec<usize>> = HashMap::new();
        for run in text[at..paragraph_end].chunk_by(|left, right| left == right) {
            if run[0] == b'`' {
                starts.entry(run.len()).or_default().push(at);
            }
            at += run.len();
        }
        Self { starts, paragraph_end }
    }
}
