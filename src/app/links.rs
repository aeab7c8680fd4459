//! Which addresses are pages worth loading.

use crate::config::Address;

const MAX_LENGTH: usize = 2000;
const PAGE_EXTENSIONS: [&str; 8] = ["html", "htm", "xhtml", "php", "asp", "aspx", "jsp", "cfm"];
const FILE_EXTENSIONS: &str = "7z atom avif bz2 css csv dmg doc docx epub exe gif gz ico ics jpeg jpg js json map md mov \
    mp3 mp4 ogg pdf png ppt pptx rss svg tar tgz txt vcf wasm wav webm webmanifest webp woff woff2 xls xlsx xml yaml yml zip";

/// Written without spaces, dashes and underscores.
const SIGN_OUT: [&str; 14] = [
    "logout",
    "logoff",
    "signout",
    "signoff",
    "logmeout",
    "signmeout",
    "endsession",
    "abmelden",
    "ausloggen",
    "déconnexion",
    "deconnexion",
    "déconnecter",
    "cerrarsesión",
    "uitloggen",
];
/// A careless app does these on a plain GET.
const ACTIONS: [&str; 7] = ["delete", "destroy", "remove", "unsubscribe", "revoke", "disconnect", "deactivate"];
const SIGN_IN: [&str; 7] = ["login", "logon", "signin", "auth", "authorize", "sso", "session"];

/// The path of a page in `origin`, without its query. A fragment stays only where it is a route, as `#/orders` is.
pub fn page_path(origin: &str, url: &str) -> Option<String> {
    let address = Address::try_from(url.to_owned()).ok().filter(|address| address.origin() == origin)?;
    path_of(&address)
}

pub fn path_of(address: &Address) -> Option<String> {
    let (before, fragment) = address.rest().split_once('#').unwrap_or((address.rest(), ""));
    let path = before.split('?').next().filter(|path| !path.is_empty()).unwrap_or("/");
    let route = fragment.split('?').next().filter(|route| route.trim_start_matches('!').starts_with('/'));
    let extension = path.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase());
    let is_file = FILE_EXTENSIONS.split(' ').any(|known| known == extension);
    // Resolved again, `//host/path` would leave the origin.
    let leaves = path.starts_with("//") || path.contains('\\');
    let whole = route.map_or(path.into(), |route| format!("{path}#{route}"));
    (!is_file && !leaves && whole.len() <= MAX_LENGTH).then_some(whole)
}

/// One spelling for all the paths that lead to the same page.
pub fn page_key(path: &str) -> String {
    let (path, route) = path.split_once('#').unwrap_or((path, ""));
    let path = path.strip_suffix("/index.html").unwrap_or(path).trim_matches('/');
    let route = route.trim_start_matches('!').trim_end_matches('/');
    decoded(&format!("/{path}{}{route}", if route.is_empty() { "" } else { "#" }))
}

/// Whether loading it may sign the user out or change something.
pub fn is_action(path: &str, text: &str) -> bool {
    let is_sign_out = |text: &str| {
        let words = words(text);
        let starts = (0..words.len()).map(|at| words[at..words.len().min(at + 3)].concat());
        // Whole words are joined, so that `/blog-outline` and `/design-office` are pages.
        starts.into_iter().any(|start| SIGN_OUT.iter().any(|word| start.starts_with(word)))
            || words.iter().any(|last| SIGN_OUT.iter().any(|word| last.ends_with(word)))
    };
    let path = decoded(path).to_lowercase();
    let mut names = path.split(['/', '#']).map(without_page_extension);
    is_sign_out(&path) || is_sign_out(text) || names.any(|name| ACTIONS.contains(&name))
}

pub fn is_sign_in(url: &str) -> bool {
    let mut names = url.split(['/', '#', '.', '?']).map(|name| words(name).concat());
    names.any(|name| SIGN_IN.contains(&&*name) || name.ends_with("login") || name.ends_with("signin"))
}

pub fn without_page_extension(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, extension)| PAGE_EXTENSIONS.contains(extension)).map_or(name, |(stem, _)| stem)
}

fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn decoded(path: &str) -> String {
    percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned()
}
