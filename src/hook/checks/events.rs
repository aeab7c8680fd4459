//! Which checks run at which event, and how their findings become a decision.

use cora_base::{digest::digest, order};
use cora_model::config::CheckKind::{self, Command, Ids, Paths, Prompt, Secrets, Size, Write};
use cora_model::config::{self, Active, CheckAction, Config, apps::App};
use cora_model::event::{Kind, Outcome, Tool};
use cora_model::{decision::Decision, edit::Edit, log};

use super::paths::{self, Workspace};
use super::report::{Failure, Finding, Report};
use super::{commit, edits, messages as text, place::Place, prompt::Situation, shell};
use crate::context::Hook;

/// More would crowd the agent's context, and a host cuts long replies.
pub const MAX_FINDINGS: usize = 10;

/// What can still be done about a finding.
#[derive(Clone, Copy, PartialEq)]
enum Moment {
    BeforeTool,
    BeforeCommit,
    AfterTool,
    SubagentStop,
}

pub(crate) async fn decide(hook: &Hook<'_>, config: &Config) -> Decision {
    let apps = if config.projects.is_empty() { Vec::new() } else { apps_concerned(hook).await };
    let active = config::active_with(config, &apps);
    if active.is_empty() {
        return Decision::default();
    }
    let of = |kinds: &[CheckKind]| active.iter().filter(|check| kinds.contains(&check.kind)).collect::<Vec<_>>();
    let on_files = of(&[Write, Ids, Secrets, Size]);
    let (report, moment) = match &hook.event.kind {
        Kind::Prompt { text } => return suggest(hook, &of(&[Prompt]), text).await,
        Kind::BeforeTool(Tool::Edit(edit)) => (edits::before(hook, &on_files, edit).await, Moment::BeforeTool),
        Kind::AfterTool(Tool::Edit(edit), outcome) if !outcome.failed => {
            (edits::after(hook, &on_files, &of(&[Command]), edit, outcome).await, Moment::AfterTool)
        }
        Kind::BeforeTool(Tool::Shell { command }) => {
            let mut decision = conclude(hook, shell::written(hook, &on_files, command).await, Moment::BeforeTool).await;
            let committed = shell::committed(hook, &of(&[Secrets, Size]), command).await;
            decision.add(conclude(hook, committed, Moment::BeforeCommit).await);
            return decision;
        }
        Kind::AfterTool(Tool::Shell { .. }, outcome) => {
            (shell::after(hook, &of(&[Secrets, Size]), outcome).await, Moment::AfterTool)
        }
        // The fixer's brief is CORA's own doing.
        Kind::BeforeTool(Tool::Spawn { brief, is_fixer: false, .. }) => {
            (judge_paths(hook, &of(&[Paths]), brief, paths::judge_brief), Moment::BeforeTool)
        }
        Kind::BeforeTool(Tool::HandBack { report }) => {
            (judge_report(hook, &of(&[Paths]), report).await, Moment::BeforeTool)
        }
        Kind::SubagentStop { report } => (judge_report(hook, &of(&[Paths]), report).await, Moment::SubagentStop),
        _ => return Decision::default(),
    };
    conclude(hook, report, moment).await
}

/// Those whose files the event names. Where it names none, the app that the agent is in.
async fn apps_concerned(hook: &Hook<'_>) -> Vec<App> {
    let (system, cwd) = (&*hook.world.system, &hook.event.cwd);
    let paths = match &hook.event.kind {
        Kind::BeforeTool(Tool::Edit(edit)) | Kind::AfterTool(Tool::Edit(edit), _) => edit.paths(),
        Kind::BeforeTool(Tool::Shell { command }) if commit::commits(hook.world, cwd, command).is_empty() => {
            shell::edits(hook, command).iter().flat_map(Edit::paths).collect()
        }
        Kind::AfterTool(Tool::Shell { .. }, Outcome { changed: Some(listed), .. }) => listed.clone(),
        Kind::BeforeTool(Tool::Shell { .. }) | Kind::AfterTool(Tool::Shell { .. }, _) => return hook.all_apps().await,
        Kind::Prompt { .. }
        | Kind::SubagentStop { .. }
        | Kind::BeforeTool(Tool::Spawn { .. } | Tool::HandBack { .. }) => {
            vec![cwd.clone()]
        }
        _ => Vec::new(),
    };
    let ways: Vec<_> = paths.iter().filter_map(|path| Some(Place::of(system, hook.root, path)?.way)).collect();
    hook.apps_holding(&ways).await
}

