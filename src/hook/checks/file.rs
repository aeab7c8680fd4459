//! The kinds that judge one file: `write`, `ids`, `secrets` and `size`. Each reports only what is new in it.

use std::borrow::Cow;
use std::collections::HashSet;

use cora_base::{json, system::System};
use cora_model::config::{Active, CheckAction, CheckKind, spelling};
use cora_model::secrets;

use super::report::{Failure, Finding, Report};
use super::{ids, messages as text, place::Place};

pub const WARN_AT: u64 = 1 << 20;
pub const DENY_AT: u64 = 5 << 20;
/// A NUL among this many first bytes marks a file as binary.
const SNIFFED_BYTES: usize = 2048;

pub struct File<'a> {
    pub place: Place,
    /// Where it lay before a move.
    pub old_place: Option<Place>,
    pub before: Option<Content<'a>>,
    pub after: Content<'a>,
    /// `after` is only the text that an edit brings, since the result could not be computed.
    pub is_partial: bool,
}

pub struct Content<'a> {
    pub size: u64,
    /// Absent for a binary file, and where no check needs it.
    pub text: Option<Cow<'a, str>>,
}

pub fn judge(system: &dyn System, checks: &[&Active], file: &File) -> Report {
    let mut report = Report::default();
    for check in checks.iter().filter(|check| file.place.is_covered_by(check)) {
        // What moves in from where the check does not look is new to it.
        let was_covered = file.old_place.as_ref().is_none_or(|place| place.is_covered_by(check));
        let before = file.before.as_ref().filter(|_| was_covered);
        let old = before.and_then(|before| before.text.as_deref());
        let way = &file.place.way;
        let found = match (check.kind, file.after.text.as_deref()) {
            _ if judges_path_alone(check) => Ok(Some(Finding::new(check, way, text::written(way), text::LEAVE_ALONE))),
            (CheckKind::Secrets, Some(new)) => Ok(new_secrets(check, file, old, new)),
            _ if file.is_partial => Ok(None),
            (CheckKind::Size, _) => Ok(growth(check, way, before.map_or(0, |before| before.size), file.after.size)),
            (CheckKind::Write, Some(new)) => lost_pattern(system, check, way, old, new),
            (CheckKind::Ids, Some(new)) => ids::judge(system, check, way, &tidy(old.unwrap_or_default()), &tidy(new)),
            _ => Ok(None),
        };
        match found {
            Ok(finding) => report.findings.extend(finding),
            Err(cause) => report.failures.push(Failure::new(check, text::unchecked(way, &cause))),
        }
    }
    report
}

/// Asking git for what a file was takes time, and only a changed ID can show by the comparison alone.
pub fn past_matters(system: &dyn System, checks: &[&Active], file: &File) -> bool {
    checks.iter().any(|check| check.kind == CheckKind::Ids && file.place.is_covered_by(check))
        || !judge(system, checks, file).findings.is_empty()
}

pub fn needs_text(check: &Active) -> bool {
    matches!(check.kind, CheckKind::Secrets | CheckKind::Ids) || check.fields.require.is_some()
}

pub fn judges_path_alone(check: &Active) -> bool {
    check.kind == CheckKind::Write && check.fields.require.is_none()
}

impl<'a> Content<'a> {
    pub fn of(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        let size = text.len() as u64;
        // A byte order mark of UTF-16, which is what `>` writes in Windows PowerShell, reads as these two.
        if let Some(wide) = text.strip_prefix("\u{fffd}\u{fffd}") {
            return Self { size, text: Some(wide.replace('\0', "").into()) };
        }
        Self { size, text: (!is_binary(text.as_bytes())).then_some(text) }
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        let is_wide = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let text = (is_wide || !is_binary(bytes)).then(|| Self::of(String::from_utf8_lossy(bytes).into_owned()).text);
        Self { size: bytes.len() as u64, text: text.flatten() }
    }
}

fn is_binary(bytes: &[u8]) -> bool {
    bytes[..bytes.len().min(SNIFFED_BYTES)].contains(&0)
}

/// A pattern sees the same text however the file was saved.
fn tidy(text: &str) -> String {
    json::without_mark(text).replace("\r\n", "\n")
}

fn lost_pattern(
    system: &dyn System,
    check: &Active,
    way: &str,
    old: Option<&str>,
    new: &str,
) -> Result<Option<Finding>, String> {
    let Some(pattern) = &check.fields.require else { return Ok(None) };
    let holds = |text| pattern.is_in(&tidy(text), system);
    // An empty file has not yet gone without it.
    let is_lost = !holds(new)? && old.filter(|old| !old.trim().is_empty()).map_or(Ok(true), holds)?;
    Ok(is_lost.then(|| Finding::new(check, way, text::lacks_pattern(way), &text::add_pattern(pattern.as_str()))))
}

fn new_secrets(check: &Active, file: &File, old: Option<&str>, new: &str) -> Option<Finding> {
    let mut found = secrets::find(new);
    found.retain(|secret| !check.fields.allow.iter().flatten().any(|rule| *rule == secret.rule));
    if let Some(old) = old.filter(|_| !found.is_empty()) {
        let known: HashSet<String> = secrets::find(old).iter().map(|secret| secret.value(old)).collect();
        found.retain(|secret| !known.contains(&secret.value(new)));
    }
    let line = |at| (!file.is_partial).then(|| memchr::memchr_iter(b'\n', &new.as_bytes()[..at]).count() + 1);
    let sites = found.iter().map(|secret| text::secret_site(&spelling(secret.rule), line(secret.span.start)));
    let way = &file.place.way;
    (!found.is_empty()).then(|| Finding::new(check, way, text::secrets(way, sites), text::REMOVE_SECRET))
}

/// A file is reported when it crosses a limit, not for staying above one.
fn growth(check: &Active, way: &str, old: u64, new: u64) -> Option<Finding> {
    let limits = [
        (check.fields.deny_at.unwrap_or(DENY_AT), check.action()),
        (check.fields.warn_at.unwrap_or(WARN_AT), CheckAction::Warn),
    ];
    let (limit, action) = limits.into_iter().find(|(limit, _)| new >= *limit).filter(|(limit, _)| old < *limit)?;
    Some(Finding { action, ..Finding::new(check, way, text::too_large(way, new, limit), text::KEEP_OUT_OF_GIT) })
}
