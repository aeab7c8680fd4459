//! One page as the browser saw it. Node collects the facts, and what they mean is decided here.

mod capture;

pub use self::capture::{Capture, Contrast, Finding, PageElement, PageLink, RuleFacts, Site, StyleSite};
