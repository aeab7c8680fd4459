//! CORA's tools run in the fixer, and the fixer starts without its caller's conversation.

mod messages;

use cora_model::decision::Decision;
use cora_model::event::{Kind, Tool};

use self::messages as text;
use crate::context::Hook;

pub async fn decide(hook: &Hook<'_>) -> Decision {
    match &hook.event.kind {
        Kind::BeforeTool(Tool::Cora { .. }) if !hook.event.agent.is_fixer => {
            match hook.host.find_fixer(hook.world, hook.start) {
                Some(fixer) => Decision::deny(text::use_the_fixer(hook.host, fixer)).because(text::WHY_TURNED_BACK),
                None => hook
                    .warn_once("no fixer", text::no_fixer(hook.host))
                    .await
                    .because(text::why_let_through(hook.host)),
            }
        }
        Kind::BeforeTool(Tool::Spawn { is_fixer: true, with_history: true, .. }) => {
            Decision::deny(text::spawn_without_history(hook.host)).because(text::WHY_SPAWN_TURNED_BACK)
        }
        _ => Decision::default(),
    }
}
