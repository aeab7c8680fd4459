//! The code with which a user approves one edit, on a host that cannot ask.

use cora_base::{digest::digest, path::Path};
use cora_model::{edit::Edit, event::Tool};

const CODE_LENGTH: usize = 8;

/// The same for the same call in the same session, and for no other.
pub fn code(session: &str, tool: &Tool, cwd: &Path) -> String {
    let call = match tool {
        // Codex announces `apply_patch <<EOF` as a command and then as a patch, and one approval must pass both.
        Tool::Edit(Edit::Patch { cwd, text }) => format!("{cwd}\0{}", patch_of(text).unwrap_or(text)),
        Tool::Shell { command } => match lone_patch(command) {
            Some((folder, patch)) => format!("{}\0{patch}", cwd.join(folder)),
            None => format!("{cwd}\0\0{command}"),
        },
        Tool::Edit(edit) => serde_json::to_string(edit).unwrap_or_default(),
        Tool::Spawn { brief: text, .. } | Tool::HandBack { report: text } => text.clone(),
        _ => String::new(),
    };
    digest(format!("{session}\0{call}"))[..CODE_LENGTH].to_ascii_uppercase()
}

/// The codes that a prompt approves, each on a line of its own as `cora allow CODE`.
pub fn codes(prompt: &str) -> Vec<String> {
    let code = |line: &str| {
        // People copy the phrase with the marks that the agent put around it.
        let mut words =
            line.trim_matches(|mark: char| mark.is_whitespace() || "`\"'*.".contains(mark)).split_whitespace();
        let mut says = |wanted: &str| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted));
        let code = (says("cora") && says("allow")).then(|| words.next()).flatten()?;
        let is_code = code.len() == CODE_LENGTH && code.bytes().all(|byte| byte.is_ascii_hexdigit());
        (is_code && words.next().is_none()).then(|| code.to_ascii_uppercase())
    };
    prompt.lines().filter_map(code).collect()
}

/// The folder and the patch of a command that does nothing but apply it.
fn lone_patch(command: &str) -> Option<(&str, &str)> {
    let (first_line, rest) = command.trim().split_once('\n')?;
    let (folder, call) = match first_line.strip_prefix("cd ") {
        Some(line) => line.split_once("&&")?,
        None => (".", first_line),
    };
    let (program, delimiter) = call.split_once("<<")?;
    let (folder, delimiter) = (folder.trim().trim_matches(['"', '\'']), delimiter.trim().trim_matches(['"', '\'']));
    let (body, last_line) = rest.rsplit_once('\n')?;
    let is_lone = program.trim() == "apply_patch"
        && !folder.contains([';', '|', '&', '$', '`', '<', '>'])
        && last_line == delimiter
        && body.lines().all(|line| line != delimiter);
    Some((folder, patch_of(body)?)).filter(|_| is_lone)
}

fn patch_of(text: &str) -> Option<&str> {
    text.get(text.find("*** Begin Patch")?..text.rfind("*** End Patch")?)
}
