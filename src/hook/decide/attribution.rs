//! Who acted, in a host whose events do not say. There a subagent runs inside the call that spawns it, and its caller
//! waits, so what happens between the two ends of the fixer's spawn is taken for the fixer's doing.
//!
//! An agent that runs beside the fixer is mistaken for it. No edit is lost by that: the fixer answers for the file, or
//! gives it back.

use cora_base::digest::digest;
use cora_model::event::{Agent, Event, Kind, Tool};

use super::fixer::held_by;
use crate::context::Hook;
use crate::session::{Ending, Fact};

/// The event as a host that names its agents would have sent it. Nothing where it stands as it is.
pub async fn attribute(hook: &Hook<'_>) -> Option<Event> {
    let by_fixer = |id: String, kind: Kind| {
        let Event { session, cwd, call, .. } = hook.event;
        let agent = Agent { id: Some(id), is_fixer: true };
        Event { session: session.clone(), agent, cwd: cwd.clone(), call: call.clone(), kind }
    };
    let kind = &hook.event.kind;
    match kind {
        // The event holds its session and its time, and a second delivery of it gives the same id.
        Kind::BeforeTool(Tool::Spawn { is_fixer: true, .. }) => {
            Some(by_fixer(format!("fixer-{}", &digest(hook.input)[..16]), Kind::SubagentStart))
        }
        // Of fixers that run at once, the first has the files and gets the events, so it is the last to be closed.
        Kind::AfterTool(Tool::Spawn { is_fixer: true, .. }, _) => {
            close(hook, open_spawns(hook).pop()?).await;
            None
        }
        // A spawn that is cancelled or refused has no end.
        Kind::Prompt { .. } | Kind::Stop { .. } => {
            for fixer in open_spawns(hook) {
                close(hook, fixer).await;
            }
            None
        }
        // No subagent can spawn another.
        Kind::BeforeTool(Tool::Spawn { .. }) | Kind::AfterTool(Tool::Spawn { .. }, _) => None,
        Kind::BeforeTool(tool) | Kind::AfterTool(tool, _) => {
            let open = open_spawns(hook).into_iter().next();
            // Without a journal no spawn is known, and the fixer must not be refused its own tools.
            let may_be_fixer = open.is_none() && matches!(tool, Tool::Cora { .. }) && !hook.can_record().await;
            let fixer = open.or_else(|| may_be_fixer.then(|| hook.event.session.clone()))?;
            Some(match tool {
                Tool::HandBack { report } => by_fixer(fixer, Kind::SubagentStop { report: report.clone() }),
                _ => by_fixer(fixer, kind.clone()),
            })
        }
        _ => None,
    }
}

/// The fixers whose spawn has not returned. That may outlast a run, which another subagent's report can end.
fn open_spawns(hook: &Hook) -> Vec<String> {
    let fixers = hook.journal.read(|state| state.edits.runs.iter().map(|run| run.fixer.clone()).collect::<Vec<_>>());
    fixers.into_iter().flatten().filter(|fixer| !hook.has_claimed(&returned(fixer))).collect()
}

/// A fixer that has not finished by now was cancelled, failed or ran out of time.
async fn close(hook: &Hook<'_>, fixer: String) {
    let (key, held) = (returned(&fixer), held_by(hook, &fixer));
    hook.journal.record(Fact::FixerEnds { fixer, ending: Ending::Gone, held }, None).await;
    hook.once(&key).await;
}

fn returned(fixer: &str) -> String {
    format!("returned {fixer}")
}
