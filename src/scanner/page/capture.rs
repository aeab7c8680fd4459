//! What one visit to a page yields. Files are relative to the project root, with forward slashes.

use std::collections::BTreeMap;

use cora_base::{file_kinds::FileKind, path::Path};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Evidence;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Capture {
    /// Where the browser ended up.
    pub url: String,
    /// Why the page was not scanned, such as `redirected to /login`. Only `links` is filled then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub not_scanned: Option<String>,
    /// It was not scanned because there is no such page: a 404, a not-found view, or a file that is no web page.
    #[serde(default)]
    pub missing: bool,
    /// What a reader should know of a scanned page: it never settled, a frame was skipped, a script threw.
    pub notes: Vec<String>,
    /// Why part of a scanned page may be missing, such as a request of its own that failed. The first are in `notes` too.
    #[serde(default)]
    pub gaps: Vec<String>,
    /// The page is only a password form. Where other pages have the same key, it stands in their place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form_key: Option<String>,
    /// When its files were written, in milliseconds since 1970, where the server serves them as they lie.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub built_at: Option<u64>,
    /// The rules that ran, whatever they found. No other rule has passed.
    #[serde(default)]
    pub ran: Vec<String>,
    /// A rule that should have run did not, or saw only part of the page. The notes say which.
    #[serde(default)]
    pub unfinished: bool,
    /// Notes that hold for every page of the app, and are said once.
    #[serde(default)]
    pub app_notes: Vec<String>,
    /// With an inventory, the elements on which each of CORA's own rules has passed.
    #[serde(default)]
    #[tsify(type = "Record<string, number[]>")]
    pub passes: BTreeMap<String, Vec<usize>>,
    pub findings: Vec<Finding>,
    /// In document order: the findings' elements and their ancestors, or with an inventory all, hidden ones too.
    pub elements: Vec<PageElement>,
    /// Each chain is an element's own site, then the site of each component that led to it. None is empty.
    pub chains: Vec<Vec<SourceLocation>>,
    /// The project's source files of which something was on the screen.
    pub rendered: Vec<String>,
    /// Those that rendered only what was closed or hidden.
    #[serde(default)]
    pub hidden: Vec<String>,
    /// The project's style files that the page loaded.
    pub styles: Vec<String>,
    /// The page's links within its own origin, in document order, each once.
    pub links: Vec<PageLink>,
}

/// One element that fails one rule.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub rule: String,
    /// The rule could not decide, and leaves it to a person.
    pub review: bool,
    /// `minor`, `moderate`, `serious` or `critical`.
    pub impact: String,
    /// An index into `elements`.
    pub element: usize,
    /// Within the element's own document or shadow root.
    pub selector: String,
    /// The selectors of the frames and shadow hosts around it, outermost first.
    pub path: Vec<String>,
    /// What the rule says of this element.
    pub detail: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contrast: Option<Contrast>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<Related>,
    /// How a person gets to see it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
    /// The index of the Tab stop that fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stop: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
}

/// Another element that has a part in a finding.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Related {
    /// Such as `cover`.
    pub part: String,
    pub element: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PageElement {
    /// In lower case.
    pub tag: String,
    /// An index into `elements`, across shadow roots and frames. Only the page's `html` has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    /// It lies in a row or a list item, or in an ancestor that has a sibling of the same tag and class.
    pub repeated: bool,
    /// Its place among its ancestors' children, such as `1/0/3`. `#` enters a shadow root and `>` a frame.
    pub position: String,
    /// The opening tag as rendered, cut at 300 characters.
    pub html: String,
    /// Values are cut at 200 characters.
    #[tsify(type = "Record<string, string>")]
    pub attributes: BTreeMap<String, String>,
    /// The text inside it, cut at 80 characters.
    pub text: String,
    /// The explicit or implicit role, empty where it has none. A decorative image has `presentation` or `none`.
    /// This and the next four are filled only in an inventory.
    pub role: String,
    /// The accessible name, cut at 200 characters. Empty for an element with no role that is no control.
    pub name: String,
    /// It takes up room on the screen, and is not transparent, clipped away or moved off the page.
    pub visible: bool,
    /// Assistive technology can reach it: it is not hidden, `aria-hidden` or inert.
    pub exposed: bool,
    /// The Tab key reaches it.
    pub focusable: bool,
    /// `disabled`, `aria-disabled` or `pointer-events: none`.
    pub disabled: bool,
    /// It lies in a part of the page that the config ignores.
    pub ignored: bool,
    /// It is no part of what this state adds, so no rule has looked at it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub unchecked: bool,
    /// Of an element of axe's findings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden_from_axe: Option<HiddenFromAxe>,
    /// An index into `chains`, absent where the source is unknown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chain: Option<usize>,
}

/// How much of an element axe would miss on the page as it loads, as the first release did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum HiddenFromAxe {
    /// It lies low in a scrolling pane.
    Colours,
    /// It lies behind a dialog or in a closed shadow root, or comes only with scrolling.
    All,
}

/// A place in the project's source where an element or a component is written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SourceLocation {
    pub file: String,
    /// The tag or the component's name. A dev server and a stamped build give the same.
    pub name: String,
    /// From 1, and absent where only the file is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// From 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// The source text, from `<` to `>`. A capture leaves it to the identity to read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_tag: Option<String>,
    /// It was found by comparing the page with a template, which an edit can make ambiguous.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub is_matched: bool,
}

impl SourceLocation {
    /// Not even its file would be known without the comparison, as that of a Vue component is.
    pub fn is_in_template(&self) -> bool {
        self.is_matched && !FileKind::Component.includes(&Path::new(&self.file))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Contrast {
    /// As `#rrggbb`.
    pub foreground: String,
    pub background: String,
    pub ratio: f64,
    pub required: f64,
    /// The nearest text colour that passes on this background.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
    /// The CSS rule that sets the text's colour.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<StyleLocation>,
    /// The custom property that holds the colour, where the rule uses one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub property: Option<StyleLocation>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct StyleLocation {
    /// A selector such as `.price`, or a custom property such as `--muted`.
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line of the declaration, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct PageLink {
    /// Absolute.
    pub url: String,
    /// Its text or label, cut at 80 characters.
    pub text: String,
    /// Its markup says that it changes something, as `data-method` and `data-confirm` do.
    #[serde(default)]
    pub acts: bool,
}
