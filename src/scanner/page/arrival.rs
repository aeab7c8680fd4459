//! Whether the browser has arrived at the page that was asked for. A page that is not there must never pass.

use cora_model::config::Step;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Content, FailedRequest, address::PageAddress, gaps, messages as says, sign_in, stand_in::stand_in, view};

/// With less text than this around an empty root, the rest is taken for the app's shell.
const SHELL_TEXT: usize = 200;
/// A server that is down fails every request, and the first few say so.
const MOST_GAPS_SHOWN: usize = 5;

/// The facts of a visit so far.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Arrival {
    pub requested: String,
    pub url: String,
    /// Steps may lead to another page of the app.
    pub after_steps: bool,
    /// The target has steps, which may sign in.
    pub has_steps: bool,
    /// The config signs in, in any way.
    pub signed_in: bool,
    /// Nothing in `browser.storageState` was of use to this page.
    pub unused_storage_state: bool,
    pub failure: Option<Failure>,
    pub status: Option<u16>,
    pub content: Option<Content>,
    /// Uncaught errors, and the app's own scripts that did not load.
    pub errors: Vec<String>,
    /// A script has logged an `Error`, as a framework does with any that it catches.
    pub has_logged_error: bool,
    /// The time cap in seconds, where the page hit it.
    pub capped: Option<u32>,
    /// A request that was still open then.
    pub open_request: Option<String>,
    pub failed_requests: Vec<FailedRequest>,
    /// Those of a click that were kept from the server.
    pub held_requests: Vec<FailedRequest>,
    pub skipped_frames: Vec<String>,
    /// The document declares a closed shadow root, which no script can enter.
    pub has_closed_root: bool,
    /// The rules that threw an error.
    pub broken_rules: Vec<String>,
    /// Elements that failed a rule had left the page before they could be read.
    pub lost_findings: bool,
    /// Scrolling stopped before the end of the page.
    pub too_long: bool,
    /// The page grew each time that it was scrolled to its end.
    pub endless: bool,
    /// What the app shows at an address that it cannot have, and at its own. Asked for by `may_be_missing`.
    pub unknown_content: Option<Content>,
    pub home_content: Option<Content>,
    /// The address of `browser.login`, and what it showed before the sign-in.
    pub login_url: Option<String>,
    pub login_content: Option<Content>,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Failure {
    Unreachable { cause: String },
    Download,
    Crashed,
    Unresponsive,
    CutOff,
    Reloading,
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
    /// Why part of the page may be missing. The notes begin with these.
    pub gaps: Vec<String>,
    /// The page has nothing to show yet, and may still get it.
    pub worth_waiting: bool,
    /// Signing in again may bring the page.
    pub signed_out: bool,
    /// It has asked for something of its own that was held.
    pub is_waiting: bool,
    pub redirected: bool,
    pub missing: bool,
    /// It shows nothing, a spinner or an error view, though nothing has failed.
    pub is_idle: bool,
    /// Its words fit a not-found view and a real page alike. What the app shows at other addresses will tell.
    pub may_be_missing: bool,
    /// The page is only a password form. Other pages with this key show the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub form_key: Option<String>,
}

