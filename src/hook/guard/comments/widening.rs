//! Whether a suppression reaches further than its elders: those before the edit, of the same rule and at least as strong.

use std::collections::HashSet;
use std::ops::Range;

use cora_base::order;

use super::pairing::{LineFate, Pairing, running_count};
use super::suppression::{Force, Shape, Suppression};

/// More would tell the user nothing new, and a search that fails is the costly one.
const MOST_FOUND: usize = 50;

/// Those of one rule's after suppressions that are wider.
pub fn wider<'a>(before: &[Suppression], after: &'a [Suppression], pairing: &Pairing) -> Vec<&'a Suppression> {
    let mut forces: Vec<Force> = Vec::new();
    for suppression in after {
        if !forces.contains(&suppression.force) {
            forces.push(suppression.force);
        }
    }
    let mut found = Vec::new();
    for force in forces {
        let elders = before.iter().filter(|elder| elder.force.is_at_least(force)).collect();
        let mut elders = Elders::new(elders, pairing);
        // Only a span can be continued by a span, so spans choose first.
        let of_shape =
            |is_line| after.iter().filter(move |it| it.force == force && (it.shape == Shape::OneLine) == is_line);
        found.extend(of_shape(false).chain(of_shape(true)).filter(|it| !elders.account_for(it)).take(MOST_FOUND));
    }
    found
}

struct Elders<'a> {
    pairing: &'a Pairing,
    wordings: HashSet<u64>,
    /// Running counts over the after lines: paired ones whose partner no elder covered, and changed ones inside no elder.
    uncovered: Vec<usize>,
    outside: Vec<usize>,
    one_liners: Pool,
    spans: Pool,
}

impl<'a> Elders<'a> {
    fn new(elders: Vec<&'a Suppression>, pairing: &'a Pairing) -> Self {
        let pool =
            |fits: fn(Shape) -> bool| Pool::new(elders.iter().filter(|it| fits(it.shape)).map(|it| it.lines.clone()));
        let one_liners = pool(|shape| shape == Shape::OneLine);
        let (spans, open) = (pool(|shape| shape != Shape::OneLine), pool(|shape| shape == Shape::Open));
        let count = pairing.before_count();
        let is_inside = |gap: &Range<usize>| {
            // Lines added at a file's edge lie beyond a suppression that something ends.
            let is_past_edge = gap.is_empty() && (gap.start == 0 || gap.end == count);
            (if is_past_edge { &open } else { &spans })
                .has_one_over(gap.start.saturating_sub(1)..count.min(gap.end + 1))
        };
        let is_covered = |line: usize| [&one_liners, &spans].iter().any(|pool| pool.has_one_over(line..line + 1));
        Self {
            pairing,
            wordings: elders.iter().map(|elder| elder.wording).collect(),
            uncovered: running_count(
                pairing.fates.iter().map(|it| matches!(it, LineFate::Paired(line) if !is_covered(*line))),
            ),
            outside: running_count(
                pairing.fates.iter().map(|it| matches!(it, LineFate::Changed(gap) if !is_inside(gap))),
            ),
            one_liners,
            spans,
        }
    }

    fn account_for(&mut self, suppression: &Suppression) -> bool {
        let Range { start, end } = suppression.lines;
        if start >= end {
            return self.wordings.contains(&suppression.wording);
        }
        self.uncovered[start] == self.uncovered[end]
            && (self.outside[start] == self.outside[end] || self.let_continue(suppression))
    }

    /// Spends an elder that covered a partner of one of its lines, or a removed line in a gap where it has a changed one.
    fn let_continue(&mut self, suppression: &Suppression) -> bool {
        let pairing = self.pairing;
        let mut last = None;
        let mut fates =
            pairing.fates[suppression.lines.clone()].iter().filter(|fate| last.replace(*fate) != Some(*fate));
        fates.any(|fate| {
            let take = |pool: &mut Pool| match fate {
                LineFate::Paired(line) => pool.take(*line..line + 1, |_| true),
                LineFate::Changed(gap) => pool.take(gap.clone(), |shared| pairing.removes_any(shared)),
            };
            (suppression.shape == Shape::OneLine && take(&mut self.one_liners)) || take(&mut self.spans)
        })
    }
}

/// The lines that elders cover, each of which can be taken once.
struct Pool {
    /// By their start.
    ranges: Vec<Range<usize>>,
    /// The furthest end among the ranges up to each.
    furthest: Vec<usize>,
    /// For each, itself while it is free, and otherwise a later place from which to search on.
    next_free: Vec<usize>,
}

impl Pool {
    fn new(ranges: impl Iterator<Item = Range<usize>>) -> Self {
        let mut ranges: Vec<_> = ranges.filter(|range| !range.is_empty()).collect();
        order::sort_by_key(&mut ranges, |range| range.start);
        let mut end = 0;
        let furthest = ranges
            .iter()
            .map(|range| {
                end = range.end.max(end);
                end
            })
            .collect();
        Self { next_free: (0..=ranges.len()).collect(), ranges, furthest }
    }

    /// Whether a single range, taken or not, holds all of these lines.
    fn has_one_over(&self, lines: Range<usize>) -> bool {
        let started = self.ranges.partition_point(|range| range.start <= lines.start);
        started > 0 && self.furthest[started - 1] >= lines.end
    }

    /// Takes the first free range that shares some of these lines, where `fits` accepts the shared part.
    fn take(&mut self, lines: Range<usize>, fits: impl Fn(Range<usize>) -> bool) -> bool {
        let mut at = self.free_from(self.furthest.partition_point(|end| *end <= lines.start));
        while let Some(range) = self.ranges.get(at).filter(|range| range.start < lines.end) {
            let shared = range.start.max(lines.start)..range.end.min(lines.end);
            if !shared.is_empty() && fits(shared) {
                self.next_free[at] = at + 1;
                return true;
            }
            at = self.free_from(at + 1);
        }
        false
    }

    fn free_from(&mut self, mut at: usize) -> usize {
        while self.next_free[at] != at {
            self.next_free[at] = self.next_free[self.next_free[at]];
            at = self.next_free[at];
        }
        at
    }
}
