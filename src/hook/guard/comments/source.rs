//! A file taken apart into its directives and its code lines.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use cora_base::lexer::{self, Comment, Element, Language};
use cora_base::{json, path::Path};

use super::directive::{self, Directive, Selector};
use crate::guard::rules::Rule;

pub struct Source {
    /// Without a byte order mark, and with every line ending in `\n`.
    pub text: String,
    pub notes: Vec<Note>,
    pub elements: Vec<Element>,
    /// Where each line starts.
    line_starts: Vec<usize>,
}

/// A comment that some linter obeys.
pub struct Note {
    pub comment: Comment,
    pub directives: Vec<Directive>,
    /// The first place after it that is neither space nor comment.
    pub next_code: usize,
    /// Only space and comments come before it.
    pub is_at_top: bool,
    /// A hash of its words, whatever the space between them.
    pub wording: u64,
    /// The comment with its JSX braces.
    cut: Range<usize>,
}

/// A line without its directives, and with its whitespace collapsed. It is never empty.
pub struct CodeLine {
    pub text: String,
    /// From its first character in the source to its last.
    pub span: Range<usize>,
}

impl CodeLine {
    pub fn opens_tag(&self) -> bool {
        self.text.as_bytes().windows(2).any(|two| two[0] == b'<' && two[1].is_ascii_alphabetic())
    }
}

impl Source {
    pub fn read(path: &Path, text: &str) -> Self {
        let mut text = json::without_mark(text).to_owned();
        if text.contains('\r') || !text.is_ascii() {
            text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n");
        }
        let (notes, elements) = Language::of(&path.extension()).map_or_else(Default::default, |language| {
            let lexed = lexer::lex(&text, language);
            (notes(&text, lexed.comments, language), lexed.elements)
        });
        let line_starts = [0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)).collect();
        Self { text, notes, elements, line_starts }
    }

    /// Each rule that a directive names, and for each rule-less one its family's unnamed rest, with the place.
    pub fn mentions(&self) -> impl Iterator<Item = (Rule, usize)> {
        self.notes.iter().flat_map(|note| {
            note.directives.iter().flat_map(|directive| &directive.rules).map(|selector| match selector {
                Selector::One(rule) => (rule.clone(), note.comment.whole.start),
                Selector::Group(family) | Selector::RuleLess(family) => {
                    (Rule::unnamed(*family), note.comment.whole.start)
                }
            })
        })
    }

    /// Counted from 1.
    pub fn line_number(&self, at: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= at)
    }

    pub fn line(&self, number: usize) -> Range<usize> {
        let start = |index: usize| self.line_starts.get(index).copied().unwrap_or(self.text.len());
        start(number - 1)..start(number)
    }

    pub fn code_lines(&self) -> Vec<CodeLine> {
        let mut lines = Vec::new();
        let mut cuts = self.notes.iter().map(|note| &note.cut).peekable();
        let (mut line, mut has_space): (Option<CodeLine>, bool) = (None, false);
        for (at, character) in self.text.char_indices() {
            while cuts.next_if(|cut| cut.end <= at).is_some() {}
            if character == '\n' {
                lines.extend(line.take());
            } else if cuts.peek().is_some_and(|cut| cut.start <= at) {
            } else if character.is_whitespace() {
                has_space = true;
            } else {
                let line = line.get_or_insert_with(|| CodeLine { text: String::new(), span: at..at });
                if std::mem::take(&mut has_space) && !line.text.is_empty() {
                    line.text.push(' ');
                }
                line.text.push(character);
                line.span.end = at + character.len_utf8();
            }
        }
        lines.extend(line);
        lines
    }
}

fn notes(text: &str, comments: Vec<Comment>, language: Language) -> Vec<Note> {
    let after_space = |at: usize| text.len() - text[at..].trim_start().len();
    let cuts: Vec<_> = comments.iter().map(|comment| with_braces(text, comment.whole.clone())).collect();
    let top = cuts.iter().fold(after_space(0), |at, cut| if cut.start == at { after_space(cut.end) } else { at });

    let mut notes = Vec::new();
    // The start of the comment that follows, and of the code after that.
    let mut following = (usize::MAX, 0);
    for (comment, cut) in comments.into_iter().zip(cuts).rev() {
        let next = after_space(cut.end);
        let next_code = if next == following.0 { following.1 } else { next };
        following = (cut.start, next_code);
        let directives = directive::read(&text[comment.body.clone()], &comment, language);
        if !directives.is_empty() {
            let mut words = DefaultHasher::new();
            text[comment.body.clone()].split_whitespace().for_each(|word| word.hash(&mut words));
            notes.push(Note {
                is_at_top: cut.start < top,
                wording: words.finish(),
                comment,
                directives,
                next_code,
                cut,
            });
        }
    }
    notes.reverse();
    notes
}

fn with_braces(text: &str, comment: Range<usize>) -> Range<usize> {
    let (before, after) = (text[..comment.start].trim_end(), text[comment.end..].trim_start());
    match (before.strip_suffix('{'), after.strip_prefix('}')) {
        (Some(before), Some(after)) => before.len()..text.len() - after.len(),
        _ => comment,
    }
}
