//! Putting the fold's effects into words, and fitting words to the hosts' limit.

use cora_base::{digest::digest, path::Path, state};
use cora_model::decision::{Action, Decision};
use cora_model::{config::FixerMode, event::Kind};

use super::messages;
use crate::session::{Effect, Quiet, messages as text};
use crate::{context::Hook, guard};

/// The hosts cut a text at about 10,000 characters. This leaves room for a file's name and an approval's wording.
const MAX_BYTES: usize = 8000;

pub fn effect(hook: &Hook, effect: Effect) -> Decision {
    let report_only = hook.config.is_some_and(|config| config.fixer.mode == FixerMode::Report);
    // A hand-back is a tool call, which only a denial holds up.
    let hold_up = |reason: String| match hook.event.kind {
        Kind::BeforeTool(_) => Decision::deny(reason),
        _ => Decision::keep_going(reason),
    };
    let tell_both = |agent, user: &str| Decision { warnings: vec![user.into()], ..Decision::tell(agent) };
    match effect {
        Effect::AskForFixer(files) => {
            let fixer = hook.host.find_fixer(hook.world, hook.start).or(hook.host.profile().fixer).unwrap_or_default();
            hold_up(text::ask_for_fixer(hook.host, fixer, report_only, &files)).because(text::WHY_ASKED)
        }
        Effect::Clean(summary) => {
            Decision::warn(text::clean(&summary)).because(text::why_quiet(hook.host, Quiet::Clean))
        }
        Effect::LeaveAlone(files) => {
            hold_up(text::leave_alone(hook.host, &files)).because(text::why_quiet(hook.host, Quiet::FixerRuns))
        }
        Effect::Handed(files) => {
            text::handed(report_only, &files).map(Decision::tell).unwrap_or_default().because(text::why_held(&files))
        }
        Effect::Told(files) => Decision::tell(text::told(&files)).because(text::why_held(&files)),
        Effect::KeepGoing { issues, files, pages } => {
            hold_up(text::keep_going(&issues, &files, &pages)).because(text::why_kept_going(&issues, &files))
        }
        Effect::Summarize => hold_up(text::SUMMARIZE.into()).because(text::WHY_SUMMARIZE),
        Effect::Unchecked(files) => Decision::warn(text::unchecked(&files)),
        Effect::LeftOpen { issues, has_more } => Decision::warn(text::left_open(&issues, has_more)),
        Effect::Covered(line) => Decision::warn(text::covered(&line)),
        Effect::NeverScanned(files) => Decision::warn(text::never_scanned(&files)),
        Effect::ChangedUnguarded(files) => Decision::warn(guard::messages::changed_unguarded(&files)),
        Effect::Paused => {
            tell_both(text::PAUSED_FOR_AGENT, text::PAUSED).because(text::why_quiet(hook.host, Quiet::Paused))
        }
        Effect::Resumed => tell_both(text::RESUMED_FOR_AGENT, text::RESUMED).because(text::RESUMED),
        Effect::Granted => Decision::default(),
        Effect::Repeated => Decision::silent(text::WHY_REPEATED),
        Effect::Recorded(files) if files.is_empty() => Decision::default(),
        Effect::Recorded(files) => Decision::silent(text::why_recorded(&files)),
        Effect::Held(files) => Decision::silent(text::why_held(&files)),
        Effect::Ended { given_back } => Decision::silent(text::why_ended(&given_back)),
        Effect::Quiet(quiet) => Decision::silent(text::why_quiet(hook.host, quiet)),
    }
}

/// A reason and the context share the limit, since Codex is sent both as context.
pub async fn fit(hook: &Hook<'_>, decision: &mut Decision) {
    let shared = decision.action != Action::Pass && !decision.context.is_empty();
    let room = if shared { MAX_BYTES / 2 } else { MAX_BYTES };
    if let Action::Ask(reason) | Action::Deny(reason) | Action::KeepGoing(reason) = &mut decision.action {
        shorten(hook, reason, room).await;
    }
    for (texts, room) in [(&mut decision.context, room), (&mut decision.warnings, MAX_BYTES)] {
        if texts.iter().map(|text| text.len() + 2).sum::<usize>() > room {
            *texts = vec![texts.join("\n\n")];
            shorten(hook, &mut texts[0], room).await;
        }
    }
}

/// The whole text goes into a file beside the journal, and is removed with it.
async fn shorten(hook: &Hook<'_>, text: &mut String, room: usize) {
    if text.len() <= room {
        return;
    }
    let file = Path::new(&format!("{}.{}.txt", hook.journal.file(), &digest(&*text)[..8]));
    let saved = state::prepare(hook.world, hook.root).await.is_ok()
        && hook.world.write(&file, format!("{text}\n")).await.is_ok();
    let end = (0..=room).rev().find(|end| text.is_char_boundary(*end)).unwrap_or_default();
    text.truncate(text[..end].rfind('\n').filter(|line_end| *line_end > room / 2).unwrap_or(end));
    text.push_str(&messages::goes_on_in(saved.then_some(file.as_str())));
}
