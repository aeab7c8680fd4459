//! One comment's effect on one rule: how strong it is and which code lines it covers.

use std::ops::Range;

use serde::Serialize;

use super::directive::{Action, Linter, Selector};
use super::source::{CodeLine, Note, Source};
use crate::guard::rules::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, tsify::Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Warn,
    Off,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Force {
    pub strength: Strength,
    /// Current linters skip it where it stands, though an old one may not.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// By its form, not by the number of lines it happens to cover.
    OneLine,
    Span,
    /// Nothing ends it.
    Open,
}

pub struct Suppression {
    /// Where its comment starts.
    pub at: usize,
    pub wording: u64,
    pub force: Force,
    pub shape: Shape,
    pub is_rule_less: bool,
    /// Places among the code lines.
    pub lines: Range<usize>,
}

/// One linter's reading of one comment, as it bears on one rule.
struct Entry<'a> {
    note: &'a Note,
    linter: Linter,
    action: Action,
    selector: &'a Selector,
}

impl Force {
    pub fn is_at_least(self, other: Self) -> bool {
        self.strength >= other.strength && self.is_doubtful <= other.is_doubtful
    }
}

/// A file's suppressions of one rule, in the order of their comments.
pub fn of_rule(source: &Source, code: &[CodeLine], rule: &Rule) -> Vec<Suppression> {
    let entries = entries(source, rule);
    let settings = Settings::of(&entries);
    let mut suppressions: Vec<Suppression> = Vec::new();
    for (index, (entry, enable)) in entries.iter().zip(enables(&entries)).enumerate() {
        let (Some(force), (range, shape)) = (settings.force(index, entry), reach(source, entry, enable)) else {
            continue;
        };
        let first = code.partition_point(|line| line.span.end <= range.start);
        let end = if range.is_empty() { first } else { code.partition_point(|line| line.span.start < range.end) };
        let (at, wording) = (entry.note.comment.whole.start, entry.note.wording);
        let is_rule_less = matches!(entry.selector, Selector::RuleLess(_));
        match suppressions.last_mut() {
            // Two linters read this comment. It reaches as far as it does for either.
            Some(same) if same.at == at && same.lines.start == first => {
                same.lines.end = same.lines.end.max(end);
                same.shape = if same.shape == Shape::OneLine || shape == Shape::Open { shape } else { same.shape };
                same.is_rule_less &= is_rule_less;
            }
            _ => suppressions.push(Suppression { at, wording, force, shape, is_rule_less, lines: first..end }),
        }
    }
    suppressions
}

fn entries<'a>(source: &'a Source, rule: &Rule) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    for note in &source.notes {
        let mut is_set = false;
        for directive in &note.directives {
            for selector in directive.rules.iter().filter(|selector| selector.takes_in(rule)) {
                // Of a comment's settings for one rule, only the winning one counts.
                if !std::mem::replace(&mut is_set, matches!(directive.action, Action::Set { .. })) {
                    entries.push(Entry { note, linter: directive.linter, action: directive.action, selector });
                }
            }
        }
    }
    entries
}

/// For each disable, where the enable that ends it starts.
fn enables(entries: &[Entry]) -> Vec<Option<usize>> {
    let mut ends = vec![None; entries.len()];
    let mut open: [Vec<usize>; 9] = Default::default();
    for (index, entry) in entries.iter().enumerate() {
        // Biome's `-end` closes the newest `-start` of the very same category. Any other enable closes all.
        let open = &mut open[match (entry.linter, entry.selector) {
            (Linter::Biome, Selector::Group(_)) => 7,
            (Linter::Biome, Selector::RuleLess(_)) => 8,
            (linter, _) => linter as usize,
        }];
        if entry.action == Action::Disable {
            open.push(index);
        } else if entry.action == Action::Enable {
            let kept = if entry.linter == Linter::Biome { open.len().saturating_sub(1) } else { 0 };
            open.drain(kept..).for_each(|disable| ends[disable] = Some(entry.note.comment.whole.start));
        }
    }
    ends
}

/// The part of the text that an entry covers.
fn reach(source: &Source, entry: &Entry, enable: Option<usize>) -> (Range<usize>, Shape) {
    let comment = &entry.note.comment;
    let (after, file_end) = (comment.whole.end, source.text.len());
    let line = |at: usize, further: usize| (source.line(source.line_number(at) + further), Shape::OneLine);
    let next = source.elements.get(comment.next).filter(|element| element.parent == comment.parent);
    match entry.action {
        Action::SameLine => line(comment.whole.start, 0),
        Action::NextLine => line(after, 1),
        Action::NextCode => line(entry.note.next_code, 0),
        Action::NextElement => (next.map_or(after..after, |element| element.whole.clone()), Shape::Span),
        Action::NextTag => (next.map_or(after..after, |it| it.whole.start..it.opening_tag_end), Shape::Span),
        Action::RestOfParent => {
            (after..comment.parent.map_or(file_end, |it| source.elements[it].whole.end), Shape::Span)
        }
        Action::Disable | Action::Enable => {
            enable.map_or((after..file_end, Shape::Open), |end| (after..end, Shape::Span))
        }
        Action::WholeFile | Action::Set { .. } => (0..file_end, Shape::Open),
    }
}

/// Of several settings for one rule, ESLint 8 keeps the last and later versions keep the first.
struct Settings {
    current: [Option<usize>; 2],
    outdated: [Option<usize>; 2],
}

impl Settings {
    fn of(entries: &[Entry]) -> Self {
        let linters = [Linter::Eslint, Linter::Template];
        let is_current = |entry: &Entry| matches!(entry.action, Action::Set { is_outdated: false, .. });
        let is_setting = |entry: &Entry| matches!(entry.action, Action::Set { .. });
        Self {
            current: linters.map(|linter| entries.iter().position(|it| it.linter == linter && is_current(it))),
            outdated: linters.map(|linter| entries.iter().rposition(|it| it.linter == linter && is_setting(it))),
        }
    }

    /// Absent for an entry that silences nothing.
    fn force(&self, index: usize, entry: &Entry) -> Option<Force> {
        let (strength, is_doubtful) = match entry.action {
            Action::Enable => return None,
            Action::Set { strength, .. } if self.current.contains(&Some(index)) => (strength?, false),
            Action::Set { strength, .. } => (strength.filter(|_| self.outdated.contains(&Some(index)))?, true),
            Action::WholeFile => (Strength::Off, !entry.note.is_at_top),
            _ => (Strength::Off, false),
        };
        Some(Force { strength, is_doubtful })
    }
}
