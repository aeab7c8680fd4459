//! Why the hook is silent, where no part of it has given a reason.

use cora_model::event::{Kind, Tool};

use super::messages as text;
use crate::{context::Hook, guard};

pub fn why(hook: &Hook) -> &'static str {
    match &hook.event.kind {
        Kind::SessionStart => text::WHY_SESSION_STARTS,
        Kind::Prompt { .. } | Kind::Notification { .. } => text::WHY_TURN_BEGINS,
        Kind::BeforeTool(Tool::Edit(edit)) => {
            edit.paths().first().map_or(text::WHY_EMPTY_CALL, |path| guard::why_edit_passes(hook.world, path))
        }
        Kind::BeforeTool(Tool::Shell { command }) if command.trim().is_empty() => text::WHY_EMPTY_CALL,
        Kind::BeforeTool(Tool::Shell { .. }) => text::WHY_COMMAND_PASSES,
        Kind::BeforeTool(Tool::Spawn { .. }) => text::WHY_SPAWN_PASSES,
        Kind::AfterTool(Tool::Cora { .. }, outcome) if hook.event.agent.is_fixer && !outcome.failed => {
            text::WHY_RESULT_KEPT
        }
        Kind::BeforeTool(Tool::Cora { .. }) => text::WHY_TOOL_PASSES,
        Kind::AfterTool(..) => text::WHY_CALL_OVER,
        _ => text::WHY_NOTHING_HELD,
    }
}
