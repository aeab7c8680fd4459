//! Pages that a server, a proxy or a runtime puts in the app's place with a status of 200.

use super::Content;

/// The whole title of each, or its start where it ends in a slash.
const TITLES: &[(&str, &str)] = &[
    ("Index of /", LISTING),
    ("Directory listing for /", LISTING),
    ("listing directory /", LISTING),
    ("Welcome to nginx!", DEFAULT_PAGE),
    ("Apache2 Debian Default Page: It works", DEFAULT_PAGE),
    ("Apache2 Ubuntu Default Page: It works", DEFAULT_PAGE),
    ("It works! Apache httpd", DEFAULT_PAGE),
    ("IIS Windows Server", DEFAULT_PAGE),
    ("IIS Windows", DEFAULT_PAGE),
    ("Caddy works!", DEFAULT_PAGE),
    ("The install worked successfully! Congratulations!", DEFAULT_PAGE),
    ("Just a moment...", CHALLENGE),
    ("Attention Required! | Cloudflare", CHALLENGE),
    ("Vercel Security Checkpoint", CHALLENGE),
    ("Making sure you're not a bot!", CHALLENGE),
    ("Codespaces Access Port", "a tunnel's warning"),
];

const LISTING: &str = "a listing of a folder";
const DEFAULT_PAGE: &str = "the server's default page";
const CHALLENGE: &str = "a check for bots";

/// What it is, and the words that tell.
pub(super) fn stand_in(content: &Content) -> Option<(&'static str, &str)> {
    let title = content.title.as_str();
    let fits = |known: &str| if known.ends_with('/') { title.starts_with(known) } else { title == known };
    let by_title = TITLES.iter().find(|(known, _)| fits(known)).map(|&(_, what)| (what, title));
    let by_serve = (title.starts_with("Files within ") && title.ends_with('/')).then_some((LISTING, title));
    // PHP ends the page where it fails, so an article that quotes such a line goes on after it.
    let mut last_lines = content.main_text.lines().rev().filter(|line| !line.trim().is_empty());
    let last = last_lines.next().filter(|line| line.contains(".php on line ") && !line.ends_with('…'));
    let is_fatal = |line: &&str| line.starts_with("Fatal error: ") || line.starts_with("Parse error: ");
    let by_php = last.and_then(|_| content.main_text.lines().find(is_fatal)).map(|line| ("an error of PHP", line));
    let by_ngrok = content.headings.first().filter(|heading| heading.starts_with("You are about to visit:"));
    by_title.or(by_serve).or(by_php).or(by_ngrok.map(|heading| ("a tunnel's warning", heading.as_str())))
}
