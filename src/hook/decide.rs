//! One event in, one decision out.

mod attribution;
mod fixer;
pub mod messages;
mod patch;
mod result;
mod say;
mod shell;
mod silence;
mod stop_scan;
mod turn;
mod ui;

use std::cell::RefCell;
use std::pin::Pin;

use cora_base::{path::Path, world::World};
use cora_hosts::{HostName, Payload};
use cora_model::config::{self, Config};
use cora_model::event::{Event, Kind, Tool};
use cora_model::{decision::Decision, log};
use serde_json::Value;

use self::messages as text;
use crate::context::{Hook, LOG_SOURCE};
use crate::session::{self, Ask, Effect, Fact, Journal};
use crate::{account, checks, dispatch, guard};

/// The session of `cora doctor`'s events, which are decided as usual and leave no trace. A host makes its own ids.
pub const PROBE_SESSION: &str = "cora-doctor";
const MAX_EVENT_BYTES: usize = 64 << 20;
/// The claims that keep the account's verdict for the rest of a session.
const SIGNED_IN: &str = "signed in";
const SIGNED_OUT: &str = "signed out";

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
    /// The decision's `why` is read, so it is worth a fold that nothing else needs.
    pub explains: bool,
}

pub struct Answer {
    pub decision: Decision,
    /// What the host is sent.
    pub reply: Option<Value>,
}

/// Each crate that awaits an `async fn` compiles a copy of it, and of all that it awaits. Boxed, the hook has one.
#[inline(never)]
pub fn answer<'a>(
    world: &'a World,
    input: &'a [u8],
    options: &'a Options,
) -> Pin<Box<dyn Future<Output = Answer> + 'a>> {
    Box::pin(read_and_decide(world, input, options))
}

async fn read_and_decide(world: &World, input: &[u8], options: &Options) -> Answer {
    let (payload, failure) = match read(input, options) {
        Ok(payload) => (payload, None),
        Err(failure) => (cora_hosts::sniff(input), Some(failure)),
    };
    let named = options.agent.as_deref().map(|name| HostName::named(name).ok_or(name));
    let host = named.and_then(Result::ok).unwrap_or_else(|| HostName::of(&payload));
    let start = &options.start.clone().unwrap_or_else(|| host.start(world));
    let root = &config::find_root(&*world.system, start);

    let event = host.event(&payload, start);
    world.set_dry_run(event.as_ref().is_some_and(|event| event.session == PROBE_SESSION));
    let mut decision = match (failure, &event) {
        (Some(failure), event) => {
            log::write(world, root, LOG_SOURCE, &failure).await;
            give_up(failure, payload.event_name() == host.profile().before_tool, event.as_ref())
        }
        (None, None) => Decision::silent(text::why_unknown_event(host, &payload)),
        (None, Some(event)) => {
            session::note_call(world, root, host).await;
            let loaded = config::load_for_hook(world, root).await;
            let config = loaded.as_ref().ok().map(|loaded| &loaded.config);
            let journal = Journal::new(world, root, host, &event.session);
            let hook = Hook {
                world,
                host,
                event,
                root,
                config,
                start,
                journal,
                input,
                started: options.started,
                explains: options.explains,
                aside: RefCell::default(),
            };
            let attributed = if host.profile().names_agents { None } else { attribution::attribute(&hook).await };
            let hook = Hook { event: attributed.as_ref().unwrap_or(event), ..hook };
            decide(&hook, loaded.as_ref().err()).await
        }
    };
    decision.warnings.extend(named.and_then(Result::err).map(text::unknown_agent));
    Answer { reply: host.reply(&payload, &decision), decision }
}

fn read(input: &[u8], options: &Options) -> Result<Payload, String> {
    match &options.crash {
        _ if input.len() > MAX_EVENT_BYTES => Err(text::TOO_LARGE.into()),
        Some(cause) => Err(text::crashed(cause)),
        None => Payload::parse(input).map_err(|cause| text::bad_event(&cause)),
    }
}

/// The agent goes on, but no edit passes the guard unjudged.
fn give_up(failure: String, is_before_tool: bool, event: Option<&Event>) -> Decision {
    match event.map(|event| &event.kind) {
        _ if failure == text::TOO_LARGE && is_before_tool => Decision::deny(failure),
        Some(Kind::BeforeTool(Tool::Edit(_) | Tool::Unreadable | Tool::Shell { .. })) => {
            Decision { warnings: vec![failure.clone()], ..Decision::ask(text::cannot_judge(&failure)) }
        }
        _ => Decision::warn(failure),
    }
}

