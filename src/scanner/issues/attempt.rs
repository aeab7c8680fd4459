//! `verify_fix`: one attempt at one issue.

use std::collections::HashSet;

use cora_base::world::World;
use cora_model::config::{ColorScheme, Config, Level};
use cora_model::state_key::StateKey;
use cora_model::tool_reply::{FixOutcome, FixVerdict, VerifiedIssue};
use serde::Deserialize;
use tsify::Tsify;

use super::run::{FixerRun, Replay, TrackedIssue};
use super::verdict::{self, Failing, Fault, messages as text};
use super::{PageScan, messages, repair::repaired, report::page_result};
use crate::page::state::{Move, SEPARATOR, state_name};
use crate::page::{Capture, route_name};
use crate::rules;

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct FixAttempt {
    pub issue: String,
    /// Of the issue's project.
    pub config: Config,
    /// The issue's pages as they now are, in the order of its showings.
    pub captures: Vec<Capture>,
    /// Each in the other colour scheme, where the showing asks for that.
    #[serde(default, rename = "inOtherScheme")]
    #[tsify(type = "(Capture | undefined)[]")]
    pub in_other_scheme: Vec<Option<Capture>>,
}

pub async fn verify(world: &World, run: &FixerRun, attempt: &FixAttempt) -> Result<VerifiedIssue, String> {
    let mut issue = run.recall(world, &attempt.issue)?;
    let fault = first_fault(world, run, &issue, attempt)?;
    let is_confirmation = issue.fixed && fault.is_none();
    issue.attempts += u32::from(!is_confirmation);
    issue.fixed = fault.is_none();

    let attempts_left = attempt.config.fixer.attempts.saturating_sub(issue.attempts);
    let (outcome, reason) = match fault {
        None => (FixOutcome::Fixed, text::FIXED.into()),
        Some(fault) if attempts_left > 0 => (FixOutcome::NotFixed, fault),
        Some(fault) => (FixOutcome::HandedOver, text::handed_over(&fault)),
    };
    let pages = issue.first_captures.iter().zip(&attempt.captures);
    let mut listed = HashSet::new();
    let pages = pages.filter(|(first_capture, _)| listed.insert(StateKey::of(&first_capture.replay.page)));
    let pages =
        pages.map(|(first_capture, now)| page_result(&issue.project, &PageScan::new(&first_capture.replay.page, now)));
    let verdict = FixVerdict { issue: attempt.issue.clone(), outcome, reason, attempts_left };
    let verified = VerifiedIssue { verdict, pages: pages.collect() };
    run.update(world, &attempt.issue, issue).await?;
    Ok(verified)
}

fn first_fault(
    world: &World,
    run: &FixerRun,
    issue: &TrackedIssue,
    attempt: &FixAttempt,
) -> Result<Option<String>, String> {
    if rules::level(&attempt.config, &issue.rule) == Level::Off {
        return Ok(Some(text::fault(&Fault::RuleOff, &issue.rule, "")));
    }
    let forgotten = || messages::unknown_issue(&attempt.issue);
    if issue.first_captures.len() != attempt.captures.len() {
        return Err(forgotten());
    }
    for (at, (first_capture, after)) in issue.first_captures.iter().zip(&attempt.captures).enumerate() {
        let first = run.capture(world, &first_capture.replay.capture).ok_or_else(forgotten)?;
        let latest =
            first_capture.latest.as_ref().and_then(|it| Some((run.capture(world, &it.capture)?, &it.findings)));
        let latest = latest.as_ref().map(|(capture, findings)| Failing { capture, findings });
        let (first, replay) = (Failing { capture: &first, findings: &first_capture.findings }, &first_capture.replay);
        if let Err(fault) = verdict::judge(first, latest, &repaired(after)) {
            return Ok(Some(text::fault(&fault, &issue.rule, &place(replay, &replay.moves))));
        }
        if let Some((moves, Some(other))) = first_capture.other_scheme.as_ref().zip(attempt.in_other_scheme.get(at))
            && let Err(fault) = verdict::judge_other_scheme(first, &repaired(other))
        {
            return Ok(Some(text::fault(&fault, &issue.rule, &place(replay, moves))));
        }
    }
    Ok(None)
}

fn place(replay: &Replay, moves: &[Move]) -> String {
    let route = route_name(&replay.page.path);
    match moves {
        [] => route,
        [Move::Dark { .. }, rest @ ..] if replay.page.color_scheme == Some(ColorScheme::Dark) => {
            format!("{} in the light scheme", place(replay, rest))
        }
        _ => [&route, SEPARATOR, &state_name(moves)].concat(),
    }
}
