//! The routes of a client router, from the table that the running app holds.

use serde::Deserialize;
use tsify::Tsify;

use crate::app::pattern::RoutePattern;

const MOST_ROUTES: usize = 5000;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct RouteTable {
    pub syntax: PathSyntax,
    /// What stands before a route's path in an address, such as `/shop` or `/#`.
    pub mount: String,
    pub routes: Vec<ClientRoute>,
    /// The router has routes that it does not show.
    #[serde(default, rename = "isPartial")]
    #[tsify(optional)]
    pub is_partial: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum PathSyntax {
    /// `:id`, `:id?`, `:id(\d+)`, `:path*` and `*`.
    #[default]
    Colons,
    /// `$id`, `{-$id}`, `tea-{$id}` and `$`.
    Dollars,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct ClientRoute {
    /// It goes on from its parent's, unless it starts with a slash.
    pub path: String,
    pub has_view: bool,
    pub redirects: bool,
    pub children: Vec<ClientRoute>,
    /// Only loading it makes the router fetch them.
    pub has_unknown_children: bool,
}

impl RouteTable {
    /// Those that are pages.
    pub fn patterns(&self) -> Vec<RoutePattern> {
        let mut pages = Vec::new();
        self.collect(&self.routes, &[], &mut pages);
        pages.truncate(MOST_ROUTES);
        pages
    }

    fn collect(&self, routes: &[ClientRoute], above: &[String], pages: &mut Vec<RoutePattern>) {
        for route in routes {
            let own = self.names(&route.path);
            let names = [if route.path.starts_with('/') { &[] } else { above }, &own[..]].concat();
            let pattern = RoutePattern::new(names.iter().map(String::as_str), false);
            // What takes any address that is left over is the not-found page.
            let is_fallback = RoutePattern::new(own.iter().take(1).map(String::as_str), false).is_catch_all();
            let has_index = || route.children.iter().any(|child| child.path.is_empty());
            // A list may show its items beside itself. Any other parent is a layout, whose index is a child.
            let is_list = || route.children.iter().any(|child| self.is_item(child, &names)) && !has_index();
            let is_page = route.has_view && (route.children.is_empty() || !own.is_empty() && is_list());
            if (is_page || route.has_unknown_children) && !route.redirects && !is_fallback {
                pages.push(pattern);
            }
            self.collect(&route.children, &names, pages);
        }
    }

    fn is_item(&self, child: &ClientRoute, parent: &[String]) -> bool {
        let skipped = if child.path.starts_with('/') { parent.len() } else { 0 };
        self.names(&child.path).get(skipped).is_some_and(|name| name.contains('[') && !name.contains("..."))
    }

    /// As a route file would spell them.
    fn names(&self, path: &str) -> Vec<String> {
        let name = if self.syntax == PathSyntax::Dollars { from_dollars } else { from_colons };
        without_expressions(path).split('/').filter(|part| !part.is_empty()).map(name).collect()
    }
}

/// `:id(\d+)` loses its expression, and `:path(.*)` becomes `:path*`.
fn without_expressions(path: &str) -> String {
    let (mut plain, mut expression, mut depth) = (String::new(), String::new(), 0_usize);
    for letter in path.chars() {
        let follows_parameter = || plain.rsplit('/').next().is_some_and(|last| last.contains(':'));
        match letter {
            '(' if depth > 0 || follows_parameter() => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ if depth > 0 => expression.push(letter),
            _ => plain.push(letter),
        }
        if depth == 0 && [".*", ".+"].contains(&&*std::mem::take(&mut expression)) {
            plain.push('*');
        }
    }
    plain
}

fn from_colons(part: &str) -> String {
    let Some((before, parameter)) = part.split_once(':') else {
        return if part.starts_with('*') { "[[...rest]]".into() } else { part.trim_end_matches('?').into() };
    };
    let (name, after) =
        parameter.split_at(parameter.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(parameter.len()));
    match (before, after) {
        ("", "?") => format!("[[{name}]]"),
        ("", "+") => format!("[...{name}]"),
        ("", _) if after.starts_with('*') => format!("[[...{name}]]"),
        _ if after.contains(':') => format!("{before}[{name}]"),
        _ => format!("{before}[{name}]{after}"),
    }
}

fn from_dollars(part: &str) -> String {
    match part.split_once('$') {
        None => part.into(),
        Some(("" | "{", "" | "}")) => "[[...rest]]".into(),
        Some(("", name)) => format!("[{name}]"),
        Some(("{-", rest)) if rest.ends_with('}') => format!("[[{}]]", rest.trim_end_matches('}')),
        Some((before, rest)) => {
            format!("{}[{}", before.trim_end_matches("{-").trim_end_matches('{'), rest.replacen('}', "]", 1))
        }
    }
}
