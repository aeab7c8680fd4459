//! What the kind and the place of a file say of where it shows.

use crate::app::links::{page_key, without_page_extension};
use crate::app::{files::text_of, imports::squeezed};
use crate::{path::Path, system::System};

const COMPONENTS: [&str; 5] = ["jsx", "tsx", "vue", "svelte", "astro"];
const STYLES: [&str; 4] = ["css", "scss", "sass", "less"];
const DOCUMENTS: [&str; 4] = ["html", "htm", "md", "mdx"];
const SERVED_FOLDERS: [&str; 7] = [".", "public", "src", "site", "static", "www", "docs"];

/// A style sheet or a document, which a page loads as it stands.
pub fn is_plain(file: &Path) -> bool {
    has_extension(file, &STYLES) || has_extension(file, &DOCUMENTS)
}

/// The HTML file that a plain server or Vite answers a path with.
pub fn document_at(system: &dyn System, root: &Path, path: &str) -> Option<Path> {
    let path = page_key(path.split('#').next().unwrap_or_default());
    let ways = [path.clone(), format!("{path}.html"), format!("{path}/index.html"), "/index.html".into()];
    let mut files = ways.iter().flat_map(|way| SERVED_FOLDERS.map(|folder| root.join(&format!("{folder}{way}"))));
    files.find(|file| has_extension(file, &DOCUMENTS) && system.exists(file))
}

/// `public/help/faq.html` is at `/help/faq`, and `content/blog/tea.mdx` at `/posts/tea`.
pub fn is_document_at(root: &Path, file: &Path, path: &str) -> bool {
    let Some(way) = file.inside(root).filter(|_| has_extension(file, &DOCUMENTS)) else { return false };
    let stem = way.rsplit_once('.').map_or(way, |(stem, _)| stem);
    let mut names: Vec<_> = stem.split('/').filter(|name| !["index", "page", "+page"].contains(name)).collect();
    let key = page_key(path);
    let wanted: Vec<_> = without_page_extension(&key).split('/').filter(|name| !name.is_empty()).collect();
    if file.extension().starts_with("md") {
        return names.last().zip(wanted.last()).is_some_and(|(name, wanted)| squeezed(name) == squeezed(wanted));
    }
    if names.first().is_some_and(|first| SERVED_FOLDERS.contains(first)) && names != wanted {
        names.remove(0);
    }
    names == wanted
}

/// Whether the file has no element of its own, which a browser could name it by.
pub fn leaves_no_trace(system: &dyn System, file: &Path) -> bool {
    let is_element = |tag: &str| {
        let name = tag.split(|letter: char| !letter.is_ascii_alphanumeric()).next().unwrap_or_default();
        name.starts_with(|letter: char| letter.is_ascii_lowercase())
            && !["script", "style", "slot", "template", "svelte", "meta", "link", "title"].contains(&name)
    };
    let has_element = || text_of(system, file).split('<').skip(1).any(is_element);
    !(has_extension(file, &COMPONENTS) || file.extension() == "js") || !has_element()
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    extensions.contains(&&*file.extension())
}
