//! What a file does to pages that do not render it. A bundle applies each style sheet that any of its files imports.

use std::collections::BTreeSet;
use std::rc::Rc;

use cora_base::{path::Path, system::System};

use crate::app::imports::{Imports, specifiers};
use crate::app::kinds::is_style;
use crate::app::resolve::{Resolved, Resolver};
use crate::app::scripts::Scripts;

const GLOBAL_MARKS: [&str; 5] = [":global", "is:global", "injectGlobal", "globalStyle(", "ViewEncapsulation.None"];
/// At the start of a line, these run as the file is imported.
const GLOBAL_STATEMENTS: [&str; 4] = ["document.", "window.", "globalThis.", "customElements."];

/// `before` is the file's text at the merge base, and empty for a new file.
pub fn has_global_effect(
    system: &dyn System,
    scripts: &Rc<dyn Scripts>,
    root: &Path,
    file: &Path,
    before: &str,
) -> bool {
    let now = system.text_or_empty(file);
    if is_global(file, before) || is_global(file, &now) {
        return true;
    }
    let resolver = Resolver::new(system, Rc::clone(scripts), root);
    let mut imports = Imports::new(system, Rc::clone(scripts), root, None);
    let (old, new) = (imported(before), imported(&now));
    old.symmetric_difference(&new).any(|(specifier, is_bare)| match resolver.resolve(system, file, specifier) {
        Resolved::File(other) => imports.reach(system, &[other], |_| false).files.keys().any(|reached| {
            let text = system.text_or_empty(reached);
            let is_for_effect =
                imported(&text).iter().any(|(name, is_bare)| *is_bare || is_plain_style(&Path::new(name)));
            *is_bare || is_for_effect || is_plain_style(reached) || is_global(reached, &text)
        }),
        Resolved::Foreign => *is_bare || is_plain_style(&Path::new(specifier)),
        Resolved::Unknown => true,
    })
}

pub fn is_style_module(file: &Path) -> bool {
    is_style(file) && file.name().contains(".module.")
}

fn is_plain_style(file: &Path) -> bool {
    is_style(file) && !is_style_module(file)
}

/// Each specifier, and whether it is imported only for its effect.
fn imported(text: &str) -> BTreeSet<(&str, bool)> {
    let imports = specifiers(text).filter(|(lead, clause, _)| match *lead {
        "from" => !clause.is_empty(),
        lead => !["url(", "src=", "href=", "layout:"].contains(&lead),
    });
    imports.map(|(lead, _, specifier)| (specifier, lead == "import")).collect()
}

/// A plain style sheet is left to the pages, which name those that they load.
fn is_global(file: &Path, text: &str) -> bool {
    let is_unscoped =
        |rest: &str| !rest.split('>').next().is_some_and(|tag| tag.contains("scoped") || tag.contains("module"));
    GLOBAL_MARKS.iter().any(|mark| text.contains(mark))
        || is_style_module(file) && has_selector_without_class(text)
        || file.extension() == "vue" && text.split("<style").skip(1).any(is_unscoped)
        || !file.extension().starts_with("htm")
            && text.lines().any(|line| GLOBAL_STATEMENTS.iter().any(|start| line.starts_with(start)))
}

/// A CSS module renames only classes and ids, so `button { … }` in one styles every button.
fn has_selector_without_class(text: &str) -> bool {
    let parts = text.split("/*").enumerate();
    let code: String =
        parts.map(|(at, it)| if at == 0 { it } else { it.split_once("*/").map_or("", |it| it.1) }).collect();
    // For each open block, whether what is in it is local.
    let mut open = Vec::<bool>::new();
    code.split_inclusive(['{', '}', ';']).map(str::trim).any(|part| {
        let Some(selector) = part.strip_suffix('{') else {
            open.truncate(open.len().saturating_sub(part.ends_with('}').into()));
            return false;
        };
        let is_local = open.last() == Some(&true)
            || selector.starts_with("@keyframes")
            || !selector.starts_with('@')
                && selector.split(',').all(|it| it.contains(['.', '#']) && !it.contains(":not("));
        open.push(is_local);
        !is_local && !["@media", "@supports", "@container", "@layer"].iter().any(|rule| selector.starts_with(rule))
    })
}
