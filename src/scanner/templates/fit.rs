//! How well a tag, with the tags inside it, fits an element.

use std::collections::HashMap;
use std::rc::Rc;

use cora_base::text::is_among;

use super::locate::ServedElement;
use super::parse::{Forest, TemplateTag};

/// Of a page. Past this many comparisons nothing fits, so the answer is that the sources are unknown.
const MOST_COMPARISONS: usize = 5_000_000;
/// One tag in this many may be missing, as where a server's middleware rewrites the page.
const TAGS_FOR_A_FAULT: usize = 8;
/// One long text says no more than this.
const MOST_LETTERS: usize = 40;
const STATES: &str = "checked disabled hidden inert open role selected tabindex title value";

#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    /// About as many as the literal letters that were found.
    pub evidence: usize,
    /// The tags that must render, and are not there.
    pub faults: usize,
    tags: usize,
}

/// A run of tags among the children of one element.
pub struct Alignment {
    pub fit: Fit,
    /// Each of its tags that is there, with the first and the last child that it can be. All three rise.
    spans: Vec<(usize, usize, usize)>,
}

impl Alignment {
    pub fn span_of(&self, tag: usize) -> Option<(usize, usize)> {
        let (_, first, last) = self.spans[self.spans.binary_search_by_key(&tag, |span| span.0).ok()?];
        Some((first, last))
    }

    /// Those that the child at this position can be, as far as their order tells.
    pub fn tags_at(&self, position: usize) -> Vec<usize> {
        let later = &self.spans[self.spans.partition_point(|span| span.2 < position)..];
        later.iter().take_while(|span| span.1 <= position).map(|span| span.0).collect()
    }
}

pub struct Fitter<'a> {
    pub forest: &'a Forest,
    pub elements: &'a [ServedElement],
    pub children: &'a [Vec<usize>],
    fits: HashMap<(usize, usize), Fit>,
    alignments: HashMap<(usize, usize), Rc<Alignment>>,
    comparisons: usize,
}

impl Fit {
    pub fn is_tolerable(self) -> bool {
        self.faults * TAGS_FOR_A_FAULT <= self.tags
    }

    fn add(&mut self, other: Self) {
        *self = Self {
            evidence: self.evidence + other.evidence,
            faults: self.faults + other.faults,
            tags: self.tags + other.tags,
        };
    }
}

impl<'a> Fitter<'a> {
    pub fn new(forest: &'a Forest, elements: &'a [ServedElement], children: &'a [Vec<usize>]) -> Self {
        Self { forest, elements, children, fits: HashMap::new(), alignments: HashMap::new(), comparisons: 0 }
    }

    pub fn is_exhausted(&self) -> bool {
        self.comparisons > MOST_COMPARISONS
    }

    pub fn fit(&mut self, element: usize, tag: usize) -> Option<Fit> {
        self.rough_fit(element, tag).filter(|fit| fit.is_tolerable())
    }

    /// However much of what the tag holds is missing.
    pub fn rough_fit(&mut self, element: usize, tag: usize) -> Option<Fit> {
        self.comparisons += 1;
        let evidence =
            own_evidence(&self.elements[element], &self.forest.tags[tag]).filter(|_| !self.is_exhausted())?;
        if let Some(known) = self.fits.get(&(element, tag)) {
            return Some(*known);
        }
        let mut fit = Fit { evidence, faults: 0, tags: 1 };
        for (at, run) in self.forest.tags[tag].runs.iter().enumerate() {
            let found = self.align(element, *run).fit;
            // One that need not render is evidence where it does, and no fault where it does not.
            if at == 0 || found.faults == 0 {
                fit.add(found);
            }
        }
        self.fits.insert((element, tag), fit);
        Some(fit)
    }

    pub fn align(&mut self, parent: usize, run: usize) -> Rc<Alignment> {
        if let Some(known) = self.alignments.get(&(parent, run)) {
            return Rc::clone(known);
        }
        let (tags, children) = (&self.forest.runs[run].tags, &self.children[parent]);
        let (mut fit, mut firsts, mut next) = (Fit::default(), Vec::new(), 0);
        for tag in tags {
            match (next..children.len()).find_map(|at| Some((at, self.fit(children[at], *tag)?))) {
                Some((at, found)) => {
                    fit.add(found);
                    firsts.push((*tag, at));
                    next = at + 1;
                }
                None => fit.faults += usize::from(!self.elements[parent].is_rewritten),
            }
            // Looking for each further tag would take a pass over all the children.
            if fit.faults > TAGS_FOR_A_FAULT + fit.tags {
                break;
            }
        }
        let (mut spans, mut end) = (Vec::new(), children.len());
        for (tag, first) in firsts.into_iter().rev() {
            end = (first..end).rfind(|at| self.fit(children[*at], tag).is_some()).unwrap_or(first);
            spans.push((tag, first, end));
        }
        spans.reverse();
        let alignment = Rc::new(Alignment { fit, spans });
        self.alignments.insert((parent, run), Rc::clone(&alignment));
        alignment
    }
}

/// Nothing where the element cannot come from the tag.
fn own_evidence(element: &ServedElement, tag: &TemplateTag) -> Option<usize> {
    let written = &tag.written;
    let has_others = element.attributes.len() != written.attributes.len();
    if has_others && !written.has_more && !element.may_have_changed || element.tag != tag.name {
        return None;
    }
    let mut evidence = tag.name.len();
    for (name, pattern) in &written.attributes {
        let value = element.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value);
        if value.is_some_and(|value| pattern.matches(value)) {
            evidence += 2 + pattern.literal_length().min(MOST_LETTERS);
            continue;
        }
        // Scripts add and remove classes, but the first says what the element is.
        let is_same_kind = name == "class" && value.is_some_and(|value| value.contains(&written.first_class));
        let is_state = name.starts_with("aria-") || name.starts_with("data-") || is_among(name, STATES);
        (element.may_have_changed && (is_same_kind || is_state)).then_some(())?;
        evidence += if is_same_kind { written.first_class.len() } else { 0 };
    }
    // A script may fill an element that is written empty, and finds it by an attribute.
    let text = element.text.as_ref().filter(|_| tag.text.literal() != Some("") || written.attributes.is_empty());
    text.map_or(Some(evidence), |text| {
        tag.text.matches(text).then(|| evidence + tag.text.literal_length().min(MOST_LETTERS))
    })
}
