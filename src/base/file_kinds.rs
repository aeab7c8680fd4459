//! What a file is, by its extension.

use self::FileKind::*;
use crate::path::Path;

/// Extensions, their language and their kinds. An import that names no extension is tried in this order.
#[rustfmt::skip]
const TABLE: &[(&str, Option<Language>, &[FileKind])] = &[
    ("tsx", Some(Language::Script), &[Ui, Component, Compiled, Importing, Implied]),
    ("ts", Some(Language::TypeScript), &[Script, MaybeComponent, Compiled, Importing, Implied]),
    ("jsx", Some(Language::Script), &[Ui, Component, Compiled, Importing, Implied]),
    ("js", Some(Language::Script), &[Script, MaybeComponent, Importing, Implied, Download]),
    ("vue", Some(Language::Vue), &[Ui, Component, Compiled, Importing, Implied]),
    ("svelte", Some(Language::Svelte), &[Ui, Component, Compiled, Importing, Implied]),
    ("astro", Some(Language::Astro), &[Ui, Component, Compiled, Importing, Implied]),
    ("mjs", Some(Language::Script), &[Script, Importing, Implied]),
    ("mts", Some(Language::TypeScript), &[Script, Importing, Implied]),
    ("mdx", Some(Language::Mdx), &[Ui, Document, Compiled, Importing, Implied]),
    ("json", None, &[Settings, Data, Implied, Download]),
    ("scss sass less", Some(Language::Scss), &[Ui, Style, Compiled, Importing, Implied]),
    ("css", Some(Language::Css), &[Ui, Style, Importing, Implied, Download]),
    ("pcss", Some(Language::Css), &[]),
    ("cjs", Some(Language::Script), &[Script, Importing]),
    ("cts", Some(Language::TypeScript), &[Script]),
    ("gjs gts", Some(Language::Script), &[]),
    ("html htm", Some(Language::Html), &[Ui, Document, Importing, WebPage]),
    ("md", Some(Language::Markdown), &[Document, Importing, Download]),
    ("markdown", Some(Language::Markdown), &[]),
    ("xhtml php jsp", Some(Language::Html), &[WebPage]),
    ("asp aspx cfm", None, &[WebPage]),
    ("j2 jinja erb twig njk hbs handlebars mustache cshtml razor ejs liquid", Some(Language::Html), &[Template]),
    ("jinja2 blade.php", None, &[Template]),
    ("marko", Some(Language::Html), &[]),
    ("svg", Some(Language::Html), &[Download]),
    ("jsonc", None, &[Settings]),
    ("yaml yml", None, &[Settings, Data, Download]),
    ("xml csv txt", None, &[Data, Download]),
    ("jsonl ndjson out", None, &[Data]),
    ("", None, &[Data]),
    ("log pid db sqlite sqlite3 rdb tsbuildinfo", None, &[LogOrDatabase]),
    ("avif gif ico jpeg jpg png webp mov mp3 mp4 ogg wav webm woff woff2", None, &[Download]),
    ("7z bz2 dmg exe gz tar tgz zip map wasm webmanifest", None, &[Download]),
    ("atom doc docx epub ics pdf ppt pptx rss vcf xls xlsx", None, &[Download]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    /// By default, an edit of it starts the check.
    Ui,
    /// A framework's component. No build writes one.
    Component,
    /// JavaScript or TypeScript, as Node runs it.
    Script,
    /// A script of which only the content tells whether it is a component.
    MaybeComponent,
    Style,
    /// It may be a whole page, at an address like its path.
    Document,
    /// A server fills it in.
    Template,
    /// No browser runs it as it is.
    Compiled,
    /// It may import other files.
    Importing,
    /// An import may leave its extension out.
    Implied,
    /// An address that ends like this is a page's.
    WebPage,
    /// An address that ends like this is most likely no page's.
    Download,
    /// A tool's config that is no script.
    Settings,
    /// A running server may keep its records in it, and an author may keep a page's words there.
    Data,
    LogOrDatabase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    /// JavaScript or TypeScript that may hold JSX.
    Script,
    /// A `.ts` file, where `<T>` is never a tag.
    TypeScript,
    Html,
    Vue,
    Svelte,
    Astro,
    Mdx,
    Markdown,
    Css,
    /// Sass and Less, which add line comments.
    Scss,
}

impl FileKind {
    pub fn includes(self, file: &Path) -> bool {
        self.has_extension(&file.extension())
    }

    /// It is in lower case, with no dot.
    pub fn has_extension(self, extension: &str) -> bool {
        row(extension).is_some_and(|(_, kinds)| kinds.contains(&self))
    }

    pub fn extensions(self) -> impl Iterator<Item = &'static str> {
        TABLE.iter().filter(move |(.., kinds)| kinds.contains(&self)).flat_map(|(names, ..)| names.split(' '))
    }
}

impl Language {
    /// Absent for a file that no linter of UI reads.
    pub fn of(extension: &str) -> Option<Self> {
        row(extension)?.0
    }
}

fn row(extension: &str) -> Option<(Option<Language>, &'static [FileKind])> {
    let has_it = |names: &str| names.as_bytes().split(|byte| *byte == b' ').any(|name| name == extension.as_bytes());
    TABLE.iter().find(|(names, ..)| has_it(names)).map(|(_, language, kinds)| (*language, *kinds))
}
