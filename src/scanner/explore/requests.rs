//! Which of a click's requests may reach a server. In doubt one is held: the state then says that it is incomplete.

use cora_base::text::is_among;
use cora_base::{file_kinds::FileKind, path::Path};
use serde::Deserialize;
use tsify::Tsify;
use url::Url;

use crate::app::actions::{has_changing_verb, is_action, is_id};
use crate::page::address::decoded;
use crate::page::{site_of, words};

const FILE_REQUESTS: &str = "script stylesheet font image";
const DATA_REQUESTS: &str = "fetch xhr frame";
const ASSETS: &str = "woff woff2 ttf otf svg png jpg jpeg gif webp avif ico";

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OutgoingRequest {
    pub method: String,
    pub url: String,
    /// As Playwright names it, or `frame` for the document of one.
    pub resource_type: String,
    pub header_names: Vec<String>,
    /// The origin of the page.
    pub origin: String,
    /// The page asked this request's origin for something as it loaded.
    pub is_known_origin: bool,
    /// A control was clicked whose name says that it changes something.
    pub follows_action: bool,
}

pub fn may_send(request: &OutgoingRequest) -> bool {
    let (Ok(url), Ok(page)) = (Url::parse(&request.url), Url::parse(&request.origin)) else { return false };
    let kind = &*request.resource_type;
    let overrides_method = request.header_names.iter().any(|name| name.to_lowercase().contains("method"));
    // Another site's picture is a tracker as often as not.
    let is_near = site_of(&url) == site_of(&page) || request.is_known_origin && kind != "image";
    if request.method != "GET" || overrides_method || !is_near || !url.scheme().starts_with("http") {
        return false;
    }
    // In a parameter's name, `start` is where the rows or the dates begin.
    let name_changes = |name: &str| words(name).iter().any(|word| word != "start" && has_changing_verb(word));
    if url.query_pairs().any(|(name, value)| name_changes(&name) || has_changing_verb(&value)) {
        return false;
    }
    if is_among(kind, FILE_REQUESTS) && is_static_file(&url, kind) {
        return true;
    }
    let target = &url[url::Position::BeforePath..url::Position::AfterQuery];
    (is_among(kind, FILE_REQUESTS) || is_among(kind, DATA_REQUESTS))
        && !request.follows_action
        && !has_changing_verb(&decoded(url.path()))
        && !is_action(target)
}

/// The code of a dialog that deletes is named for that, and is fetched by a click on Delete.
fn is_static_file(url: &Url, kind: &str) -> bool {
    let path = Path::new(url.path());
    let is_code = [FileKind::Script, FileKind::Style, FileKind::Component].iter().any(|it| it.includes(&path));
    let stem = path.name().split('.').next().unwrap_or_default();
    // `/orders/7/approve.js` and `/track.gif?id=7` are a server's answers.
    let is_bare_verb = words(stem).len() == 1 && stem.chars().all(char::is_lowercase) && has_changing_verb(stem);
    let is_number = |name: &str| !name.is_empty() && name.bytes().all(|letter| letter.is_ascii_digit());
    let is_record = |name: &str| is_number(name) || is_bare_verb && is_id(name);
    let names_record = url.path().split('/').any(is_record) && has_changing_verb(url.path());
    let is_picture = kind == "image" || kind == "font";
    let of_bundler =
        |name: &str| !is_picture && is_among(name, "import vue svelte type index lang lang.css scoped tsr-split");
    let has_arguments =
        url.query_pairs().any(|(name, _)| !is_among(&name, "v t ver version dpl") && !of_bundler(&name));
    let is_file = if is_picture { is_among(&path.extension(), ASSETS) } else { is_code };
    is_file && !stem.is_empty() && !names_record && !has_arguments
}
