//! What the guard remembers over a turn, and the phrases in a user's prompt. None of it needs a config or an account.

use cora_base::{digest::digest, path::Path};
use cora_model::decision::{Action, Decision};
use cora_model::event::{Kind, Tool};

use super::{messages, shell, ui};
use crate::session::{self, Contents, Effect, Fact};
use crate::{context::Hook, guard};

pub async fn decide(hook: &Hook<'_>) -> Decision {
    match &hook.event.kind {
        // A compacted or resumed agent has forgotten the pause, and the skill would start again.
        Kind::SessionStart if hook.journal.read(|state| state.paused) == Some(true) => {
            Decision::tell(session::messages::PAUSED_FOR_AGENT)
        }
        Kind::Prompt { text } => prompt(hook, text).await,
        Kind::AfterTool(tool, _) => {
            note_permitted(hook, tool).await;
            Decision::default()
        }
        Kind::Stop { .. } => {
            let watched = stamps(hook, guard::watched(hook.root, hook.config));
            match hook.journal.read(|state| state.changed_unguarded(&watched).is_empty()) {
                Some(false) => hook.tell(Fact::Watched { watched }, false).await,
                _ => Decision::default(),
            }
        }
        _ => Decision::default(),
    }
}

/// Where the host cannot ask, the call is denied until the user has approved it by its code.
pub async fn put_to_user(hook: &Hook<'_>, decision: &mut Decision) {
    let is_asked = matches!(decision.action, Action::Ask(_));
    if !hook.host.profile().can_ask {
        ask_by_code(hook, decision).await;
    }
    if let Kind::BeforeTool(Tool::Shell { command }) = &hook.event.kind {
        note_guarded(hook, command, is_asked && !matches!(decision.action, Action::Deny(_))).await;
    }
}

async fn ask_by_code(hook: &Hook<'_>, decision: &mut Decision) {
    let (Action::Ask(reason), Kind::BeforeTool(tool)) = (&decision.action, &hook.event.kind) else { return };
    let code = guard::approval::code(&hook.event.session, tool, &hook.event.cwd);
    let fact = Fact::Guarded { code: code.clone(), call: hook.event.call.clone() };
    decision.action = match hook.journal.record(fact, None).await {
        Some(effects) if effects.contains(&Effect::Granted) => {
            decision.why = vec![messages::WHY_APPROVED.into()];
            Action::Pass
        }
        Some(_) => Action::Deny(guard::messages::needs_approval(reason, &code)),
        None => Action::Deny(guard::messages::cannot_store_approval(reason)),
    };
}

async fn prompt(hook: &Hook<'_>, text: &str) -> Decision {
    let pause = match text.split_whitespace().take(3).collect::<Vec<_>>().join(" ").to_ascii_lowercase().as_str() {
        "cora pause" | "/cora:pause" => Some(true),
        "cora resume" | "/cora:resume" => Some(false),
        _ => None,
    };
    if let Some(warning) = hook.host.warning_for_start(hook.world, hook.start) {
        hook.warn_aside("start folder", warning).await;
    }
    let look = match hook.config {
        Some(config) => shell::look(hook, &config.ui, true).await,
        None => None,
    };
    let watched = stamps(hook, guard::watched(hook.root, hook.config));
    hook.tell(Fact::Prompt { pause, allowed: guard::approval::codes(text), watched, look }, true).await
}

/// A command is judged before it runs, since its globs and files are others afterwards. One that the user refuses has
/// no end, and is forgotten when it comes again with nothing to object to.
async fn note_guarded(hook: &Hook<'_>, command: &str, is_asked: bool) {
    let is_guarded = is_asked && guard::judge_command(hook.world, hook.root, &hook.event.cwd, command).is_some();
    if is_guarded || found_by(hook, command).is_some() {
        let before = if is_guarded { stamps(hook, guard::watched(hook.root, hook.config)) } else { Contents::new() };
        hook.journal.record(Fact::Pending { call: call_name(command), before }, None).await;
    }
}

/// The baselines and configs as a guarded command found them.
fn found_by(hook: &Hook, command: &str) -> Option<Contents> {
    hook.journal
        .read(|state| (!state.pending.is_empty()).then(|| state.pending.get(&call_name(command)).cloned()))??
}

/// Gemini gives its calls no id.
fn call_name(command: &str) -> String {
    format!("command {}", digest(command))
}

/// A call that the guard objects to runs only where the user let it, so what it changed is no surprise at Stop.
async fn note_permitted(hook: &Hook<'_>, tool: &Tool) {
    let system = &hook.world.system;
    let mut watched = guard::watched(hook.root, hook.config);
    match tool {
        Tool::Edit(edit) => {
            let place = |path: &Path| system.real_or_given(path);
            let edited: Vec<Path> = edit.paths().iter().map(place).collect();
            watched.retain(|path| edited.contains(&place(path)));
        }
        Tool::Shell { command } => match found_by(hook, command) {
            Some(before) => {
                let now = stamps(hook, watched.clone());
                watched.retain(|path| now.get(path.shown_from(hook.root)) != before.get(path.shown_from(hook.root)));
                hook.journal.record(Fact::Pending { call: call_name(command), before: Contents::new() }, None).await;
            }
            None => watched.clear(),
        },
        _ => return,
    }
    let was_approved =
        !hook.host.profile().can_ask && hook.journal.read(|state| state.approvals.is_under_way()) == Some(true);
    if was_approved || !watched.is_empty() {
        hook.journal.record(Fact::Permitted { watched: stamps(hook, watched) }, None).await;
    }
}

fn stamps(hook: &Hook, paths: Vec<Path>) -> Contents {
    ui::contents(hook, paths.iter().map(|path| path.shown_from(hook.root).into()))
}
