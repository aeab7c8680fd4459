//! A template's tags, and which of them render together.

use cora_base::text::is_among;

use super::pattern::TextPattern;
use super::syntax::{Construct, Syntax};
use super::tag::OpeningTag;

const DEEPEST: usize = 200;
const VOID: &str = "area base br col embed hr img input link meta source track wbr";
const RAW: &str = "script style textarea title noscript svg math iframe";
/// A browser adds these by itself, so on both sides their children count as their parent's.
pub const IMPLIED: &str = "head body tbody colgroup";
/// Tools add and rewrite these.
pub const UNSEEN: &str = "script style link noscript template";
const ENDS_PARAGRAPH: &str = "address article aside blockquote details dialog div dl fieldset figure footer form h1 h2 \
    h3 h4 h5 h6 header hr main menu nav ol p pre section table ul";
/// A component may be imported under any name, so only its attributes and its place tell it.
const ANY_COMPONENT: &str = "*";

/// The tags of some templates. All numbers are indexes into these lists.
#[derive(Default)]
pub struct Forest {
    pub tags: Vec<TemplateTag>,
    pub runs: Vec<TagRun>,
    /// What the last file has beside its markup, where it names the files that it renders.
    pub code: String,
}

#[derive(Default)]
pub struct TemplateTag {
    pub file: usize,
    pub line: u32,
    pub column: u32,
    pub written: OpeningTag,
    /// In lower case, and empty for the file itself.
    pub name: String,
    /// Of its own text nodes.
    pub text: TextPattern,
    /// It may get children that are written elsewhere.
    pub has_gaps: bool,
    pub parent: usize,
    /// It may be rendered inside any element, as the top of a partial is.
    pub is_root: bool,
    /// The one that it is in.
    pub run: usize,
    /// Of its children. The first renders whenever it does.
    pub runs: Vec<usize>,
}

/// Siblings that render together, in this order.
#[derive(Default)]
pub struct TagRun {
    pub tags: Vec<usize>,
}

/// An element whose end has not come yet.
#[derive(Default)]
struct OpenElement {
    tag: usize,
    /// The statements in it that may still be open. One that is unknown counts, whether or not it has an end.
    depth: usize,
    /// What has come since the last statement, while one is open.
    segment: Option<(Vec<usize>, TextPattern)>,
    /// Its children from here on may end up elsewhere.
    is_scattered: bool,
    has_constructs: bool,
    /// It stands in a statement of its own.
    is_optional: bool,
}

struct Parser<'a> {
    forest: &'a mut Forest,
    text: &'a str,
    syntax: Syntax,
    file: usize,
    open: Vec<OpenElement>,
    /// The last place whose line and column were counted.
    counted: (usize, u32, u32),
}

impl Forest {
    /// Gives the tag that stands for the file.
    pub fn add(&mut self, file: usize, text: &str, syntax: Syntax) -> usize {
        self.code.clear();
        let mut parser = Parser { forest: self, text, syntax, file, open: Vec::new(), counted: (0, 1, 1) };
        let top = parser.begin(TemplateTag::default());
        parser.current().is_scattered = true;
        parser.read();
        while !parser.open.is_empty() {
            // Another file may close it.
            parser.tag().has_gaps |= !syntax.is_compiled();
            parser.end();
        }
        top
    }

    fn add_run(&mut self, parent: usize, tags: Vec<usize>) {
        tags.iter().for_each(|tag| self.tags[*tag].run = self.runs.len());
        self.tags[parent].runs.push(self.runs.len());
        self.runs.push(TagRun { tags });
    }
}

