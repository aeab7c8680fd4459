//! An edit as a host announces it, and the files as it would leave them.

mod patch;
mod replace;
mod update;

use cora_base::{path::Path, system::System};
use serde::Serialize;

use self::patch::Operation;
pub use self::replace::{Matching, Replacement};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Edit {
    /// Claude Code's Write and Gemini's `write_file`.
    Write { path: Path, content: String },
    /// Claude Code's Edit and Gemini's `replace`.
    Replace { path: Path, replacement: Replacement },
    /// Codex's `apply_patch`, whose paths start from `cwd`.
    Patch { cwd: Path, text: String },
    /// An edit in a form that CORA does not apply, such as NotebookEdit. `text` is what it brings.
    Opaque { path: Path, text: String },
}

/// What an edit does to one file.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Where the file ends up.
    pub path: Path,
    pub moved_from: Option<Path>,
    /// The text on disk, at `moved_from` for a move. Absent where there is no file or it cannot be read.
    pub before: Option<String>,
    pub after: After,
}

#[derive(Clone, Debug, PartialEq)]
pub enum After {
    Text(String),
    Deleted,
    /// The result cannot be computed. `text` is all that the edit brings or takes away.
    Unknown {
        text: String,
        cause: Cause,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The text to replace is not in the file.
    NoMatch,
    /// With the system's words for it.
    Unreadable(String),
    UnknownForm,
}

impl Edit {
    /// Each file that the edit touches. The files on disk must still be as the edit finds them.
    pub fn changes(&self, system: &dyn System) -> Vec<Change> {
        match self {
            Self::Write { path, content } => vec![overwrite(system, path.clone(), After::Text(content.clone()))],
            Self::Replace { path, replacement } => {
                let text = || format!("{}\n{}", replacement.old, replacement.new);
                vec![modify(system, path.clone(), text, |before| replacement.apply(before).ok_or(Cause::NoMatch))]
            }
            Self::Patch { cwd, text } => {
                patch::parse(text).into_iter().map(|(path, operation)| operate(system, cwd, path, operation)).collect()
            }
            Self::Opaque { path, text } => {
                vec![modify(system, path.clone(), || text.clone(), |_| Err(Cause::UnknownForm))]
            }
        }
    }

    /// Each path that the edit writes or removes, both ends of a move included. It reads no file.
    pub fn paths(&self) -> Vec<Path> {
        match self {
            Self::Write { path, .. } | Self::Replace { path, .. } | Self::Opaque { path, .. } => vec![path.clone()],
            Self::Patch { cwd, text } => {
                let named =
                    patch::parse(text).into_iter().flat_map(|(path, operation)| [Some(path), operation.move_to]);
                named.flatten().map(|path| cwd.join(path)).collect()
            }
        }
    }

    /// As `paths`, without the place that a file is moved from.
    pub fn destinations(&self) -> Vec<Path> {
        let Self::Patch { cwd, text } = self else { return self.paths() };
        patch::parse(text).into_iter().map(|(path, operation)| cwd.join(operation.move_to.unwrap_or(path))).collect()
    }
}

impl After {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

fn operate(system: &dyn System, cwd: &Path, path: &str, operation: Operation) -> Change {
    let path = cwd.join(path);
    let text = || operation.body.join("\n");
    let change = match operation.kind {
        patch::OperationKind::Delete => overwrite(system, path, After::Deleted),
        patch::OperationKind::Add => match operation.content() {
            Some(content) => overwrite(system, path, After::Text(content)),
            None => modify(system, path, text, |_| Err(Cause::UnknownForm)),
        },
        patch::OperationKind::Update => modify(system, path, text, |before| {
            let hunks = operation.hunks().ok_or(Cause::UnknownForm)?;
            before.and_then(|before| update::apply(before, &hunks)).ok_or(Cause::NoMatch)
        }),
    };
    match operation.move_to.map(|to| cwd.join(to)) {
        Some(to) if to != change.path => Change { path: to, moved_from: Some(change.path.clone()), ..change },
        _ => change,
    }
}

/// For an edit whose result does not depend on the file.
fn overwrite(system: &dyn System, path: Path, after: After) -> Change {
    Change { before: system.read_text(&path).ok().flatten(), path, moved_from: None, after }
}

fn modify(
    system: &dyn System,
    path: Path,
    text: impl FnOnce() -> String,
    apply: impl FnOnce(Option<&str>) -> Result<String, Cause>,
) -> Change {
    let (result, before) = match system.read_text(&path) {
        Ok(before) => (apply(before.as_deref()), before),
        Err(cause) => (Err(Cause::Unreadable(cause)), None),
    };
    let after = result.map_or_else(|cause| After::Unknown { text: text(), cause }, After::Text);
    Change { path, moved_from: None, before, after }
}
