//! CSS, Sass and Less.

use super::{Form, Lexer};

impl Lexer<'_> {
    pub(super) fn style(&mut self, has_line_comments: bool) {
        let forms: &[Form] = if has_line_comments { &[Form::Block, Form::Line] } else { &[Form::Block] };
        while let Some(byte) = self.peek() {
            match byte {
                b'/' if self.comment(forms) => {}
                b'"' | b'\'' => self.string(byte),
                // An address needs no quotes, and holds slashes.
                b'u' if self.eat("url(") => drop(self.take_while(|byte| !b")\n\"'".contains(&byte))),
                b'\\' => self.at += 2,
                _ => self.at += 1,
            }
        }
    }
}
