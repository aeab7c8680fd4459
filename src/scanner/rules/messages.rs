//! What is said of rules that are unknown, or did not run.

use cora_base::text::{count, nearest, plain};

use crate::facts::ShortfallCause;

const MOST_NAMED: usize = 4;

pub fn unknown_rule<'a>(key: &str, known: impl Iterator<Item = &'a str>) -> String {
    let guess = nearest(key, known).unwrap_or_default();
    format!("`rules` names \"{}\", which is not a rule. Did you mean \"{guess}\"?", plain(key))
}

pub fn shortfall(rules: &[&str], cause: &ShortfallCause) -> String {
    let rules = match rules.split_at_checked(MOST_NAMED) {
        Some((first, rest)) if rest.len() > 1 => format!("{} and {}", first.join(", "), count(rest.len(), "more rule")),
        _ => rules.join(", "),
    };
    match cause {
        ShortfallCause::Unguarded { error } => {
            format!("{rules} did not run: the browser gave no context that is cut off from the network ({error}).")
        }
        ShortfallCause::CopyDiffers => format!(
            "{rules} did not run: CORA operates only a copy of the page that can send nothing, and that copy showed \
             other controls. Put a part that differs with each load under `ignore`."
        ),
        ShortfallCause::CopyLacksText => format!(
            "{rules} saw only part of the page: the copy that CORA resizes lacked some of its text, such as what a \
             stream sends. Put such a part under `ignore`."
        ),
        ShortfallCause::Failed { error } => format!("{rules} did not run: {error}"),
        ShortfallCause::Limit { count, of } => format!("{rules} stopped after {count} {of}, so the rest is unchecked."),
        ShortfallCause::Blocked => {
            format!("{rules} saw only part of the page: the focus could not get past a dialog or a trap.")
        }
        ShortfallCause::NotAllowed => format!(
            "{rules} did not run: Enter and Space are pressed only on a local app with no sign-in, or with \
             `explore: true`."
        ),
    }
}
