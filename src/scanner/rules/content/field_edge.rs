//! A text field fails where it is drawn as a box or a line, and neither its border, its ring nor its fill has a
//! contrast of 3:1 with what is next to it. Disabled and read-only fields are left alone.
//!
//! **What it cannot see.** Fields on a picture or a gradient, fields with no edge at all, and the parts of checkboxes,
//! switches and sliders.

use cora_model::config::Level;

use super::fields;
use crate::facts::controls::{FieldKind, Look};
use crate::facts::{Facts, Need};
use crate::page::contrast_ratio;
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/field-edge",
    wcag: &["1.4.11"],
    impact: Impact::Moderate,
    help: "The edge of a text field must have a contrast of 3:1",
    affects: "People with low vision, and anyone in sunlight, cannot see where to type.",
    remedy: "Darken the border, or lighten it on a dark page. On white, `#949494` is the palest grey that passes. One \
        side is enough.",
    level: Level::Error,
    needs: &[Need::Controls],
    fix: Fix::PASS,
    judge,
};

const REQUIRED: f64 = 3.0;
/// Below this nothing is drawn, as for a title that is edited in place. WCAG asks for no edge there.
const DRAWN: f64 = 1.02;

fn judge(facts: &Facts) -> Vec<Outcome> {
    let text_fields = fields(facts).filter(|field| field.kind == FieldKind::Text);
    text_fields
        .filter_map(|field| match best_ratio(field.look.as_ref()?) {
            ..DRAWN => None,
            REQUIRED.. => Some(Outcome::passed(field.element)),
            ratio => Some(Outcome::failed(field.element, too_faint(ratio))),
        })
        .collect()
}

fn best_ratio(look: &Look) -> f64 {
    let of_edges = look.edges.iter().flat_map(|&edge| [look.around, look.fill].map(|it| contrast_ratio(edge, it)));
    of_edges.fold(contrast_ratio(look.fill, look.around), f64::max)
}

fn too_faint(ratio: f64) -> String {
    let tenths = (ratio * 10.0) as u32;
    format!(
        "The edge of this field has a contrast of {}.{}:1. Give its border 3:1 against the background, as #949494 has \
         on white.",
        tenths / 10,
        tenths % 10
    )
}
