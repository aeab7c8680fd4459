//! The longest common subsequence of two lists of lines, in close to linear time.
//!
//! This is Hunt and Szymanski's method, whose cost is the number of pairs of equal lines. Myers's, which diff crates
//! use, is quadratic on a rewritten file unless a clock cuts it short, and the core has no clock.

use std::collections::HashMap;

/// How many pairs of equal lines are tried, beyond a few for each line. Under it, the result is exact.
const BUDGET: usize = 1 << 18;
const TRIES_PER_LINE: usize = 4;

/// Pairs of places in `before` and `after`, rising in both.
pub fn longest(before: &[usize], after: &[usize]) -> Vec<(usize, usize)> {
    let head = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let (before_end, after_end) = (before.len() - tail, after.len() - tail);

    let mut pairs: Vec<_> = (0..head).map(|at| (at, at)).collect();
    let middle = chain(&before[head..before_end], &after[head..after_end]);
    pairs.extend(middle.into_iter().map(|(old, new)| (head + old, head + new)));
    pairs.extend((0..tail).map(|at| (before_end + at, after_end + at)));
    pairs
}

/// Where a line stands in the before list.
#[derive(Default)]
struct Places {
    before: Vec<usize>,
    /// How often it has come up in the after list so far.
    seen: usize,
}

struct Link {
    pair: (usize, usize),
    previous: Option<usize>,
}

fn chain(before: &[usize], after: &[usize]) -> Vec<(usize, usize)> {
    if before.is_empty() || after.is_empty() {
        return Vec::new();
    }
    let mut places: HashMap<usize, Places> = HashMap::new();
    before.iter().enumerate().for_each(|(at, line)| places.entry(*line).or_default().before.push(at));
    let equal_pairs =
        after.iter().filter_map(|line| places.get(line)).fold(0_usize, |sum, it| sum.saturating_add(it.before.len()));
    let window = if equal_pairs <= BUDGET { before.len() } else { TRIES_PER_LINE + BUDGET / after.len() };

    let mut links: Vec<Link> = Vec::new();
    // For each length, the chain of that length that ends earliest in the before list.
    let mut best: Vec<usize> = Vec::new();
    for (new, line) in after.iter().enumerate() {
        let Some(Places { before: all, seen }) = places.get_mut(line) else { continue };
        // Past the budget, the nth copy of a line is tried only against those near the nth in the before list.
        let first = seen.saturating_sub(window / 2).min(all.len().saturating_sub(window));
        *seen += 1;
        for old in all[first..].iter().take(window).rev().copied() {
            let length = best.partition_point(|link| links[*link].pair.0 < old);
            if best.get(length).is_some_and(|link| links[*link].pair.0 == old) {
                continue;
            }
            links.push(Link { pair: (old, new), previous: length.checked_sub(1).map(|shorter| best[shorter]) });
            match best.get_mut(length) {
                Some(link) => *link = links.len() - 1,
                None => best.push(links.len() - 1),
            }
        }
    }
    let last_first = std::iter::successors(best.last().copied(), |link| links[*link].previous);
    let mut pairs: Vec<_> = last_first.map(|link| links[link].pair).collect();
    pairs.reverse();
    pairs
}
