//! A field fails where its `placeholder` is all that names it. axe accepts that.
//!
//! **What it cannot see.** Whether a field with an `aria-label` also needs a label that shows.

use cora_model::config::Level;

use super::fields;
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/placeholder-label",
    wcag: &["3.3.2", "4.1.2"],
    impact: Impact::Serious,
    help: "A field must have a name other than its placeholder",
    affects: "The text goes as soon as one types, so people who lose their place cannot check what a field is for. \
        Some screen readers then announce no name.",
    remedy: "Add a `<label>`, or tie the one that is there with `for` and `id`. Where an icon or a button beside the \
        field makes its purpose plain, as for a search, `aria-label` is enough.",
    level: Level::Error,
    needs: &[Need::Controls],
    fix: Fix::PASS,
    judge,
};

const ONLY_PLACEHOLDER: &str = "Only its placeholder names this field. Add a `<label>` that is tied to it, or an \
                                `aria-label` where an icon or a button already shows its purpose.";
const LABEL_NOT_TIED: &str =
    "Only its placeholder names this field, as the label before it is tied to nothing. Tie them with `for` and `id`.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let named = fields(facts).filter(|field| !field.name.is_empty());
    named
        .map(|field| match &field.stray_label {
            _ if !field.is_named_by_placeholder => Outcome::passed(field.element),
            Some(label) => Outcome::failed(field.element, LABEL_NOT_TIED).with("label", label.element),
            None => Outcome::failed(field.element, ONLY_PLACEHOLDER),
        })
        .collect()
}
