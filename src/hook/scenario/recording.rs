//! A host's own events as a scenario. They come without their project, so its files are worked out from the edits.

use cora_base::{path::Path, world::Memory};
use cora_hosts::{HostName, Payload};
use cora_model::edit::{After, Edit};
use cora_model::event::{Kind, Outcome, Tool};
use serde_json::{Map, Value, json};

/// Gives a scenario's JSON, with a `raw` step for each event. An event may be wrapped as `{ "stdin": … }`.
pub fn of_recording(events: &[Value]) -> Value {
    let payloads: Vec<_> = events.iter().map(|event| Payload(event.get("stdin").unwrap_or(event).clone())).collect();
    // Some events look the same in every host, and pass for the first one's.
    let host = payloads.iter().map(HostName::of).find(|host| *host != HostName::default()).unwrap_or_default();
    let root = Path::new(super::USUAL_ROOT).join(payloads.iter().find_map(|it| it.text("cwd")).unwrap_or_default());
    let edits: Vec<_> = payloads.iter().map(|payload| edit_in(host, payload, &root)).collect();

    let (disk, mut files) = (Memory::default(), Map::new());
    for (path, text) in first_texts(edits.iter().flatten()) {
        disk.write(path, text);
        files.insert(path.shown_from(&root).into(), text.into());
    }
    let steps = payloads.iter().zip(&edits).map(|(payload, edit)| match edit {
        Some((edit, Some(outcome))) if !outcome.failed => {
            json!({ "raw": payload.0, "changes": apply(edit, &disk, &root) })
        }
        _ => json!({ "raw": payload.0 }),
    });
    json!({ "title": "A recording", "hosts": [host], "root": root, "files": files, "steps": steps.collect::<Value>() })
}

/// With its outcome, where the event comes after the tool.
type Seen = (Edit, Option<Outcome>);

fn edit_in(host: HostName, payload: &Payload, root: &Path) -> Option<Seen> {
    match host.event(payload, root)?.kind {
        Kind::BeforeTool(Tool::Edit(edit)) => Some((edit, None)),
        Kind::AfterTool(Tool::Edit(edit), outcome) => Some((edit, Some(outcome))),
        _ => None,
    }
}

/// Each file as the session found it: as the host gave it with its first edit, or else the text that this replaces.
fn first_texts<'a>(edits: impl Iterator<Item = &'a Seen>) -> impl Iterator<Item = (&'a Path, &'a str)> {
    let mut firsts: Vec<(&Path, Option<&str>, bool)> = Vec::new();
    for (edit, outcome) in edits {
        let (path, replaced) = match edit {
            Edit::Replace { path, replacement } => (path, Some(replacement.old.as_str()).filter(|old| !old.is_empty())),
            Edit::Write { path, .. } => (path, None),
            _ => continue,
        };
        let done = outcome.as_ref().filter(|outcome| !outcome.failed);
        let original = done.and_then(|outcome| outcome.original.as_deref());
        match firsts.iter_mut().find(|(known, ..)| *known == path) {
            None => firsts.push((path, original.or(replaced), done.is_some())),
            Some((_, text, is_changed @ false)) => (*text, *is_changed) = (original.or(*text), done.is_some()),
            Some(_) => {}
        }
    }
    firsts.into_iter().filter_map(|(path, text, _)| Some((path, text?)))
}

/// Where the result cannot be computed, any other text will do: the session looks only at whether a file changed.
fn apply(edit: &Edit, disk: &Memory, root: &Path) -> Map<String, Value> {
    let mut changes = Map::new();
    for change in edit.changes(disk) {
        let text = match change.after {
            After::Text(text) => Some(text),
            After::Deleted => None,
            After::Unknown { text, .. } => Some(change.before.unwrap_or_default() + &text),
        };
        for (path, text) in change.moved_from.map(|from| (from, None)).into_iter().chain([(change.path, text)]) {
            match &text {
                Some(text) => disk.write(&path, text.as_str()),
                None => disk.remove(&path),
            }
            changes.insert(path.shown_from(root).into(), text.into());
        }
    }
    changes
}
