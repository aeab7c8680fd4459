//! Text is reported where it stands between a field and its label, or in small or red type just below the field, and is
//! not part of the field's name or description. A live region is left alone.
//!
//! **What it cannot see.** Hints elsewhere on the page, and errors that show only after a step that the scan did not
//! take.

use cora_model::config::Level;

use super::fields;
use super::hue::Hue;
use crate::facts::controls::Note;
use crate::facts::{Facts, Need};
use crate::rules::empty_words::words;
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/hint-not-tied",
    wcag: &["1.3.1"],
    impact: Impact::Moderate,
    help: "A field's hint or error should be tied to it",
    affects: "People who use a screen reader move from field to field, and never hear the format that is asked for or \
        the error.",
    remedy: "Give the text an `id`, and name that in the field's `aria-describedby`.",
    level: Level::Warn,
    needs: &[Need::Controls],
    fix: Fix { keeps_text: true, ..Fix::KEEP_ELEMENT },
    judge,
};

const HINT: &str = "This hint is not announced with its field. Give it an `id`, and name that in the field's \
                    `aria-describedby`.";
const ERROR: &str = "This error is not announced with its field. Give it an `id`, name that in the field's \
                     `aria-describedby`, and set `aria-invalid`.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let notes = fields(facts).flat_map(|field| field.notes.iter().map(move |note| (field, note)));
    let untied = notes.filter(|(_, note)| !note.is_announced);
    untied
        .filter_map(|(field, it)| Some(Outcome::failed(it.element, fault(it)?).with("field", field.element)))
        .collect()
}

/// A unit, a counter or the star of a required field has too few words to be a hint.
fn fault(note: &Note) -> Option<&'static str> {
    let count = words(&note.text).count();
    if count > 0 && Hue::of(note.colour) == Hue::Red {
        return Some(ERROR);
    }
    (count >= 3 && (note.is_between || note.scale < 1.0)).then_some(HINT)
}
