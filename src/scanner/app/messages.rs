//! The app's server, its pages and a monorepo's projects.

use cora_base::path::Path;
use cora_base::text::{count, plain};
use cora_model::config::Address;

use crate::page::{MASK, address::shown};

const SHOWN_ITEMS: usize = 5;
const SHOWN_ACTIONS: usize = 20;
const SHOWN_LINES: usize = 15;
const SHOWN_WIDTH: usize = 300;

pub const NO_ADDRESS: &str = "CORA does not know where the app runs. Run `cora init`, or set `server.command` (such as \
     \"npm run dev\") or `baseUrl` in cora.config.json, or pass `--base-url`.";

pub fn bad_base_url(cause: &str, url: &str) -> String {
    // Where a password ends cannot be told in an address that is wrong.
    let safe = url.rsplit_once('@').map_or(shown(url), |(_, place)| format!("{MASK}@{}", shown(place)));
    format!("The base URL {}. Correct it.", plain(cause).replace(&plain(url), &plain(&safe)))
}

pub fn no_answer(url: &str, named: bool) -> String {
    let other_way = if named { "correct the address" } else { "set `server.command` in the config so that CORA does" };
    format!("Nothing answers at {}. Start the app, or {other_way}.", shown(url))
}

pub fn other_app(url: &Address, folder: &Path) -> String {
    let url = shown(url.as_str());
    format!(
        "The server at {url} runs in {}, so it does not show this project's files. Stop it and start this project's, \
         or set `server.command` in the config so that CORA starts one.",
        plain(folder.as_str())
    )
}

pub fn unknown_server(url: &Address) -> String {
    let url = shown(url.as_str());
    format!("Scanned the server already running at {url}. CORA cannot tell whether it shows this project's files.")
}

pub fn server_elsewhere(url: &Address, folder: &Path) -> String {
    let url = shown(url.as_str());
    format!("Scanned the server at {url}, which runs in {}, outside this project.", plain(folder.as_str()))
}

pub fn moved(configured: &Address, url: &str, taken: Option<&Path>) -> String {
    let why = taken.map_or("did not answer".into(), |folder| format!("is a server of {}", plain(folder.as_str())));
    let (url, configured) = (shown(url), shown(configured.as_str()));
    format!("Scanned {url}, where the app started, since {configured} {why}.")
}

pub fn starting(command: &str) -> String {
    format!("Starting the app with `{}`", plain(&without_secrets(command)))
}

/// How a server's start ended.
#[derive(Clone, Debug, serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum StartFailure {
    /// With this exit code or signal.
    Exited(String),
    /// After this many seconds.
    TimedOut(u32),
}

pub fn did_not_start(
    command: &str,
    url: Option<&Address>,
    taken: Option<&Path>,
    ending: &StartFailure,
    output: &str,
) -> String {
    let url = url.map(|url| shown(url.as_str()));
    let what = match (ending, &url) {
        (StartFailure::Exited(code), _) => format!("ended ({}) before the app answered", plain(code)),
        (StartFailure::TimedOut(seconds), Some(url)) => format!("did not answer at {url} within {seconds} seconds"),
        (StartFailure::TimedOut(seconds), None) => format!("printed no address that answers within {seconds} seconds"),
    };
    let next = match (url, taken, ending) {
        (Some(url), Some(folder), _) => format!(
            "{url} is held by a server in {}, which is not this project. Stop that one, or give this app another port.",
            plain(folder.as_str())
        ),
        (_, _, StartFailure::TimedOut(_)) => {
            "Set `baseUrl` in the config to the address at which the app answers.".into()
        }
        _ => {
            "Run that command yourself and put right what it reports, or correct `server.command` in the config.".into()
        }
    };
    format!(
        "The app did not start: `{}` {what}.{}\n{next}",
        plain(&without_secrets(command)),
        last_lines(&without_secrets(output))
    )
}

/// A command or its output may repeat the app's address.
fn without_secrets(text: &str) -> String {
    let word = |word: &str| {
        let (before, rest) = word.split_at(word.find("http").unwrap_or(word.len()));
        let address = rest.trim_end();
        let is_private = address.contains("://") && address.contains(['@', '?', '#']);
        if is_private { format!("{before}{}{}", shown(address), &rest[address.len()..]) } else { word.into() }
    };
    text.split_inclusive(char::is_whitespace).map(word).collect()
}

/// Stack frames would push the cause out of view.
fn last_lines(output: &str) -> String {
    let lines: Vec<_> = output.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("    at ")).collect();
    let shown = lines[lines.len().saturating_sub(SHOWN_LINES)..].iter();
    let shown = shown.map(|line| format!("\n  {}", plain(&line.chars().take(SHOWN_WIDTH).collect::<String>())));
    if lines.is_empty() { " It printed nothing.".into() } else { format!(" It printed:{}", shown.collect::<String>()) }
}

