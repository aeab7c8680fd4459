//! A server's address in a config. The hook checks it too, and the `url` crate would double the size of its wasm.
//! The scanner's `PageAddress` reads the addresses of pages.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::messages;

/// An absolute http or https address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema, tsify::Tsify)]
#[serde(try_from = "String")]
pub struct Address(String);

impl Address {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_https(&self) -> bool {
        self.scheme().eq_ignore_ascii_case("https")
    }

    pub fn is_loopback(&self) -> bool {
        let host = self.host().to_ascii_lowercase();
        let numeric = host.parse::<std::net::Ipv4Addr>().is_ok_and(|address| address.is_loopback());
        numeric || host == "[::1]" || host == "localhost" || host.ends_with(".localhost")
    }

    /// Scheme, host and port, as a browser compares them.
    pub fn origin(&self) -> String {
        let usual = if self.is_https() { ":443" } else { ":80" };
        let place = self.host_and_port();
        format!("{}://{}", self.scheme(), place.strip_suffix(usual).unwrap_or(place)).to_ascii_lowercase()
    }

    /// What follows the origin: path, query and fragment.
    pub fn rest(&self) -> &str {
        &self.0[self.scheme().len() + "://".len() + self.authority().len()..]
    }

    fn scheme(&self) -> &str {
        self.0.split_once("://").map_or("", |(scheme, _)| scheme)
    }

    /// A browser ends the authority at a backslash too.
    fn authority(&self) -> &str {
        let rest = self.0.split_once("://").map_or("", |(_, rest)| rest);
        rest.split(['/', '\\', '?', '#']).next().unwrap_or_default()
    }

    fn host_and_port(&self) -> &str {
        self.authority().rsplit('@').next().unwrap_or_default()
    }

    fn host(&self) -> &str {
        let place = self.host_and_port();
        place.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(place, |(host, _)| host)
    }
}

impl TryFrom<String> for Address {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let address = Self(text.trim().into());
        let host = address.host();
        let valid = (address.is_https() || address.scheme().eq_ignore_ascii_case("http"))
            && !host.is_empty()
            && (host.starts_with('[') && host.ends_with(']') || !host.contains([':', '[', ']', ' ']))
            && !address.0.contains(char::is_control);
        if valid { Ok(address) } else { Err(messages::bad_address(&text)) }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
