//! What the main agent, the fixer and the user are told about UI edits. A list comes last, since a long text is cut.

use cora_base::text::{count, plain};
use cora_hosts::HostName;

use crate::session::{Ask, Attempt, Fault, NewIssue, Quiet, Unchecked};

pub const PAUSED_FOR_AGENT: &str = "The user has paused CORA for this session. Until they send `cora resume`, do not \
    use the `a11y-check-ui-edits` skill, and dispatch CORA's fixer only when they ask for it.";
pub const PAUSED: &str = "CORA is paused: UI edits in this session get no check. The guard stays on. Send \
    `cora resume` to go on.";
pub const RESUMED_FOR_AGENT: &str = "The user has resumed CORA: UI edits are checked again.";
pub const RESUMED: &str = "CORA checks UI edits again.";

pub const SUMMARIZE: &str = "CORA has nothing more to keep you on. Your caller gets only your last message, so \
    summarize the whole run in it: what you fixed and verified, what is left for the user and why, and what was not \
    checked.";

const REPORT_ONLY: &str = "`fixer.mode` is \"report\": the fixer reports what it finds, and edits nothing unless the \
    user asked for fixes.";

pub const EDITED_DURING_SCAN: &str = "A UI file was edited while the scan ran.";

pub const LINE_LOST: &str = "a line that was appended is not in it";

pub const WHY_ASKED: &str = "UI edits were recorded and no fixer was running, so the main agent was asked for one.";
pub const WHY_REPEATED: &str = "This event was delivered twice, and the first delivery was answered.";
pub const WHY_SUMMARIZE: &str = "The fixer was kept on an issue, so its last message may not cover the whole run.";
pub const WHY_NOT_UI: &str = "No UI file of the project was edited.";

pub fn ask_for_fixer(host: HostName, fixer: &str, report_only: bool, files: &[String]) -> String {
    let job = if report_only { "report what it finds" } else { "fix what it finds" };
    let mode = if report_only { format!(" {REPORT_ONLY}") } else { String::new() };
    format!(
        "UI files were edited, and CORA has not checked their accessibility. {} Have it scan the pages that render \
         these files and {job}.{mode} It cannot see this conversation, so name the files in its brief, and quote what \
         the user said about accessibility, if anything: it fixes issues that the baseline accepts only when the user \
         asked for that.{}",
        host.how_to_dispatch(fixer),
        list(files)
    )
}

/// Follows the ask.
pub fn found_at_stop(issues: &[String]) -> String {
    format!(
        "\n\nCORA began a scan of their pages, and stopped at these issues, so there may be more. Put them in the brief \
         with their ids, which `verify_fix` takes.{}",
        list(issues)
    )
}

pub fn clean(summary: &str) -> String {
    plain(&format!("CORA scanned the edited UI, and no fixer is needed. {summary}"))
}

pub fn leave_alone(host: HostName, files: &[String]) -> String {
    let wait = host.profile().wait_tool.map(|tool| format!(" Wait for it with `{tool}`.")).unwrap_or_default();
    format!(
        "CORA's fixer is still running, and these edited files have gone to it. Leave them alone until its result \
         arrives, and do not dispatch a second fixer.{wait}{}",
        list(files)
    )
}

/// Nothing where there is nothing to say.
pub fn handed(report_only: bool, files: &[String]) -> Option<String> {
    let edits = (!files.is_empty()).then(|| {
        format!(
            "CORA hands you these edited UI files. Scan the pages that render them (`scan` with `files`) where the \
             request's scope takes them in. If the request names other pages, name these files as unchecked in your \
             answer.{}",
            list(files)
        )
    });
    [report_only.then(|| REPORT_ONLY.into()), edits].into_iter().flatten().reduce(|mode, edits| mode + "\n\n" + &edits)
}

pub fn told(files: &[String]) -> String {
    format!(
        "More UI files were edited, and they are now yours. Before you finish, scan the pages that render them \
         (`scan` with `files`), whatever pages the request named, except what the user ruled out.{}",
        list(files)
    )
}

pub fn keep_going(issues: &[Attempt], files: &[String], pages: &[String]) -> String {
    let mut text = String::from(
        "Your run is not finished. Your caller gets only your last message, so start it with every result of your run.",
    );
    if !issues.is_empty() {
        text += "\n\n`verify_fix` has not confirmed a fix of these issues. Fix each in the source and call \
                 `verify_fix` again, until it is fixed or handed over to the user.";
        let line = |attempt: &Attempt| format!("{} ({} left)", attempt.issue, count(attempt.left as usize, "attempt"));
        text += &list(&issues.iter().map(line).collect::<Vec<_>>());
    }
    if !files.is_empty() {
        text += "\n\nThese files changed after a page's last scan. Verify your fixes in them, scan again, and work on \
                 what you find, including a fix of yours that the change undid.";
        text += &format!("{}\n\nThe pages to scan again:{}", list(files), list(pages));
    }
    text
}

