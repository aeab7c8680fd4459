//! Whether the browser has arrived at the page that was asked for. A page that is not there must never pass.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::view;
use crate::config::{Address, Step};
use crate::messages::page as says;

/// With less text than this around an empty root, the rest is taken for the app's shell.
const SHELL_TEXT: usize = 200;

/// The facts of a visit so far.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Arrival {
    pub requested: String,
    pub url: String,
    /// Steps may lead to another page of the app.
    pub after_steps: bool,
    pub failure: Option<Failure>,
    pub status: Option<u16>,
    pub content: Option<Content>,
    /// Uncaught errors, and the app's own scripts that did not load.
    pub errors: Vec<String>,
    /// The time cap in seconds, where the page hit it.
    pub capped: Option<u32>,
    /// A request that was still open then.
    pub open_request: Option<String>,
    pub skipped_frames: Vec<String>,
    /// The address of `browser.login`, and what it showed before the sign-in.
    pub login_url: Option<String>,
    pub login_content: Option<Content>,
}

/// What a document shows.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Content {
    pub media_type: String,
    pub title: String,
    /// The visible headings of the highest level, in the main content where it has any.
    pub headings: Vec<String>,
    /// The start of the main content's visible text.
    pub main_text: String,
    /// The length of all visible text.
    pub text_length: usize,
    /// Visible images, controls, frames and elements with a role, spinners aside.
    pub objects: usize,
    pub has_markup: bool,
    pub has_scripts: bool,
    pub has_password_field: bool,
    /// The selector of an app's mount point with nothing in it.
    pub empty_root: Option<String>,
    /// The text of a dev server's error overlay.
    pub overlay: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Failure {
    Unreachable { cause: String },
    Download,
    Crashed,
    Unresponsive,
    Broken { cause: String },
    Step { number: usize, step: Step, matches: usize, cause: String },
    Login { reason: String },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub not_scanned: Option<String>,
    pub notes: Vec<String>,
    /// The page has nothing to show yet, and may still get it.
    pub worth_waiting: bool,
    /// Signing in again may bring the page.
    pub signed_out: bool,
    pub redirected: bool,
    pub missing: bool,
}

pub fn judge(arrival: &Arrival) -> Judgement {
    let refuse = |reason| Judgement { not_scanned: Some(reason), ..Judgement::default() };
    if let Some(failure) = &arrival.failure {
        return Judgement { missing: matches!(failure, Failure::Download), ..refuse(says::failure(failure)) };
    }
    if arrival.url.starts_with("chrome-error:") {
        return refuse(says::LED_NOWHERE.into());
    }
    let (requested, reached) = (Place::of(&arrival.requested), Place::of(&arrival.url));
    let login = arrival.login_url.as_deref().map(Place::of);
    let is_login = |place: &Place| login.as_ref().is_some_and(|login| login.is(place));
    let left_app = reached.host != requested.host;
    let sent_to_login =
        !is_login(&requested) && (shows_login_form(arrival) || is_login(&reached) && !reached.route.is_empty());

    if left_app || !arrival.after_steps && !requested.is(&reached) {
        let reason = says::redirected(if left_app { &reached.whole } else { &reached.shown });
        return Judgement { signed_out: left_app || sent_to_login, redirected: true, ..refuse(reason) };
    }
    // An app's own error page can be a target too.
    let wants_error_page = matches!(requested.route.rsplit('/').next(), Some("404" | "not-found"));
    if let Some(overlay) = arrival.content.as_ref().and_then(|content| content.overlay.as_deref()) {
        return refuse(says::overlay(overlay));
    }
    if let Some(status) = arrival.status.filter(|&status| status >= 400 && !(wants_error_page && status == 404)) {
        let (signed_out, missing) = (matches!(status, 401 | 403), matches!(status, 404 | 410));
        return Judgement { signed_out, missing, ..refuse(says::http_error(status)) };
    }
    if !arrival.after_steps && sent_to_login {
        return Judgement { signed_out: true, ..refuse(says::SHOWS_LOGIN.into()) };
    }
    let Some(content) = &arrival.content else { return refuse(says::failure(&Failure::Unresponsive)) };
    let error = arrival.errors.first().map(String::as_str);
    if !content.media_type.contains("html") && !content.media_type.contains("svg") {
        return Judgement { missing: true, ..refuse(says::not_a_page(&content.media_type)) };
    }
    if let Some(reason) = emptiness(content, error) {
        return Judgement { worth_waiting: content.has_scripts && error.is_none(), ..refuse(reason) };
    }
    if let Some(words) = view::crash(content) {
        return refuse(says::crash_view(words, error));
    }
    if let Some(words) = view::not_found(content).filter(|_| !wants_error_page) {
        return Judgement { missing: true, ..refuse(says::not_found_view(words)) };
    }
    // Only a fresh sign-in tells an expired session from a page that has a password field of its own.
    let may_be_login = shows_login_form(arrival) || content.has_password_field && arrival.login_content.is_none();
    Judgement { notes: notes(arrival), signed_out: login.is_some() && may_be_login, ..Judgement::default() }
}

