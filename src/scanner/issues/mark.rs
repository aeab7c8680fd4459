//! The traits by which the baseline knows a use again after an edit, and tells it from one that took its place.

use std::collections::BTreeSet;

use cora_base::digest::digest;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::markup::{self, Written};
use crate::page::PageElement;

/// Each trait is a short digest, or empty where the tag has nothing of that kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(default)]
pub struct TagTraits {
    /// One digest for each attribute that says which element this is.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub attributes: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub style: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub handlers: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub content: String,
    /// Such as `2/3`, for the second of a file's three tags of this name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub ordinal: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub neighbors: String,
    /// A digest of each of the tags just before the element, then `|` and those just after. Older entries have none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub around: String,
}

/// The traits in which two marks differ.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    attributes: bool,
    style: bool,
    handlers: bool,
    content: bool,
    pub position: bool,
}

impl TagTraits {
    pub fn of_source(tag: &Written) -> Self {
        let of_kind = |wanted| markup::attributes(tag.text).filter(move |attribute| kind(attribute) == wanted);
        let joined = |wanted| short(&markup::unformatted(&of_kind(wanted).collect::<String>()));
        Self {
            attributes: set(of_kind(Kind::Telling).map(markup::unformatted)),
            style: joined(Kind::Style),
            handlers: joined(Kind::Handler),
            content: short(&markup::unformatted(tag.content)),
            ordinal: format!("{}/{}", tag.ordinal, tag.total),
            neighbors: short(&tag.neighbors.join(" ")),
            around: tag.around().map(|side| set(side.into_iter())).join("|"),
        }
    }

    /// For an element with no known source line. What differs from row to row is left out.
    pub fn of_rendered(element: &PageElement, ancestors: &str) -> Self {
        let (attributes, style, content) = rendered_traits(element);
        Self {
            attributes: set(attributes.into_iter()),
            style: short(&style),
            content: short(content),
            neighbors: short(ancestors),
            ..Self::default()
        }
    }

    /// `None` where an attribute has another value, which makes it another element. A caller that stands where it stood
    /// may pass other values: one renamed prop of a page must not reopen every issue on it.
    pub fn changes(&self, other: &Self, is_caller: bool) -> Option<Changes> {
        let lies_within = |few: &str, many: &str| few.split_whitespace().all(|one| has(many, one));
        let (ours, theirs) = (&*self.attributes, &*other.attributes);
        let same_ordinal = !self.ordinal.is_empty() && self.ordinal == other.ordinal;
        let stands_still = is_caller && same_ordinal && self.neighbors == other.neighbors;
        (stands_still || lies_within(ours, theirs) || lies_within(theirs, ours)).then(|| Changes {
            attributes: ours != theirs,
            style: self.style != other.style,
            handlers: self.handlers != other.handlers,
            content: self.content != other.content,
            position: (!same_ordinal && self.neighbors != other.neighbors) || self.stands_apart_from(other),
        })
    }

    /// All but where it stands.
    pub fn writing(&self) -> [&str; 4] {
        [&self.attributes, &self.style, &self.handlers, &self.content]
    }

    /// A tag that is removed in one place and a look-alike that is added in another have the same ordinal.
    fn stands_apart_from(&self, other: &Self) -> bool {
        let differ = |ours: &str, theirs: &str| ours != theirs && !ours.split_whitespace().any(|one| has(theirs, one));
        let sides = self.around.split_once('|').zip(other.around.split_once('|'));
        sides.is_some_and(|(ours, theirs)| differ(ours.0, theirs.0) && differ(ours.1, theirs.1))
    }
}

impl Changes {
    /// One kind of edit counts once, however many of a use's tags it touched.
    pub fn with(self, other: Self) -> Self {
        Self {
            attributes: self.attributes || other.attributes,
            style: self.style || other.style,
            handlers: self.handlers || other.handlers,
            content: self.content || other.content,
            position: self.position || other.position,
        }
    }

    pub fn count(self) -> usize {
        [self.attributes, self.style, self.handlers, self.content, self.position].into_iter().map(usize::from).sum()
    }
}

/// The telling attributes, the classes and the text, before each is cut down to a short digest.
pub fn rendered_traits(element: &PageElement) -> (Vec<String>, String, &str) {
    let of_every_row = |name: &str| ["type", "role"].contains(&name);
    let telling = element
        .attributes
        .iter()
        .filter(|(name, value)| of_every_row(name) || (!element.repeated && is_identifier(name, value)));
    let is_document = ["html", "body"].contains(&element.tag.as_str());
    (
        telling.map(|(name, value)| format!("{name}={}", without_origin(value))).collect(),
        if is_document { String::new() } else { classes(element) },
        if element.repeated || is_document { "" } else { &element.text },
    )
}

/// Whether a rendered attribute singles its element out, and is the same at the next load.
pub fn is_identifier(name: &str, value: &str) -> bool {
    match name {
        "id" | "name" | "data-testid" => !value.is_empty() && !is_generated(value),
        "src" | "href" => !value.starts_with("blob:") && !value.contains("/@fs/"),
        _ => false,
    }
}

/// Without the classes that Svelte and Astro derive from a file's path or styles.
pub fn classes(element: &PageElement) -> String {
    let all = element.attributes.get("class").into_iter().flat_map(|classes| classes.split_whitespace());
    let own = all.filter(|class| !class.starts_with("svelte-") && !class.starts_with("astro-"));
    own.collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>().join(" ")
}

pub fn short(text: &str) -> String {
    if text.is_empty() { String::new() } else { digest(text)[..6].into() }
}

/// Such as `_r_1_`, `:r1:`, `v-0` and `mat-input-3`.
fn is_generated(id: &str) -> bool {
    id.contains(|character: char| character.is_ascii_digit() || ":«".contains(character)) || id.contains("_r_")
}

/// A port or a cache-busting query is no part of what an address points at.
fn without_origin(address: &str) -> &str {
    let path = address.split_once("://").map_or(address, |(_, rest)| rest.find('/').map_or("", |start| &rest[start..]));
    path.split('?').next().unwrap_or_default()
}

fn has(set: &str, digest: &str) -> bool {
    set.split_whitespace().any(|member| member == digest)
}

fn set(items: impl Iterator<Item = String>) -> String {
    items.map(|item| short(&item)).collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Telling,
    Style,
    Handler,
    Incidental,
}

fn kind(attribute: &str) -> Kind {
    let name = attribute.split('=').next().unwrap_or_default();
    let name = name.trim_start_matches("v-bind").trim_start_matches(':');
    match name.split(':').next().unwrap_or_default() {
        "class" | "className" | "style" | "sx" | "css" | "width" | "height" | "size" => Kind::Style,
        "id" | "key" | "ref" => Kind::Incidental,
        name if name.starts_with("on") || name.starts_with('@') || name == "v-on" => Kind::Handler,
        _ => Kind::Telling,
    }
}
