//! The rules for names and structure. They only read the page.

pub mod choice_group;
pub mod colour_alone;
pub mod css_text;
pub mod duplicate_label;
pub mod fake_heading;
pub mod fake_list;
pub mod field_edge;
pub mod fieldset_legend;
pub mod hint_not_tied;
pub mod label_not_tied;
pub mod link_as_button;
pub mod meaningless_alt;
pub mod meaningless_name;
pub mod media_transcript;
pub mod nested_table;
pub mod page_title;
pub mod placeholder_label;
pub mod text_direction;
pub mod vague_link;

mod hue;

use std::collections::HashMap;
use std::hash::Hash;

use crate::facts::Facts;
use crate::facts::controls::{Field, Named};

fn names(facts: &Facts) -> impl Iterator<Item = &Named> {
    facts.controls.iter().flat_map(|controls| &controls.names)
}

fn fields(facts: &Facts) -> impl Iterator<Item = &Field> {
    facts.controls.iter().flat_map(|controls| &controls.fields)
}

/// The items that share a key, in the order in which they come.
fn grouped<T, K: Eq + Hash>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::<Vec<T>>::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}
