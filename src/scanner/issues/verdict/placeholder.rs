//! Names that satisfy a rule and tell a person nothing.

use crate::page::PageElement;

const ANYWHERE: &str = "todo tbd fixme placeholder label aria alt untitled unnamed unlabeled unlabelled blank \
                        foo xxx asdf dummy lorem ipsum accessible element icon svg an the this my";
const FOR_IMAGES: &str =
    "a image img picture pic photo photograph graphic logo text description spacer dsc screenshot of";
const FOR_BUTTONS: &str = "a button btn click tap press here me action image img name text x";
const FOR_LINKS: &str = "a link anchor url href click tap here me image img text";
const FOR_FIELDS: &str = "input field form text textbox textarea box select dropdown combobox checkbox radio control";
const FOR_FRAMES: &str = "frame iframe embed embedded content title";
const IMAGE_FILES: [&str; 9] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "bmp", "ico"];
/// As the one word that a control shows, each of these names a real thing.
const REAL_WHEN_SHOWN: &str = "name text image action url title content form";
const REAL_AS_HEADING: &str = "label icon element link field input press todo";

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
    let name = element.name.trim().to_lowercase();
    let is_one_of = |list: &str| list.split(' ').any(|word| word != element.role && has_same_words(word, &name));
    if (is_one_of(REAL_WHEN_SHOWN) && wording() != Wording::Unseen)
        || (is_one_of(REAL_AS_HEADING) && wording() == Wording::Heading)
    {
        return false;
    }
    let words: Vec<_> = name.split(char::is_whitespace).collect();
    let is_file = |path: &str| path.rsplit_once('.').is_some_and(|(_, extension)| IMAGE_FILES.contains(&extension));
    let is_unfilled = name.contains("[object object]") || words.contains(&"undefined") || name == "null";
    let is_only_symbols = !name.is_empty() && !name.contains(char::is_alphanumeric);
    is_unfilled || is_only_symbols || (words.len() == 1 && is_file(&name)) || says_only_its_kind(element, &name)
}

/// Whatever their case, and whatever stands beside them, such as a sort arrow.
pub fn has_same_words(one: &str, other: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    letters(one) == letters(other)
}

/// "Image" says nothing of an image, and is a good label for a file field.
fn says_only_its_kind(element: &PageElement, name: &str) -> bool {
    let of_its_kind = match (element.role.as_str(), element.tag.as_str()) {
        ("button" | "menuitem" | "tab", _) | (_, "summary") => FOR_BUTTONS,
        ("link", _) => FOR_LINKS,
        ("img" | "image", _) | (_, "img" | "svg" | "object") => FOR_IMAGES,
        (_, "iframe" | "frame") => FOR_FRAMES,
        _ => FOR_FIELDS,
    };
    let is_empty_word =
        |word| word == element.role || ANYWHERE.split(' ').chain(of_its_kind.split(' ')).any(|it| it == word);
    let mut words = name.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(is_empty_word)
}
