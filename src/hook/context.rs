//! What every part of the hook knows of the event at hand, and what it may say only once in a session.

mod apps;

use std::cell::RefCell;

use cora_base::{digest::digest, path::Path, world::World};
use cora_hosts::HostName;
use cora_model::event::{Event, Kind};
use cora_model::{config::Config, decision::Decision, log};

use crate::session::{Delivery, Effect, Fact, Journal};

pub const LOG_SOURCE: &str = "hook";

/// One event, with all that is known about its project.
pub(crate) struct Hook<'a> {
    pub world: &'a World,
    pub host: HostName,
    pub event: &'a Event,
    pub root: &'a Path,
    /// Absent where the config cannot be loaded.
    pub config: Option<&'a Config>,
    pub start: &'a Path,
    pub journal: Journal<'a>,
    pub input: &'a [u8],
    pub started: u64,
    pub explains: bool,
    /// Warnings from steps that decide nothing.
    pub aside: RefCell<Decision>,
}

impl Hook<'_> {
    /// Whether this is the session's first claim of `key`. Without a journal, none is.
    pub async fn once(&self, key: &str) -> bool {
        if self.has_claimed(key) {
            return false;
        }
        let effects = self.journal.record(Fact::Claim { key: claim(key) }, None).await;
        effects.is_some_and(|effects| effects.contains(&Effect::Granted))
    }

    /// A journal that cannot be written shows that only at an append.
    pub async fn can_record(&self) -> bool {
        self.journal.record(Fact::Speaks, None).await.is_some()
    }

    pub fn has_claimed(&self, key: &str) -> bool {
        self.journal.read(|state| state.has_claim(&claim(key))) == Some(true)
    }

    /// A warning for the user, once a session for each `key`. Without a journal it comes with each prompt.
    pub async fn warn_once(&self, key: &str, warning: String) -> Decision {
        if self.once(key).await || (self.journal.fault().is_some() && self.is_prompt()) {
            log::write(self.world, self.root, LOG_SOURCE, &warning).await;
            return Decision::warn(warning);
        }
        Decision::silent(warning)
    }

    /// As `warn_once`, and the warning joins whatever is decided.
    pub async fn warn_aside(&self, key: &str, warning: String) {
        let warning = self.warn_once(key, warning).await;
        self.aside.borrow_mut().add(warning);
    }

    pub fn delivery(&self, part: &str) -> Delivery {
        Delivery {
            event: format!("{part}{}", &digest(self.input)[..16]),
            unique: self.event.call.is_some(),
            plugin: HostName::is_plugin_call(self.world),
            started: self.started,
        }
    }

    pub fn is_prompt(&self) -> bool {
        matches!(self.event.kind, Kind::Prompt { .. })
    }
}

/// Every hook loads a session's claims, so each is kept short.
fn claim(key: &str) -> String {
    digest(key)[..16].into()
}