pub fn judge(arrival: &Arrival) -> Judgement {
    let refuse = |reason| Judgement { not_scanned: Some(reason), ..Judgement::default() };
    if let Some(failure) = &arrival.failure {
        return Judgement { missing: matches!(failure, Failure::Download), ..refuse(says::failure(failure)) };
    }
    if arrival.url.starts_with("chrome-error:") {
        return refuse(says::LED_NOWHERE.into());
    }
    let (requested, reached) = (PageAddress::of_url(&arrival.requested), PageAddress::of_url(&arrival.url));
    let login = arrival.login_url.as_deref().map(PageAddress::of_url);
    let is_login = |place: &PageAddress| login.as_ref().is_some_and(|login| login.is(place));
    let left_app = reached.host() != requested.host();
    let sent_to_login =
        !is_login(&requested) && (shows_login_form(arrival) || is_login(&reached) && !reached.route().is_empty());

    let asks_for_password = arrival.content.as_ref().is_some_and(|content| content.password_form.is_some());
    let is_first_route = requested.starts_at(&reached)
        && !sent_to_login
        && !asks_for_password
        && !sign_in::is_named_for_access(&arrival.url);

    if left_app || !arrival.after_steps && !requested.is(&reached) && !is_first_route {
        let reason = says::redirected(&if left_app { reached.shown_whole() } else { reached.shown_path() });
        return Judgement { signed_out: left_app || sent_to_login, redirected: true, ..refuse(reason) };
    }
    // An app's own error page can be a target too.
    let wants_error_page = view::is_named_not_found(&requested.route());
    if let Some(error) = arrival.content.as_ref().and_then(|content| content.story_error.as_deref()) {
        return refuse(says::story_error(error));
    }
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
    // A story may well show a spinner, an error or a sign-in form, and nothing else.
    if content.is_story {
        return scanned(arrival, []);
    }
    if let Some((what, words)) = stand_in(content) {
        return refuse(says::stand_in(what, words));
    }
    let is_idle = !arrival.has_logged_error && gaps::gaps(arrival).is_empty();
    if let Some(reason) = emptiness(content, error) {
        return Judgement { worth_waiting: content.has_scripts && error.is_none(), is_idle, ..refuse(reason) };
    }
    if let Some(words) = view::crash(content).filter(|said| !view::is_named_for_crash(&requested.route(), said)) {
        return Judgement { is_idle, ..refuse(says::crash_view(words, error)) };
    }
    let like_not_found = view::like_not_found(content).filter(|_| !wants_error_page && !arrival.has_steps);
    let confirmed = like_not_found.filter(|_| shows_unknown_view(arrival, content));
    if let Some(words) = view::not_found(content).filter(|_| !wants_error_page).or(confirmed) {
        return Judgement { missing: true, ..refuse(says::not_found_view(words)) };
    }
    if let Some(framework) = &content.unhydrated {
        let by_number = reached.host().starts_with(|first: char| first.is_ascii_digit() || first == '[');
        return Judgement { worth_waiting: error.is_none(), ..refuse(says::unhydrated(framework, by_number, error)) };
    }
    let is_as_loaded = login.is_none() && !arrival.has_steps;
    let is_sign_in_view = is_as_loaded && sign_in::is_sign_in_view(content);
    if is_sign_in_view && !sign_in::may_ask_for_password(&arrival.requested) {
        return refuse(says::NEEDS_LOGIN.into());
    }
    if login.is_none() && arrival.unused_storage_state {
        return refuse(says::UNUSED_STORAGE_STATE.into());
    }

    let starts_signed_out = is_sign_in_view && !sign_in::is_named_for_access(&arrival.requested);
    let remarks = [(starts_signed_out, says::STARTS_WITH_LOGIN), (arrival.endless, says::ENDLESS)];
    let remarks = remarks.into_iter().filter(|(holds, _)| *holds).map(|(_, remark)| remark.into());
    // Only a fresh sign-in tells an expired session from a page that has a password field of its own.
    let may_be_login = shows_login_form(arrival) || asks_for_password && arrival.login_content.is_none();
    Judgement {
        signed_out: login.is_some() && may_be_login,
        may_be_missing: like_not_found.is_some(),
        form_key: sign_in::form_key(&arrival.requested, content).filter(|_| is_as_loaded),
        ..scanned(arrival, remarks)
    }
}

/// A test may well check an error view or a sign-in form. Only a page that is no part of the app is refused.
pub fn judge_reached_by_test(arrival: &Arrival) -> Judgement {
    let not_scanned = match &arrival.content {
        _ if arrival.url.starts_with("chrome-error:") => Some(says::LED_NOWHERE.into()),
        Some(Content { overlay: Some(overlay), .. }) => Some(says::overlay(overlay)),
        Some(content) if content.text_length == 0 && content.objects == 0 => Some(says::blank(None)),
        _ => None,
    };
    Judgement { not_scanned, ..scanned(arrival, []) }
}

fn scanned(arrival: &Arrival, remarks: impl IntoIterator<Item = String>) -> Judgement {
    let gaps = gaps::gaps(arrival);
    let notes = gaps.iter().take(MOST_GAPS_SHOWN).cloned().chain(remarks).collect();
    Judgement { notes, gaps, is_waiting: !gaps::held_requests(arrival).is_empty(), ..Judgement::default() }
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
        Some(root)
            if (content.has_scripts || content.only_shell && root != "main")
                && (content.text_length < SHELL_TEXT || error.is_some()) =>
        {
            Some(says::empty_root(root, error))
        }
        _ if blank && (content.has_scripts || !content.has_markup) => Some(says::blank(error)),
        _ if content.has_scripts && view::is_loading(content) => Some(says::still_loading(&content.main_text, error)),
        _ if content.has_scripts && content.only_spinner => Some(says::only_spinner(error)),
        _ => None,
    }
}

/// Some apps show their sign-in form at the address of the page that needs it.
fn shows_login_form(arrival: &Arrival) -> bool {
    arrival.content.as_ref().zip(arrival.login_content.as_ref()).is_some_and(|(shown, login)| {
        shown.password_form.is_some() && shown.title == login.title && shown.headings.first() == login.headings.first()
    })
}

/// An app with no router shows the same everywhere, and so has no view for an unknown address.
fn shows_unknown_view(arrival: &Arrival, content: &Content) -> bool {
    let is_like = |other: &Option<Content>| other.as_ref().map(|other| view::is_same(content, other));
    is_like(&arrival.unknown_content) == Some(true) && is_like(&arrival.home_content) == Some(false)
}