pub fn no_projects(glob: &str) -> String {
    format!(
        "`projects` has \"{}\", and no such folder holds a CORA config. Add a cora.config.json to each app, or correct \
         the pattern.",
        plain(glob)
    )
}

pub fn in_no_app(url: &str) -> String {
    format!(
        "No app in `projects` has the address of {} as its `baseUrl`. Name the page by its path, or scan from its \
         app's folder.",
        plain(&shown(url))
    )
}

pub const PARTIAL_ROUTER: &str = "The app's router has routes that CORA cannot read, as with `useRoutes` or a `matcher`, \
     so only links lead to those. Add any other to `targets` beside `discover: true`.";
pub const NOT_IN_TARGETS: &str = "it is not in `targets`, and `discover` is not true";
pub const NO_LINK_FITS: &str = "no link fits it";
pub const NO_SITEMAP: &str = "it is no sitemap";
pub const PAST_THE_LIMIT: &str = "past the limit of the search";
pub const LOOKS_LIKE_ACTION: &str = "it looks like an action";

pub fn http_status(status: u16) -> String {
    format!("HTTP {status}")
}

pub fn leads_to(url: &str) -> String {
    format!("redirected to {}", shown(url))
}

pub fn unread_sitemaps(sitemaps: &[String]) -> String {
    format!("Sitemaps that were not read, so pages may be missing: {}.", some_of(sitemaps))
}

pub fn cannot_place(files: &[String]) -> String {
    format!("CORA cannot tell which pages render {}, so it scanned each that may.", some_of(files))
}

pub fn skipped_actions(targets: &[String]) -> String {
    format!(
        "Not loaded, since it may sign out or change data: {}. Name such a page to scan it.",
        first_of(targets, SHOWN_ACTIONS)
    )
}

pub fn skipped_endpoints(targets: &[String]) -> String {
    format!("Not loaded, as part of an API: {}. Name such a page to scan it.", some_of(targets))
}

pub fn dropped_secrets(targets: &[String]) -> String {
    format!(
        "Not loaded with a parameter that may hold a secret: {}. Where it chooses a page, name that page to scan it.",
        some_of(targets)
    )
}

pub fn and_alike(target: &str, others: usize) -> String {
    if others == 0 { shown(target) } else { format!("{} (and {others} like it)", shown(target)) }
}

pub fn sampled_queries(pages: &[String]) -> String {
    format!(
        "Scanned a sample of the pages that differ by query, and left out {}. Name a page to scan it.",
        some_of(pages)
    )
}

pub fn left_out_for_files(pages: &[String], limit: usize) -> String {
    format!(
        "Loaded the likeliest {limit} pages, and left out {} more that may render these files: {}. Name a page to scan it.",
        pages.len(),
        some_of(pages)
    )
}

pub fn left_out_of_search(pages: &[String], limit: usize) -> String {
    format!(
        "The search ends at {limit} pages or 20 links deep, and left out at least {}: {}. List the pages that matter in `targets`.",
        count(pages.len(), "page"),
        some_of(pages)
    )
}

pub fn need_example(routes: &[String]) -> String {
    format!(
        "Not scanned, since no link gave an example: {}. Name such a page to scan it, or add it to `targets` beside `discover: true`.",
        some_of(routes)
    )
}

pub fn sampled(routes: &[(String, usize)]) -> String {
    let routes: Vec<_> = routes.iter().map(|(route, pages)| format!("{pages} more of {route}")).collect();
    format!("Scanned a sample of each dynamic route, and left out {}. Name a page to scan it.", some_of(&routes))
}

pub fn with_cause(target: &str, cause: &str) -> String {
    format!("{} ({cause})", shown(target))
}

pub fn absent(path: &str, reason: &str) -> String {
    format!("Passed over, as a page of another app: {}.", some_of(&[with_cause(path, reason)]))
}

pub fn dead_ends(pages: &[String]) -> String {
    format!("Passed over, as no pages of their own: {}.", some_of(pages))
}

pub(crate) fn some_of(items: &[String]) -> String {
    first_of(items, SHOWN_ITEMS)
}

fn first_of(items: &[String], most: usize) -> String {
    let shown: Vec<_> =
        items.iter().take(most).map(|item| plain(&item.chars().take(SHOWN_WIDTH).collect::<String>())).collect();
    let more = items.len() - shown.len();
    shown.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

pub fn still_rebuilding(seconds: u32) -> String {
    format!(
        "The dev server was busy or away for {seconds} seconds, so its pages may not show the last edit. \
         Look at its output, and scan again once it has rebuilt."
    )
}
