//! Which code line of the after text is which of the before text.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use super::subsequence;

/// These bound the work for each block, since blocks may overlap.
const LONGEST_BLOCK: usize = 200;
const FURTHEST_CLUE: usize = 12;

/// Both texts' lines as numbers, equal where the lines are.
pub struct Numbered {
    before: Vec<usize>,
    after: Vec<usize>,
}

pub struct Pairing {
    /// For each after line.
    pub fates: Vec<LineFate>,
    /// For each place in the before text, how many removed lines come before it.
    removed: Vec<usize>,
    /// How many pairs kept their order.
    in_order: usize,
}

#[derive(Clone, PartialEq)]
pub enum LineFate {
    /// With its place in the before text.
    Paired(usize),
    /// With the before lines of its gap.
    Changed(Range<usize>),
}

impl Numbered {
    pub fn new<T: Hash + Eq>(before: impl Iterator<Item = T>, after: impl Iterator<Item = T>) -> Self {
        let mut numbers = HashMap::new();
        let mut number = |line| {
            let next = numbers.len();
            *numbers.entry(line).or_insert(next)
        };
        Self { before: before.map(&mut number).collect(), after: after.map(&mut number).collect() }
    }

    /// Ties each covered block that came through the edit whole to its old self, wherever it now stands.
    ///
    /// Lines such as `<div` repeat, so a block is known by a line in it, or just after it, that each text has once.
    pub fn pin(&mut self, before_blocks: &[Range<usize>], after_blocks: &[Range<usize>]) {
        let (before, after) = (self.before.clone(), self.after.clone());
        let first_unused = before.len() + after.len();
        let (mut counts, mut places) = (vec![[0, 0]; first_unused], vec![0; first_unused]);
        for (at, line) in before.iter().enumerate() {
            counts[*line][0] += 1;
            places[*line] = at;
        }
        after.iter().for_each(|line| counts[*line][1] += 1);
        let old_start = |block: &Range<usize>| {
            let offset =
                after[block.start..].iter().take(block.len() + FURTHEST_CLUE).position(|it| counts[*it] == [1, 1])?;
            let start = places[after[block.start + offset]].checked_sub(offset)?;
            before_blocks.binary_search_by_key(&(start, start + block.len()), |old| (old.start, old.end)).ok()?;
            before[start..].starts_with(&after[block.start..][..block.len().max(offset)]).then_some(start)
        };
        for block in after_blocks.iter().filter(|block| block.len() <= LONGEST_BLOCK) {
            for (old, new) in old_start(block).into_iter().flat_map(|start| (start..).zip(block.clone())) {
                if self.before[old] == self.after[new] {
                    (self.before[old], self.after[new]) = (first_unused + old, first_unused + old);
                }
            }
        }
    }

    /// Tells apart equal lines that have different marks.
    pub fn with_marks(&self, before: &[u64], after: &[u64]) -> Self {
        Self::new(self.before.iter().zip(before), self.after.iter().zip(after))
    }
}

impl Pairing {
    /// Pairs equal lines in order, and then those left over as moved. Each view pairs what the earlier ones left.
    /// In the last view, only the after lines that `may_move` accepts are paired as moved.
    pub fn new(views: &[&Numbered], may_move: &dyn Fn(usize) -> bool) -> Self {
        let (before_count, after_count) = (views[0].before.len(), views[0].after.len());
        let mut pairs = Vec::new();
        for view in views {
            pairs = fill_gaps(view, &pairs);
        }
        let mut fates = Vec::with_capacity(after_count);
        let mut is_paired = vec![false; before_count];
        for (before, after) in gaps(&pairs, before_count, after_count) {
            fates.resize(after.end, LineFate::Changed(before.clone()));
            if let Some(is_paired) = is_paired.get_mut(before.end) {
                *is_paired = true;
                fates.push(LineFate::Paired(before.end));
            }
        }
        for (place, view) in views.iter().enumerate() {
            pair_moved(view, &mut fates, &mut is_paired, |line| place + 1 < views.len() || may_move(line));
        }
        Self { fates, removed: running_count(is_paired.iter().map(|is_paired| !is_paired)), in_order: pairs.len() }
    }

    pub fn before_count(&self) -> usize {
        self.removed.len() - 1
    }

    /// Whether any of these before lines was removed.
    pub fn removes_any(&self, lines: Range<usize>) -> bool {
        !lines.is_empty() && self.removed[lines.start] < self.removed[lines.end]
    }

    /// Whether this explains the edit as well as `other`: as many lines keep their order, or more their neighbour.
    pub fn is_as_likely_as(&self, other: &Self) -> bool {
        self.in_order >= other.in_order || self.kept_neighbours() > other.kept_neighbours()
    }

    fn kept_neighbours(&self) -> usize {
        self.fates
            .windows(2)
            .filter(|two| matches!(two, [LineFate::Paired(one), LineFate::Paired(next)] if one + 1 == *next))
            .count()
    }
}

/// For each place, how many that come before it hold.
pub fn running_count(all: impl Iterator<Item = bool>) -> Vec<usize> {
    let mut counts = vec![0];
    all.for_each(|holds| counts.push(counts[counts.len() - 1] + usize::from(holds)));
    counts
}

/// The before and after lines that precede each pair, and those that follow the last.
fn gaps(
    pairs: &[(usize, usize)],
    before_end: usize,
    after_end: usize,
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let starts = [(0, 0)].into_iter().chain(pairs.iter().map(|(old, new)| (old + 1, new + 1)));
    starts
        .zip(pairs.iter().copied().chain([(before_end, after_end)]))
        .map(|(start, end)| (start.0..end.0, start.1..end.1))
}

fn fill_gaps(view: &Numbered, pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut filled = Vec::new();
    for (before, after) in gaps(pairs, view.before.len(), view.after.len()) {
        let inner = subsequence::longest(&view.before[before.clone()], &view.after[after.clone()]);
        filled.extend(inner.into_iter().map(|(old, new)| (before.start + old, after.start + new)));
        filled.push((before.end, after.end));
    }
    filled.pop();
    filled
}

fn pair_moved(view: &Numbered, fates: &mut [LineFate], is_paired: &mut [bool], may_move: impl Fn(usize) -> bool) {
    let mut left: HashMap<usize, Vec<usize>> = HashMap::new();
    for (at, line) in view.before.iter().enumerate().rev().filter(|(at, _)| !is_paired[*at]) {
        left.entry(*line).or_default().push(at);
    }
    for (line, fate) in fates.iter_mut().enumerate().filter(|(_, fate)| matches!(fate, LineFate::Changed(_))) {
        if let Some(at) = left.get_mut(&view.after[line]).filter(|_| may_move(line)).and_then(Vec::pop) {
            *fate = LineFate::Paired(at);
            is_paired[at] = true;
        }
    }
}