pub fn unchecked(files: &[(String, Unchecked)]) -> String {
    let lines: Vec<_> = files.iter().map(|(file, reason)| format!("{file}: {}", unchecked_reason(*reason))).collect();
    format!(
        "CORA could not check {}, and will not ask again before the next edit. Add a page that shows such a file to \
         `targets`, or check it yourself.{}",
        count(files.len(), "UI file"),
        list(&lines)
    )
}

pub fn left_open(issues: &[NewIssue], has_more: bool) -> String {
    format!(
        "CORA's fixer has ended with {}{} open. Ask the agent to fix what is left; `cora status` keeps this list.{}",
        if has_more { "more than " } else { "" },
        count(issues.len(), "new accessibility issue"),
        list(&issues.iter().map(open_issue).collect::<Vec<_>>())
    )
}

pub fn covered(line: &str) -> String {
    plain(&format!("CORA's fixer has made its last scan. {line}"))
}

pub fn open_issue(NewIssue { id, rule, source, pages }: &NewIssue) -> String {
    let place = source.as_ref().map(|source| format!(" at {source}")).unwrap_or_default();
    format!("{id} {rule}{place} on {}", pages.join(", "))
}

pub fn never_scanned(files: &[String]) -> String {
    format!(
        "CORA's fixer finished without calling CORA's tools, so these files are not checked. It may have had no \
         tools: a host starts a turn without an MCP server that is slow to start. If this happens again, run \
         `cora doctor`.{}",
        list(files)
    )
}

pub fn unchecked_reason(reason: Unchecked) -> &'static str {
    match reason {
        Unchecked::Unrendered => "no scanned page renders it",
        Unchecked::GivenBackTwice => "two fixer runs in a row ended without checking it",
        Unchecked::Unreadable => "it cannot be read",
        Unchecked::Deleted => "it was deleted, and the pages that showed it were not scanned again",
    }
}

pub fn why_quiet(host: HostName, quiet: Quiet) -> String {
    let why = match quiet {
        Quiet::Paused => "The user paused CORA for this session. The prompt `cora resume` starts it again.",
        Quiet::NothingRecorded => "No UI edit was waiting for a check.",
        Quiet::MayNotAsk(Ask::Manual) => "`fixer.mode` is \"manual\", so the fixer runs only on request.",
        Quiet::MayNotAsk(Ask::NoConfig) => "The config could not be loaded, so only the guard ran.",
        Quiet::MayNotAsk(Ask::NoAccount) => "The session began without a valid token. Run `cora auth login`.",
        Quiet::MayNotAsk(_) => {
            return format!("{} has no fixer agent here. Run `cora init --agent {}`.", host.title(), host.name());
        }
        Quiet::AskedThisTurn => "The main agent had been asked in this turn already.",
        Quiet::NothingNew => "A notification began the turn, and nothing was edited since the last ask.",
        Quiet::FixerRuns => "A fixer was running, and it holds the edits.",
        Quiet::Clean => "The hook scanned the edits itself, and they were clean.",
        Quiet::HandingBack => "Nothing keeps the fixer going, or its hand-back was refused twice.",
    };
    why.into()
}

pub fn why_kept_going(issues: &[Attempt], files: &[String]) -> String {
    let mut why = Vec::new();
    if !issues.is_empty() {
        let ids: Vec<_> = issues.iter().map(|attempt| attempt.issue.clone()).collect();
        why.push(format!("The fixer has attempts left for {}, and no fix is confirmed.", names(&ids)));
    }
    if !files.is_empty() {
        why.push(format!("{} changed after a page's last scan.", names(files)));
    }
    why.join(" ")
}

pub fn why_recorded(files: &[String]) -> String {
    format!("Recorded for the next check: {}.", names(files))
}

pub fn why_held(files: &[String]) -> String {
    format!("The fixer holds {}.", names(files))
}

pub fn why_ended(given_back: &[String]) -> String {
    format!("The fixer's run is over. Given back: {}.", names(given_back))
}

fn names(files: &[String]) -> String {
    if files.is_empty() { "no file".into() } else { plain(&files.join(", ")) }
}

fn list(items: &[String]) -> String {
    items.iter().flat_map(|item| ["\n- ".into(), plain(item)]).collect()
}

pub fn bad_journal(file: &str, fault: &Fault) -> String {
    let (found, next) = match fault {
        Fault::Unreadable(cause) => (format!("cannot be read ({cause})"), "Remove it, or start a new session."),
        Fault::Unwritable(cause) => {
            (format!("cannot be written ({cause})"), "Make `.cora` a writable folder, on a disk with room.")
        }
        Fault::Newer(version) => {
            (format!("has the newer format version {version}"), "Update @vispero/cora, or start a new session.")
        }
    };
    plain(&format!("CORA is not checking UI edits, since its journal {file} {found}. The guard still works. {next}"))
}
