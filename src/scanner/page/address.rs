//! An address, less what servers and routers change on the way to the same page.

use percent_encoding::percent_decode_str;
use url::Url;

use super::readable;

#[derive(Default)]
pub(super) struct PageAddress {
    pub host: String,
    /// The path and a hash router's route, decoded and in lower case.
    pub route: String,
    pub has_hash_route: bool,
    page: String,
    /// Without the query, which may hold a token.
    pub shown: String,
    pub whole: String,
}

impl PageAddress {
    pub fn of(address: &str) -> Self {
        let Some(url) = Url::parse(address).ok().filter(Url::has_host) else {
            return Self { whole: address.into(), ..Self::default() };
        };
        let fragment = url.fragment().unwrap_or_default().trim_start_matches('!').split('?').next().unwrap_or_default();
        let hash_route = if fragment.starts_with('/') { fragment.trim_end_matches('/') } else { "" };
        let shown =
            readable(&if hash_route.is_empty() { url.path().into() } else { format!("{}#{hash_route}", url.path()) });
        let page = decoded(url.path().trim_end_matches(".html").trim_end_matches("/index").trim_end_matches('/'));
        let name = url.host_str().unwrap_or_default().trim_start_matches("www.");
        Self {
            host: url.port().map_or(name.into(), |port| format!("{name}:{port}")),
            route: format!("{page}{}", decoded(hash_route)),
            has_hash_route: !hash_route.is_empty(),
            page,
            whole: format!("{}{shown}", url.origin().ascii_serialization()),
            shown,
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.host == other.host && self.route == other.route
    }

    /// A hash router that is given no route goes to its first one, such as `#/all`.
    pub fn starts_at(&self, other: &Self) -> bool {
        self.host == other.host && self.page == other.page && !self.has_hash_route
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().to_lowercase()
}
