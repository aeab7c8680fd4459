//! Applies a patch's hunks to a text, placing each where Codex would.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;

use super::patch::{Hunk, Mark};

const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// Absent where a hunk's lines are not in the text.
pub fn apply(before: &str, hunks: &[Hunk]) -> Option<String> {
    let whole_lines = whole_lines(before);
    let lines: Vec<_> = whole_lines.iter().map(|line| line.trim_end_matches(LINE_ENDS)).collect();
    let first_ending = lines.first().map(|line| &whole_lines[0][line.len()..]);
    let ending = first_ending.filter(|ending| !ending.is_empty()).unwrap_or("\n");
    let file = File { lines, indexes: Default::default() };
    let keep = |after: &mut String, lines: &[&str]| {
        lines.iter().for_each(|line| after.extend([*line, if line.ends_with(LINE_ENDS) { "" } else { ending }]));
    };

    let (mut after, mut appended) = (String::with_capacity(before.len()), String::new());
    let (mut copied, mut from) = (0, 0);
    for hunk in hunks {
        if let Some(anchor) = hunk.anchor {
            from = file.find(&[anchor], from, false)? + 1;
        }
        if hunk.lines.iter().all(|(mark, _)| *mark == Mark::Added) {
            appended.extend(hunk.lines.iter().flat_map(|(_, text)| [*text, ending]));
            continue;
        }
        let (start, lines) = place(&file, hunk, from)?;
        keep(&mut after, whole_lines.get(copied..start)?);
        copied = start;
        let mut is_replacing = false;
        for (mark, text) in lines {
            is_replacing = mark == Mark::Removed || (mark == Mark::Added && is_replacing);
            // What is added after the last line keeps the order of the patch.
            if copied == whole_lines.len() && !is_replacing {
                after += &std::mem::take(&mut appended);
            }
            match mark {
                Mark::Added => after.extend([text, ending]),
                Mark::Context => keep(&mut after, &whole_lines[copied..=copied]),
                Mark::Removed => {}
            }
            copied += usize::from(mark != Mark::Added);
        }
        from = copied;
    }
    keep(&mut after, &whole_lines[copied..]);
    Some(after + &appended)
}

/// Each with its ending, which for Codex may also be a lone carriage return.
fn whole_lines(mut text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let end = text.find(LINE_ENDS).map_or(text.len(), |at| at + if text[at..].starts_with("\r\n") { 2 } else { 1 });
        lines.push(&text[..end]);
        text = &text[end..];
    }
    lines
}

/// The hunk's first line in the file, and the lines of the hunk that apply there.
fn place<'a>(file: &File, hunk: &Hunk<'a>, from: usize) -> Option<(usize, Vec<(Mark, &'a str)>)> {
    let find = |lines: &[(Mark, &str)]| {
        let old: Vec<&str> = lines.iter().filter(|(mark, _)| *mark != Mark::Added).map(|(_, text)| *text).collect();
        file.find(&old, from, hunk.at_end)
    };
    let mut lines = hunk.lines.clone();
    if let Some(start) = find(&lines) {
        return Some((start, lines));
    }
    // A last empty line may stand for the file's final newline, so Codex tries again without it on either side.
    let last_old = lines.iter().rposition(|(mark, _)| *mark != Mark::Added).filter(|at| lines[*at].1.is_empty())?;
    if lines[last_old].0 == Mark::Context {
        lines[last_old].0 = Mark::Added;
    } else {
        lines.remove(last_old);
    }
    if let Some(at) = lines.iter().rposition(|(mark, _)| *mark != Mark::Removed).filter(|at| lines[*at].1.is_empty()) {
        if lines[at].0 == Mark::Context {
            lines[at].0 = Mark::Removed;
        } else {
            lines.remove(at);
        }
    }
    Some((find(&lines)?, lines))
}

/// From strict to loose. A match by one beats an earlier match by the next.
const SPELLINGS: [fn(&str) -> Cow<str>; 4] =
    [|line| line.into(), |line| line.trim_end().into(), |line| line.trim().into(), plain_punctuation];

struct File<'a> {
    lines: Vec<&'a str>,
    indexes: [OnceCell<Index<'a>>; SPELLINGS.len()],
}

/// Where each line occurs, so that a patch of many hunks does not search the whole file for each.
struct Index<'a> {
    lines: Vec<Cow<'a, str>>,
    places: HashMap<Cow<'a, str>, Vec<usize>>,
}

impl File<'_> {
    fn find(&self, wanted: &[&str], from: usize, at_end: bool) -> Option<usize> {
        if wanted.is_empty() {
            return Some(from);
        }
        let from = if at_end { from.max(self.lines.len().checked_sub(wanted.len())?) } else { from };
        SPELLINGS.iter().zip(&self.indexes).find_map(|(spell, index)| {
            let wanted: Vec<_> = wanted.iter().map(|line| spell(line)).collect();
            index.get_or_init(|| Index::new(self.lines.iter().map(|line| spell(line)).collect())).find(&wanted, from)
        })
    }
}

impl<'a> Index<'a> {
    fn new(lines: Vec<Cow<'a, str>>) -> Self {
        let mut places: HashMap<_, Vec<usize>> = HashMap::new();
        lines.iter().enumerate().for_each(|(at, line)| places.entry(line.clone()).or_default().push(at));
        Self { lines, places }
    }

    fn find(&self, wanted: &[Cow<str>], from: usize) -> Option<usize> {
        let places = |line: &str| self.places.get(line).map_or(&[][..], Vec::as_slice);
        let (offset, rarest) = wanted.iter().map(|line| places(line)).enumerate().min_by_key(|(_, all)| all.len())?;
        let starts = rarest[rarest.partition_point(|at| *at < from + offset)..].iter().map(|at| at - offset);
        starts.into_iter().find(|start| self.lines[*start..].starts_with(wanted))
    }
}

fn plain_punctuation(line: &str) -> Cow<'_, str> {
    let plain = |character| match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201b}' => '\'',
        '\u{201c}'..='\u{201f}' => '"',
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        other => other,
    };
    line.trim().chars().map(plain).collect()
}
