//! Writes as much of an outline as there is room for, what matters most first.

use std::collections::HashMap;

use super::messages as text;
use super::outline::{OutlineLine, TreeOutline, is_among};
use crate::page::SourceLocation;

const AROUND_CONTENT: &str = "navigation banner contentinfo complementary";
const PROSE: &str = "text paragraph list listitem row cell term definition blockquote separator";
const DEEPEST_INDENT: usize = 12;
/// No line is shorter.
const LEAST_BYTES: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    /// The page's landmarks, which show what `selector` could name.
    Landmark,
    /// A dialog, or what is announced.
    Foreground,
    Content,
    OutsideMain,
    Navigation,
}

pub fn within(outline: &TreeOutline, room: usize) -> String {
    let order = by_precedence(&outline.lines);
    let write = |count: usize| write(&outline.lines, &order[..count]);
    let most = order.len().min(room / LEAST_BYTES);
    let whole = write(most);
    if whole.len() <= room {
        return whole;
    }
    let (mut fitting, mut too_many) = (0, most);
    while too_many - fitting > 1 {
        let middle = fitting.midpoint(too_many);
        *(if write(middle).len() <= room { &mut fitting } else { &mut too_many }) = middle;
    }
    write(fitting)
}

/// Within each part, controls and headings come before prose.
fn by_precedence(lines: &[OutlineLine]) -> Vec<usize> {
    let has_main = lines.iter().any(|line| line.role == "main");
    let outermost = if has_main { Precedence::OutsideMain } else { Precedence::Content };
    let mut parts = Vec::new();
    for line in lines {
        let is_live = line.states.iter().any(|state| state.starts_with("live="));
        parts.push(match line.parent.map_or(outermost, |parent| parts[parent]) {
            Precedence::Foreground => Precedence::Foreground,
            _ if is_live || is_among(line.role, "dialog alertdialog") => Precedence::Foreground,
            _ if line.role == "main" => Precedence::Content,
            _ if is_among(line.role, AROUND_CONTENT) => Precedence::Navigation,
            around => around,
        });
    }
    let mut order: Vec<usize> = (0..lines.len()).collect();
    order.sort_by_cached_key(|&index| {
        let line = &lines[index];
        let is_landmark = line.parent.is_none() && (line.role == "main" || is_among(line.role, AROUND_CONTENT));
        let is_prose = is_among(line.role, PROSE) && line.tab.is_none() && line.states.is_empty();
        (if is_landmark { Precedence::Landmark } else { parts[index] }, is_prose && line.repeats.is_none())
    });
    order
}

/// The chosen lines, and those that they hang from.
fn write(lines: &[OutlineLine], chosen: &[usize]) -> String {
    let mut is_shown = vec![false; lines.len()];
    for &index in chosen {
        let mut next = Some(index);
        while let Some(at) = next.filter(|at| !is_shown[*at]) {
            (is_shown[at], next) = (true, lines[at].parent);
        }
    }
    let left_out = || lines.iter().zip(&is_shown).filter(|(_, is_shown)| !**is_shown).map(|(line, _)| line);
    let mut is_cut = vec![false; lines.len()];
    left_out().filter_map(|line| line.parent).for_each(|parent| is_cut[parent] = true);

    let (mut written, mut depths, mut files) = (String::new(), vec![0; lines.len()], FileNames::default());
    let mut repeats = 0;
    for (index, line) in lines.iter().enumerate().filter(|(index, _)| is_shown[*index]) {
        depths[index] = line.parent.map_or(0, |parent| depths[parent] + 1);
        written += &"  ".repeat(depths[index].min(DEEPEST_INDENT));
        if let Some(folded) = line.repeats {
            repeats += folded.count;
            written += &text::repeats(folded.count, folded.tabs);
        } else {
            written += &words(line);
            written += &files.source(line, line.parent.map_or(&[], |parent| lines[parent].chain));
            written += if is_cut[index] { " …" } else { "" };
        }
        written.push('\n');
    }
    let stops = left_out().filter(|line| line.tab.is_some()).count();
    written + &text::left_out(repeats, left_out().count(), stops)
}

fn words(line: &OutlineLine) -> String {
    let mut words = vec![text::word(line.role)];
    words.extend((!line.name.is_empty()).then(|| text::quoted(&line.name)));
    words.extend((!line.states.is_empty()).then(|| format!("[{}]", line.states.join(", "))));
    words.extend((!line.description.is_empty()).then(|| format!("description={}", text::quoted(&line.description))));
    words.extend(line.tab.map(|number| format!("tab={number}")));
    words.join(" ")
}

/// A file has its whole path once, then its name, and none while it stays the same.
#[derive(Default)]
struct FileNames<'a> {
    /// What each name last stood for.
    paths: HashMap<&'a str, &'a str>,
    /// That of the last line with a source.
    last: &'a [SourceLocation],
}

impl<'a> FileNames<'a> {
    /// A control that a shared component renders is mostly fixed where that is used.
    fn source(&mut self, line: &OutlineLine<'a>, around: &[SourceLocation]) -> String {
        let Some(own) = line.chain.first() else { return String::new() };
        let mut source = match own.line {
            Some(number) if self.last.first().is_some_and(|last| last.file == own.file) => format!(" :{number}"),
            _ => format!(" {}", self.site(own)),
        };
        let above = std::mem::replace(&mut self.last, line.chain);
        let is_news =
            |caller: &&SourceLocation| line.tab.is_some() && !above.contains(caller) && !around.contains(caller);
        if let Some(caller) = line.chain.get(1).filter(is_news) {
            source += &format!(" (in {})", self.site(caller));
        }
        source
    }

    fn site(&mut self, site: &'a SourceLocation) -> String {
        let name = site.file.rsplit('/').next().unwrap_or_default();
        let file = text::path(if self.paths.insert(name, &site.file) == Some(&site.file) { name } else { &site.file });
        site.line.map_or_else(|| file.clone(), |line| format!("{file}:{line}"))
    }
}
