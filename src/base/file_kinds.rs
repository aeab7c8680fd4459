//! What a file is, by its name or its text.

use crate::lexer::{self, Language};

pub const UI_EXTENSIONS: [&str; 12] =
    ["html", "htm", "mdx", "jsx", "tsx", "vue", "svelte", "astro", "css", "scss", "sass", "less"];

/// Whether a script holds JSX, and not just markup in its strings or comments.
pub fn has_jsx(script: &str) -> bool {
    (script.contains("</") || script.contains("/>"))
        && !lexer::lex(&script.replace('\r', "\n"), Language::Script).jsx_tags.is_empty()
}