impl Parser<'_> {
    fn read(&mut self) {
        let (text, mut at, mut literal_from) = (self.text, 0, 0);
        while at < text.len() {
            let construct = self.syntax.construct_at(text, at);
            if construct.is_none() && !self.is_markup_at(at) {
                at += 1;
                continue;
            }
            self.own_text().push_text(&text[literal_from..at]);
            at = match construct {
                Some((construct, length)) => {
                    self.forest.code.push_str(&text[at..at + length]);
                    self.construct(construct);
                    at + length
                }
                None => self.markup(at),
            };
            literal_from = at;
        }
    }

    fn is_markup_at(&self, at: usize) -> bool {
        let bytes = self.text.as_bytes();
        let starts =
            bytes[at] == b'<' && bytes.get(at + 1).is_some_and(|it| it.is_ascii_alphabetic() || b"/!".contains(it));
        // C#'s `List<Order>`.
        let is_generic = || at > 0 && bytes[at - 1].is_ascii_alphabetic() && bytes[at + 1].is_ascii_uppercase();
        starts && !(self.syntax == Syntax::Razor && is_generic())
    }

    /// Gives where it ends.
    fn markup(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
        let through = |end: &str| rest.find(end).map_or(self.text.len(), |found| at + found + end.len());
        if rest.starts_with("<!") {
            return through(if rest.starts_with("<!--") { "-->" } else { ">" });
        }
        if let Some(name) = rest.strip_prefix("</") {
            let end = through(">");
            self.end_tag(&name[..end - at - 2].trim_end_matches('>').trim().to_lowercase());
            return end;
        }
        let Some((written, end)) = OpeningTag::read(self.text, at, self.syntax) else { return self.text.len() };
        // To Vue, `<Link>` and `<Input>` are no elements of HTML's.
        let is_own_name = self.syntax == Syntax::Vue
            && self.syntax.is_component(&written.name)
            && self.syntax.statement_of(&written.name.to_lowercase()).is_none();
        let name = if is_own_name { written.name.clone() } else { written.name.to_lowercase() };
        let is_raw = is_among(&name, RAW) && !written.closes_itself;
        self.start_tag(at, name.clone(), written);
        if !is_raw {
            return end;
        }
        let is_end = |found: &usize| {
            self.text.as_bytes()[*found + 2..]
                .get(..name.len())
                .is_some_and(|it| it.eq_ignore_ascii_case(name.as_bytes()))
        };
        let mut closings = memchr::memmem::find_iter(&self.text.as_bytes()[end..], "</").map(|found| end + found);
        closings.find(is_end).unwrap_or(self.text.len())
    }

    fn start_tag(&mut self, at: usize, name: String, written: OpeningTag) {
        while self.open.len() > 1 && is_ended_by(&self.tag().name, &name) {
            self.end();
        }
        let is_empty = written.closes_itself || is_among(&name, VOID) || self.open.len() > DEEPEST;
        if is_among(&name, IMPLIED) {
            return;
        }
        if let Some(statement) = self.syntax.statement_of(&name) {
            self.construct(statement);
            if is_empty {
                self.construct(Construct::Close);
            }
            return;
        }
        let (is_component, is_compiled) = (self.syntax.is_component(&written.name), self.syntax.is_compiled());
        // A server puts other markup in a component's place.
        let is_replaced = is_component && !is_compiled;
        let is_optional = is_replaced || written.is_conditional;
        if is_optional {
            self.construct(Construct::Open { is_control: true });
        }
        self.tag().has_gaps |= is_replaced;
        self.current().has_constructs |= is_component;
        self.forest.code.extend(is_replaced.then_some(&*name));
        let (line, column) = self.place_of(at);
        let (parent, is_root) = (self.current().tag, self.current().is_scattered && !is_compiled);
        let is_filled = written.is_filled || is_among(&name, RAW);
        let has_gaps = is_replaced || is_filled && !is_compiled;
        let name = if is_component && is_compiled { ANY_COMPONENT.into() } else { name };
        let tag = TemplateTag {
            file: self.file,
            line,
            column,
            written,
            name,
            parent,
            is_root,
            has_gaps,
            ..TemplateTag::default()
        };
        let index = self.forest.tags.len();
        let certain = self.forest.tags[parent].runs[0];
        let is_seen = !is_among(&tag.name, UNSEEN);
        match &mut self.current().segment {
            Some((tags, _)) => tags.extend(is_seen.then_some(index)),
            None => self.forest.runs[certain].tags.extend(is_seen.then_some(index)),
        }
        self.begin(TemplateTag { run: certain, ..tag });
        (self.current().is_scattered, self.current().has_constructs) = (is_component, is_filled);
        self.current().is_optional = is_optional;
        if is_filled {
            self.tag().text = TextPattern::any();
        }
        // A component need not render its slots.
        if is_component && is_compiled {
            self.construct(Construct::Open { is_control: true });
        }
        if is_empty {
            self.end();
        }
    }

    fn end_tag(&mut self, name: &str) {
        if self.syntax.statement_of(name).is_some() {
            return self.construct(Construct::Close);
        }
        let at = self.open.iter().rposition(|open| self.forest.tags[open.tag].written.name.eq_ignore_ascii_case(name));
        for _ in at.filter(|at| *at > 0).map_or(0..0, |at| at..self.open.len()) {
            self.end();
        }
    }

    fn construct(&mut self, construct: Construct) {
        self.current().has_constructs = true;
        let is_unbalanced = self.current().depth == 0 && self.open.len() > 1;
        match construct {
            Construct::Silent => return,
            Construct::Output => {
                self.tag().has_gaps |= !self.syntax.is_compiled();
                return self.own_text().push_gap();
            }
            // The element was opened inside the statement that ends here, so its content may have another parent.
            Construct::Branch | Construct::Close if is_unbalanced => {
                let parent = self.tag().parent;
                (self.tag().has_gaps, self.forest.tags[parent].has_gaps) = (true, true);
                self.open.iter_mut().rev().take(2).for_each(|open| open.is_scattered = true);
                self.current().depth = 1;
                if construct == Construct::Branch {
                    self.end();
                    return self.construct(construct);
                }
            }
            Construct::Open { is_control } => {
                self.current().depth += 1;
                self.current().is_scattered |= !is_control;
                self.tag().has_gaps |= !is_control;
            }
            Construct::Branch => {}
            Construct::Close => self.current().depth = self.current().depth.saturating_sub(1),
        }
        let (tag, is_open) = (self.current().tag, self.current().depth > 0);
        let ended = std::mem::replace(&mut self.current().segment, is_open.then(Default::default));
        let (tags, text) = ended.unwrap_or_default();
        if !tags.is_empty() {
            self.forest.add_run(tag, tags);
        }
        if text.literal() != Some("") {
            self.tag().text.push_gap();
        }
    }

    fn begin(&mut self, tag: TemplateTag) -> usize {
        let index = self.forest.tags.len();
        self.forest.tags.push(tag);
        self.forest.add_run(index, Vec::new());
        self.open.push(OpenElement { tag: index, ..OpenElement::default() });
        index
    }

    /// What follows an element's last statement is inside none.
    fn end(&mut self) {
        let Some(OpenElement { tag, segment, has_constructs, is_scattered, is_optional, .. }) = self.open.pop() else {
            return;
        };
        match segment {
            Some((tags, _)) if is_scattered => self.forest.add_run(tag, tags),
            Some((tags, text)) => {
                let certain = self.forest.tags[tag].runs[0];
                self.forest.runs[certain].tags.extend(tags);
                self.forest.tags[tag].text.append(text);
            }
            None => {}
        }
        if has_constructs && (self.syntax.blurs_text() || is_scattered) {
            self.forest.tags[tag].text = TextPattern::any();
        }
        if is_optional {
            self.construct(Construct::Close);
        }
    }

    fn current(&mut self) -> &mut OpenElement {
        self.open.last_mut().expect("the file itself stays open")
    }

    fn tag(&mut self) -> &mut TemplateTag {
        let index = self.current().tag;
        &mut self.forest.tags[index]
    }

    fn own_text(&mut self) -> &mut TextPattern {
        let open = self.open.last_mut().expect("the file itself stays open");
        open.segment.as_mut().map_or(&mut self.forest.tags[open.tag].text, |(_, text)| text)
    }

    /// Both from 1, and the column in UTF-16 units.
    fn place_of(&mut self, at: usize) -> (u32, u32) {
        let (from, mut line, mut column) = self.counted;
        for letter in self.text[from..at].chars() {
            (line, column) = if letter == '\n' { (line + 1, 1) } else { (line, column + letter.len_utf16() as u32) };
        }
        self.counted = (at, line, column);
        (line, column)
    }
}

/// Whether a browser closes an open element when it meets this start tag.
fn is_ended_by(open: &str, next: &str) -> bool {
    match open {
        "p" => is_among(next, ENDS_PARAGRAPH) || is_among(next, "li dt dd"),
        "li" | "tr" => next == open,
        "option" => is_among(next, "option optgroup"),
        "dt" | "dd" => is_among(next, "dt dd"),
        "td" | "th" => is_among(next, "td th tr"),
        _ => false,
    }
}
