//! CORA edits JSON with comments, trailing commas and a byte order mark, but each host reads only some of those.

use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::Host;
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
    let error = parse_to_ast(without_mark(source), &CollectOptions::default(), &options).err()?;
    let is_comment = matches!(error.kind(), jsonc_parser::errors::ParseErrorKind::CommentsNotAllowed);
    Some(text::relaxed_not_read(host, is_comment, error.line_display()))
}
