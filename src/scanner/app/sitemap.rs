//! An app's sitemaps: which to fetch, and the pages that they list.

use std::collections::{BTreeSet, VecDeque};

use cora_base::json::without_mark;
use serde::Deserialize;
use tsify::Tsify;
use url::Url;

use super::{actions::is_action, messages as text};
use crate::page::address::PageAddress;

const ROBOTS: &str = "/robots.txt";
const USUAL_NAMES: [&str; 4] = ["sitemap.xml", "sitemap-index.xml", "sitemap_index.xml", "sitemap.xml.gz"];
const MAX_SITEMAPS: usize = 500;

/// The server's answer to one request. A redirect has not been followed.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct HttpResponse {
    pub status: u16,
    pub location: Option<String>,
    pub text: String,
    /// Why there is no whole answer.
    pub failure: Option<String>,
}

pub struct Sitemaps {
    origin: String,
    waiting: VecDeque<SitemapRequest>,
    /// Those that were asked for, or will be.
    settled: BTreeSet<String>,
    asked: usize,
    unread: Vec<String>,
}

struct SitemapRequest {
    target: String,
    /// Nothing names it, so it is no loss if it is not there.
    is_guess: bool,
    is_robots: bool,
}

impl Sitemaps {
    pub fn new(origin: &str, folder: &str) -> Self {
        let targets = [ROBOTS.into()].into_iter().chain(USUAL_NAMES.map(|name| format!("{folder}/{name}")));
        let waiting =
            targets.map(|target| SitemapRequest { is_robots: target == ROBOTS, target, is_guess: true }).collect();
        Self { origin: origin.into(), waiting, settled: BTreeSet::new(), asked: 0, unread: Vec::new() }
    }

    /// The target whose answer `read` takes next.
    pub fn wanted(&self) -> Option<&str> {
        self.waiting.front().filter(|_| self.asked < MAX_SITEMAPS).map(|source| source.target.as_str())
    }

    /// Gives the targets of the pages that the answer lists.
    pub fn read(&mut self, answer: &HttpResponse) -> Vec<String> {
        let Some(source) = self.waiting.pop_front() else { return Vec::new() };
        self.asked += 1;
        self.settled.insert(source.target.clone());
        self.pages_in(&source, answer).unwrap_or_else(|cause| {
            self.unread.push(text::with_cause(&source.target, &cause));
            Vec::new()
        })
    }

    /// Each with the cause.
    pub fn unread(&self) -> Vec<String> {
        let left = self.waiting.iter().filter(|source| !source.is_guess);
        self.unread.iter().cloned().chain(left.map(|it| text::with_cause(&it.target, text::PAST_THE_LIMIT))).collect()
    }

    fn pages_in(&mut self, source: &SitemapRequest, answer: &HttpResponse) -> Result<Vec<String>, String> {
        let here = Url::parse(&format!("{}{}", self.origin, source.target)).map_err(|error| error.to_string())?;
        let body = without_mark(&answer.text).trim_start();
        let absent = |cause: String| if source.is_guess { Ok(Vec::new()) } else { Err(cause) };
        match (answer.status, &answer.failure, answer.location.as_ref().and_then(|to| here.join(to).ok())) {
            (0, Some(failure), _) => return absent(failure.clone()),
            (_, Some(failure), _) => return Err(failure.clone()),
            (300..400, _, Some(to)) => {
                let is_new = |target: &String| !is_action(target) && !self.settled.contains(target);
                match PageAddress::from(&to).target().filter(|target| to.origin() == here.origin() && is_new(target)) {
                    Some(target) => self.add(SitemapRequest { target, ..*source }),
                    None if to.origin() != here.origin() && to.path().contains("sitemap") => {
                        return Err(text::leads_to(to.as_str()));
                    }
                    None if to.path().contains("sitemap") && to != here => {}
                    None => return absent(text::leads_to(to.as_str())),
                }
                return Ok(Vec::new());
            }
            (200, ..) => {}
            (status @ 500.., ..) if source.target.ends_with("/sitemap.xml") => return Err(text::http_status(status)),
            (status, ..) => return absent(text::http_status(status)),
        }

        let (places, is_index): (Vec<String>, _) = if source.is_robots {
            let fields = body.lines().filter_map(|line| line.split('#').next()?.split_once(':'));
            let named = fields.filter(|(name, _)| name.trim().eq_ignore_ascii_case("sitemap"));
            (named.map(|(_, place)| place.into()).collect(), true)
        } else if body.contains("<urlset") || body.contains("<sitemapindex") {
            places_in(body).map_err(|error| error.to_string())?
        } else if body.starts_with("http") {
            (body.lines().map(String::from).collect(), false)
        } else {
            return absent(text::NO_SITEMAP.into());
        };
        let places = places.iter().map(|place| place.trim()).filter(|place| !place.is_empty());
        let places: Vec<_> = places.filter_map(|place| here.join(place).ok()).collect();
        if is_index {
            for target in places.iter().filter_map(|place| PageAddress::from(place).target()) {
                if is_action(&target) {
                    self.unread.push(text::with_cause(&target, text::LOOKS_LIKE_ACTION));
                } else {
                    self.add(SitemapRequest { target, is_guess: false, is_robots: false });
                }
            }
            return Ok(Vec::new());
        }
        // A sitemap names the site as it is deployed, so only its paths are taken.
        let host = |url: &Url| url.host_str().map(|host| host.trim_start_matches("www.").to_owned());
        let deployed = places.iter().find(|place| place.origin() != here.origin()).and_then(host);
        let is_own = |place: &&Url| place.origin() == here.origin() || host(place) == deployed;
        Ok(places.iter().filter(is_own).filter_map(|place| PageAddress::from(place).target()).collect())
    }

    fn add(&mut self, source: SitemapRequest) {
        let mut first = self.waiting.iter_mut().take(USUAL_NAMES.len() + 1);
        if let Some(guess) = first.find(|waiting| waiting.target == source.target) {
            guess.is_guess &= source.is_guess;
        } else if self.settled.insert(source.target.clone()) {
            self.waiting.push_back(source);
        }
    }
}

/// The addresses, and whether they are those of other sitemaps.
fn places_in(xml: &str) -> Result<(Vec<String>, bool), roxmltree::Error> {
    let document = roxmltree::Document::parse(xml)?;
    let root = document.root_element();
    // An image's `loc` is in a namespace of its own.
    let is_place = |node: &roxmltree::Node| {
        node.tag_name().name() == "loc" && node.tag_name().namespace() == root.tag_name().namespace()
    };
    let places = root.descendants().filter(is_place).filter_map(|node| node.text()).map(String::from);
    Ok((places.collect(), root.tag_name().name() == "sitemapindex"))
}
