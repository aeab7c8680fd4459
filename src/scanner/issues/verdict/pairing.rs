//! Which element of a page after an edit is which from before it.
//!
//! What did not change is paired first, and then pins down what did: the one new element between two old neighbours.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::issues::identity::sites;
use crate::issues::mark::{classes, is_identifier};
use crate::page::Capture;

use Feature::*;

pub struct Pairing {
    /// For each element before, its index after; then the reverse.
    partners: [Vec<Option<usize>>; 2],
}

/// What two elements may have in common. One that is marked optional rules out an element that lacks it.
#[derive(Clone, Copy, PartialEq)]
enum Feature {
    Tag,
    /// The files and names of its chain.
    Lineage,
    Attributes,
    Text,
    /// Optional, as are the next six.
    SomeText,
    Name,
    Identifier,
    Classes,
    Role,
    Line,
    /// It has elements inside it.
    Container,
    /// The nearest ancestor that is paired.
    Anchor,
    /// The nearest paired elements under the same anchor.
    Previous,
    Next,
}

/// From the surest to the least sure.
const PASSES: [&[Feature]; 15] = [
    &[Tag, Lineage, Attributes, Text, Line],
    &[Tag, Lineage, Attributes, Text],
    &[Tag, Identifier],
    &[Tag, Lineage, Attributes, Container],
    &[Tag, SomeText],
    &[Anchor, Tag, Name],
    &[Anchor, Tag, Lineage, Previous, Next],
    &[Anchor, Tag, Classes],
    &[Anchor, Tag, Previous],
    &[Anchor, Tag, Next],
    &[Anchor, Role, Previous],
    &[Anchor, Classes],
    &[Anchor, SomeText],
    &[Anchor, Line],
    &[Anchor, Previous, Next],
];

impl Pairing {
    pub fn new(before: &Capture, after: &Capture) -> Self {
        Self::completed([], before, after)
    }

    /// From this one's `before` to the `after` of the next, by way of the capture between them.
    pub fn then(&self, next: &Self, before: &Capture, after: &Capture) -> Self {
        let known = (0..before.elements.len()).filter_map(|old| Some((old, next.after(self.after(old)?)?)));
        Self::completed(known, before, after)
    }

    fn completed(known: impl IntoIterator<Item = (usize, usize)>, before: &Capture, after: &Capture) -> Self {
        let captures = [before, after];
        let mut pairing = Self { partners: captures.map(|capture| vec![None; capture.elements.len()]) };
        for (old, new) in known {
            (pairing.partners[0][old], pairing.partners[1][new]) = (Some(new), Some(old));
        }
        // Look-alikes wait while their numbers differ: a later pass may tell which of them changed.
        for needs_equal_numbers in [true, false] {
            for pass in
                PASSES.iter().filter(|pass| needs_equal_numbers || pass.contains(&Anchor) || pass.contains(&Text))
            {
                let [old, new] = [0, 1].map(|side| pairing.unpaired(side, captures[side], pass));
                for (key, old) in old {
                    let new = new.get(&key).filter(|new| !needs_equal_numbers || new.len() == old.len());
                    for (old, &new) in old.into_iter().zip(new.into_iter().flatten()) {
                        (pairing.partners[0][old], pairing.partners[1][new]) = (Some(new), Some(old));
                    }
                }
            }
        }
        pairing
    }

    pub fn after(&self, before: usize) -> Option<usize> {
        self.partners[0][before]
    }

    pub fn before(&self, after: usize) -> Option<usize> {
        self.partners[1][after]
    }

    /// The elements of one side that have no partner yet, by their features, each group in document order.
    fn unpaired(&self, side: usize, capture: &Capture, pass: &[Feature]) -> HashMap<u64, Vec<usize>> {
        let mut groups = HashMap::<u64, Vec<usize>>::new();
        let places = self.places(side, capture);
        for index in (0..places.len()).filter(|&index| self.partners[side][index].is_none()) {
            let mut hasher = DefaultHasher::new();
            if pass.iter().all(|feature| feature.add(capture, index, places[index], &mut hasher).is_some()) {
                groups.entry(hasher.finish()).or_default().push(index);
            }
        }
        groups
    }

    fn places(&self, side: usize, capture: &Capture) -> Vec<Place> {
        // Both sides call a pair by its index before.
        let pair = |index: usize| self.partners[side][index].map(|partner| if side == 0 { index } else { partner });
        let mut places = vec![Place::default(); capture.elements.len()];
        let mut latest = HashMap::new();
        for (index, element) in capture.elements.iter().enumerate() {
            let anchor = element.parent.and_then(|parent| pair(parent).or(places[parent].anchor));
            places[index] = Place { anchor, previous: latest.get(&anchor).copied(), next: None };
            latest.extend(pair(index).map(|pair| (anchor, pair)));
        }
        latest.clear();
        for (index, place) in places.iter_mut().enumerate().rev() {
            place.next = latest.get(&place.anchor).copied();
            latest.extend(pair(index).map(|pair| (place.anchor, pair)));
        }
        places
    }
}

#[derive(Clone, Copy, Default)]
struct Place {
    anchor: Option<usize>,
    previous: Option<usize>,
    next: Option<usize>,
}

impl Feature {
    fn add(self, capture: &Capture, index: usize, place: Place, hasher: &mut DefaultHasher) -> Option<()> {
        let element = &capture.elements[index];
        let filled = |text: String| (!text.is_empty()).then_some(text);
        match self {
            Tag => element.tag.hash(hasher),
            Lineage => sites(capture, element).iter().for_each(|site| (&site.file, &site.name).hash(hasher)),
            Attributes => element.attributes.hash(hasher),
            Text => element.text.hash(hasher),
            SomeText => filled(element.text.clone())?.hash(hasher),
            Name => filled(element.name.clone())?.hash(hasher),
            Identifier => element.attributes.iter().find(|(name, value)| is_identifier(name, value))?.hash(hasher),
            Classes => filled(classes(element))?.hash(hasher),
            Role => filled(element.role.clone())?.hash(hasher),
            Line => sites(capture, element).first().and_then(|site| Some((&site.file, site.line?)))?.hash(hasher),
            Container => capture.elements.get(index + 1).filter(|next| next.parent == Some(index)).map(drop)?,
            Anchor => place.anchor.hash(hasher),
            Previous => place.previous.hash(hasher),
            Next => place.next.hash(hasher),
        }
        Some(())
    }
}
