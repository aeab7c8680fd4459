//! The app's server, its pages and a monorepo's projects.

use super::{count, plain};
use crate::{config::Address, path::Path};

const SHOWN_ITEMS: usize = 5;
const SHOWN_LINES: usize = 15;
const SHOWN_WIDTH: usize = 300;

pub const NO_ADDRESS: &str = "CORA does not know where the app runs. Run `cora init`, or set `server.command` (such as \
     \"npm run dev\") or `baseUrl` in cora.config.json, or pass `--base-url`.";

pub fn bad_base_url(cause: &str) -> String {
    format!("The base URL {}. Correct it.", plain(cause))
}

pub fn no_answer(url: &str, named: bool) -> String {
    let other_way = if named { "correct the address" } else { "set `server.command` in the config so that CORA does" };
    format!("Nothing answers at {url}. Start the app, or {other_way}.")
}

pub fn other_app(url: &Address, folder: &Path) -> String {
    format!(
        "The server at {url} runs in {}, so it does not show this project's files. Stop it and start this project's, \
         or set `server.command` in the config so that CORA starts one.",
        plain(folder.as_str())
    )
}

pub fn unknown_server(url: &Address) -> String {
    format!("Scanned the server already running at {url}. CORA cannot tell whether it shows this project's files.")
}

pub fn server_elsewhere(url: &Address, folder: &Path) -> String {
    format!("Scanned the server at {url}, which runs in {}, outside this project.", plain(folder.as_str()))
}

pub fn moved(configured: &Address, url: &str, taken: Option<&Path>) -> String {
    let why = taken.map_or("did not answer".into(), |folder| format!("is a server of {}", plain(folder.as_str())));
    format!("Scanned {url}, where the app started, since {configured} {why}.")
}

pub fn starting(command: &str) -> String {
    format!("Starting the app with `{}`", plain(command))
}

/// How a server's start ended.
#[derive(Clone, Debug, serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// With this exit code or signal.
    Exited(String),
    /// After this many seconds.
    TimedOut(u32),
}

pub fn did_not_start(
    command: &str,
    url: Option<&Address>,
    taken: Option<&Path>,
    ending: &Ending,
    output: &str,
) -> String {
    let what = match (ending, url) {
        (Ending::Exited(code), _) => format!("ended ({}) before the app answered", plain(code)),
        (Ending::TimedOut(seconds), Some(url)) => format!("did not answer at {url} within {seconds} seconds"),
        (Ending::TimedOut(seconds), None) => format!("printed no address that answers within {seconds} seconds"),
    };
    let next = match (url, taken, ending) {
        (Some(url), Some(folder), _) => format!(
            "{url} is held by a server in {}, which is not this project. Stop that one, or give this app another port.",
            plain(folder.as_str())
        ),
        (_, _, Ending::TimedOut(_)) => "Set `baseUrl` in the config to the address at which the app answers.".into(),
        _ => {
            "Run that command yourself and put right what it reports, or correct `server.command` in the config.".into()
        }
    };
    format!("The app did not start: `{}` {what}.{}\n{next}", plain(command), last_lines(output))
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
        plain(url)
    )
}

pub const NO_SOURCES: &str = "These pages do not name their source files, so CORA cannot tell which of them render the \
     edits. Scan the dev server, or a build stamped by @vispero/cora/vite.";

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
        "Not scanned, since no link gave an example: {}. Name such a page to scan it, or list the app's pages in `targets`.",
        some_of(routes)
    )
}

pub fn sampled(routes: &[(String, usize)]) -> String {
    let routes: Vec<_> = routes.iter().map(|(route, pages)| format!("{pages} more of {route}")).collect();
    format!("Scanned a sample of each dynamic route, and left out {}. Name a page to scan it.", some_of(&routes))
}

pub fn dead_end(path: &str, reason: &str) -> String {
    format!("{path} ({reason})")
}

pub fn absent(path: &str, reason: &str) -> String {
    format!("Passed over, as a page of another app: {}.", some_of(&[dead_end(path, reason)]))
}

pub fn dead_ends(pages: &[String]) -> String {
    format!("Passed over, as no pages of their own: {}.", some_of(pages))
}

fn some_of(items: &[String]) -> String {
    let shown: Vec<_> =
        items.iter().take(SHOWN_ITEMS).map(|item| plain(&item.chars().take(SHOWN_WIDTH).collect::<String>())).collect();
    let more = items.len() - shown.len();
    shown.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}
