//! A route as a framework's file names spell it: `/blog/[slug]`, `/docs/[...path]`, `/[[lang]]/about`.

use std::fmt;

const LOCALE_NAMES: [&str; 5] = ["lang", "language", "lng", "locale", "locales"];
const CONTENT_NAMES: [&str; 4] = ["article", "doc", "post", "slug"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoutePattern(Vec<Segment>);

#[derive(Clone, Debug, PartialEq)]
struct Segment {
    kind: Kind,
    written: String,
}

/// In the order in which a router tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Fixed,
    /// `post-[id]`
    Mixed,
    /// `[id]`
    One,
    /// `[[id]]`
    Optional,
    /// `[...path]`
    Rest,
    /// `[[...path]]`
    OptionalRest,
}

impl RoutePattern {
    /// `rest_may_be_empty` holds for every framework but Next.js, which has `[[...path]]` for that.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>, rest_may_be_empty: bool) -> Self {
        let segment = |name: &str| {
            let whole = name.starts_with('[') && name.ends_with(']') && !name.trim_matches(['[', ']']).contains('[');
            let kind = match () {
                () if !name.contains('[') => Kind::Fixed,
                () if !whole => Kind::Mixed,
                () if name.starts_with("[[...") || name.starts_with("[...") && rest_may_be_empty => Kind::OptionalRest,
                () if name.starts_with("[...") => Kind::Rest,
                () if name.starts_with("[[") => Kind::Optional,
                () => Kind::One,
            };
            Segment { kind, written: name.into() }
        };
        Self(names.into_iter().map(segment).collect())
    }

    /// The route's path, where it can be written without an example. A catch-all's empty case is often no page.
    pub fn path(&self, locale: Option<&str>) -> Option<String> {
        let mut path = String::new();
        for (at, segment) in self.0.iter().enumerate() {
            match segment.kind {
                Kind::Fixed => path += &format!("/{}", segment.written),
                Kind::One if at == 0 && segment.is_locale() => path += &format!("/{}", locale?),
                Kind::Optional => {}
                Kind::OptionalRest if segment.written.starts_with("[[") => {}
                _ => return None,
            }
        }
        Some(if path.is_empty() { "/".into() } else { path })
    }

    /// Equal but for the names of their parameters.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Segment, &Segment)| match one.kind {
            Kind::Fixed | Kind::Mixed => one == other,
            Kind::One | Kind::Optional => one.kind == other.kind,
            Kind::Rest | Kind::OptionalRest => other.kind >= Kind::Rest,
        };
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(is_same)
    }

    pub fn starts_with_locale(&self) -> bool {
        self.0.first().is_some_and(|first| first.kind == Kind::One && first.is_locale())
    }

    pub fn is_fixed(&self) -> bool {
        self.0.iter().all(|segment| segment.kind == Kind::Fixed)
    }

    pub fn is_catch_all(&self) -> bool {
        self.0.iter().any(|segment| segment.kind >= Kind::Rest)
    }

    /// Whether its pages are likely to be written one by one, as posts are.
    pub fn is_content(&self) -> bool {
        let names_content = |last: &Segment| last.kind == Kind::One && CONTENT_NAMES.contains(&last.parameter());
        self.is_catch_all() || self.0.last().is_some_and(names_content)
    }

    /// The path of the fixed part, where a list of this route's pages is likeliest to be.
    pub fn fixed_start(&self) -> String {
        let fixed = self.0.iter().take_while(|segment| segment.kind == Kind::Fixed);
        fixed.map(|segment| format!("/{}", segment.written)).collect()
    }

    /// Sorts the route that a router would pick first.
    pub fn precedence(&self) -> impl Ord + use<> {
        let kinds: Vec<_> = self.0.iter().map(|segment| segment.kind).collect();
        (self.path(None).is_none() || self.is_catch_all(), self.is_catch_all(), kinds)
    }

    pub fn matches(&self, names: &[&str]) -> bool {
        // `ends[n]`: the segments so far can stand for the first n names.
        let mut ends: Vec<bool> = (0..=names.len()).map(|at| at == 0).collect();
        for segment in &self.0 {
            let first = ends.iter().position(|end| *end).unwrap_or(usize::MAX);
            let takes_one = |at: usize| at > 0 && ends[at - 1] && segment.fits(names[at - 1]);
            let reaches = |at: usize| match segment.kind {
                Kind::Fixed | Kind::Mixed | Kind::One => takes_one(at),
                Kind::Optional => ends[at] || takes_one(at),
                Kind::Rest => at > first,
                Kind::OptionalRest => at >= first,
            };
            ends = (0..=names.len()).map(reaches).collect();
        }
        ends[names.len()]
    }
}

impl Segment {
    fn fits(&self, name: &str) -> bool {
        match self.kind {
            Kind::Fixed => self.written == name,
            Kind::Mixed => {
                let before = self.written.split('[').next().unwrap_or_default();
                let after = self.written.rsplit(']').next().unwrap_or_default();
                name.len() > before.len() + after.len() && name.starts_with(before) && name.ends_with(after)
            }
            _ => true,
        }
    }

    fn is_locale(&self) -> bool {
        LOCALE_NAMES.contains(&self.parameter())
    }

    fn parameter(&self) -> &str {
        self.written.trim_matches(['[', ']']).split('=').next().unwrap_or_default()
    }
}

impl fmt::Display for RoutePattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.0.iter().map(|segment| segment.written.as_str()).collect();
        write!(formatter, "/{}", names.join("/"))
    }
}