async fn decide(hook: &Hook<'_>, config_error: Option<&config::ConfigError>) -> Decision {
    let mut decision = guard(hook);
    if !decision.is_silent() {
        decision.why.push(text::WHY_GUARDED.into());
    }
    if let Some(error) = config_error {
        decision.add(hook.warn_once("config", text::bad_config(&error.to_string())).await);
    }
    // The fixer's report has its own check, whose bound on refusals must hold.
    let is_report = matches!(hook.event.kind, Kind::SubagentStop { .. } | Kind::BeforeTool(Tool::HandBack { .. }));
    let has_checks =
        |config: &&Config| !config.presets.is_empty() || !config.checks.is_empty() || !config.projects.is_empty();
    if let Some(config) = hook.config.filter(has_checks).filter(|_| !(is_report && hook.event.agent.is_fixer)) {
        decision.add(hook.unless_repeated(checks::decide(hook, config).await).await);
    }
    decision.add(turn::decide(hook).await);
    if hook.host.has_fixer() {
        decision.add(fixer_loop(hook).await);
    }
    decision.add(hook.aside.take());
    say::fit(hook, &mut decision).await;
    turn::put_to_user(hook, &mut decision).await;
    if let Some(fault) = hook.journal.fault() {
        decision.add(journal_fault(hook, fault).await);
    }
    if decision.is_silent() && decision.why.is_empty() { decision.because(silence::why(hook)) } else { decision }
}

/// Routing and the check after UI edits, which need a config and, where it names an issuer, an account.
async fn fixer_loop(hook: &Hook<'_>) -> Decision {
    let (mut decision, held_back) = match hook.config {
        None => (Decision::default(), Ask::NoConfig),
        Some(config) => {
            if let Some(client) = account::Client::of(&config.account)
                && let Err(warning) = signed_in(hook, &client).await
            {
                (warning, Ask::NoAccount)
            } else {
                let mut decision = dispatch::decide(hook).await;
                decision.add(fixer::decide(hook, config).await);
                if matches!(hook.event.kind, Kind::Stop { .. }) {
                    decision.add(dispatch::miss_fixer(hook, config).await);
                }
                return decision;
            }
        }
    };
    // `cora status` can then say why this Stop asked for nothing.
    if let Kind::Stop { background } = &hook.event.kind {
        decision.add(fixer::stop(hook, held_back, background.as_deref()).await);
    }
    decision
}

/// The account is checked once a session, since that may take the network.
async fn signed_in(hook: &Hook<'_>, client: &account::Client) -> Result<(), Decision> {
    if hook.has_claimed(SIGNED_OUT) {
        return Err(Decision::silent(session::messages::why_quiet(
            hook.host,
            session::Quiet::MayNotAsk(Ask::NoAccount),
        )));
    }
    if !hook.has_claimed(SIGNED_IN) {
        if let Err(refusal) = account::check(hook.world, client, account::HOOK_WAIT_MS).await {
            return Err(hook.warn_once(SIGNED_OUT, account::messages::warning(client, &refusal)).await);
        }
        hook.once(SIGNED_IN).await;
    }
    Ok(())
}

/// With no journal to remember a warning, a prompt is the one event that is rare enough to carry it.
async fn journal_fault(hook: &Hook<'_>, fault: &session::Fault) -> Decision {
    let warning = session::messages::bad_journal(hook.journal.file().shown_from(hook.root), fault);
    log::write(hook.world, hook.root, LOG_SOURCE, &warning).await;
    if hook.is_prompt() { Decision::warn(warning) } else { Decision::silent(warning) }
}

/// Needs no account, config or journal.
fn guard(hook: &Hook) -> Decision {
    let Hook { world, event, root, .. } = hook;
    let reason = match &event.kind {
        Kind::BeforeTool(Tool::Edit(edit)) => guard::judge_edit(world, root, &edit.changes(&*world.system)),
        Kind::BeforeTool(Tool::Shell { command }) => {
            guard::judge_command(world, root, &event.cwd, command).or_else(|| {
                hook.host
                    .profile()
                    .hides_input_to_commands
                    .then(|| guard::judge_open_input(world, &event.cwd, command))?
            })
        }
        Kind::BeforeTool(Tool::Unreadable) => Some(guard::messages::UNREADABLE_EDIT.into()),
        _ => None,
    };
    reason.map(Decision::ask).unwrap_or_default()
}

impl Hook<'_> {
    /// Records a fact, and says what comes of it. `only_once` is for a fact that would count twice if it came twice.
    async fn tell(&self, fact: Fact, only_once: bool) -> Decision {
        let mut decision = Decision::default();
        for effect in self.journal.record(fact, only_once.then(|| self.delivery(""))).await.unwrap_or_default() {
            decision.add(match effect {
                Effect::AskForFixer(files) if stop_scan::is_due(self, &files) => {
                    Box::pin(stop_scan::ask_unless_clean(self, files)).await
                }
                effect => say::effect(self, effect),
            });
        }
        decision
    }

    /// Drops the texts of a second delivery. A verdict stands, since a host shows only one.
    async fn unless_repeated(&self, decision: Decision) -> Decision {
        if decision.context.is_empty() && decision.warnings.is_empty() {
            return decision;
        }
        match self.journal.record(Fact::Speaks, Some(self.delivery("checks "))).await.as_deref() {
            Some([Effect::Repeated]) => Decision { context: Vec::new(), warnings: Vec::new(), ..decision },
            _ => decision,
        }
    }
}
