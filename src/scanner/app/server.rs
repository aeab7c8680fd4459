//! Whether to start the app's server, and at which address to scan it.

mod output;
mod reloading;
mod sources;

use cora_base::{path::Path, system::System};
use cora_model::config::{Address, ProjectConfig};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::output::{PrintedAddress, printed};
pub use self::reloading::{follows_edits, lags_behind_edits};
pub use self::sources::{ServerPhase, WatchedSources};
use super::messages as text;
use super::owner::{Listener, PortOwner, owner, owner_of_port};
use crate::page::address::with_credentials;

/// A command may start several servers. The configured address gets this long to answer after another one has.
const WAIT_FOR_CONFIGURED_MS: u32 = 10_000;
/// An address that is labelled as the app's gets this long to appear after a bare one has answered.
const WAIT_FOR_LABELLED_MS: u32 = 3_000;

/// What the config and the command line say of the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct ServerPlan {
    pub root: Path,
    /// What pages resolve against.
    pub base: Option<Address>,
    /// What answers once the app is up.
    pub ready: Option<Address>,
    pub command: Option<String>,
    /// The caller named an address that is not the config's.
    pub named: bool,
}

/// An address that answers.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AnsweringServer {
    pub url: Address,
    pub listeners: Vec<Listener>,
    /// For how long it has answered.
    pub age_ms: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct ChosenServer {
    pub url: String,
    /// Says which server is scanned, where that is not plainly the configured one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "action", rename_all = "camelCase")]
pub enum FirstMove {
    Use(ChosenServer),
    /// `taken` is the folder of a server that holds the configured port.
    Start {
        command: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        taken: Option<Path>,
    },
}

/// What is known of a server that CORA has started.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct ServerStart {
    pub plan: ServerPlan,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub taken: Option<Path>,
    pub output: String,
    pub answering: Vec<AnsweringServer>,
    /// The command has ended with an error.
    pub failed: bool,
}

pub fn plan(project: &ProjectConfig, base_url: Option<String>) -> Result<ServerPlan, String> {
    let server = &project.config.server;
    let given = base_url.map(|url| Address::try_from(url.clone()).map_err(|cause| text::bad_base_url(&cause, &url)));
    let given = given.transpose()?;
    let from_server = server.url.as_ref().and_then(|url| Address::try_from(with_credentials(&url.origin(), url)).ok());
    let configured = project.config.base_url.clone().or(from_server);
    let named = given.as_ref().is_some_and(|given| Some(given.origin()) != configured.as_ref().map(Address::origin));
    let command = server.command.clone().filter(|command| !command.trim().is_empty());
    // The config's command starts the config's address, and would be waited for in vain at another.
    let command = command.filter(|_| !named || configured.is_none());
    let base = given.or(configured);
    if base.is_none() && command.is_none() {
        return Err(text::NO_ADDRESS.into());
    }
    // A proxy that asks for a password answers before the app behind it is up.
    let signed_in = |url: Address| match base.as_ref().filter(|base| base.origin() == url.origin()) {
        Some(base) => Address::try_from(with_credentials(url.as_str(), base)).unwrap_or(url),
        None => url,
    };
    let ready = server.url.clone().filter(|_| !named).map(signed_in).or_else(|| base.clone());
    Ok(ServerPlan { root: project.root.clone(), base, ready, command, named })
}

/// `listeners` is absent where nothing answers at the plan's address.
pub fn first_move(system: &dyn System, plan: &ServerPlan, listeners: Option<&[Listener]>) -> Result<FirstMove, String> {
    let start = |taken| plan.command.clone().map(|command| FirstMove::Start { command, taken });
    let (Some(base), Some(listeners)) = (&plan.base, listeners) else {
        return start(None).ok_or_else(|| text::no_answer(plan.ready.as_ref().map_or("", Address::as_str), plan.named));
    };
    let using = |note| FirstMove::Use(ChosenServer { url: base.as_str().into(), note });
    if !base.is_loopback() {
        return Ok(using(Some(text::unknown_server(base))));
    }
    match owner_of_port(system, &plan.root, listeners) {
        PortOwner::ThisProject => Ok(using(None)),
        PortOwner::Unknown => Ok(using(Some(text::unknown_server(base)))),
        PortOwner::Other(folder) | PortOwner::Elsewhere(folder) if plan.named => {
            Ok(using(Some(text::server_elsewhere(base, &folder))))
        }
        PortOwner::Other(folder) => start(Some(folder.clone())).ok_or_else(|| text::other_app(base, &folder)),
        PortOwner::Elsewhere(folder) => {
            Ok(start(Some(folder.clone())).unwrap_or_else(|| using(Some(text::server_elsewhere(base, &folder)))))
        }
    }
}

