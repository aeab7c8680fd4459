//! A `<label>` fails where it is tied to nothing, and the field after it has another name. A field with no name at all
//! is left to `axe/label`, and one with only a placeholder to `cora/placeholder-label`.
//!
//! **What it cannot see.** Text that looks like a label and is no `<label>`.

use cora_model::config::Level;

use super::fields;
use crate::facts::{Facts, Need};
use crate::rules::empty_words::letters;
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/label-not-tied",
    wcag: &["1.3.1", "2.5.3"],
    impact: Impact::Serious,
    help: "The label that a field shows must be its name",
    affects: "People who use speech input say the label and nothing happens. People who use a screen reader hear other \
        words than the page shows.",
    remedy: "Give the label a `for` that is the field's `id`, and remove the `aria-label`. For a custom field, point \
        its `aria-labelledby` to the label.",
    level: Level::Error,
    needs: &[Need::Controls],
    fix: Fix { keeps_text: true, ..Fix::PASS },
    judge,
};

const NOT_TIED: &str = "This label is tied to nothing, and its field has another name. Tie them with `for` and `id`, \
                        or with `aria-labelledby`, and remove the field's `aria-label`.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    for field in fields(facts) {
        outcomes.extend(field.labels.iter().copied().map(Outcome::passed));
        let has_own_name = !field.name.is_empty() && !field.is_named_by_placeholder;
        let Some(label) = field.stray_label.as_ref().filter(|_| has_own_name && field.labels.is_empty()) else {
            continue;
        };
        // A label may add "(optional)" to the name, and the name its subject to the label.
        let (name, text) = (letters(&field.name), letters(&label.text));
        outcomes.push(if name.contains(&text) || text.starts_with(&name) {
            Outcome::passed(label.element)
        } else {
            Outcome::failed(label.element, NOT_TIED).with("field", field.element)
        });
    }
    outcomes
}
