//! Whether the name that a fix gave is only there to satisfy the rule.

use crate::page::PageElement;
use crate::rules::empty_words::Name;
pub use crate::rules::empty_words::has_same_words;

/// Where a sighted person reads an element's name.
#[derive(Clone, Copy, PartialEq)]
pub enum Wording {
    /// Nowhere, as with `aria-label` and `alt`.
    Unseen,
    /// On the element or its label.
    Shown,
    /// On a tab or a column's header.
    Heading,
}

pub fn is_placeholder(element: &PageElement, wording: impl Fn() -> Wording) -> bool {
    let name = Name::new(&element.name, &element.role, &element.tag);
    if (name.is_real_when_shown() && wording() != Wording::Unseen)
        || (name.is_real_as_heading() && wording() == Wording::Heading)
    {
        return false;
    }
    name.is_unfilled() || name.is_only_symbols() || name.is_image_file() || name.says_only_its_kind()
}
