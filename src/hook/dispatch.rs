//! CORA's tools run in the fixer, and the fixer starts without its caller's conversation.

mod messages;

use cora_model::config::{Config, FixerMode};
use cora_model::decision::Decision;
use cora_model::event::{Kind, Tool};

use self::messages as text;
use crate::context::Hook;

pub async fn decide(hook: &Hook<'_>) -> Decision {
    match &hook.event.kind {
        Kind::BeforeTool(Tool::Cora { .. }) if !hook.event.agent.is_fixer => {
            match hook.host.find_fixer(hook.world, hook.start) {
                Some(fixer) => Decision::deny(text::use_the_fixer(hook.host, fixer)).because(text::WHY_TURNED_BACK),
                None => warn_of_no_fixer(hook).await.because(text::why_let_through(hook.host)),
            }
        }
        Kind::BeforeTool(Tool::Spawn { is_fixer: true, with_history: true, .. }) => {
            Decision::deny(text::spawn_without_history(hook.host)).because(text::WHY_SPAWN_TURNED_BACK)
        }
        _ => Decision::default(),
    }
}

/// Where the fixer brings the server, no call of CORA's tools shows that it is missing. A Stop with edits does.
pub async fn miss_fixer(hook: &Hook<'_>, config: &Config) -> Decision {
    let is_missed = hook.host.profile().fixer_brings_server
        && config.fixer.mode != FixerMode::Manual
        && hook.journal.read(|state| !state.paused && !state.edits.recorded.is_empty()) == Some(true)
        && hook.host.find_fixer(hook.world, hook.start).is_none();
    if is_missed { warn_of_no_fixer(hook).await } else { Decision::default() }
}

async fn warn_of_no_fixer(hook: &Hook<'_>) -> Decision {
    let remedy = hook.host.how_to_add_fixer(hook.world, hook.start);
    hook.warn_once("no fixer", text::no_fixer(hook.host, &remedy)).await
}
