//! Names that satisfy a rule and tell a person nothing. The rules look for them, and `verify_fix` refuses them.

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

/// An accessible name, with the role and the tag of what bears it.
pub struct Name<'a> {
    text: String,
    role: &'a str,
    tag: &'a str,
}

impl<'a> Name<'a> {
    pub fn new(text: &str, role: &'a str, tag: &'a str) -> Self {
        Self { text: text.trim().to_lowercase(), role, tag }
    }

    pub fn is_of_image(&self) -> bool {
        self.words_of_its_kind() == FOR_IMAGES
    }

    pub fn is_real_when_shown(&self) -> bool {
        self.is_one_of(REAL_WHEN_SHOWN)
    }

    pub fn is_real_as_heading(&self) -> bool {
        self.is_one_of(REAL_AS_HEADING)
    }

    /// A script wrote it from a value that it lacked.
    pub fn is_unfilled(&self) -> bool {
        let has_undefined = self.text.split(char::is_whitespace).any(|word| word == "undefined");
        self.text.contains("[object object]") || has_undefined || self.text == "null"
    }

    pub fn is_only_symbols(&self) -> bool {
        !self.text.is_empty() && !self.text.contains(char::is_alphanumeric)
    }

    pub fn is_image_file(&self) -> bool {
        let has_extension = self.text.rsplit_once('.').is_some_and(|(_, extension)| IMAGE_FILES.contains(&extension));
        has_extension && !self.text.contains(char::is_whitespace)
    }

    /// "Image" says nothing of an image, and is a good label for a file field.
    pub fn says_only_its_kind(&self) -> bool {
        let is_empty =
            |word| word == self.role || is_listed(ANYWHERE, word) || is_listed(self.words_of_its_kind(), word);
        words(&self.text).next().is_some() && words(&self.text).all(is_empty)
    }

    fn words_of_its_kind(&self) -> &'static str {
        match (self.role, self.tag) {
            ("button" | "menuitem" | "tab", _) | (_, "summary") => FOR_BUTTONS,
            ("link", _) => FOR_LINKS,
            ("img" | "image", _) | (_, "img" | "svg" | "object") => FOR_IMAGES,
            (_, "iframe" | "frame") => FOR_FRAMES,
            _ => FOR_FIELDS,
        }
    }

    fn is_one_of(&self, list: &str) -> bool {
        let own = letters(&self.text);
        own != self.role && is_listed(list, &own)
    }
}

/// Whatever their case, and whatever stands beside them, such as a sort arrow.
pub fn has_same_words(one: &str, other: &str) -> bool {
    letters(one) == letters(other)
}

/// Its letters and digits, in lower case.
pub fn letters(text: &str) -> String {
    text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Spaces part the words of a list.
pub fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}
