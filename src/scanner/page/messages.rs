//! Why a page was not scanned, what to know of one that was, and why no browser could load it.

use cora_base::text::{count, plain};
use cora_model::config::Step;

use crate::page::{BrowserProblem, Failure, RequestKind};

pub const LED_NOWHERE: &str = "it led to a page that did not load";
pub const LOGIN_REFUSED: &str = "the form is still there. Check the steps of `browser.login` and their values";
pub const SCRIPT_FAILED: &str = "A script failed";
pub const SIGN_IN_FAILED: &str = "signing in failed";
pub const SHOWS_LOGIN: &str = "it shows the sign-in form";
pub const NEEDS_LOGIN: &str =
    "it shows a sign-in form in place of the page. Set `browser.login`, or a current `browser.storageState`";
pub const STARTS_WITH_LOGIN: &str = "It shows a sign-in form. The pages behind that need `browser.login`.";
pub const UNUSED_STORAGE_STATE: &str = "`browser.storageState` holds nothing for this address, so the page is a guest's. Its cookies have expired, or are for another host name. Save it again";
pub const ENDLESS: &str =
    "The page grows each time that it is scrolled to its end. What three such rounds loaded was scanned.";
pub const TOO_LONG: &str =
    "The page is too long to scroll through, so what appears only on scrolling may be missing from its end.";
pub const CLOSED_ROOT: &str = "Its HTML declares a closed shadow root, whose content no rule can check.";
pub const LOST_FINDINGS: &str =
    "The page kept replacing elements that fail a rule, and some had gone before they could be read.";

pub fn failure(failure: &Failure) -> String {
    match failure {
        Failure::Unreachable { cause } => format!("it did not load: {}", quote(cause)),
        Failure::Download => "it is a download, not a web page".into(),
        Failure::Crashed => "the browser crashed on it".into(),
        Failure::Unresponsive => "it stopped responding".into(),
        Failure::CutOff => "its document was cut off before the end".into(),
        Failure::Reloading => "it keeps reloading".into(),
        Failure::Broken { cause } => format!("it could not be read: {}", quote(cause)),
        Failure::Step { number, step, matches, cause } => {
            let cause = match matches {
                0 if cause.contains("Timeout") => "no visible element matches".into(),
                _ if cause.contains("Timeout") => "the element is disabled, covered or never still".into(),
                _ => quote(cause),
            };
            format!("step {number} ({}) failed: {cause}", quote(&action(step)))
        }
        Failure::Login { reason } => format!("{SIGN_IN_FAILED}: {reason}"),
    }
}

pub const REDIRECTED: &str = "redirected to ";

pub fn redirected(place: &str) -> String {
    format!("{REDIRECTED}{}", quote(place))
}

pub fn http_error(status: u16) -> String {
    format!("the server answered HTTP {status}")
}

pub fn overlay(text: &str) -> String {
    format!("the dev server shows an error: {}", quote(text))
}

pub fn not_a_page(media_type: &str) -> String {
    format!("it is {}, not a web page", quote(media_type))
}

pub fn empty_root(root: &str, error: Option<&str>) -> String {
    format!("the app's root ({}) stayed empty{}", quote(root), after(error))
}

pub fn blank(error: Option<&str>) -> String {
    format!("the page stayed empty{}", after(error))
}

pub fn still_loading(text: &str, error: Option<&str>) -> String {
    format!("it shows only \"{}\"{}", quote(text), after(error))
}

pub fn only_spinner(error: Option<&str>) -> String {
    format!("it shows only a spinner or a skeleton{}", after(error))
}

pub fn stand_in(what: &str, words: &str) -> String {
    format!("it is {what} (\"{}\"), not a page of the app", quote(words))
}

pub fn unhydrated(framework: &str, by_number: bool, error: Option<&str>) -> String {
    let advice = if by_number && framework == "Next.js" && error.is_none() {
        ". `next dev` serves only localhost in full: use that name in `baseUrl`, or add this host to `allowedDevOrigins`"
    } else {
        ""
    };
    format!("{} never started in the browser{}{advice}", quote(framework), after(error))
}

pub fn crash_view(words: &str, error: Option<&str>) -> String {
    format!("it shows an error view (\"{}\"){}", quote(words), after(error))
}

