//! A text field is reported where an earlier one has the same name, and no group, row, section or heading parts them.
//!
//! **What it cannot see.** Whether the headings and groups that part two fields tell them apart.

use cora_model::config::Level;

use super::{fields, grouped};
use crate::facts::controls::FieldKind;
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/duplicate-label",
    wcag: &[],
    impact: Impact::Moderate,
    help: "Fields of one section should have different names",
    affects: "People who use a screen reader or speech input cannot tell the fields apart.",
    remedy: "Make each label say which it is, as in \"First name\" and \"Last name\", or put each set of fields in a \
        `<fieldset>` with a `<legend>`.",
    level: Level::Warn,
    needs: &[Need::Controls],
    fix: Fix::KEEP_ELEMENT,
    judge,
};

const SAME_NAME: &str = "An earlier field of this section has the same name. Make each label say which it is, or put \
                         each set of fields in a `<fieldset>` with a `<legend>`.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let labelled = fields(facts).filter(|it| {
        it.kind == FieldKind::Text && !it.name.is_empty() && !it.is_named_by_placeholder && !it.is_described
    });
    let mut outcomes = Vec::new();
    for same in grouped(labelled, |it| (it.section, it.headings_before, it.name.to_lowercase())) {
        outcomes
            .extend(same[1..].iter().map(|it| Outcome::failed(it.element, SAME_NAME).with("twin", same[0].element)));
    }
    outcomes
}
