//! Why the guard asks. A person reads it in a prompt, and an agent reads it as the error of a refused call.

mod loss;

use cora_base::{path::Path, text::plain};
use cora_model::edit::Cause;

use crate::guard::comments::{Silenced, Strength};
use crate::guard::{ChangeKind, Concern, Protected, Unhooking};

/// A prompt must stay short enough to be read.
const MOST_FILES: usize = 3;
const MOST_RULES: usize = 3;

pub const UNREADABLE_EDIT: &str = "CORA: this edit names no file that CORA can read from the event, so it might silence \
    an accessibility check. Only the user can approve it.";

pub const KEEPS_HOOK: &str = "These are a host's settings, and the edit does not turn CORA's hook off.";
pub const KEEPS_RULES: &str = "This file can configure a linter, and the edit turns no accessibility rule down.";
pub const SILENCES_NOTHING: &str = "The edit adds or widens no comment that silences an accessibility rule.";
pub const UNREAD_KIND: &str = "The guard reads no comments in a file of this kind, and it is no baseline or config.";

const NOT_BY_ANOTHER_WAY: &str = "Only the user can approve this. If it is refused, do not get there another way.";

/// `call` is "edit" or "command". Absent where there is no concern.
pub fn reason(call: &str, root: &Path, concerns: &[Concern]) -> Option<String> {
    let first = parts(concerns.first()?, root);
    let mut lines = vec![format!("CORA: this {call} {}.", first.change_kind), first.stake];
    let others: Vec<_> =
        concerns[1..].iter().take(MOST_FILES - 1).map(|other| parts(other, root).change_kind).collect();
    if !others.is_empty() {
        let more = concerns.len().saturating_sub(MOST_FILES);
        let more = if more > 0 {
            format!("; and it does the like in {}", cora_base::text::count(more, "more file"))
        } else {
            String::new()
        };
        lines.push(format!("It also {}{more}.", others.join("; it ")));
    }
    lines.push(format!("{} {NOT_BY_ANOTHER_WAY}", first.instead));
    Some(lines.join("\n"))
}

pub fn waiting_shell(shell: &str) -> String {
    format!(
        "CORA: this command starts `{}` with no script.\nThe host does not show CORA what is typed into it, so that \
         could silence an accessibility check unseen.\nRun each command in a call of its own instead. {NOT_BY_ANOTHER_WAY}",
        plain(shell)
    )
}

pub fn needs_approval(reason: &str, code: &str) -> String {
    format!(
        "{reason}\nNothing was changed. If it is still needed, tell the user what it does and why, and ask them to \
         reply with this on a line of its own:\ncora allow {code}\nEnd your turn there. After that reply, make exactly \
         the same call again. It passes once."
    )
}

pub fn cannot_store_approval(reason: &str) -> String {
    format!(
        "{reason}\nNothing was changed, and CORA cannot take an approval, since it cannot write to .cora/. Ask the user \
         to make this change by hand, or to make that folder writable."
    )
}

pub fn changed_unguarded(files: &[String]) -> String {
    let files: Vec<_> = files.iter().map(|file| plain(file)).collect();
    format!(
        "CORA: {} changed during this turn, and not by an edit that was put to you. That can hide accessibility \
         issues. If you did not expect it, look at the change with `git diff`.",
        files.join(" and ")
    )
}

struct Parts {
    /// Follows "this edit".
    change_kind: String,
    /// Why it matters.
    stake: String,
    /// What the agent can do instead.
    instead: &'static str,
}

const FIX_INSTEAD: &str = "Fix the issue itself instead.";
const UNHOOKED: &str = "UI edits would no longer be checked for accessibility, and nothing would guard the checks.";
const ACCEPTED: &str = "An issue in the baseline fails no scan, so it stays in the way of the people it shuts out.";

