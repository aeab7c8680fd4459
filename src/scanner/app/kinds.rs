//! What the kind and the place of a file say of where it shows.

use cora_base::{path::Path, system::System};

use super::links::{decoded, path_key, without_page_extension};
use super::{files::text_of, imports::squeezed};

const SCRIPTS: [&str; 6] = ["js", "mjs", "cjs", "ts", "mts", "cts"];
const STYLES: [&str; 4] = ["css", "scss", "sass", "less"];
const DOCUMENTS: [&str; 4] = ["html", "htm", "md", "mdx"];
const SERVED_FOLDERS: [&str; 7] = [".", "public", "src", "site", "static", "www", "docs"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// It has elements of its own, by which a browser can name it.
    Component(Syntax),
    /// A script or a component with no element of its own.
    Helper,
    /// One that `is_source` is compiled to another before a browser gets it.
    Style { is_source: bool },
    /// A whole HTML document, served as it stands.
    Document,
    /// A template, Markdown, data or a server's code, which leave no trace in a page.
    Other,
}

/// A server may name the sources of one syntax and not those of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Syntax {
    Jsx,
    Vue,
    Svelte,
    Astro,
}

pub fn kind_of(system: &dyn System, root: &Path, file: &Path) -> Kind {
    let has_any = |text: &str, marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let text = || text_of(system, file);
    match syntax_of(file) {
        Some(syntax) if has_element(&text(), syntax) => Kind::Component(syntax),
        Some(_) => Kind::Helper,
        None if is_script(file) => Kind::Helper,
        None if is_style(file) => {
            let has_directive = || has_any(&text(), &["@tailwind", "@import", "@apply", "@theme"]);
            Kind::Style { is_source: file.extension() != "css" || has_directive() }
        }
        None if file.extension().starts_with("htm") => {
            let text = text().to_lowercase();
            let is_template = has_any(&text, &["{{", "{%", "<%", "<?", " th:"])
                || has_any(&file.relative_to(root), &["templates/", "views/", "layouts/"]);
            if has_any(&text, &["<html", "<!doctype"]) && !is_template { Kind::Document } else { Kind::Other }
        }
        None => Kind::Other,
    }
}

pub fn syntax_of(file: &Path) -> Option<Syntax> {
    match &*file.extension() {
        "jsx" | "tsx" | "js" => Some(Syntax::Jsx),
        "vue" => Some(Syntax::Vue),
        "svelte" => Some(Syntax::Svelte),
        "astro" => Some(Syntax::Astro),
        _ => None,
    }
}

pub fn is_style(file: &Path) -> bool {
    has_extension(file, &STYLES)
}

pub fn is_script(file: &Path) -> bool {
    has_extension(file, &SCRIPTS)
}

/// The HTML file that a plain server answers a path with.
pub fn document_at(system: &dyn System, root: &Path, path: &str) -> Option<Path> {
    let path = decoded(&path_key(path.split('#').next().unwrap_or_default()));
    let ways = [path.clone(), format!("{path}.html"), format!("{path}/index.html")];
    let mut files = ways.iter().flat_map(|way| SERVED_FOLDERS.map(|folder| root.join(&format!("{folder}{way}"))));
    files.find(|file| has_extension(file, &DOCUMENTS) && system.exists(file))
}

/// `public/help/faq.html` is at `/help/faq`, and `content/blog/tea.mdx` at `/posts/tea`.
pub fn is_document_at(root: &Path, file: &Path, path: &str) -> bool {
    let Some(way) = file.inside(root).filter(|_| has_extension(file, &DOCUMENTS)) else { return false };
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
fn has_element(text: &str, syntax: Syntax) -> bool {
    let (mut quote, mut previous) = (None, ' ');
    text.char_indices().any(|(at, letter)| {
        let follows_name = std::mem::replace(&mut previous, letter).is_alphanumeric();
        match (quote, letter) {
            (None, '"' | '\'' | '`') if syntax == Syntax::Jsx => quote = Some(letter),
            (Some(open), _) if open == letter || open != '`' && letter == '\n' => quote = None,
            (None, '<') if !follows_name || text[..at].ends_with("return") => {
                let name = text[at + 1..].split(|it: char| !it.is_ascii_alphanumeric() && !"-.".contains(it)).next();
                return name.is_some_and(|name| {
                    name.starts_with(|first: char| first.is_ascii_lowercase())
                        && !name.contains(['-', '.'])
                        && !["script", "style", "slot", "template", "svelte", "meta", "link", "title"].contains(&name)
                });
            }
            _ => {}
        }
        false
    })
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    extensions.contains(&&*file.extension())
}
