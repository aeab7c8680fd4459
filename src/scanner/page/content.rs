use serde::Deserialize;
use tsify::Tsify;

/// What a document shows.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Content {
    pub media_type: String,
    pub title: String,
    /// The visible headings of the highest level, in the main content where it has any.
    pub headings: Vec<String>,
    /// A heading stands before these, as in a header. It is the page's own, or the site's name.
    pub has_earlier_heading: bool,
    /// The start of the main content's visible text.
    pub main_text: String,
    /// The texts of the links around the main content, where no element sets it apart and `main_text` has them too.
    pub menu: Vec<String>,
    /// The text and the file name of the first images in the main content.
    pub pictures: Vec<String>,
    /// The length of all visible text.
    pub text_length: usize,
    /// Visible images, controls, frames and elements with a role, spinners aside.
    pub objects: usize,
    /// Those of them that take text or a choice from a list.
    pub fields: usize,
    /// All that is visible lies in a header, a footer, an aside or a navigation.
    pub only_shell: bool,
    pub has_markup: bool,
    pub has_scripts: bool,
    /// The visible fields and buttons around the first password field.
    pub password_form: Option<PasswordForm>,
    /// The selector of an app's mount point with nothing in it.
    pub empty_root: Option<String>,
    /// The main content is a spinner or a skeleton, and nothing else.
    pub only_spinner: bool,
    /// The selector of the app's root or main content, where that is inert with no dialog over it.
    pub inert_root: Option<String>,
    /// The framework that rendered the page on the server, and has not taken it over in the browser.
    pub unhydrated: Option<String>,
    /// The text of a dev server's error overlay.
    pub overlay: Option<String>,
    /// It is a story in Storybook's preview.
    pub is_story: bool,
    /// What the story or its `play` function threw.
    pub story_error: Option<String>,
    /// The scripts that the page's markup waits for.
    pub needed_scripts: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct PasswordForm {
    /// The `autocomplete` of each password field.
    pub passwords: Vec<String>,
    /// The other fields that take text or a choice from a list.
    pub fields: usize,
    /// One of those has `autocomplete="username"`.
    pub has_username: bool,
    pub submit_text: String,
    pub action: String,
}
