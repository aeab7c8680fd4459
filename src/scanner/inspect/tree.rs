//! The browser's accessibility tree, as Node reads it.

use std::collections::BTreeMap;

use serde::Deserialize;
use tsify::Tsify;

use crate::facts::{Handle, Shortfall, tab_walk::TabWalk};
use crate::page::{MASK, SourceLocation};

const FIELDS: [&str; 9] =
    ["textbox", "searchbox", "combobox", "spinbutton", "slider", "Date", "DateTime", "InputTime", "ColorWell"];

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct InspectedState {
    /// The page's document first, and each node before all that it holds.
    pub elements: Vec<TreeNode>,
    pub chains: Vec<Vec<SourceLocation>>,
    /// How many elements the selector matches. Absent where it is no selector.
    pub matches: Option<usize>,
    pub tab_walk: Option<TabWalk>,
    pub shortfalls: Vec<Shortfall>,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct TreeNode {
    pub parent: Option<usize>,
    /// An ARIA role, or one of Chromium's own, which start with a capital.
    pub role: String,
    pub name: String,
    pub name_source: NameSource,
    pub description: String,
    /// Never shown. It is here to be taken out of the names that quote it.
    pub value: String,
    /// The nodes that label or describe it.
    pub quotes: Vec<usize>,
    /// The browser's, and the `aria-` attributes that it does not list among them.
    #[tsify(type = "Record<string, string>")]
    pub properties: BTreeMap<String, String>,
    /// A screen reader passes over it, though not always over what it holds.
    pub ignored: bool,
    /// A frame whose document could not be read.
    pub unread: bool,
    pub tag: String,
    pub chain: Option<usize>,
    pub handle: Option<Handle>,
    /// The selector matches it.
    pub is_match: bool,
    /// The selector matches neither it nor anything around it.
    pub is_outside: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum NameSource {
    #[default]
    Label,
    Contents,
    Placeholder,
    Title,
}

impl TreeNode {
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.get(name).map(String::as_str)
    }

    pub fn is_text(&self) -> bool {
        self.role == "StaticText"
    }

    pub fn is_field(&self) -> bool {
        FIELDS.contains(&&*self.role) || self.property("editable").is_some()
    }
}

/// The browser puts a field's value into the name of a row around it, and of a control whose label holds it.
pub struct FieldValues<'a> {
    nodes: &'a [TreeNode],
    /// In order.
    fields: Vec<(usize, String)>,
    /// For each node, the last that it holds.
    last: Vec<usize>,
}

impl<'a> FieldValues<'a> {
    pub fn of(nodes: &'a [TreeNode]) -> Self {
        let mut last: Vec<usize> = (0..nodes.len()).collect();
        for (index, node) in nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                last[parent] = last[parent].max(last[index]);
            }
        }
        let fields = nodes.iter().enumerate().filter(|(_, node)| node.is_field() && !node.value.trim().is_empty());
        Self { nodes, fields: fields.map(|(index, node)| (index, one_line(&node.value))).collect(), last }
    }

    /// A name or a description of this node, without the values that it quotes.
    pub fn conceal(&self, index: usize, text: &str) -> String {
        let (node, text) = (&self.nodes[index], one_line(text));
        if text.is_empty() {
            return text;
        }
        let around = node.quotes.iter().copied().chain((node.name_source == NameSource::Contents).then_some(index));
        let inside = |outer: usize| {
            let from = &self.fields[self.fields.partition_point(|(field, _)| *field < outer)..];
            from.iter().take_while(move |(field, _)| *field <= self.last[outer])
        };
        // A field inside its own label adds nothing to its name.
        let quoted = around.flat_map(inside).filter(|(field, _)| *field != index || node.quotes.contains(&index));
        let mut values: Vec<&str> = quoted.map(|(_, value)| &**value).collect();
        values.sort_by_key(|value| std::cmp::Reverse(value.len()));
        values.into_iter().fold(text, |text, value| text.replace(value, MASK))
    }
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