async fn suggest(hook: &Hook<'_>, checks: &[&Active], prompt: &str) -> Decision {
    let mut decision = Decision::default();
    if checks.is_empty() {
        return decision;
    }
    for of_app in checks.chunk_by(|one, other| one.app == other.app) {
        let root = hook.root.join(&of_app[0].app);
        let mut situation = Situation::new(hook.world, &root, prompt);
        for check in of_app {
            match situation.suggest(check).await {
                Ok(suggestion) => {
                    if let Some(skills) = &suggestion.skills {
                        log::write(hook.world, hook.root, &check.name, skills).await;
                    }
                    let mut said: Vec<_> = suggestion.reminders.into_iter().chain(suggestion.skills).collect();
                    said.retain(|text| !decision.context.contains(text));
                    decision.context.extend(said);
                }
                Err(cause) => decision.add(warn_of(hook, &Failure::new(check, cause)).await),
            }
        }
    }
    decision
}

fn judge_paths(
    hook: &Hook,
    checks: &[&Active],
    text: &str,
    judge: fn(&Workspace, &Active, &str) -> Option<Finding>,
) -> Report {
    let workspace = Workspace::new(&*hook.world.system, hook.root, &hook.event.cwd);
    checks.iter().filter_map(|check| judge(&workspace, check, text)).collect()
}

/// A subagent is sent back once. Whatever it reports then, it is let go and the user is warned.
async fn judge_report(hook: &Hook<'_>, checks: &[&Active], said: &str) -> Report {
    let mut report = judge_paths(hook, checks, said, paths::judge_report);
    let Some(finding) = report.findings.iter().find(|finding| finding.action > CheckAction::Warn) else {
        return report;
    };
    // Gemini gives its subagents no id.
    let subagent = hook.event.agent.id.clone().unwrap_or_else(|| digest(&finding.found));
    let action = if hook.once(&format!("sent back {subagent}")).await { CheckAction::Deny } else { CheckAction::Warn };
    report.findings.iter_mut().for_each(|finding| finding.action = action);
    report
}

async fn conclude(hook: &Hook<'_>, mut report: Report, moment: Moment) -> Decision {
    let mut decision = Decision::default();
    report.drop_repeats();
    for finding in &report.findings {
        log::write(hook.world, hook.root, &finding.check, &finding.found).await;
    }
    order::sort_by_key(&mut report.findings, |finding| std::cmp::Reverse(finding.action));
    let unshown = report.findings.len().saturating_sub(MAX_FINDINGS);
    for (index, finding) in report.findings.iter().take(MAX_FINDINGS).enumerate() {
        let mut told = finding.text();
        if index == 0 && moment == Moment::BeforeCommit && finding.action == CheckAction::Deny {
            told = text::commit_stopped(&told);
        }
        if index + 1 == MAX_FINDINGS {
            told += &text::more_findings(unshown);
        }
        decision.add(match (moment, finding.action) {
            (Moment::AfterTool, _) => Decision::tell(told),
            (_, CheckAction::Warn) => Decision { context: vec![told.clone()], ..Decision::warn(told) },
            (Moment::SubagentStop, _) => Decision::keep_going(told),
            (_, CheckAction::Ask) => Decision::ask(told),
            (_, CheckAction::Deny) => Decision::deny(told),
        });
    }
    for failure in &report.failures {
        decision.add(warn_of(hook, failure).await);
    }
    decision
}

async fn warn_of(hook: &Hook<'_>, failure: &Failure) -> Decision {
    log::write(hook.world, hook.root, &failure.check, &failure.cause).await;
    let warning = failure.text();
    if hook.once(&format!("check failed {}", digest(&warning))).await {
        Decision::warn(warning)
    } else {
        Decision::default()
    }
}
