//! The pages that a sitemap lists.

use super::links::path_of;
use crate::config::Address;

#[derive(Default)]
pub struct Sitemap {
    pub pages: Vec<String>,
    pub sitemaps: Vec<String>,
}

/// A sitemap names the site as it is deployed, so only its paths are taken. A page in its place gives nothing.
pub fn read(xml: &str) -> Sitemap {
    let places = xml.split("<loc>").skip(1).filter_map(|rest| {
        let place = rest.split("</loc>").next()?.trim().trim_start_matches("<![CDATA[").trim_end_matches("]]>");
        Address::try_from(place.replace("&amp;", "&")).ok()
    });
    let mut places = places.peekable();
    let site = places.peek().map(Address::origin);
    let places = places.filter(|place| Some(place.origin()) == site);
    if xml.contains("<sitemapindex") {
        Sitemap { sitemaps: places.map(|place| place.rest().into()).collect(), ..Sitemap::default() }
    } else {
        Sitemap { pages: places.filter_map(|place| path_of(&place)).collect(), ..Sitemap::default() }
    }
}