/// The address at which to scan a started server, once there is one.
pub fn started_at(system: &dyn System, starting: &ServerStart) -> Option<ChosenServer> {
    let ServerStart { plan, taken, output, answering, failed } = starting;
    let reach = |url: &Address| {
        let answer = answering.iter().find(|answer| answer.url == *url)?;
        Some((own_origin(system, starting, answer)?, answer.age_ms))
    };
    let moved = |origin: String| {
        let url = format!("{origin}{}", plan.base.as_ref().map_or("", Address::rest));
        let note = plan.base.as_ref().map(|base| text::moved(base, &url, taken.as_ref()));
        ChosenServer { url: plan.base.as_ref().map_or(url.clone(), |base| with_credentials(&url, base)), note }
    };
    if let (Some(base), Some(ready)) = (&plan.base, &plan.ready) {
        if let Some((origin, _)) = reach(ready) {
            let stayed = origin == ready.origin();
            return Some(if stayed { ChosenServer { url: base.as_str().into(), note: None } } else { moved(origin) });
        }
        if plan.named || !base.is_loopback() {
            return None;
        }
    }
    let mut printed = printed(output);
    printed.sort_by_key(|printed| !printed.labelled);
    printed.into_iter().find_map(|PrintedAddress { url, labelled }| {
        let (origin, age_ms) = reach(&url)?;
        let wait = match (plan.base.is_some() && taken.is_none(), labelled) {
            (true, _) => WAIT_FOR_CONFIGURED_MS,
            (false, true) => 0,
            (false, false) => WAIT_FOR_LABELLED_MS,
        };
        // Only a labelled address's path is the app's base, as with Vite's `base` option.
        let path = if labelled && plan.base.is_none() { url.rest() } else { "" };
        (if *failed { labelled } else { age_ms >= wait }).then(|| moved(origin + path))
    })
}

/// The origin that leads to the started server, unless the answer is another's.
fn own_origin(system: &dyn System, starting: &ServerStart, answer: &AnsweringServer) -> Option<String> {
    let ServerStart { plan, taken, failed, .. } = starting;
    let was_taken = taken.is_some() && plan.base.as_ref().is_some_and(|base| port(base) == port(&answer.url));
    let is_foreign = |listener: &&Listener| match owner(system, &plan.root, listener) {
        PortOwner::ThisProject => false,
        // Next.js refuses to run twice in a folder, and prints where the first one is. Nothing else outlives a failure.
        _ if *failed => true,
        // On the configured port, which was free, whatever answers now is what the command started.
        PortOwner::Other(_) => was_taken || plan.ready.as_ref() != Some(&answer.url),
        PortOwner::Elsewhere(_) | PortOwner::Unknown => was_taken,
    };
    let (foreign, own): (Vec<_>, Vec<_>) = answer.listeners.iter().partition(is_foreign);
    if foreign.is_empty() {
        return (!(was_taken || *failed) || !own.is_empty()).then(|| answer.url.origin());
    }
    // `localhost` would lead to either of two servers that share a port across IP versions.
    let own = own.into_iter().find(|own| foreign.iter().all(|other| other.host != own.host))?;
    Some(format!("{}://{}:{}", if answer.url.is_https() { "https" } else { "http" }, own.host, port(&answer.url)?))
}

fn port(url: &Address) -> Option<u16> {
    url.origin().rsplit(':').next()?.parse().ok()
}
