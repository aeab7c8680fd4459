//! Whether a file uses another only as the view of a route, as in `<Route element={<Orders />} />`.

use cora_base::{path::Path, text::is_among};

use crate::app::imports::identifiers;

/// How far before a name its route's key may lie.
const MOST_LEAD: usize = 300;
const KEYS: [&str; 5] = ["element", "Component", "component", "loadComponent", "lazy"];
const OF_ROUTERS: &str = "createBrowserRouter createHashRouter createRouter useRoutes RouteObject RouteRecordRaw Routes \
                          createRoute createFileRoute createLazyFileRoute";
/// What may stand between a route's key or path and its view.
const FILLERS: [&str; 12] = ["<", "(", ")", "{", "return", "=>", "&&", "?", ":", "=", "async", "lazyRouteComponent"];

/// For how many routes the text uses what it imports by these specifiers. Nothing where it has any other use for it.
pub fn count(file: &Path, text: &str, specifiers: &[String]) -> Option<usize> {
    // TanStack Router writes this table from the route files.
    if file.name().starts_with("routeTree.gen.") {
        return Some(1);
    }
    let mut routes = 0;
    for quoted in specifiers.iter().flat_map(|it| [format!("'{it}'"), format!("\"{it}\"")]) {
        for (at, _) in text.match_indices(&quoted) {
            let before = text[..at].trim_end();
            let lazy = before.strip_suffix("import(");
            if lazy.is_some_and(|lead| is_route_position(text, lead)) {
                routes += 1;
                continue;
            }
            let start = before.rfind(if lazy.is_some() { "const " } else { "import" })?;
            let clause =
                if lazy.is_some() { declared(&before[start..])? } else { before[start..].strip_suffix("from")? };
            if clause.contains(['\'', '"', ';']) {
                return None;
            }
            for name in identifiers(clause).filter(|it| !["import", "const", "as", "type", "default"].contains(it)) {
                for place in mentions(text, name).filter(|place| !(start..at + quoted.len()).contains(place)) {
                    routes += is_route_position(text, &text[..place]).then_some(1)?;
                }
            }
        }
    }
    (routes > 0).then_some(routes)
}

/// A router that takes its views from a folder of pages uses each once.
pub fn by_wildcard(text: &str, used: &Path) -> Option<usize> {
    let is_router = ["<Route", "Router(", "location.pathname", "location.hash"].iter().any(|mark| text.contains(mark));
    let is_page = used.parent().is_some_and(|folder| ["pages", "views", "routes"].contains(&folder.name()));
    (is_router && is_page).then_some(1)
}

/// The `const Orders` of `const Orders = lazy(() => import(`.
fn declared(statement: &str) -> Option<&str> {
    let (name, value) = statement.split_once('=')?;
    let is_plain = identifiers(value).all(|it| ["React", "lazy", "defineAsyncComponent", "import"].contains(&it));
    is_plain.then_some(name)
}

/// Where the name stands as a word of its own, other than in a closing tag, a path or a string of that one word.
fn mentions<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_of_name = |letter: char| letter.is_alphanumeric() || "_$".contains(letter);
    text.match_indices(name).map(|(at, _)| at).filter(move |at| {
        let (before, after) = (&text[..*at], &text[at + name.len()..]);
        let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
        let is_text = before.ends_with(['\'', '"']) && after.starts_with(['\'', '"'])
            || before.ends_with('>') && after.starts_with("</")
            || line.starts_with("//")
            || ["{/*", "/*"].iter().any(|start| line.starts_with(start)) && !line.contains("*/");
        !before.ends_with(is_of_name) && !after.starts_with(is_of_name) && !before.ends_with('/') && !is_text
    })
}

/// `before` is all of the text up to a view's name.
fn is_route_position(text: &str, before: &str) -> bool {
    let near = (before.len().saturating_sub(MOST_LEAD)..).find_map(|start| before.get(start..)).unwrap_or_default();
    let squeezed: String = near.split_whitespace().collect();
    let mut lead = squeezed.as_str();
    while let Some(shorter) = without_filler(lead) {
        lead = shorter;
    }
    let between = &squeezed[lead.len()..];
    if KEYS
        .iter()
        .any(|key| lead.strip_suffix(key).is_some_and(|it| between.starts_with('=') || it.ends_with(['{', ','])))
    {
        let is_in_route_tag = || near.rsplit_once("<Route").is_some_and(|(_, tag)| !tag.contains("/>"));
        return between.starts_with("={") && is_in_route_tag() || between.starts_with(':') && is_table(text);
    }
    // As in `'/orders': Orders` and `path === '/orders' ? <Orders /> : …`.
    let path = lead.strip_suffix(['\'', '"']).and_then(|it| it.rsplit(['\'', '"']).next());
    !between.contains('{') && between != "<" && path.is_some_and(|path| path.starts_with('/') || path.starts_with("#/"))
}

/// A list of tabs has a `path` and a `component` too, but no router and no path from the root.
fn is_table(text: &str) -> bool {
    let is_from_root = |rest: &str| rest.trim_start().get(1..).is_some_and(|path| path.starts_with('/'));
    identifiers(text).any(|word| is_among(word, OF_ROUTERS)) || text.split("path:").skip(1).any(is_from_root)
}

/// A view may stand inside a guard, as in `element={<SignedIn><Orders /></SignedIn>}`.
fn without_filler(lead: &str) -> Option<&str> {
    let without_tag = || {
        let (rest, name) = lead.strip_suffix('>')?.rsplit_once('<')?;
        name.chars().all(char::is_alphanumeric).then_some(rest)
    };
    FILLERS.iter().find_map(|filler| lead.strip_suffix(filler)).or_else(without_tag)
}
