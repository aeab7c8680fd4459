//! CORA's tools run in the fixer, and the fixer starts without its caller's conversation.

use cora_model::decision::Decision;
use cora_model::event::{Kind, Tool};

use crate::context::Hook;
use crate::dispatch::{self, messages as text};

pub async fn decide(hook: &Hook<'_>) -> Decision {
    match &hook.event.kind {
        Kind::BeforeTool(Tool::Cora { .. }) if !hook.event.agent.is_fixer => {
            match dispatch::fixer(hook.world, hook.host, hook.start) {
                Some(fixer) => Decision::deny(text::use_the_fixer(hook.host, fixer)).because(text::WHY_TURNED_BACK),
                None => hook.warn_once("no fixer", text::NO_FIXER.into()).await.because(text::WHY_LET_THROUGH),
            }
        }
        Kind::BeforeTool(Tool::Spawn { is_fixer: true, with_history: true, .. }) => {
            Decision::deny(text::spawn_without_history()).because(text::WHY_SPAWN_TURNED_BACK)
        }
        _ => Decision::default(),
    }
}
