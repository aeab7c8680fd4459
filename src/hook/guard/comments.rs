//! Comments that turn accessibility rules off or down, and whether an edit widens them.
//!
//! The `lexer` finds the comments, `directive` reads each as the linters do, `suppression` works out the code lines
//! that it covers, `pairing` matches those lines across the edit, and `widening` compares.

mod directive;
mod pairing;
mod setting;
mod source;
mod subsequence;
mod suppression;
mod widening;

use std::ops::Range;

use cora_base::lexer::{DIRECTIVE_WORDS, Language};
use cora_base::{file_kinds::FileKind, order, path::Path};
use serde::Serialize;
use tsify::Tsify;

use self::pairing::{Numbered, Pairing};
use self::source::{CodeLine, Source};
pub use self::suppression::Strength;
use self::suppression::Suppression;
use super::rules::{Family, Rule};

/// Each rule costs a pass over the file. One past this many counts as widened without being compared.
const MOST_RULES: usize = 128;

/// One comment's effect on one accessibility rule.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Silenced {
    /// The comment's line, counted from 1.
    pub line: usize,
    /// Absent where the comment names no single rule, and so takes in all.
    pub rule: Option<String>,
    pub strength: Strength,
    /// The first and last line that it covers, unless it covers no code.
    pub covers: Option<(usize, usize)>,
}

/// What a file's comments silence, in the order of their lines.
pub fn suppressions(path: &Path, text: &str) -> Vec<Silenced> {
    let file = File::new(Source::read(path, text));
    let (rules, _) = rules_of(&[&file.source]);
    let all = rules.iter().flat_map(|rule| {
        file.counted(rule, is_ui(path)).iter().map(|suppression| file.show(rule, suppression)).collect::<Vec<_>>()
    });
    tidy(all.collect())
}

/// What an edit silences that was not silenced before. A new file has an empty `before`.
pub fn widened(path: &Path, before: &str, after: &str) -> Vec<Silenced> {
    widened_by_move(path, before, path, after)
}

/// The same for a file that also changes its name, and perhaps with it what counts as a comment.
pub fn widened_by_move(from: &Path, before: &str, to: &Path, after: &str) -> Vec<Silenced> {
    if may_hold_directive(to, after) { compare(from, before, to, after) } else { Vec::new() }
}

/// Most edits never come here, so V8 need not compile it for them.
#[inline(never)]
fn compare(from: &Path, before: &str, to: &Path, after: &str) -> Vec<Silenced> {
    let source = Source::read(to, after);
    if source.mentions().next().is_none() {
        return Vec::new();
    }
    let (old, new) = (File::new(Source::read(from, before)), File::new(source));
    let (rules, too_many) = rules_of(&[&new.source, &old.source]);
    if let Some((rule, at)) = too_many.filter(|_| old.source.text != new.source.text) {
        let line = new.source.line_number(at);
        return vec![Silenced { line, rule: Some(rule.name), strength: Strength::Off, covers: None }];
    }
    let (elders, youngers): (Vec<_>, Vec<_>) =
        rules.iter().map(|rule| (old.counted(rule, true), new.counted(rule, is_ui(to)))).unzip();
    let wider = |pairing: &Pairing| -> Vec<Silenced> {
        let by_rule = rules.iter().zip(elders.iter().zip(&youngers));
        let found = by_rule
            .flat_map(|(rule, (old, new))| widening::wider(old, new, pairing).into_iter().map(move |it| (rule, it)));
        found.map(|(rule, suppression)| new.show(rule, suppression)).collect()
    };

    let mut lines = Numbered::new(old.texts(), new.texts());
    lines.pin(&blocks(&elders), &blocks(&youngers));
    let plain = Pairing::new(&[&lines], &|_| true);
    let mut found = wider(&plain);
    if !found.is_empty() {
        // In a block that was edited, the first pairing may have taken a covered `</div>` for its uncovered twin.
        // And a `}}` that goes here and comes there has not moved: only a line that opens a tag brings a finding along.
        let marked = lines.with_marks(&old.marks(&elders), &new.marks(&youngers));
        let careful = Pairing::new(&[&marked, &lines], &|line| new.code[line].opens_tag());
        let fewer = careful.is_as_likely_as(&plain).then(|| wider(&careful)).filter(|it| it.len() < found.len());
        found = fewer.unwrap_or(found);
    }
    tidy(found)
}

