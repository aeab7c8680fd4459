//! A view of a state reports only what that state lacks in a wide window and the light scheme.

use std::collections::{HashMap, HashSet};

use super::{Occurrence, PageScan};
use crate::page::state::Move;

pub fn without_repeats(mut page: PageScan) -> PageScan {
    let mut known = HashMap::<Vec<String>, HashSet<_>>::new();
    for state in page.with_states() {
        let in_dark = |occurrence: &Occurrence| {
            let mut dark = occurrence.clone();
            dark.identity.move_to_dark();
            look_of(&dark)
        };
        let looks = state.occurrences.iter().flat_map(|occurrence| [look_of(occurrence), in_dark(occurrence)]);
        known.insert(keys(&state.moves), looks.collect());
    }
    for state in &mut page.states {
        let ([Move::Dark { .. }, plain @ ..] | [plain @ .., Move::Narrow]) = &state.moves[..] else { continue };
        if let Some(known) = known.get(&keys(plain)) {
            state.occurrences.retain(|occurrence| !known.contains(&look_of(occurrence)));
        }
    }
    page
}

fn keys(moves: &[Move]) -> Vec<String> {
    moves.iter().map(|it| it.key().to_owned()).collect()
}

fn look_of(occurrence: &Occurrence) -> (String, Option<(String, String)>) {
    let colours = occurrence.faintest().map(|it| (it.foreground.clone(), it.background.clone()));
    (occurrence.identity.fingerprint.clone(), colours)
}
