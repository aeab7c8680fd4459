//! Why part of a page that was scanned may be missing.

use serde::Deserialize;
use tsify::Tsify;
use url::{Host, Url};

use super::{Arrival, messages as says, readable};

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FailedRequest {
    /// Without its query.
    pub url: String,
    pub kind: RequestKind,
    pub method: String,
    #[serde(default)]
    #[tsify(optional)]
    pub status: Option<u16>,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RequestKind {
    Data,
    Script,
    Stylesheet,
}

pub(super) fn gaps(arrival: &Arrival) -> Vec<String> {
    let unsettled = arrival.capped.map(|seconds| says::unsettled(seconds, arrival.open_request.as_deref()));
    let error = arrival.errors.first().map(|error| says::script_error(error));
    let frames = (!arrival.skipped_frames.is_empty()).then(|| says::skipped_frames(&arrival.skipped_frames));
    let rules = (!arrival.broken_rules.is_empty()).then(|| says::broken_rules(&arrival.broken_rules));
    let inert = arrival.content.as_ref().and_then(|content| content.inert_root.as_deref()).map(says::inert);
    let vanished = arrival.lost_findings.then(|| says::LOST_FINDINGS.into());
    let unscrolled = arrival.too_long.then(|| says::TOO_LONG.into());
    let closed = arrival.has_closed_root.then(|| says::CLOSED_ROOT.into());
    let others = [unsettled, error, frames, rules, inert, closed, vanished, unscrolled].into_iter().flatten();
    let failed =
        describe(&arrival.failed_requests, arrival, |it, shown| says::failed_request(it.kind, shown, &it.cause));
    held_requests(arrival).into_iter().chain(others).chain(failed).collect()
}

pub(super) fn held_requests(arrival: &Arrival) -> Vec<String> {
    describe(&arrival.held_requests, arrival, |request, shown| says::held_request(&request.method, shown))
}

/// In an order that does not depend on which failed first.
fn describe(requests: &[FailedRequest], arrival: &Arrival, say: fn(&FailedRequest, &str) -> String) -> Vec<String> {
    let Ok(page) = Url::parse(&arrival.url) else { return Vec::new() };
    let describe = |request: &FailedRequest| {
        let url = Url::parse(&request.url).ok().filter(|url| matters(request, url, &page, arrival))?;
        let shown = if url.origin() == page.origin() { url.path() } else { url.as_str() };
        Some(say(request, &readable(shown)))
    };
    let mut failed: Vec<_> = requests.iter().filter_map(describe).collect();
    failed.sort();
    failed.dedup();
    failed
}

/// Trackers and web fonts fail wherever a network is closed, and take nothing from the page.
fn matters(request: &FailedRequest, url: &Url, page: &Url, arrival: &Arrival) -> bool {
    let is_own = site_of(url) == site_of(page);
    let is_needed = |url| arrival.content.as_ref().is_some_and(|content| content.needed_scripts.contains(url));
    match request.kind {
        RequestKind::Stylesheet => is_own || !url.host_str().is_some_and(is_font_host),
        RequestKind::Script => is_own || is_needed(&request.url),
        // This is how an app learns that its visitor is a guest.
        RequestKind::Data if matches!(request.status, Some(401 | 403)) && !arrival.signed_in => false,
        // Dev servers keep their own endpoints, such as `/__nextjs_original-stack-frames`, behind two underscores.
        RequestKind::Data if is_own => !url.path().starts_with("/__"),
        RequestKind::Data => request.method == "GET" || url.path().contains("graphql"),
    }
}

fn is_font_host(host: &str) -> bool {
    host.starts_with("fonts.") || host.ends_with(".typekit.net")
}

/// An app's API is often on another port, or under another name of its domain.
pub fn site_of(url: &Url) -> String {
    match url.host() {
        Some(Host::Domain(name)) if name.rsplit('.').next() != Some("localhost") => {
            name.rsplit('.').take(2).collect::<Vec<_>>().join(".")
        }
        Some(Host::Ipv4(address)) if !address.is_loopback() => address.to_string(),
        Some(Host::Ipv6(address)) if !address.is_loopback() => address.to_string(),
        _ => "localhost".into(),
    }
}