/// Whether an edit might widen something, where only the `piece` of text that it brings and takes away is known.
pub fn may_widen(path: &Path, before: &str, piece: &str) -> bool {
    let has_suppressions = || {
        let source = Source::read(path, before);
        source.mentions().any(|(rule, _)| is_ui(path) || !rule.name.is_empty())
    };
    may_hold_directive(path, piece)
        || (is_source(path) && piece.split(is_between_names).any(|name| Rule::eslint(name).is_some()))
        || (may_hold_directive(path, before) && has_suppressions())
}

fn is_between_names(character: char) -> bool {
    !character.is_alphanumeric() && !"@/-_".contains(character)
}

/// The fast path: few files hold any of these words.
fn may_hold_directive(path: &Path, text: &str) -> bool {
    is_source(path) && has_directive_word(text)
}

pub fn has_directive_word(text: &str) -> bool {
    DIRECTIVE_WORDS.iter().any(|word| text.contains(word))
}

/// Whether a piece of text would silence an accessibility rule in some kind of UI file.
pub fn silences_somewhere(piece: &str) -> bool {
    let code = format!("{piece}\n<a></a>\n");
    ["a.tsx", "a.svelte", "a.html", "a.scss"].iter().any(|name| !widened(&Path::new(name), "", &code).is_empty())
}

pub fn is_source(path: &Path) -> bool {
    Language::of(&path.extension()).is_some()
}

/// A rule-less comment counts only in these.
fn is_ui(path: &Path) -> bool {
    FileKind::Ui.includes(path)
}

/// The rules to compare, and the first that is one too many, with its place.
fn rules_of(sources: &[&Source]) -> (Vec<Rule>, Option<(Rule, usize)>) {
    let mut rules = vec![Rule::unnamed(Family::Eslint), Rule::unnamed(Family::Biome)];
    for (rule, at) in sources.iter().flat_map(|source| source.mentions()) {
        if rules.contains(&rule) {
            continue;
        }
        if rules.len() > MOST_RULES + 1 {
            return (rules, Some((rule, at)));
        }
        rules.push(rule);
    }
    (rules, None)
}

/// The distinct ranges of lines that are covered, sorted.
fn blocks(by_rule: &[Vec<Suppression>]) -> Vec<Range<usize>> {
    let mut blocks: Vec<_> = by_rule.iter().flatten().map(|it| it.lines.clone()).filter(|it| !it.is_empty()).collect();
    order::sort_by_key(&mut blocks, |block| (block.start, block.end));
    blocks.dedup();
    blocks
}

/// Sorts by line, and names no rule beside a comment's "all rules".
fn tidy(mut all: Vec<Silenced>) -> Vec<Silenced> {
    order::sort_by_key(&mut all, |it| (it.line, it.rule.is_some()));
    all.dedup_by(|it, first| it.line == first.line && first.rule.is_none() && it.covers == first.covers);
    all
}

struct File {
    source: Source,
    code: Vec<CodeLine>,
}

impl File {
    fn new(source: Source) -> Self {
        Self { code: source.code_lines(), source }
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.code.iter().map(|line| line.text.as_str())
    }

    fn counted(&self, rule: &Rule, counts_rule_less: bool) -> Vec<Suppression> {
        let mut all = suppression::of_rule(&self.source, &self.code, rule);
        all.retain(|suppression| counts_rule_less || !suppression.is_rule_less);
        all
    }

    /// For each code line, a number that stands for the rules that are silenced on it.
    fn marks(&self, by_rule: &[Vec<Suppression>]) -> Vec<u64> {
        let mut marks = vec![0_u64; self.code.len()];
        for suppressions in by_rule {
            let mut ends = vec![0; marks.len() + 1];
            suppressions.iter().for_each(|it| ends[it.lines.start] = it.lines.end.max(ends[it.lines.start]));
            let mut end = 0;
            for (line, mark) in marks.iter_mut().enumerate() {
                end = ends[line].max(end);
                *mark = mark.wrapping_mul(3).wrapping_add(u64::from(line < end));
            }
        }
        marks
    }

    fn show(&self, rule: &Rule, suppression: &Suppression) -> Silenced {
        let number = |line: &CodeLine| self.source.line_number(line.span.start);
        let covered = self.code.get(suppression.lines.clone()).unwrap_or_default();
        Silenced {
            line: self.source.line_number(suppression.at),
            rule: Some(rule.name.clone()).filter(|name| !name.is_empty()),
            strength: suppression.force.strength,
            covers: covered.first().map(number).zip(covered.last().map(number)),
        }
    }
}
