//! What `cora doctor` says of any host. A failure gives its cause on one line and its remedy on the next.

use cora_base::text::plain;
use serde::Serialize;
use tsify::Tsify;

use super::installation::{Installation, Scope};
use crate::HostName;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[tsify(rename = "DoctorFinding")]
pub struct Finding {
    pub failed: bool,
    /// Ready to print, with the remedy where there is one.
    pub text: String,
}

pub const INDENT: &str = "        ";

pub fn ok(text: &str) -> Finding {
    Finding { failed: false, text: format!("  ok    {}", plain(text)) }
}

pub fn note(text: &str) -> Finding {
    Finding { failed: false, text: format!("  note  {}", plain(text)) }
}

pub fn failure(cause: &str, remedy: &str) -> Finding {
    Finding { failed: true, text: format!("  FAIL  {}\n{INDENT}{}", plain(cause), plain(remedy)) }
}

pub fn reset(cora: &str, host: HostName, scope: Scope) -> String {
    format!("{cora} init {} --force", scope.flags(host))
}

pub fn unreadable(file: &str, cause_and_remedy: &str) -> Finding {
    let (cause, remedy) = cause_and_remedy.rsplit_once(". ").unwrap_or((cause_and_remedy, ""));
    failure(&format!("{file}: {cause}."), remedy)
}

pub fn hooks_off(key: &str, file: &str) -> Finding {
    failure(
        &format!("`{key}` in {file} turns CORA's hooks off."),
        "Remove that setting, or ask whoever manages the file.",
    )
}

pub fn server_off(key: &str, file: &str) -> Finding {
    failure(
        &format!("`{key}` in {file} keeps CORA's tools from the fixer."),
        "Take CORA out of that setting, or remove it.",
    )
}

/// One of CORA's entries was changed so that it no longer does its job.
pub fn broken(file: &str, how: &str, installation: &Installation, cora: &str) -> Finding {
    failure(&format!("In {file}, {how}."), &format!("Run `{}`.", reset(cora, installation.host, installation.scope)))
}
