//! The check after UI edits: each event becomes a fact, and what the fold makes of it becomes the decision.

use cora_base::{checkout, path::Path};
use cora_model::config::{Config, FixerMode};
use cora_model::event::{Agent, Kind, Outcome, Tool};
use cora_model::{decision::Decision, edit::Edit};

use super::{result, shell, ui};
use crate::context::Hook;
use crate::session::{Ask, Contents, Ending, Fact, Running, messages as text};

pub async fn decide(hook: &Hook<'_>, config: &Config) -> Decision {
    let fixer = run_of(hook);
    super::patch::follow(hook, &config.ui, fixer).await;
    match (&hook.event.kind, fixer) {
        (Kind::BeforeTool(Tool::Shell { .. }), _) if config.ui.shell_edits => {
            shell::before_command(hook, &config.ui).await;
            Decision::default()
        }
        (Kind::AfterTool(Tool::Shell { command }, outcome), _) if config.ui.shell_edits => {
            shell::after_command(hook, false).await;
            match &outcome.changed {
                Some(paths) if shell::may_trust_list(hook, command) => edited(hook, config, paths).await,
                _ => Decision::default(),
            }
        }
        (Kind::AfterTool(Tool::Edit(edit), outcome), _) if !outcome.failed => {
            edited(hook, config, &written(hook, edit, outcome)).await
        }
        (Kind::Notification { ended }, _) => {
            let mut decision = hook.tell(Fact::Notification, false).await;
            if let Some(agent) = ended {
                decision.add(ends(hook, agent, Ending::Gone).await);
            }
            decision
        }
        (Kind::Stop { background }, None) => stop(hook, may_ask(hook, config), background.as_deref()).await,
        (Kind::Interrupt, None) => {
            shell::after_command(hook, true).await;
            Decision::default()
        }
        (_, Some(fixer)) => in_fixer(hook, fixer).await,
        _ => Decision::default(),
    }
}

/// The main agent wants to finish.
pub async fn stop(hook: &Hook<'_>, ask: Ask, background: Option<&[Agent]>) -> Decision {
    let ids = |agents: &[Agent], is_fixer| {
        agents.iter().filter(|agent| agent.is_fixer == is_fixer).filter_map(|agent| agent.id.clone()).collect()
    };
    let running = background.map(|agents| Running { fixers: ids(agents, true), others: ids(agents, false) });
    let files =
        hook.journal.read(|state| state.edits.active().flat_map(|run| run.files().cloned()).collect::<Vec<_>>());
    let held = ui::contents(hook, files.unwrap_or_default());
    let look = match hook.config {
        Some(config) => shell::look(hook, &config.ui, false).await,
        None => None,
    };
    hook.tell(Fact::Stop { ask, running, held, look }, true).await
}

/// A fixer's agent id. In a session that was started as the fixer, the session's id stands in.
fn run_of<'a>(hook: &Hook<'a>) -> Option<&'a str> {
    let agent = &hook.event.agent;
    agent.is_fixer.then(|| agent.id.as_deref().unwrap_or(&hook.event.session))
}

async fn in_fixer(hook: &Hook<'_>, run: &str) -> Decision {
    let (fixer, call) = (run.to_owned(), hook.event.call.clone().unwrap_or_default());
    match &hook.event.kind {
        Kind::SubagentStart => hook.tell(Fact::FixerStarted { fixer }, true).await,
        Kind::BeforeTool(Tool::Cora { .. }) => {
            let checkout =
                checkout::other_root(&*hook.world.system, hook.root, &hook.event.cwd).map(|it| it.to_string());
            let decision = hook.tell(Fact::FixerCalls { fixer, call, held: held_by(hook, run), checkout }, false).await;
            Decision { run: Some(run.into()), ..decision }
        }
        Kind::AfterTool(Tool::Cora { input }, outcome) if !outcome.failed => {
            let has_begun = hook.journal.read(|state| state.edits.run(run).is_some_and(|run| run.has_call(&call)));
            let held = (has_begun == Some(false)).then(|| held_by(hook, run));
            hook.tell(Fact::FixerGot { fixer, call, held, scan: result::scan(hook, input, &outcome.result) }, true)
                .await
        }
        Kind::BeforeTool(Tool::HandBack { .. }) => ends(hook, run, Ending::HandBack).await,
        Kind::SubagentStop { .. } | Kind::Stop { .. } => ends(hook, run, Ending::Stop).await,
        Kind::AfterTool(Tool::HandBack { .. }, outcome) if !outcome.failed => ends(hook, run, Ending::Gone).await,
        Kind::Interrupt => ends(hook, run, Ending::Gone).await,
        _ => Decision::default(),
    }
}

async fn ends(hook: &Hook<'_>, fixer: &str, ending: Ending) -> Decision {
    if hook.journal.read(|state| state.edits.active().any(|run| run.fixer == fixer)) != Some(true) {
        return Decision::default();
    }
    hook.tell(Fact::FixerEnds { fixer: fixer.into(), ending, held: held_by(hook, fixer) }, true).await
}

async fn edited(hook: &Hook<'_>, config: &Config, paths: &[Path]) -> Decision {
    let files = ui::files(hook, &config.ui, paths).await;
    if files.is_empty() {
        return Decision::silent(text::WHY_NOT_UI);
    }
    let fact = Fact::Edited { files, fixer: run_of(hook).map(String::from) };
    if hook.explains {
        return hook.tell(fact, false).await;
    }
    hook.journal.note(fact).await;
    Decision::default()
}

/// No page renders the old name of a moved file, and a fixer need not answer for a file that it left as it was.
fn written(hook: &Hook, edit: &Edit, outcome: &Outcome) -> Vec<Path> {
    let mut paths = edit.destinations();
    if hook.event.agent.is_fixer && outcome.original.is_some() {
        paths.retain(|path| hook.world.system.read_text(path).ok().flatten() != outcome.original);
    }
    paths
}

fn may_ask(hook: &Hook, config: &Config) -> Ask {
    if config.fixer.mode == FixerMode::Manual {
        Ask::Manual
    } else if hook.host.find_fixer(hook.world, hook.start).is_none() {
        Ask::NoFixer
    } else {
        Ask::Yes
    }
}

pub fn held_by(hook: &Hook, fixer: &str) -> Contents {
    ui::contents(hook, hook.journal.read(|state| state.edits.files_of(fixer)).unwrap_or_default())
}
