//! Radio buttons that belong together, and checkboxes that share a `name`, fail where no group with a name is around
//! them. Those in the rows of a table, and those that each have a description, are left alone. Checkboxes with no `name`
//! fail in a group that has no name, and three or more in no group go under `review`.
//!
//! **What it cannot see.** Checkboxes that belong together and have different names.

use cora_model::config::Level;

use super::{fields, grouped};
use crate::facts::controls::{Choice, Field, FieldKind};
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/choice-group",
    wcag: &["1.3.1"],
    impact: Impact::Serious,
    help: "Radio buttons and checkboxes that answer one question must be in a named group",
    affects: "People who use a screen reader hear \"Yes\" and \"No\", and not the question.",
    remedy: "Put them in a `<fieldset>` whose `<legend>` is the question. Or give their container \
        `role=\"radiogroup\"` or `role=\"group\"`, and an `aria-labelledby` that points to the question.",
    level: Level::Error,
    needs: &[Need::Controls],
    fix: Fix::KEEP_ELEMENT,
    judge,
};

const NO_GROUP: &str = "These choices are in no group, so their question is not announced. Put them in a \
                        `<fieldset>` with a `<legend>`, or in a `radiogroup` or `group` with `aria-labelledby`.";
const NO_NAME: &str = "This group of choices has no name, so its question is not announced. Give it a `<legend>`, \
                       or an `aria-labelledby` that points to the question.";

const MAY_BE_GROUP: &str = "Check whether these checkboxes answer one question. If so, put them in a `<fieldset>`.";

const LEAST_UNNAMED: usize = 3;

fn judge(facts: &Facts) -> Vec<Outcome> {
    let choices = fields(facts).filter_map(|field| Some((field, field.choice.as_ref()?)));
    let sets = grouped(choices, |(field, choice)| (field.kind, choice.owner, choice.key.clone()));
    sets.iter().filter_map(|set| judge_set(set)).collect()
}

fn judge_set(set: &[(&Field, &Choice)]) -> Option<Outcome> {
    let [(first, choice), _, ..] = set else { return None };
    let has_context = |(field, choice): &(&Field, &Choice)| {
        choice.is_in_named_group || choice.is_in_record || field.is_described || field.labels.len() > 1
    };
    if set.iter().all(has_context) {
        return None;
    }
    // Checkboxes that share no name may each be a setting of its own.
    if first.kind != FieldKind::Radio && choice.key.is_empty() && choice.group.is_none() {
        return (set.len() >= LEAST_UNNAMED).then(|| Outcome::undecided(first.element, MAY_BE_GROUP));
    }
    Some(match choice.group.filter(|_| set.iter().all(|(_, other)| other.group == choice.group)) {
        Some(group) => Outcome::failed(group, NO_NAME),
        None => Outcome::failed(first.element, NO_GROUP),
    })
}
