//! Who a failing element is. No line number, selector or generated id goes into it.

use std::collections::HashMap;

use cora_base::{digest::digest, json, path::Path, system::System};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::mark::{TagTraits, rendered_traits, short};
use super::markup::{self, Markup, Written};
use crate::page::{Capture, Finding, PageElement, SourceLocation};

const MAX_SOURCE_BYTES: u64 = 4 << 20;
const LANDMARKS: [&str; 8] = ["header", "nav", "main", "aside", "footer", "dialog", "table", "iframe"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Identity {
    /// The same for this use on every page.
    pub fingerprint: String,
    /// The same for all the uses that one change would fix.
    pub cause: String,
    /// Where the cause goes by short digests of a look, which can collide, a long one.
    #[serde(default)]
    pub look: String,
    /// How many of its sites, from its own, have a part in the cause.
    #[serde(default)]
    pub depth: usize,
    pub traits: Traits,
}

/// What a baseline entry keeps of a use.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default)]
pub struct Traits {
    pub tag: String,
    /// The element's own place in the source, then each caller's, such as `src/Orders.jsx <IconButton>`.
    pub chain: Vec<String>,
    /// The landmarks around it.
    pub place: String,
    /// Of the element's own tag and of its nearest caller's.
    pub marks: Vec<TagTraits>,
    /// The chain ends before the callers that differ from page to page.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// It is a fault of colour in the dark scheme.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dark: bool,
}

impl Identity {
    /// A colour that fails in one scheme is not the one that fails in the other.
    pub fn move_to_dark(&mut self) {
        (self.fingerprint, self.cause) =
            (digest(format!("{} dark", self.fingerprint)), digest(format!("{} dark", self.cause)));
        self.traits.dark = true;
    }
}

impl Traits {
    pub fn has_line(&self) -> bool {
        self.marks.first().is_some_and(|mark| !mark.ordinal.is_empty())
    }

    pub fn has_chain_of(&self, other: &Self) -> bool {
        let starts = |part: &Self, whole: &Self| part.partial && whole.chain.starts_with(&part.chain);
        self.chain == other.chain || starts(self, other) || starts(other, self)
    }

    /// But for the tags around it, which an older entry lacks.
    pub fn is_unchanged(&self, now: &Self) -> bool {
        let is_same = |(old, new): (&TagTraits, &TagTraits)| {
            (old.writing(), &old.ordinal, &old.neighbors) == (new.writing(), &new.ordinal, &new.neighbors)
        };
        (&self.tag, &self.chain, &self.place, self.marks.len()) == (&now.tag, &now.chain, &now.place, now.marks.len())
            && self.marks.iter().zip(&now.marks).all(is_same)
    }
}

/// The project's source files, each read once.
pub struct Sources<'a> {
    system: &'a dyn System,
    root: &'a Path,
    files: HashMap<String, Markup>,
}

impl<'a> Sources<'a> {
    pub fn new(system: &'a dyn System, root: &'a Path) -> Self {
        Self { system, root, files: HashMap::new() }
    }

    /// A state that `is_shared` is opened on whichever page has it first, so that page has no part in the identity.
    pub fn identify(&mut self, capture: &Capture, finding: &Finding, is_shared: bool) -> Identity {
        let element = &capture.elements[finding.element];
        let all = sites(capture, element);
        let own = self.own_part(all);
        let sites = if is_shared { own } else { all };
        let written: Vec<_> = sites.iter().map(|site| self.written(site)).collect();

        let names = sites.iter().zip(&written).map(|(site, tag)| tag.as_ref().map_or(&*site.name, |tag| tag.name));
        let chain: Vec<_> = sites.iter().zip(names).map(|(site, name)| format!("{} <{name}>", site.file)).collect();
        let (own_mark, look) = match written.first() {
            Some(Some(tag)) => (TagTraits::of_source(tag), String::new()),
            _ => (rendered_mark(capture, element), look(capture, element)),
        };
        let caller_mark = written.get(1).and_then(Option::as_ref).map(TagTraits::of_source);
        let landmarks = ancestors(capture, element).filter(|tag| LANDMARKS.contains(tag));

        // Counting tags in the file, not failing elements on the page, keeps an id when its twin is fixed.
        let links = |number: fn(&Written) -> usize| -> Vec<_> {
            let numbers = written.iter().zip(sites).map(|(tag, site)| match tag {
                Some(tag) => number(tag),
                None => site.line.unwrap_or_default() as usize,
            });
            chain.iter().zip(numbers).map(|(link, number)| format!("{link}{number}")).collect()
        };
        let rule = format!("{} {}", finding.rule, finding.review);
        let key = |links: &[String]| digest(format!("{rule} {} {look} {}", element.tag, links.join(" ")));
        let passes_nothing = |&at: &usize| written[at].as_ref().is_none_or(Written::passes_nothing);
        let depth = (1..sites.len()).find(passes_nothing).unwrap_or(sites.len());
        let style = style_at_fault(finding, look.is_empty());
        let goes_by_look = style.is_none() && !look.is_empty();
        Identity {
            fingerprint: key(&links(|tag| tag.mention)),
            cause: match style {
                Some(style) => digest(format!("{rule} {style}")),
                None => key(&links(|tag| tag.ordinal)[..depth]),
            },
            depth,
            look: if goes_by_look { digest(whole_look(capture, element)) } else { String::new() },
            traits: Traits {
                tag: element.tag.clone(),
                chain,
                place: short(&landmarks.collect::<String>()),
                marks: std::iter::once(own_mark).chain(caller_mark).collect(),
                partial: sites.len() < all.len(),
                dark: false,
            },
        }
    }

