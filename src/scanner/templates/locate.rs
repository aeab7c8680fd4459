//! From the tags that fit each element of a page to the one that wrote it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::fit::{Fit, Fitter};
use super::parse::{Forest, IMPLIED, UNSEEN};
use super::pattern::without_space;
use super::syntax::Syntax;
use crate::app::links::is_among;
use crate::page::SourceLocation;

/// What a tag must show where its parent may also hold markup from elsewhere, where it may stand anywhere, and where
/// the tag around it does not fit.
const AMONG_OUTPUT: usize = 8;
const AS_ROOT: usize = 16;
const OUT_OF_PLACE: usize = 80;
/// With this much more evidence, one tag beats another that fits too.
const MARGIN: usize = 16;

/// An element before any script changed it.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct ServedElement {
    pub tag: String,
    /// Its index, which is lower than the element's own. The first element has none.
    pub parent: Option<usize>,
    pub attributes: Vec<(String, String)>,
    /// Of its own text nodes, where that is known.
    pub text: Option<String>,
    /// A script has removed some of its children.
    pub is_rewritten: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Placement {
    pub site: SourceLocation,
    /// The element in which its partial or its block was rendered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caller: Option<usize>,
}

/// The tags that may have written an element.
#[derive(Clone, Default)]
struct Candidates {
    tags: Vec<usize>,
    /// One of them did. Otherwise a library or a script may have.
    is_exhaustive: bool,
    caller: Option<usize>,
}

struct Candidate {
    tag: usize,
    fit: Fit,
    is_convincing: bool,
    is_child: bool,
    /// The tag around it.
    parent: usize,
    /// It renders whenever that does.
    is_certain: bool,
    /// It must render here, and no other element can be it.
    is_forced: bool,
}

/// Gives the tags that are worth trying for an element whose parent does not tell.
pub(super) type Lookup<'a> = &'a dyn Fn(&ServedElement) -> Vec<usize>;

/// The first element stands for the component itself.
pub fn locate_in_component(file: &str, template: &str, elements: Vec<ServedElement>) -> Vec<Option<Placement>> {
    let mut forest = Forest::default();
    let top = forest.add(0, template, Syntax::Angular);
    locate(&forest, &[file.into()], elements, Some(top), &|_| Vec::new())
}

/// The first element stands for the document. `top` is the tag that wrote its children, where that is known.
pub(super) fn locate(
    forest: &Forest,
    files: &[String],
    mut elements: Vec<ServedElement>,
    top: Option<usize>,
    lookup: Lookup,
) -> Vec<Option<Placement>> {
    let children = normalise(&mut elements);
    let mut fitter = Fitter::new(forest, &elements, &children);
    let mut found = vec![Candidates::default(); elements.len()];
    found
        .iter_mut()
        .take(1)
        .for_each(|it| *it = Candidates { tags: top.into_iter().collect(), is_exhaustive: true, caller: None });
    // For each element, the nearest at or above it that has a line.
    let mut nearest = vec![None; elements.len()];
    for (parent, siblings) in children.iter().enumerate() {
        for (position, &element) in siblings.iter().enumerate() {
            let place = Place { parent, position, element };
            let chosen = choose(candidates(&mut fitter, place, &found[parent], lookup));
            found[element] = Candidates {
                is_exhaustive: !chosen.is_empty() && chosen.iter().all(|it| it.is_convincing),
                caller: if chosen.iter().all(|it| it.is_child) { found[parent].caller } else { nearest[parent] },
                tags: chosen.into_iter().map(|candidate| candidate.tag).collect(),
            };
            nearest[element] = found[element].only().map(|_| element).or(nearest[parent]);
        }
    }
    let placement = |(element, candidates): (usize, &Candidates)| {
        let tag = &forest.tags[candidates.only().filter(|_| element > 0 && !fitter.is_exhausted())?];
        let (file, name) = (files[tag.file].clone(), tag.written.name.clone());
        let site = SourceLocation {
            file,
            name,
            line: Some(tag.line),
            column: Some(tag.column),
            opening_tag: None,
            is_matched: true,
        };
        Some(Placement { site, caller: candidates.caller })
    };
    found.iter().enumerate().map(placement).collect()
}

impl Candidates {
    fn only(&self) -> Option<usize> {
        (self.is_exhaustive && self.tags.len() == 1).then(|| self.tags[0])
    }
}

#[derive(Clone, Copy)]
struct Place {
    parent: usize,
    /// Among the parent's children.
    position: usize,
    element: usize,
}

