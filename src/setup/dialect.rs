//! CORA edits JSON with comments, trailing commas and a byte order mark, but each host reads only some of those.

use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use serde_json::Value;

use crate::host::Host;
use crate::{json::without_mark, messages::setup as text, path::Path};

/// Why the host would ignore a file that CORA can read.
pub fn fault(host: Host, path: &Path, source: &str) -> Option<String> {
    if path.extension() != "json" {
        return None;
    }
    if host != Host::Claude && without_mark(source) != source {
        return Some(text::mark_not_read(host));
    }
    let options =
        ParseOptions { allow_comments: host == Host::Gemini, allow_trailing_commas: false, ..Default::default() };
    let Err(error) = parse_to_ast(without_mark(source), &CollectOptions::default(), &options) else {
        return codex_fault(&serde_json::from_str(source).ok()?).filter(|_| host == Host::Codex);
    };
    let is_comment = matches!(error.kind(), jsonc_parser::errors::ParseErrorKind::CommentsNotAllowed);
    Some(text::relaxed_not_read(host, is_comment, error.line_display()))
}

/// Codex drops the whole file for one key or hook that it does not understand.
fn codex_fault(file: &Value) -> Option<String> {
    let stray = file.as_object()?.keys().find(|key| !["hooks", "description"].contains(&key.as_str()));
    stray.map(|key| text::stray_key(key)).or_else(|| {
        let (event, _) = file["hooks"].as_object()?.iter().find(|(_, groups)| has_malformed_hook(groups))?;
        Some(text::malformed_hook(event))
    })
}

fn has_malformed_hook(groups: &Value) -> bool {
    let mut hooks = groups.as_array().into_iter().flatten().filter_map(|group| group["hooks"].as_array()).flatten();
    hooks.any(|hook| {
        let has_timeout = hook["timeout"].is_null() || hook["timeout"].is_u64();
        !hook["type"].is_string() || (hook["type"] == "command" && !(hook["command"].is_string() && has_timeout))
    })
}
