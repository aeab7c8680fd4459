//! Where the look of a page's text says something that its markup may not.

use serde::Deserialize;
use tsify::Tsify;

use super::Handle;
use crate::page::Colour;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TextLooks {
    pub leads: Vec<ProminentText>,
    pub line_runs: Vec<LineRun>,
    pub counterflows: Vec<DirectionMismatch>,
    pub generated: Vec<GeneratedText>,
    pub series: Vec<Series>,
}

/// A short block of plain text that is larger or bolder than what comes below it.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ProminentText {
    pub element: Handle,
    pub text: String,
    pub font: Font,
    pub next_font: Font,
    /// The start of the first text below it.
    pub next_text: String,
    /// What comes below it is a table, a list or a form.
    pub leads_structure: bool,
    /// A real heading stands just before or after it.
    pub is_beside_heading: bool,
    /// It and the text below it are in one `<header>`, as the name and the motto of a site are.
    pub is_in_header: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
pub struct Font {
    /// In CSS pixels.
    pub size: f64,
    pub weight: f64,
}

/// An element that is no list, several of whose lines start with something other than a letter.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct LineRun {
    pub element: Handle,
    /// The first characters of each line. Empty for a heading or a control.
    pub starts: Vec<String>,
}

/// A block that is laid out against the direction of most of its letters.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DirectionMismatch {
    pub element: Handle,
    /// The nearest element with a `lang` or a `dir`.
    pub declarer: Handle,
    pub lang: String,
    pub is_laid_out_rtl: bool,
    pub words: usize,
}

/// What `::before` or `::after` adds to an element's own text, in the same line and typeface.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct GeneratedText {
    pub element: Handle,
    pub text: String,
}

/// The same part of each row of a list or a table, where its colour varies.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Series {
    /// Each is a small shape with nothing in it. Otherwise each is text.
    pub is_dots: bool,
    pub marks: Vec<ColouredItem>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ColouredItem {
    pub element: Handle,
    pub colour: Colour,
    /// Its own text, or the nearest to a dot.
    pub text: String,
    pub is_alone_in_cell: bool,
    /// It has a background of its own.
    pub is_filled: bool,
}