/// Why signing in has failed, before its steps or after them.
pub fn judge_sign_in(arrival: &Arrival) -> Option<String> {
    let Judgement { not_scanned, redirected, .. } = judge(arrival);
    if !arrival.after_steps {
        // The form may be an identity provider's, at another address.
        not_scanned.filter(|_| !redirected)
    } else if arrival.failure.is_none() && shows_login_form(arrival) {
        Some(says::LOGIN_REFUSED.into())
    } else {
        // A fault of the page that the sign-in leads to is that page's own.
        not_scanned.filter(|_| redirected || arrival.failure.is_some())
    }
}

fn emptiness(content: &Content, error: Option<&str>) -> Option<String> {
    let blank = content.text_length == 0 && content.objects == 0;
    match &content.empty_root {
        Some(root) if content.has_scripts && (content.text_length < SHELL_TEXT || error.is_some()) => {
            Some(says::empty_root(root, error))
        }
        _ if blank && (content.has_scripts || !content.has_markup) => Some(says::blank(error)),
        _ if content.has_scripts && view::is_loading(content) => Some(says::still_loading(&content.main_text, error)),
        _ => None,
    }
}

/// Some apps show their sign-in form at the address of the page that needs it.
fn shows_login_form(arrival: &Arrival) -> bool {
    arrival.content.as_ref().zip(arrival.login_content.as_ref()).is_some_and(|(shown, login)| {
        shown.has_password_field && shown.title == login.title && shown.headings.first() == login.headings.first()
    })
}

fn notes(arrival: &Arrival) -> Vec<String> {
    let unsettled = arrival.capped.map(|seconds| says::unsettled(seconds, arrival.open_request.as_deref()));
    let error = arrival.errors.first().map(|error| says::script_error(error));
    let frames = (!arrival.skipped_frames.is_empty()).then(|| says::skipped_frames(&arrival.skipped_frames));
    [unsettled, error, frames].into_iter().flatten().collect()
}

/// An address, less what servers and routers change on the way to the same page.
#[derive(Default)]
struct Place {
    host: String,
    route: String,
    /// Without the query, which may hold a token.
    shown: String,
    whole: String,
}

impl Place {
    fn of(url: &str) -> Self {
        let Ok(address) = Address::try_from(url.to_string()) else {
            return Self { whole: url.into(), ..Self::default() };
        };
        let without_query = |text: &str| text.split('?').next().unwrap_or_default().to_string();
        let (path, fragment) = address.rest().split_once('#').unwrap_or((address.rest(), ""));
        let (path, fragment) = (without_query(path), without_query(fragment.trim_start_matches('!')));
        let hash_route = if fragment.starts_with('/') { fragment.trim_end_matches('/') } else { "" };
        let page = path.trim_end_matches(".html").trim_end_matches("/index").trim_end_matches('/');
        let shown = if hash_route.is_empty() { path.clone() } else { format!("{path}#{hash_route}") };
        let origin = address.origin();
        let host = origin.split_once("://").map_or("", |(_, host)| host).trim_start_matches("www.").into();
        Self { host, route: format!("{page}{hash_route}").to_lowercase(), whole: format!("{origin}{shown}"), shown }
    }

    fn is(&self, other: &Self) -> bool {
        self.host == other.host && self.route == other.route
    }
}