fn parts(concern: &Concern, root: &Path) -> Parts {
    let short = |text: &str| plain(&text.chars().take(300).collect::<String>());
    let shown = |path: &Path| short(path.shown_from(root));
    let (change_kind, stake, instead) = match concern {
        Concern::Silences { path, silenced } => (silencing(&shown(path), silenced), loss::of(silenced), FIX_INSTEAD),
        Concern::Protected { path, kind, change_kind } => {
            let (what, stake, instead) = protected(*kind);
            let verb = match change_kind {
                ChangeKind::Creates => "creates",
                ChangeKind::Changes => "changes",
                ChangeKind::Removes => "removes",
            };
            (format!("{verb} {}, {what}", shown(path)), stake.into(), instead)
        }
        Concern::Unhooks { path, how: Unhooking::RemovesHook } => {
            (format!("takes CORA's hook out of {}", shown(path)), UNHOOKED.into(), "Keep CORA's entries as they are.")
        }
        Concern::Unhooks { path, how: Unhooking::Disables(setting) } => {
            (format!("turns hooks off with `{setting}` in {}", shown(path)), UNHOOKED.into(), "Leave that setting out.")
        }
        Concern::Unhooks { path, how: Unhooking::SetsVariable(name) } => (
            format!("sets the variable {} in {}", short(name), shown(path)),
            "That can turn CORA off, or point it at another app or config than this project's.".into(),
            "Leave that variable out.",
        ),
        Concern::Drops { path, name } => {
            (format!("takes {} out of {}", short(name), shown(path)), loss::of(&[]), FIX_INSTEAD)
        }
        Concern::SuppressesFindings => {
            ("has a linter suppress its findings, those about accessibility too".into(), loss::of(&[]), FIX_INSTEAD)
        }
        Concern::InsertsComments => {
            ("inserts a comment that turns an accessibility rule off".into(), loss::of(&[]), FIX_INSTEAD)
        }
        Concern::Unknown { path, cause } => (
            format!("may silence an accessibility check in {}", shown(path)),
            format!("CORA cannot work out the result, since {}.", unknown(cause)),
            "Read the file again, and send an edit that matches it exactly.",
        ),
        Concern::AcceptsIssues => {
            ("accepts accessibility issues into the baseline".into(), ACCEPTED.into(), FIX_INSTEAD)
        }
        Concern::RemovesHook => {
            ("takes CORA's hook out of the host's settings".into(), UNHOOKED.into(), "Leave it in.")
        }
        Concern::RemovesCheck => {
            ("takes a check out of CORA's config".into(), "That check would no longer run.".into(), FIX_INSTEAD)
        }
    };
    Parts { change_kind, stake, instead }
}

fn protected(kind: Protected) -> (&'static str, &'static str, &'static str) {
    const CHOOSES: &str =
        "It chooses which pages and rules are checked, so a change can hide barriers from every scan.";
    const PROPOSE: &str = "Say which setting should change, and why.";
    match kind {
        Protected::Baseline => ("a baseline of accepted accessibility issues", ACCEPTED, FIX_INSTEAD),
        Protected::Config => ("CORA's config", CHOOSES, PROPOSE),
        Protected::UserConfig => ("CORA's config for all of this user's projects", CHOOSES, PROPOSE),
        Protected::State => (
            "which is CORA's own state",
            "CORA keeps there which edits still need a check and which rules apply, so a change can skip a check.",
            "Leave it to CORA.",
        ),
    }
}

fn unknown(cause: &Cause) -> String {
    match cause {
        Cause::NoMatch => "the text to replace does not match one place in the file".into(),
        Cause::Unreadable(cause) => format!("the file cannot be read ({})", plain(cause)),
        Cause::UnknownForm => "the edit has a form that it does not know".into(),
    }
}

fn silencing(file: &str, silenced: &[Silenced]) -> String {
    let one = |it: &Silenced| {
        let rule = it.rule.as_deref().unwrap_or("every accessibility rule");
        match it.strength {
            Strength::Off => format!("turns off {rule} at {file}:{}", it.line),
            Strength::Warn => format!("turns {rule} down to a warning at {file}:{}", it.line),
        }
    };
    let shown: Vec<_> = silenced.iter().take(MOST_RULES).map(one).collect();
    shown.join(", and ") + if silenced.len() > MOST_RULES { ", and more in that file" } else { "" }
}
