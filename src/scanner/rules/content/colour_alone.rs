//! CORA compares the same part of each row of a list or a table. A red, amber or green dot that is all that a table's
//! cell holds fails. Other dots and text in those colours go under `review` where the words do not seem to say the
//! same, as does a field that has a red border and no message.
//!
//! **What it cannot see.** Charts, pictures, a single dot with no other to compare, and other colours.

use std::collections::HashSet;

use cora_model::config::Level;

use super::hue::Hue;
use super::{fields, grouped};
use crate::facts::controls::Field;
use crate::facts::text::{ColouredItem, Series};
use crate::facts::{Facts, Need};
use crate::rules::empty_words::{is_listed, words};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/colour-alone",
    wcag: &["1.4.1"],
    impact: Impact::Serious,
    help: "Colour must not be the only sign of a meaning",
    affects: "People who are colour-blind, and people who use a screen reader, miss the status or the error.",
    remedy: "Say it in words that show, or give each state an icon of its own shape with a name. Put an error's \
        message beside its field.",
    level: Level::Error,
    needs: &[Need::Controls, Need::TextLooks],
    fix: Fix::KEEP_ELEMENT,
    judge,
};

const EMPTY_CELL: &str = "Only the colour of this dot gives the row's status. Add the status as text that shows, or \
                          use an icon of its own shape, with a name, for each.";
const DOTS: &str = "These dots differ only in colour. Check that text or a shape says the same for each row.";
const TEXT: &str = "These items differ in colour. Check that text or a shape says the same for each.";
const BORDER: &str = "This field has a red border and no message. Check that text says what is wrong with it.";

/// Text with one of these gives a status itself.
const STATUSES: &str = "active inactive online offline away busy idle available unavailable paid unpaid overdue due \
                        pending failed failing failure error errors success successful passed passing ok healthy \
                        unhealthy degraded down up operational outage open closed done complete completed cancelled \
                        canceled approved rejected declined draft published high medium low critical warning yes no \
                        enabled disabled running stopped delivered shipped stock progress valid invalid expired \
                        connected disconnected live blocked resolved urgent ready on off red amber yellow green";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let series = facts.text_looks.iter().flat_map(|looks| &looks.series);
    series.filter_map(judge_series).chain(red_borders(facts)).collect()
}

/// Its rows come from one line of source, so the first stands for all.
fn judge_series(series: &Series) -> Option<Outcome> {
    let hues: HashSet<_> = series.marks.iter().map(|mark| Hue::of(mark.colour)).collect();
    if hues.len() < 2 || hues.contains(&Hue::Other) {
        return None;
    }
    let first = series.marks.first()?.element;
    if series.is_dots && series.marks.iter().all(|mark| mark.is_alone_in_cell) {
        return Some(Outcome::failed(first, EMPTY_CELL));
    }
    let by_text = grouped(series.marks.iter(), |mark| mark.text.clone());
    let varies = by_text.iter().any(|same| same.iter().any(|it| Hue::of(it.colour) != Hue::of(same[0].colour)));
    // Text that recurs, always in one colour, is the name of that colour's status.
    let is_told = (!varies && by_text.len() < series.marks.len()) || series.marks.iter().any(names_status);
    if series.is_dots {
        return (!is_told).then(|| Outcome::undecided(first, DOTS));
    }
    // A badge's text is its meaning, and a figure's colour follows from the figure.
    let is_plain = series.marks.iter().all(|mark| !mark.is_filled && !mark.text.contains(char::is_numeric));
    let is_signal = hues.contains(&Hue::Red) && hues.contains(&Hue::Green);
    (is_signal && !is_told && (varies || is_plain)).then(|| Outcome::undecided(first, TEXT))
}

fn names_status(mark: &ColouredItem) -> bool {
    words(&mark.text.to_lowercase()).any(|word| is_listed(STATUSES, word))
}

/// Where every field is red, that is the page's style.
fn red_borders(facts: &Facts) -> impl Iterator<Item = Outcome> {
    let is_red = |field: &Field| field.look.iter().flat_map(|it| &it.edges).any(|&edge| Hue::of(edge) == Hue::Red);
    let has_other = fields(facts).any(|field| field.look.is_some() && !is_red(field));
    let is_explained =
        |field: &Field| field.is_described || !field.notes.is_empty() || field.look.iter().any(|it| it.has_sign);
    let bare = fields(facts).filter(move |field| has_other && is_red(field) && !is_explained(field));
    bare.map(|field| Outcome::undecided(field.element, BORDER))
}
