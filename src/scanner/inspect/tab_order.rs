//! Numbers the stops that Tab reaches in this state.

use std::collections::{HashMap, HashSet};

use super::{messages as text, tree::InspectedState};
use crate::facts::Handle;
use crate::facts::tab_walk::{FocusLoop, StopKind, TabStop};

#[derive(Default)]
pub struct TabOrder<'a> {
    /// Each with its number, from 1.
    stops: HashMap<Handle, (usize, &'a TabStop)>,
    loops: &'a [FocusLoop],
    /// Tab goes round a dialog, so there is no more of this state to reach.
    ends_in_dialog: bool,
}

impl<'a> TabOrder<'a> {
    pub fn of(state: &'a InspectedState) -> Self {
        let Some(walk) = &state.tab_walk else { return Self::default() };
        // The walk closes a dialog to go on, and what it reaches then belongs to another state.
        let dialog = walk.loops.iter().position(|round| round.in_dialog);
        let mut stops: Vec<_> = walk.stops.iter().filter(|stop| stop.kind != StopKind::Sentinel).collect();
        if let Some(at) = dialog {
            end_with(&mut stops, &walk.loops[at], state);
        }
        Self {
            stops: stops.into_iter().zip(1..).map(|(stop, number)| (stop.element, (number, stop))).collect(),
            loops: &walk.loops[..dialog.map_or(walk.loops.len(), |at| at + 1)],
            ends_in_dialog: dialog.is_some(),
        }
    }

    pub fn stop(&self, handle: Handle) -> Option<(usize, &'a TabStop)> {
        self.stops.get(&handle).copied()
    }

    pub fn summary(&self, state: &InspectedState) -> Vec<String> {
        let shortfall = state.shortfalls.first().map(|shortfall| &shortfall.cause);
        if state.tab_walk.is_none() {
            return vec![text::no_walk(shortfall)];
        }
        let placed: HashSet<_> = state.elements.iter().filter_map(|node| node.handle).collect();
        let unplaced = self.stops.keys().filter(|handle| !placed.contains(handle)).count();
        let round = |round: &FocusLoop| {
            let numbers = || round.stops.iter().filter_map(|handle| Some(self.stop(*handle)?.0));
            text::focus_loop(round, numbers().min().zip(numbers().max()))
        };
        let walk = text::walk(self.stops.len(), unplaced, shortfall.filter(|_| !self.ends_in_dialog));
        [walk].into_iter().chain(self.loops.iter().take(text::MOST_NOTES).map(round)).collect()
    }
}

/// The walk enters a dialog wherever the focus was. Its round is numbered from the stop that is read first.
fn end_with(stops: &mut Vec<&TabStop>, round: &FocusLoop, state: &InspectedState) {
    let is_in_round = |stop: &&TabStop| round.stops.contains(&stop.element);
    let Some((first, last)) = stops.iter().position(is_in_round).zip(stops.iter().rposition(is_in_round)) else {
        return;
    };
    stops.truncate(last + 1);
    let mut handles = state.elements.iter().filter_map(|node| node.handle);
    let start = handles.find_map(|handle| stops[first..].iter().position(|stop| stop.element == handle));
    stops[first..].rotate_left(start.unwrap_or_default());
}
