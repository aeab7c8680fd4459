//! Coverage in words.

use cora_base::text::{count, plain};

use super::Coverage;
use crate::page::state::{Obstacle, Restraint};

const MOST_NAMED: usize = 2;

pub fn summary(Coverage { routes, states, unrendered, changed, .. }: &Coverage) -> String {
    if let Some(changed) = changed.as_ref().filter(|_| routes.known == 0) {
        return format!("Coverage: nothing was scanned, since no page differs from {}.", changed.reference);
    }
    let chosen = changed.as_ref().map(|changed| format!(", for the changes since {}", changed.reference));
    let incomplete = states.opened.iter().filter(|state| state.incomplete.is_some()).count();
    let left = states.left.iter().map(|left| format!("{}: {}", left.name, left.reason.trim_end_matches('.')));
    let left_routes = routes.left.iter().map(|left| format!("{}: {}", left.route, left.reason));
    let left_routes = if routes.left.is_empty() { String::new() } else { format!(" ({})", first_of(left_routes, 1)) };
    let files = unrendered.as_deref().unwrap_or_default();
    let parts = [
        Some(format!(
            "{} of {}{left_routes}{}",
            routes.scanned,
            count(routes.known, "route"),
            chosen.unwrap_or_default()
        )),
        (states.not_opened.is_none() || !states.opened.is_empty()).then(|| {
            let part = if incomplete > 0 { format!(" ({incomplete} incomplete)") } else { String::new() };
            format!("{} opened{part}", count(states.opened.len(), "state"))
        }),
        states.not_opened.clone(),
        (!states.left.is_empty()).then(|| format!("{} left ({})", states.left.len(), first_of(left, 1))),
        (!files.is_empty()).then(|| {
            format!("{} not rendered ({})", count(files.len(), "UI file"), first_of(files.iter().cloned(), MOST_NAMED))
        }),
    ];
    format!("Coverage: {}.", parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
}

fn first_of(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = (items.len() > most).then(|| "…".to_owned());
    items.take(most).chain(more).collect::<Vec<_>>().join(", ")
}

pub fn restraint(restraint: Restraint) -> &'static str {
    match restraint {
        Restraint::SwitchedOff => "dialogs, menus and tabs not opened, since `explore` is false",
        Restraint::RemoteOrSignedIn => {
            "dialogs, menus and tabs not opened, since the app is remote or signed in (`explore: true` opens them)"
        }
    }
}

pub fn obstacle(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::HeldRequest => "it waits for a request that could write".into(),
        Obstacle::Covered => "something covers its opener".into(),
        Obstacle::Limit { count, of } => plain(&format!("it is past the limit of {count} {of}")),
        Obstacle::Gone => "it no longer opens".into(),
        Obstacle::CopyDiffers => "the copy that CORA operates showed other controls than the page".into(),
        Obstacle::NotAllowed => "the config's `explore` no longer lets CORA reach it".into(),
        Obstacle::Failed { error } => plain(error),
    }
}
