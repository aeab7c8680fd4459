//! A page's address, and when two lead to the same page. A target is an address less its origin.

use cora_model::config::Address;
use percent_encoding::percent_decode_str;
use url::Url;

use super::{readable, route_name};

const MAX_TARGET_LENGTH: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct PageAddress {
    /// As a browser spells it. Empty for a target.
    origin: String,
    /// With its port, and without `www.`.
    host: String,
    document: PathAndQuery,
    /// A hash router's route.
    fragment: Option<PathAndQuery>,
}

#[derive(Clone, Debug, Default)]
struct PathAndQuery {
    path: String,
    query: Option<String>,
}

impl PageAddress {
    pub fn parse(url: &str) -> Option<Self> {
        Url::parse(url).ok().as_ref().map(Self::from)
    }

    /// One that has no host, such as `about:blank`, is only good for showing.
    pub fn of_url(url: &str) -> Self {
        Self::parse(url).filter(|it| !it.host.is_empty()).unwrap_or(Self { origin: url.into(), ..Self::default() })
    }

    pub fn of_app(address: &Address) -> Self {
        Self::parse(address.as_str()).unwrap_or(Self { origin: address.origin(), ..Self::default() })
    }

    /// It is taken as it is written.
    pub fn of_target(target: &str) -> Self {
        let (document, fragment) = target.split_once('#').map_or((target, None), |(one, other)| (one, Some(other)));
        Self { document: PathAndQuery::of(document), fragment: fragment.map(PathAndQuery::of), ..Self::default() }
    }

    /// A page that is named with an anchor is loaded and stored with it.
    pub fn with_fragment_of(self, url: &str) -> Self {
        Self { fragment: Self::of_target(url).fragment, ..self }
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn path(&self) -> &str {
        &self.document.path
    }

    /// Nothing where it cannot be loaded again. Resolved once more, `//host/path` would leave the origin.
    pub fn target(&self) -> Option<String> {
        let target = self.spelled();
        (target.starts_with('/') && !target.starts_with("//") && target.len() <= MAX_TARGET_LENGTH).then_some(target)
    }

    pub fn target_in(&self, origin: &str) -> Option<String> {
        self.target().filter(|_| self.origin == origin)
    }

    /// The names and values of its query, and of its route's.
    pub fn parameters(&self) -> Vec<(String, String)> {
        let queries = [&self.document].into_iter().chain(&self.fragment).filter_map(|part| part.query.as_deref());
        queries.flat_map(parameters_in).collect()
    }

    /// The target with some of its parameters. `is_kept` gets each as it is written.
    pub fn with_parameters(self, is_kept: impl Fn(&str) -> bool) -> String {
        self.change_queries(|parameters| parameters.retain(|parameter| is_kept(parameter))).spelled()
    }

    pub fn without_query(self) -> String {
        self.with_parameters(|_| false)
    }

    /// The path and a hash router's route, less what servers and routers change on the way to the same page.
    pub fn route(&self) -> String {
        self.page() + &decoded(self.hash_route()).to_lowercase()
    }

    pub fn is(&self, other: &Self) -> bool {
        self.host == other.host && self.route() == other.route()
    }

    /// A hash router that is given no route goes to its first one, such as `#/all`.
    pub fn starts_at(&self, other: &Self) -> bool {
        self.host == other.host && self.page() == other.page() && self.hash_route().is_empty()
    }

    /// Without the query, which may hold a token.
    pub fn shown_path(&self) -> String {
        let route = self.hash_route();
        readable(&format!("{}{}{route}", self.path(), if route.is_empty() { "" } else { "#" }))
    }

    pub fn shown_whole(&self) -> String {
        format!("{}{}", self.origin, self.shown_path())
    }

    fn page(&self) -> String {
        decoded(self.path().trim_end_matches(".html").trim_end_matches("/index").trim_end_matches('/')).to_lowercase()
    }

    fn hash_route(&self) -> &str {
        self.fragment.as_ref().map_or("", |route| route.path.trim_start_matches('!').trim_end_matches('/'))
    }

    fn spelled(&self) -> String {
        let fragment = self.fragment.as_ref().map_or(String::new(), |it| format!("#{}{}", it.path, it.marked_query()));
        format!("{}{}{fragment}", self.path(), self.document.marked_query())
    }

    fn change_queries(mut self, change: impl Fn(&mut Vec<&str>)) -> Self {
        for part in [&mut self.document].into_iter().chain(&mut self.fragment) {
            let query = part.query.take().unwrap_or_default();
            let mut parameters = query.split('&').filter(|it| !it.is_empty()).collect();
            change(&mut parameters);
            part.query = (!parameters.is_empty()).then(|| parameters.join("&"));
        }
        self
    }
}

/// A fragment stays only where it is a route, as `#/orders` is.
impl From<&Url> for PageAddress {
    fn from(url: &Url) -> Self {
        let name = url.host_str().unwrap_or_default().trim_start_matches("www.");
        Self {
            origin: url.origin().ascii_serialization(),
            host: url.port().map_or(name.into(), |port| format!("{name}:{port}")),
            document: PathAndQuery { path: url.path().into(), query: url.query().map(String::from) },
            fragment: url.fragment().filter(|it| it.trim_start_matches('!').starts_with('/')).map(PathAndQuery::of),
        }
    }
}

impl PathAndQuery {
    fn of(text: &str) -> Self {
        let (path, query) = text.split_once('?').map_or((text, None), |(path, query)| (path, Some(query.into())));
        Self { path: path.into(), query }
    }

    fn marked_query(&self) -> String {
        self.query.as_ref().map_or(String::new(), |query| format!("?{query}"))
    }
}

/// One spelling for all the targets that are sure to lead to the same page. It holds no secret.
pub fn page_key(target: &str) -> String {
    let address = PageAddress::of_target(&shown(target)).change_queries(|parameters| parameters.sort());
    let path = address.path().strip_suffix("/index.html").unwrap_or(address.path()).trim_matches('/');
    let route_query = address.fragment.as_ref().map(PathAndQuery::marked_query).unwrap_or_default();
    let route = format!("{}{route_query}", address.hash_route());
    format!("/{path}{}{}{route}", address.document.marked_query(), if route.is_empty() { "" } else { "#" })
}

/// The same for all the queries of a path.
pub fn path_key(target: &str) -> String {
    page_key(&PageAddress::of_target(target).without_query())
}

/// A target or a whole address as a message may show it: with no credentials, and with its tokens masked.
pub fn shown(address: &str) -> String {
    let whole = Address::try_from(address.to_owned()).map(|address| address.origin() + address.rest());
    route_name(whole.as_deref().unwrap_or(address))
}

/// `address` with the user name and password of `source`, unless it has its own.
pub fn with_credentials(address: &str, source: &Address) -> String {
    let has_any = |url: &Url| !url.username().is_empty() || url.password().is_some();
    let signed = Url::parse(address).ok().zip(Url::parse(source.as_str()).ok()).and_then(|(mut url, source)| {
        (has_any(&source) && !has_any(&url)).then_some(())?;
        url.set_username(source.username()).and_then(|()| url.set_password(source.password())).ok()?;
        Some(url.into())
    });
    signed.unwrap_or_else(|| address.into())
}

/// The names and values in a query, decoded.
pub fn parameters_in(query: &str) -> impl Iterator<Item = (String, String)> {
    url::form_urlencoded::parse(query.split('#').next().unwrap_or_default().as_bytes()).into_owned()
}

pub fn query_value(text: &str) -> String {
    url::form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

pub fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