pub fn not_found_view(words: &str) -> String {
    format!("it shows a not-found view (\"{}\")", quote(words))
}

pub fn unsettled(seconds: u32, open_request: Option<&str>) -> String {
    let cause = open_request.map_or("it was still changing".into(), |url| format!("{} was still loading", quote(url)));
    format!("The page did not settle in {seconds} seconds ({cause}), and was scanned as it stood.")
}

pub fn script_error(error: &str) -> String {
    format!("{SCRIPT_FAILED}, so part of the page may be missing: {}", quote(error))
}

pub fn failed_request(kind: RequestKind, address: &str, cause: &str) -> String {
    let (what, effect) = match kind {
        RequestKind::Data => ("request for", "part of it may be missing"),
        RequestKind::Script => ("script", "part of it may be missing"),
        RequestKind::Stylesheet => ("style sheet", "its colours and layout may be wrong"),
    };
    format!("The page is incomplete: the {what} {} failed ({}), so {effect}.", quote(address), quote(cause))
}

pub fn held_request(method: &str, address: &str) -> String {
    format!(
        "CORA held back {}, which could write, so part of this state may be missing.",
        quote(&format!("{method} {address}"))
    )
}

pub fn broken_rules(rules: &[String]) -> String {
    format!("{} failed on this page and did not run: {}", count(rules.len(), "rule"), quote(&rules.join(", ")))
}

pub fn inert(root: &str) -> String {
    format!("The page's content ({}) is inert with no dialog over it, and no rule checks what is inert.", quote(root))
}

pub fn story_error(error: &str) -> String {
    format!("the story threw an error: {}", quote(error))
}

pub fn skipped_frames(frames: &[String]) -> String {
    let named: Vec<_> = frames.iter().take(3).map(|frame| quote(frame)).collect();
    format!("Skipped {} that did not load or answer: {}", count(frames.len(), "frame"), named.join(", "))
}

pub fn problem(problem: &BrowserProblem) -> String {
    const CHOOSE: &str = "set `browser.executablePath` or CORA_BROWSER to the path of Chrome, Edge or Chromium";
    match problem {
        BrowserProblem::NoBrowser => format!("No browser was found. Install Google Chrome, or {CHOOSE}."),
        BrowserProblem::NoSuchProgram { path } => {
            format!("There is no browser at {}. Install it there, or {CHOOSE}.", plain(path))
        }
        BrowserProblem::NotLaunched { path, cause } => {
            format!("The browser at {} did not start: {}. Repair it, or {CHOOSE}.", plain(path), quote(cause))
        }
        BrowserProblem::NotConnected { endpoint, cause } => format!(
            "No browser could be had from {}: {}. Start the Playwright server, or correct `browser.endpoint`.",
            plain(endpoint),
            quote(cause)
        ),
        BrowserProblem::BadStorageState { path, cause } => format!(
            "`browser.storageState` cannot be read from {}: {}. A new one comes from `npx playwright open --save-storage`.",
            plain(path),
            quote(cause)
        ),
        BrowserProblem::BadIgnore { selector } => {
            format!("`ignore` holds \"{}\", which is not a CSS selector. Correct or remove it.", plain(selector))
        }
        BrowserProblem::UnsetVariable { name } => format!(
            "A step fills in the variable {}, which is not set. Set it where CORA runs; if the MCP server's entry has `env_vars`, also list it there.",
            plain(name)
        ),
    }
}

/// Never the text that a step fills in.
fn action(step: &Step) -> String {
    match step {
        Step::Click { click } => format!("click {click}"),
        Step::Fill { fill, .. } | Step::FillFromEnv { fill, .. } => format!("fill {fill}"),
        Step::Press { press } => format!("press {press}"),
        Step::WaitFor { wait_for } => format!("waitFor {wait_for}"),
    }
}

fn after(error: Option<&str>) -> String {
    error.map(|error| format!(" after this error: {}", quote(error))).unwrap_or_default()
}

/// A page's own words, on one short line.
fn quote(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    plain(&line.char_indices().nth(200).map_or(line.clone(), |(end, _)| format!("{}…", &line[..end])))
}
