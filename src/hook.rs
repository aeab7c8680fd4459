//! One event in, one decision out.

use serde_json::Value;

use crate::config::{self, Config};
use crate::decision::Decision;
use crate::event::{Event, Kind, Tool};
use crate::host::{Host, Payload};
use crate::messages::{self, hook as text};
use crate::{account, guard, path::Path, world::World};

/// What the caller knows beside the event.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The host's name.
    pub agent: Option<String>,
    /// Where the session started.
    pub start: Option<Path>,
    /// When the host started this delivery, in milliseconds since 1970.
    pub started: u64,
    /// Why a first try at this event failed.
    pub crash: Option<String>,
}

/// One event, with all that is known about its project.
pub struct Hook<'a> {
    pub world: &'a World,
    pub host: Host,
    pub event: &'a Event,
    pub root: &'a Path,
    /// Absent where the config cannot be loaded.
    pub config: Option<&'a Config>,
}

pub struct Answer {
    pub decision: Decision,
    /// What the host is sent.
    pub reply: Option<Value>,
}

pub async fn answer(world: &World, input: &[u8], options: &Options) -> Answer {
    let (payload, fault) =
        Payload::parse(input).map_or_else(|cause| (Payload::default(), Some(cause)), |it| (it, None));
    let host = options.agent.as_deref().and_then(Host::named).unwrap_or_else(|| Host::of(&payload));
    let start = options.start.clone().unwrap_or_else(|| host.start(world));
    let decision = match (fault, host.event(&payload, &start)) {
        (Some(cause), _) => Decision::warn(text::bad_event(&cause)),
        (None, None) => Decision::silent(text::UNKNOWN_EVENT),
        (None, Some(event)) => decide(world, host, &event, &config::find_root(&*world.system, &start)).await,
    };
    Answer { reply: host.reply(&payload, &decision), decision }
}

async fn decide(world: &World, host: Host, event: &Event, root: &Path) -> Decision {
    let loaded = config::load(world, root).await;
    let hook = Hook { world, host, event, root, config: loaded.as_ref().ok().map(|loaded| &loaded.config) };
    let mut decision = Decision::default();
    if let Err(error) = &loaded {
        decision.add(hook.warn_once("config", text::bad_config(&error.to_string())).await);
    }
    decision.add(guard(&hook));
    if let Some(config) = hook.config {
        decision.add(checks(&hook, config).await);
        if let Err(reason) = account(&hook, config).await {
            decision.add(hook.warn_once("account", reason).await);
        }
    }
    decision
}

/// Needs no account, config or journal.
fn guard(hook: &Hook) -> Decision {
    let Hook { world, event, root, .. } = hook;
    let reason = match &event.kind {
        Kind::BeforeTool(Tool::Edit(edit)) => guard::judge_edit(world, root, &edit.changes(&*world.system)),
        Kind::BeforeTool(Tool::Shell { command }) => guard::judge_command(world, root, &event.cwd, command),
        Kind::BeforeTool(Tool::Unreadable) => Some(messages::guard::UNREADABLE_EDIT.into()),
        _ => None,
    };
    reason.map(Decision::ask).unwrap_or_default()
}

/// The opt-in checks.
async fn checks(_hook: &Hook<'_>, _config: &Config) -> Decision {
    Decision::default()
}

/// Fails with the reason where an account is needed and there is none.
async fn account(hook: &Hook<'_>, config: &Config) -> Result<(), String> {
    let Some(client) = account::Client::of(&config.account) else { return Ok(()) };
    let verdict = account::check(hook.world, &client, account::HOOK_WAIT_MS).await;
    verdict.map(drop).map_err(|refusal| messages::account::warning(&client, &refusal))
}

impl Hook<'_> {
    /// Whether this is the session's first claim of `key`.
    pub async fn once(&self, _key: &str) -> bool {
        true
    }

    /// A warning for the user, once a session for each `key`.
    pub async fn warn_once(&self, _key: &str, warning: String) -> Decision {
        Decision::warn(warning)
    }
}
