//! What the kind and the place of a file say of where it shows.

use cora_base::file_kinds::{FileKind, Language};
use cora_base::{path::Path, system::System};
use cora_model::ui_files::is_angular_component;

use super::imports::squeezed;
use super::links::without_page_extension;
use crate::page::address::{PageAddress, decoded, path_key};

const SERVED_FOLDERS: [&str; 7] = [".", "public", "src", "site", "static", "www", "docs"];

/// A file that only uses other components may be a provider, which no element names. One that uses these has content.
const OVERLAYS: [&str; 7] = ["Dialog", "Modal", "Drawer", "Sheet", "Popover", "Offcanvas", "Content"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileRole {
    /// It has elements of its own, by which a browser can name it.
    Component(Language),
    /// An Angular component, or the template beside it.
    OfAngular,
    /// A script or a component with no element of its own.
    Helper,
    /// One that `is_source` is compiled to another before a browser gets it.
    Style { is_source: bool },
    /// A whole HTML document, served as it stands.
    Document,
    /// A server's template or code, Markdown or data, which a page does not name.
    Other,
}

pub fn role_of(system: &dyn System, root: &Path, file: &Path) -> FileRole {
    let has_any = |text: &str, marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let text = || system.text_or_empty(file);
    match syntax_of(file) {
        Some(syntax) if has_element(&text(), syntax) => FileRole::Component(syntax),
        Some(_) => FileRole::Helper,
        None if is_of_angular(system, file) => FileRole::OfAngular,
        None if is_script(file) => FileRole::Helper,
        None if is_style(file) => {
            let has_directive = || has_any(&text(), &["@tailwind", "@import", "@apply", "@theme"]);
            FileRole::Style { is_source: file.extension() != "css" || has_directive() }
        }
        None if file.extension().starts_with("htm") => {
            let text = text().to_lowercase();
            let is_template = has_any(&text, &["{{", "{%", "<%", "<?", " th:"])
                || has_any(&file.relative_to(root), &["templates/", "views/", "layouts/"]);
            if has_any(&text, &["<html", "<!doctype"]) && !is_template { FileRole::Document } else { FileRole::Other }
        }
        None => FileRole::Other,
    }
}

fn is_of_angular(system: &dyn System, file: &Path) -> bool {
    let stem = [".ts", ".html"].iter().find_map(|ending| file.as_str().strip_suffix(ending));
    stem.is_some_and(|stem| is_angular_component(&system.text_or_empty(&Path::new(&format!("{stem}.ts")))))
}

/// The language of a file that may be a component. A server may name the sources of one and not those of another.
pub fn syntax_of(file: &Path) -> Option<Language> {
    let extension = file.extension();
    Language::of(&extension).filter(|_| extension == "js" || FileKind::Component.has_extension(&extension))
}

/// It is a component, whether of elements or only of other components.
pub fn has_markup(system: &dyn System, root: &Path, file: &Path) -> bool {
    let has_tag = |text: String| text.contains("/>") || text.contains("</");
    match role_of(system, root, file) {
        FileRole::Helper => syntax_of(file).is_some() && has_tag(system.text_or_empty(file)),
        role => matches!(role, FileRole::Component(_) | FileRole::OfAngular),
    }
}

pub fn is_style(file: &Path) -> bool {
    FileKind::Style.includes(file)
}

pub fn is_script(file: &Path) -> bool {
    FileKind::Script.includes(file)
}

/// The HTML file that a plain server answers a path with.
pub fn document_at(system: &dyn System, root: &Path, path: &str) -> Option<Path> {
    let path = decoded(&path_key(PageAddress::of_target(path).path()));
    let ways = [path.clone(), format!("{path}.html"), format!("{path}/index.html")];
    let mut files = ways.iter().flat_map(|way| SERVED_FOLDERS.map(|folder| root.join(&format!("{folder}{way}"))));
    files.find(|file| FileKind::Document.includes(file) && system.exists(file))
}

/// `public/help/faq.html` is at `/help/faq`, and `content/blog/tea.mdx` at `/posts/tea`.
pub fn is_document_at(root: &Path, file: &Path, path: &str) -> bool {
    let Some(way) = file.inside(root).filter(|_| FileKind::Document.includes(file)) else { return false };
    let stem = way.rsplit_once('.').map_or(way, |(stem, _)| stem);
    let mut names: Vec<_> = stem.split('/').filter(|name| !["index", "page", "+page"].contains(name)).collect();
    let key = decoded(&path_key(path));
    let wanted: Vec<_> = without_page_extension(&key).split('/').filter(|name| !name.is_empty()).collect();
    if file.extension().starts_with("md") {
        return names.last().zip(wanted.last()).is_some_and(|(name, wanted)| squeezed(name) == squeezed(wanted));
    }
    if names.first().is_some_and(|first| SERVED_FOLDERS.contains(first)) && names != wanted {
        names.remove(0);
    }
    names == wanted
}

/// A type's argument, a tag in a string and a component such as `<router-view>` are no elements.
fn has_element(text: &str, syntax: Language) -> bool {
    let (mut quote, mut previous) = (None, ' ');
    text.char_indices().any(|(at, letter)| {
        let follows_name = std::mem::replace(&mut previous, letter).is_alphanumeric();
        match (quote, letter) {
            (None, '"' | '\'' | '`') if syntax == Language::Script => quote = Some(letter),
            (Some(open), _) if open == letter || open != '`' && letter == '\n' => quote = None,
            (None, '<') if !follows_name || text[..at].ends_with("return") => {
                let name = text[at + 1..].split(|it: char| !it.is_ascii_alphanumeric() && !"-.".contains(it)).next();
                return name.is_some_and(|name| {
                    OVERLAYS.iter().any(|overlay| name.ends_with(overlay))
                        || name.starts_with(|first: char| first.is_ascii_lowercase())
                            && !name.contains(['-', '.'])
                            && !["script", "style", "slot", "template", "svelte", "meta", "link", "title"]
                                .contains(&name)
                });
            }
            _ => {}
        }
        false
    })
}
