//! A patch that fails midway leaves its first files written, and Codex then sends no event.

use cora_base::digest::digest;
use cora_model::event::{Kind, Tool};
use cora_model::{config::Ui, edit::Edit};

use super::ui;
use crate::context::Hook;
use crate::session::{Contents, Fact};

pub async fn follow(hook: &Hook<'_>, ui: &Ui, fixer: Option<&str>) {
    match &hook.event.kind {
        Kind::BeforeTool(Tool::Edit(edit)) => {
            // A second try finds what the first one wrote.
            let Some(call) = name(hook, edit).filter(|call| !is_pending(hook, call)) else { return };
            let before = ui::contents(hook, ui::files(hook, ui, &edit.destinations()).await);
            if !before.is_empty() {
                hook.journal.record(Fact::Pending { call, before }, None).await;
            }
        }
        Kind::AfterTool(Tool::Edit(edit), outcome) if !outcome.failed => {
            if let Some(call) = name(hook, edit).filter(|call| is_pending(hook, call)) {
                close(hook, call).await;
            }
        }
        Kind::Stop { .. }
        | Kind::SubagentStop { .. }
        | Kind::Interrupt
        | Kind::Prompt { .. }
        | Kind::BeforeTool(Tool::Spawn { .. } | Tool::Cora { .. }) => record_unfinished(hook, fixer).await,
        _ => {}
    }
}

async fn record_unfinished(hook: &Hook<'_>, fixer: Option<&str>) {
    let (pending, own) = (hook.journal.read(|state| state.pending.clone()).unwrap_or_default(), prefix(hook));
    for (call, before) in pending.into_iter().filter(|(call, _)| call.starts_with(&own)) {
        let now = ui::contents(hook, before.keys().cloned());
        let files: Vec<_> = now.into_iter().filter(|(file, now)| before[file] != *now).map(|(file, _)| file).collect();
        if !files.is_empty() {
            hook.journal.record(Fact::Edited { files, fixer: fixer.map(String::from) }, None).await;
        }
        close(hook, call).await;
    }
}

/// Nothing for an edit of one file, which has no midway.
fn name(hook: &Hook, edit: &Edit) -> Option<String> {
    let Edit::Patch { text, .. } = edit else { return None };
    (edit.paths().len() > 1).then(|| prefix(hook) + &digest(text))
}

fn prefix(hook: &Hook) -> String {
    format!("patch {} ", hook.event.agent.id.as_deref().unwrap_or_default())
}

fn is_pending(hook: &Hook, call: &str) -> bool {
    hook.journal.read(|state| state.pending.contains_key(call)) == Some(true)
}

async fn close(hook: &Hook<'_>, call: String) {
    hook.journal.record(Fact::Pending { call, before: Contents::new() }, None).await;
}