fn candidates(fitter: &mut Fitter, place: Place, above: &Candidates, lookup: Lookup) -> Vec<Candidate> {
    let (forest, element) = (fitter.forest, &fitter.elements[place.element]);
    let is_rewritten = fitter.elements[place.parent].is_rewritten;
    let mut all = Vec::new();
    for outer in above.tags.iter().map(|tag| &forest.tags[*tag]) {
        let is_open = outer.has_gaps || is_rewritten;
        for (at, run) in outer.runs.iter().enumerate() {
            let alignment = fitter.align(place.parent, *run);
            for (&tag, &(first, last)) in
                alignment.spans.iter().filter(|(_, span)| (span.0..=span.1).contains(&place.position))
            {
                if fitter.fit(place.element, tag).is_none() || at > 0 && !alignment.fit.is_tolerable() {
                    continue;
                }
                let (fit, is_forced) = (alignment.fit, at == 0 && first == last);
                let is_convincing = match at {
                    0 => is_forced && (!is_rewritten || fit.evidence >= AMONG_OUTPUT),
                    _ => !is_open || fit.evidence >= AMONG_OUTPUT,
                };
                let is_convincing = is_convincing && (above.is_exhaustive || fit.evidence >= OUT_OF_PLACE);
                all.push(Candidate {
                    tag,
                    fit,
                    is_convincing,
                    is_child: true,
                    parent: forest.tags[tag].parent,
                    is_certain: at == 0,
                    is_forced,
                });
            }
        }
    }
    let is_explained = |outer: &usize| all.iter().any(|it| it.is_forced && it.parent == *outer);
    let is_closed = |outer: &usize| !forest.tags[*outer].has_gaps && !is_rewritten || is_explained(outer);
    if above.is_exhaustive && !above.tags.is_empty() && above.tags.iter().all(is_closed) {
        return all;
    }
    for tag in lookup(element) {
        let written = &forest.tags[tag];
        let is_out_of_place =
            above.tags.is_empty() && forest.tags[written.parent].name == fitter.elements[place.parent].tag;
        if !written.is_root && !is_out_of_place
            || all.iter().any(|it| it.tag == tag)
            || fitter.fit(place.element, tag).is_none()
        {
            continue;
        }
        let alignment = fitter.align(place.parent, written.run);
        let is_in_span = alignment.spans.get(&tag).is_some_and(|span| (span.0..=span.1).contains(&place.position));
        let (fit, least) = (alignment.fit, if written.is_root { AS_ROOT } else { OUT_OF_PLACE });
        if is_in_span && fit.is_tolerable() && (written.is_root || fit.evidence >= least) {
            all.push(Candidate {
                tag,
                fit,
                is_convincing: fit.evidence >= least,
                is_child: false,
                parent: written.parent,
                is_certain: false,
                is_forced: false,
            });
        }
    }
    all.iter_mut().for_each(|it| it.is_forced &= above.is_exhaustive);
    all
}

/// Leaves those that no other beats.
fn choose(mut all: Vec<Candidate>) -> Vec<Candidate> {
    let beats = |one: &Candidate, other: &Candidate| {
        let (ours, theirs) = (one.fit, other.fit);
        let is_better = ours.faults <= theirs.faults && ours.evidence >= theirs.evidence + MARGIN
            || ours.faults < theirs.faults && ours.evidence >= theirs.evidence;
        one.is_convincing && is_better
    };
    let is_rival = |one: &Candidate, other: &Candidate| !one.is_child || !other.is_child || one.parent != other.parent;
    let is_beaten = |other: &Candidate| {
        all.iter().any(|one| match is_rival(one, other) {
            // Which of two parents it is was decided with all their children.
            true => beats(one, other) && !other.is_certain && !one.is_certain,
            false => one.is_forced && !other.is_forced || !other.is_certain && !one.is_certain && beats(one, other),
        })
    };
    let mut beaten = all.iter().map(is_beaten).collect::<Vec<_>>().into_iter();
    all.retain(|_| beaten.next() == Some(false));
    all.sort_by_key(|candidate| candidate.tag);
    all
}

/// Gives each element's children as a template would have them.
fn normalise(elements: &mut [ServedElement]) -> Vec<Vec<usize>> {
    let mut children = vec![Vec::new(); elements.len()];
    for at in 1..elements.len() {
        let mut parent = elements[at].parent.filter(|parent| *parent < at).unwrap_or_default();
        if is_among(&elements[parent].tag, IMPLIED) {
            parent = elements[parent].parent.unwrap_or_default();
        }
        let element = &mut elements[at];
        element.parent = Some(parent);
        element.attributes.retain(|(name, _)| name != "style");
        element
            .attributes
            .iter_mut()
            .for_each(|(name, value)| (*name, *value) = (name.to_lowercase(), without_space(value)));
        element.text = element.text.as_deref().map(without_space);
        if is_among(&element.tag, IMPLIED) {
            let is_rewritten = element.is_rewritten;
            elements[parent].is_rewritten |= is_rewritten;
            elements[parent].text = None;
        } else if !is_among(&element.tag, UNSEEN) {
            children[parent].push(at);
        }
    }
    children
}
