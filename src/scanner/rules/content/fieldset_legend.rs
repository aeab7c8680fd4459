//! A `<fieldset>` with no name is reported where it is drawn as a box, or has an empty `<legend>`. One that only
//! disables its fields is left alone, and one of several choices belongs to `cora/choice-group`.
//!
//! **What it cannot see.** Fields that look grouped and are in no fieldset.

use std::collections::HashSet;

use cora_model::config::Level;

use super::{fields, grouped};
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/fieldset-legend",
    wcag: &[],
    impact: Impact::Moderate,
    help: "A fieldset should have a legend",
    affects: "People who use a screen reader hear that a group starts, and not what it is about.",
    remedy: "Start it with a `<legend>` that has text. Where the box is only decoration, make it a `<div>`.",
    level: Level::Warn,
    needs: &[Need::Controls],
    fix: Fix { may_change_role: true, ..Fix::KEEP_ELEMENT },
    judge,
};

const NO_LEGEND: &str =
    "This fieldset has no name. Start it with a `<legend>` that has text, or make it a `<div>` if it groups nothing.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let groups = fields(facts).filter_map(|field| field.choice.as_ref()).filter_map(|it| Some((it.group?, &it.key)));
    let of_choices: HashSet<_> = grouped(groups, |it| *it).iter().filter_map(|set| Some(set.get(1)?.0)).collect();
    let unnamed = facts.controls.iter().flat_map(|controls| &controls.unnamed_fieldsets);
    let shown = unnamed.filter(|it| (it.has_legend || it.has_border) && !of_choices.contains(&it.element));
    shown.map(|fieldset| Outcome::failed(fieldset.element, NO_LEGEND)).collect()
}
