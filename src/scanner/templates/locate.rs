//! From the tags that fit each element of a page to the one that wrote it.

use cora_base::{path::Path, text::is_among};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::fit::{Fit, Fitter};
use super::parse::{Forest, IMPLIED, UNSEEN};
use super::pattern::without_space;
use super::syntax::Syntax;
use crate::page::SourceLocation;

/// What a tag must show where its parent may also hold markup from elsewhere, where it may stand anywhere, and where
/// the tag around it does not fit.
const AMONG_OUTPUT: usize = 12;
const AS_ROOT: usize = 16;
const OUT_OF_PLACE: usize = 80;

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
    /// Nothing watched it from the start, so its attributes are those that scripts have left.
    pub may_have_changed: bool,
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
    /// With the tags that render beside it.
    fit: Fit,
    /// A library or a script is unlikely to have written the same.
    is_convincing: bool,
    /// It was found through the tag around it.
    is_child: bool,
}

/// The templates that may have written an element whose parent does not tell.
pub(super) trait Library {
    fn tags_for(&self, element: &ServedElement) -> Vec<usize>;

    /// Whether a file is likely to have a part in the page.
    fn is_expected(&self, file: usize) -> bool;
}

struct NoOthers;

impl Library for NoOthers {
    fn tags_for(&self, _: &ServedElement) -> Vec<usize> {
        Vec::new()
    }

    fn is_expected(&self, _: usize) -> bool {
        false
    }
}

/// Of Angular or Vue. The first element stands for the component itself.
pub fn locate_in_component(file: &str, template: &str, elements: Vec<ServedElement>) -> Vec<Option<Placement>> {
    let mut forest = Forest::default();
    let syntax = if Syntax::of(&Path::new(file)) == Syntax::Vue { Syntax::Vue } else { Syntax::Angular };
    let top = forest.add(0, template, syntax);
    locate(&forest, &[file.into()], elements, Some(top), &NoOthers)
}

/// The first element stands for the document. `top` is the tag that wrote its children, where that is known.
pub(super) fn locate(
    forest: &Forest,
    files: &[String],
    mut elements: Vec<ServedElement>,
    top: Option<usize>,
    library: &dyn Library,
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
            let chosen = choose(candidates(&mut fitter, place, &found[parent], library));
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

fn candidates(fitter: &mut Fitter, place: Place, above: &Candidates, library: &dyn Library) -> Vec<Candidate> {
    let (mut all, mut may_be_foreign) = (Vec::new(), !above.is_exhaustive || above.tags.is_empty());
    for outer in &above.tags {
        let (children, is_all) = children_that_fit(fitter, place, *outer);
        may_be_foreign |= !is_all;
        all.extend(children);
    }
    for candidate in &mut all {
        let is_telling = fitter.fit(place.element, candidate.tag).is_some_and(|own| own.evidence >= AMONG_OUTPUT);
        candidate.is_convincing &= match above.only() {
            Some(_) => true,
            None if above.is_exhaustive => is_telling || !may_be_foreign,
            None => is_telling && candidate.fit.evidence >= OUT_OF_PLACE,
        };
    }
    let (forest, parent) = (fitter.forest, &fitter.elements[place.parent]);
    for tag in if may_be_foreign { library.tags_for(&fitter.elements[place.element]) } else { Vec::new() } {
        let written = &forest.tags[tag];
        let is_out_of_place = above.tags.is_empty() && forest.tags[written.parent].name == parent.tag;
        if !written.is_root && !is_out_of_place || all.iter().any(|it| it.tag == tag) {
            continue;
        }
        let least = if written.is_root && library.is_expected(written.file) { AS_ROOT } else { OUT_OF_PLACE };
        match standing(fitter, place, tag, written.run) {
            Some(Standing { fit, evidence, .. }) if fit.is_tolerable() && (written.is_root || evidence >= least) => {
                all.push(Candidate { tag, fit, is_convincing: evidence >= least, is_child: false })
            }
            Some(_) => {}
            // A browser may have repaired what it holds, so it still keeps a tag that says less from being the only one.
            None => {
                let rough = fitter.rough_fit(place.element, tag).filter(|fit| written.is_root && !fit.is_tolerable());
                all.extend(rough.map(|fit| Candidate { tag, fit, is_convincing: false, is_child: false }));
            }
        }
    }
    all
}

/// Also tells whether the element can only be one of those, if this tag wrote its parent.
fn children_that_fit(fitter: &mut Fitter, place: Place, outer: usize) -> (Vec<Candidate>, bool) {
    let (forest, is_rewritten) = (fitter.forest, fitter.elements[place.parent].is_rewritten);
    let is_open = forest.tags[outer].has_gaps || is_rewritten;
    let mut all = Vec::new();
    for (at, &run) in forest.tags[outer].runs.iter().enumerate() {
        let is_certain = at == 0;
        let in_order = fitter.align(place.parent, run).tags_at(place.position);
        for tag in if is_rewritten { forest.runs[run].tags.clone() } else { in_order } {
            let found = standing(fitter, place, tag, run).filter(|it| is_certain || it.fit.is_tolerable());
            let Some(Standing { fit, evidence, is_only }) = found else { continue };
            // It must render, and no other element can be it.
            if is_certain && is_only && !is_rewritten {
                return (vec![Candidate { tag, fit, is_convincing: true, is_child: true }], true);
            }
            let is_convincing = (!is_open || evidence >= AMONG_OUTPUT) && (is_only || !is_certain);
            all.push(Candidate { tag, fit, is_convincing, is_child: true });
        }
    }
    (all, !is_open)
}

/// How a tag fits an element, with the rest of its run around it.
struct Standing {
    fit: Fit,
    /// Its neighbours count only where one is next to it, and they leave no other element for it.
    evidence: usize,
    is_only: bool,
}

fn standing(fitter: &mut Fitter, place: Place, tag: usize, run: usize) -> Option<Standing> {
    let own = fitter.fit(place.element, tag)?;
    let alignment = fitter.align(place.parent, run);
    let Some((first, last)) = alignment.span_of(tag).filter(|span| (span.0..=span.1).contains(&place.position)) else {
        // Where a script has removed or moved a child, their order proves nothing.
        let anywhere = Standing { fit: alignment.fit, evidence: own.evidence, is_only: own.evidence >= AS_ROOT };
        return fitter.elements[place.parent].is_rewritten.then_some(anywhere);
    };
    let is_beside = |position: usize| alignment.tags_at(position).iter().any(|other| *other != tag);
    let has_neighbour = is_beside(first + 1) || first.checked_sub(1).is_some_and(is_beside);
    let evidence = if first == last && has_neighbour { alignment.fit.evidence } else { own.evidence };
    Some(Standing { fit: alignment.fit, evidence, is_only: first == last })
}

/// Leaves out a tag that lacks some of its surroundings where another has all of its own.
fn choose(mut all: Vec<Candidate>) -> Vec<Candidate> {
    let convincing: Vec<_> = all.iter().filter(|it| it.is_convincing).map(|it| it.fit).collect();
    all.retain(|other| {
        let is_whole = |fit: &Fit| fit.faults < other.fit.faults && fit.evidence >= other.fit.evidence;
        // A tag with next to nothing literal fits anything.
        let is_telling =
            |fit: &Fit| !other.is_child && other.fit.evidence < AMONG_OUTPUT && fit.evidence >= OUT_OF_PLACE;
        !convincing.iter().any(|fit| is_whole(fit) || is_telling(fit))
    });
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