    /// The sites before the first caller that passes no content. What they render is the same wherever that caller is.
    pub fn own_part<'s>(&mut self, sites: &'s [SourceLocation]) -> &'s [SourceLocation] {
        sites.iter().for_each(|site| self.read(&site.file));
        let end = (1..sites.len()).find(|&at| self.written(&sites[at]).is_some_and(|tag| tag.passes_only_looks()));
        &sites[..end.unwrap_or(sites.len())]
    }

    /// The site with its opening tag on one line, where the source has one there.
    pub fn read_and_quote(&mut self, site: &SourceLocation) -> SourceLocation {
        self.read(&site.file);
        let tag = self.written(site).map(|tag| tag.text).or(site.opening_tag.as_deref());
        SourceLocation { opening_tag: tag.map(markup::one_line), ..site.clone() }
    }

    fn read(&mut self, file: &str) {
        if !self.files.contains_key(file) {
            let path = self.root.join(file);
            let is_small = self.system.metadata(&path).is_some_and(|metadata| metadata.size <= MAX_SOURCE_BYTES);
            let text = is_small.then(|| self.system.read_text(&path).ok().flatten()).flatten().unwrap_or_default();
            let extension = file.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
            self.files.insert(file.into(), Markup::new(json::without_mark(&text).into(), &extension));
        }
    }

    pub fn written(&self, site: &SourceLocation) -> Option<Written<'_>> {
        self.files.get(&site.file)?.tag_at(site.line?, site.column.unwrap_or(1))
    }
}

/// The file and the name in a link of a chain.
pub fn parts(link: &str) -> (&str, &str) {
    link.rsplit_once(' ').unwrap_or((link, ""))
}

pub fn sites<'a>(capture: &'a Capture, element: &PageElement) -> &'a [SourceLocation] {
    element.chain.and_then(|chain| capture.chains.get(chain)).map_or(&[], Vec::as_slice)
}

/// What tells an element from others where no source line does.
pub fn whole_look(capture: &Capture, element: &PageElement) -> String {
    format!("{:?} {:?}", rendered_traits(element), ancestors(capture, element).collect::<Vec<_>>())
}

/// The same, as stored fingerprints hold it.
fn look(capture: &Capture, element: &PageElement) -> String {
    let TagTraits { attributes, style, content, neighbors, .. } = rendered_mark(capture, element);
    format!("{attributes} {style} {content} {neighbors}")
}

fn rendered_mark(capture: &Capture, element: &PageElement) -> TagTraits {
    TagTraits::of_rendered(element, &ancestors(capture, element).collect::<Vec<_>>().join(" "))
}

fn ancestors<'a>(capture: &'a Capture, element: &'a PageElement) -> impl Iterator<Item = &'a str> {
    std::iter::successors(Some(element), |element| capture.elements.get(element.parent?)).skip(1).map(|up| &*up.tag)
}

/// A colour that the project's own stylesheet sets is fixed there, however many tags it reaches. One from elsewhere,
/// such as a utility class, is fixed at each tag, where that is known.
fn style_at_fault(finding: &Finding, knows_tag: bool) -> Option<String> {
    let contrast = finding.contrast.as_ref()?;
    let rule = contrast.rule.as_ref().filter(|rule| rule.line.is_some() || !knows_tag)?;
    Some(format!("{} {} {}", rule.file.as_deref().unwrap_or(&contrast.foreground), rule.name, contrast.background))
}
