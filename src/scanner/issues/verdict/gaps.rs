//! A page that has lost a style sheet or its data may pass for that reason alone.

use std::collections::HashMap;

use crate::page::Capture;

/// A gap that the page did not have while the issue showed. One that it had then does not hide the issue.
pub fn first_new<'a>(before: &Capture, after: &'a Capture) -> Option<&'a String> {
    let mut known = HashMap::<_, usize>::new();
    before.gaps.iter().for_each(|gap| *known.entry(steady(gap)).or_default() += 1);
    after.gaps.iter().find(|gap| {
        let count = known.entry(steady(gap)).or_default();
        std::mem::replace(count, count.saturating_sub(1)) == 0
    })
}

/// Without what differs from load to load: queries, and words with a digit, such as ports, times and hashes.
fn steady(gap: &str) -> Vec<&str> {
    let without_queries = gap.split_whitespace().filter_map(|word| word.split('?').next());
    let words = without_queries.flat_map(|word| word.split(|letter: char| !letter.is_alphanumeric()));
    words.filter(|word| !word.is_empty() && !word.contains(|letter: char| letter.is_ascii_digit())).collect()
}
