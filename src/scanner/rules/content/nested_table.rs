//! A table with headers is reported where it is in a cell of another such table. One that has a whole row to itself, as
//! the details of the row above, is left alone.
//!
//! **What it cannot see.** Tables that are made of other elements with ARIA roles.

use cora_model::config::Level;

use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/nested-table",
    wcag: &[],
    impact: Impact::Moderate,
    help: "A data table should not be in a cell of another",
    affects: "A screen reader's table keys stay in one table, so people lose their row and its headers.",
    remedy: "Move it out of the outer table or into a row of its own, or make its rows part of the outer table.",
    level: Level::Warn,
    needs: &[Need::Outline],
    fix: Fix::KEEP_ELEMENT,
    judge,
};

const NESTED: &str = "This table is in a cell of another. Move it out or into a row of its own, or make it a list.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let inner = facts.outline.iter().flat_map(|page| &page.inner_tables);
    inner.filter(|table| table.cells_in_row > 1).map(|table| Outcome::failed(table.element, NESTED)).collect()
}
