//! What can be wrong with a check that has the right shape.

use cora_base::system::System;

use super::CheckKind::{self, Command, Ids, Paths, Prompt, Secrets, Size, Write};
use super::{Active, Check, CheckEntry, Preset, active, messages as text, spelling};
use crate::config::Config;

/// The message names the check.
pub fn first_fault(system: &dyn System, config: &Config) -> Option<String> {
    if config.checks.is_empty() {
        return None;
    }
    let active = active(config);
    config.checks.iter().find_map(|(name, entry)| {
        let fault = match (entry, active.iter().find(|check| check.name == *name)) {
            (CheckEntry::On(own), Some(check)) => {
                misplaced(own, check.kind).or_else(|| bad_pattern(system, own)).or_else(|| bad_value(check))
            }
            (CheckEntry::On(_), None) => mistyped(name).or_else(|| Some(text::NO_KIND.into())),
            (CheckEntry::Off(_), _) => mistyped(name),
        };
        fault.map(|fault| text::in_check(name, &fault))
    })
}

fn mistyped(name: &str) -> Option<String> {
    let known = Preset::of(name)?.checks();
    (!known.contains_key(name)).then(|| text::not_in_preset(name, known.keys().map(String::as_str)))
}

/// A field that would do nothing in a check of this kind.
fn misplaced(own: &Check, kind: CheckKind) -> Option<String> {
    const ON_FILES: &[CheckKind] = &[Write, Ids, Secrets, Size, Command, Paths];
    let fields: [(&str, bool, &[CheckKind]); 19] = [
        ("files", own.files.is_some(), ON_FILES),
        ("except", own.except.is_some(), ON_FILES),
        ("action", own.action.is_some(), ON_FILES),
        ("message", own.message.is_some(), ON_FILES),
        ("require", own.require.is_some(), &[Write]),
        ("pattern", own.pattern.is_some(), &[Ids]),
        ("skip", own.skip.is_some(), &[Ids]),
        ("allow", own.allow.is_some(), &[Secrets]),
        ("warnAt", own.warn_at.is_some(), &[Size]),
        ("denyAt", own.deny_at.is_some(), &[Size]),
        ("run", own.run.is_some(), &[Command]),
        ("root", own.root.is_some(), &[Command]),
        ("maxLines", own.max_lines.is_some(), &[Command]),
        ("timeout", own.timeout.is_some(), &[Command]),
        ("minPaths", own.min_paths.is_some(), &[Paths]),
        ("missingRatio", own.missing_ratio.is_some(), &[Paths]),
        ("rules", own.rules.is_some(), &[Prompt]),
        ("from", own.from.is_some(), &[Prompt]),
        ("max", own.max.is_some(), &[Prompt]),
    ];
    let (field, ..) = fields.into_iter().find(|(_, is_set, kinds)| *is_set && !kinds.contains(&kind))?;
    Some(text::misplaced(field, &spelling(kind)))
}

/// Only the user's own patterns are compiled here. A preset's wait until a file needs them.
fn bad_pattern(system: &dyn System, own: &Check) -> Option<String> {
    [("require", &own.require), ("pattern", &own.pattern), ("skip", &own.skip)].into_iter().find_map(
        |(field, pattern)| match pattern.as_ref()?.group_names(system) {
            Err(cause) => Some(text::bad_pattern(field, &cause)),
            Ok(names) => {
                (field == "pattern" && !names.iter().any(|name| name == "id")).then(|| text::NO_ID_GROUP.into())
            }
        },
    )
}

fn bad_value(Active { kind, fields, .. }: &Active) -> Option<String> {
    let program = fields.run.iter().flatten().next().filter(|program| !program.is_empty());
    let faults = [
        (*kind == Ids && fields.pattern.is_none(), text::NO_PATTERN),
        (*kind == Command && program.is_none(), text::NO_PROGRAM),
        (*kind == Prompt && fields.rules.is_none() && fields.from.is_none(), text::NO_RULES),
        (fields.files.as_ref().is_some_and(Vec::is_empty), text::NO_FILES),
        (fields.warn_at.zip(fields.deny_at).is_some_and(|(warn, deny)| warn > deny), text::WARNS_TOO_LATE),
        (fields.warn_at == Some(0) || fields.deny_at == Some(0), text::NO_SIZE),
        (fields.timeout.is_some_and(|seconds| seconds <= 0.0 || seconds > 500.0), text::BAD_TIMEOUT),
        (fields.missing_ratio.is_some_and(|ratio| ratio <= 0.0 || ratio > 1.0), text::BAD_RATIO),
    ];
    faults.into_iter().find(|(holds, _)| *holds).map(|(_, fault)| fault.into())
}
