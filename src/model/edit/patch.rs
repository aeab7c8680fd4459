//! Reads a Codex patch. It takes more than Codex does, so that no file of a patch that Codex applies goes unseen.

pub struct Operation<'a> {
    pub kind: OperationKind,
    pub move_to: Option<&'a str>,
    /// The lines between this operation's header and the next.
    pub body: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OperationKind {
    Add,
    Delete,
    Update,
}

#[derive(Default)]
pub struct Hunk<'a> {
    /// A line that comes before the hunk: `@@ function Hero() {`.
    pub anchor: Option<&'a str>,
    pub lines: Vec<(Mark, &'a str)>,
    pub at_end: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Context,
    Removed,
    Added,
}

const HEADERS: [(&str, OperationKind); 3] = [
    ("*** Add File: ", OperationKind::Add),
    ("*** Delete File: ", OperationKind::Delete),
    ("*** Update File: ", OperationKind::Update),
];

/// Each operation with its path as written. What stands outside them, such as a here-document's wrapper, is skipped.
pub fn parse(text: &str) -> Vec<(&str, Operation<'_>)> {
    let mut operations: Vec<(&str, Operation)> = Vec::new();
    let mut is_open = false;
    for line in text.lines() {
        let open = operations.last_mut().filter(|_| is_open).map(|(_, operation)| operation);
        // Inside an update, a leading space makes a context line of what would be a header.
        let in_update = open.as_ref().is_some_and(|operation| operation.kind == OperationKind::Update);
        let marker = if in_update { line.trim_end() } else { line.trim() };
        if let Some((path, kind)) = HEADERS.iter().find_map(|(start, kind)| Some((marker.strip_prefix(start)?, *kind)))
        {
            operations.push((path, Operation { kind, move_to: None, body: Vec::new() }));
            is_open = true;
        } else if marker == "*** End Patch" {
            is_open = false;
        } else if let Some(operation) = open {
            match marker.strip_prefix("*** Move to: ") {
                Some(path) if in_update && operation.body.is_empty() => operation.move_to = Some(path),
                _ => operation.body.push(line),
            }
        }
    }
    // The last marker may be padded even after an update.
    if let Some((_, operation)) = operations.last_mut().filter(|_| is_open)
        && let Some(end) = operation.body.iter().rposition(|line| line.trim() == "*** End Patch")
    {
        operation.body.truncate(end);
    }
    operations
}

impl<'a> Operation<'a> {
    /// The text of an added file.
    pub fn content(&self) -> Option<String> {
        self.body.iter().try_fold(String::new(), |content, line| Some(content + line.strip_prefix('+')? + "\n"))
    }

    /// The hunks of an update.
    pub fn hunks(&self) -> Option<Vec<Hunk<'a>>> {
        let mut hunks = vec![Hunk::default()];
        for line in &self.body {
            let marker = line.trim_end();
            let hunk = hunks.last_mut()?;
            if marker == "@@" || marker.starts_with("@@ ") {
                hunks.push(Hunk { anchor: marker.strip_prefix("@@ "), ..Hunk::default() });
            } else if marker == "*** End of File" {
                hunk.at_end = true;
            } else if !(hunk.at_end && marker.is_empty()) {
                hunk.lines.push(marked(line)?);
            }
        }
        Some(hunks)
    }
}

fn marked(line: &str) -> Option<(Mark, &str)> {
    match line.split_at_checked(1) {
        Some((" ", text)) => Some((Mark::Context, text)),
        Some(("-", text)) => Some((Mark::Removed, text)),
        Some(("+", text)) => Some((Mark::Added, text)),
        _ => line.is_empty().then_some((Mark::Context, "")),
    }
}
