//! What `cora status` prints.

use cora_base::text::{count, plain};

use crate::session::FixOutcome;
use crate::session::messages::{open_issue, unchecked_reason};
use crate::session::status::{FixerStatus, IssueStatus, Status};

pub const NO_SESSION: &str = "No session has called CORA's hook in this project in the last 30 days. Run `cora init` \
    to wire an agent, and `cora doctor` to test the wiring.";

pub fn report(status: &Status, now: u64) -> String {
    let (session, host) = (plain(&status.session), plain(&status.host));
    let mut parts = vec![format!("Session {session} ({host}), last event {}", ago(status.last_event_at, now))];
    if status.paused {
        parts.push("Paused: UI edits get no check until you send the agent `cora resume`.".into());
    }
    parts.push(section("Recorded, waiting for a fixer", status.recorded.iter().cloned()));
    parts.extend(status.fixers.iter().map(|it| fixer(it, now)));
    parts.push(section("New issues left open", status.open_issues.iter().map(open_issue)));
    let unchecked = status.unchecked.iter().map(|(file, reason)| format!("{file}: {}", unchecked_reason(*reason)));
    parts.push(section("Unchecked", unchecked));
    let given_up = if status.has_given_up_scans { "\nThe hook does not scan again in this session." } else { "" };
    parts.extend(status.last_scan.iter().map(|scan| format!("The hook's own last scan: {}{given_up}", plain(scan))));
    parts.push(match &status.last_stop {
        Some(stop) if stop.asked => format!("The last Stop asked for the fixer. {}", stop.why),
        Some(stop) => format!("The last Stop did not ask for the fixer. {}", stop.why),
        None => "The agent has not reached a Stop yet.".into(),
    });
    parts.join("\n\n")
}

fn fixer(fixer: &FixerStatus, now: u64) -> String {
    let stage = if fixer.running { "running" } else { "ended" };
    let title = format!("Fixer {} ({stage}, last active {})", plain(&fixer.id), ago(fixer.active_at, now));
    section(&title, fixer.holds.iter().map(|file| format!("holds {file}")).chain(fixer.issues.iter().map(issue)))
}

fn issue(issue: &IssueStatus) -> String {
    let outcome = match issue.outcome {
        FixOutcome::Fixed => "fixed".into(),
        FixOutcome::NotFixed => format!("not fixed, {} left", issue.attempts_left),
        FixOutcome::HandedOver => "handed over to you".into(),
    };
    format!("issue {}: {}, {outcome}", issue.id, count(issue.attempts as usize, "attempt"))
}

fn section(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.map(|line| format!("\n  {}", plain(&line))).collect();
    format!("{title}:{}", if lines.is_empty() { " none" } else { &lines })
}

pub fn ago(then: u64, now: u64) -> String {
    let (number, unit) = match now.saturating_sub(then) / 60_000 {
        0 => return "under a minute ago".into(),
        minutes @ ..120 => (minutes, "minute"),
        minutes @ ..2880 => (minutes / 60, "hour"),
        minutes => (minutes / 1440, "day"),
    };
    format!("{} ago", count(number as usize, unit))
}
