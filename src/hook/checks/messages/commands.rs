//! What `cora check` and `cora checks` print.

use cora_base::text::{count, nearest, plain};
use cora_model::config::{Active, CheckKind, spelling};

use super::size;
use crate::checks::{DENY_AT, WARN_AT};
use crate::guard::comments::Silenced;

/// Stands where a check's name would.
pub const COMMENT_RULE: &str = "suppressions";
pub const FIX_THE_CAUSE: &str = "Fix what the rule finds, and take the comment out.";
pub const REWRITE_HISTORY: &str =
    "It has been removed since, but the history still holds it. Revoke it, and rewrite the branch without it.";
pub const NO_PRESET: &str = "single checks";

pub fn line(fails: bool, check: &str, found: &str, advice: &str) -> String {
    format!("{} [{}] {found} {}", if fails { "error" } else { "warning" }, plain(check), plain(advice))
        .trim_end()
        .into()
}

pub fn suppression(file: &str, silenced: &Silenced) -> String {
    let rule = silenced.rule.as_deref().unwrap_or("every accessibility rule");
    plain(&format!("{file}:{} has a new or wider comment that silences {rule}.", silenced.line))
}

pub fn secrets_in_history(commit: &str, found: &str) -> String {
    format!("In commit {}, {found}", commit.get(..12).unwrap_or(commit))
}

pub fn summary(files: usize, checks: &[&str], errors: usize, warnings: usize) -> String {
    let checks = plain(&[&[COMMENT_RULE], checks].concat().join(", "));
    format!(
        "{} and {} in {}. Checked: {checks}.",
        count(errors, "error"),
        count(warnings, "warning"),
        count(files, "changed file")
    )
}

pub fn no_repository(root: &str) -> String {
    format!("{} is not in a git repository, so there is no diff to check. Run `cora check` in one.", plain(root))
}

pub fn unknown_base(base: &str) -> String {
    format!(
        "git knows no commit \"{}\". Check the name. In CI, fetch the base branch, and give it as origin/NAME.",
        plain(base)
    )
}

pub fn no_shared_commit(base: &str) -> String {
    format!(
        "\"{}\" and HEAD share no commit in this clone. If it is shallow, run `git fetch --unshallow` first.",
        plain(base)
    )
}

pub fn unknown_name(name: &str, known: Vec<String>) -> String {
    let nearest = plain(nearest(name, known.iter().map(String::as_str)).unwrap_or_default());
    format!(
        "No check or preset is named \"{}\". Did you mean `{nearest}`? `cora checks` lists them. \
         A check of the kind write, ids, command or prompt needs settings, so write it under `checks` in the config.",
        plain(name)
    )
}

pub fn preset_of_user(preset: &str) -> String {
    format!("Your user config turns on `{preset}`. Remove it there, or put `\"presets\": []` in this project's config.")
}

pub fn event(kind: CheckKind) -> &'static str {
    match kind {
        CheckKind::Write | CheckKind::Ids => "before an edit",
        CheckKind::Secrets | CheckKind::Size => "edit, commit, shell",
        CheckKind::Command => "after an edit",
        CheckKind::Paths => "subagent brief, report",
        CheckKind::Prompt => "prompt",
    }
}

pub fn does(check @ Active { fields, .. }: &Active) -> String {
    let globs =
        fields.files.as_ref().map(|globs| globs.iter().map(|glob| glob.as_str()).collect::<Vec<_>>().join(", "));
    let (files, action) = (globs.unwrap_or("any file".into()), spelling(check.action()));
    match check.kind {
        CheckKind::Write if fields.require.is_some() => format!("{action}: {files} without its required text"),
        CheckKind::Write => format!("{action}: a write of {files}"),
        CheckKind::Ids => format!("{action}: a duplicate or changed ID in {files}"),
        CheckKind::Secrets => format!("{action}: a new token or private key in {files}"),
        CheckKind::Size => {
            let (warn_at, deny_at) = (fields.warn_at.unwrap_or(WARN_AT), fields.deny_at.unwrap_or(DENY_AT));
            format!("{action}: {files} from {}; warn: from {}", size(deny_at), size(warn_at.min(deny_at)))
        }
        CheckKind::Command => format!("runs `{}` for {files}", fields.run.clone().unwrap_or_default().join(" ")),
        CheckKind::Paths => format!("{action}: paths that do not exist"),
        CheckKind::Prompt => match &fields.from {
            Some(from) => format!("suggests skills by the rules in {from}"),
            None => {
                format!("reminds or suggests by {}", count(fields.rules.as_ref().map_or(0, Vec::len), "keyword rule"))
            }
        },
    }
}
