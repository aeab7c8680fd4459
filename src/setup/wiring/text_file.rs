//! Blocks of whole lines in a user's TOML or Markdown. Cutting a block exactly undoes appending it.

use std::ops::Range;

use cora_base::{json::without_mark, text::line_at};
use toml_edit::Item;

use super::messages as text;

pub fn line_end(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}

/// Adds a block after a blank line. A file that had no final line end has none afterwards.
pub fn append(text: &str, block: &str) -> String {
    let end = line_end(text);
    let block = block.trim_end().replace('\n', end);
    match without_mark(text) {
        "" => format!("{text}{block}{end}"),
        _ if text.ends_with('\n') => format!("{text}{end}{block}{end}"),
        // A line feed would join the file's last carriage return, and be cut with it.
        _ if text.ends_with('\r') => format!("{text}\r\n\r\n{block}"),
        _ => format!("{text}{end}{end}{block}"),
    }
}

pub fn replace(text: &str, range: Range<usize>, block: &str) -> String {
    format!("{}{}{}", &text[..range.start], block.trim_end().replace('\n', line_end(text)), &text[range.end..])
}

/// Takes out a block, its line end and the blank line before it.
pub fn cut(text: &str, range: Range<usize>) -> String {
    let (before, rest) = (&text[..range.start], &text[range.end..]);
    let after = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix('\n')).unwrap_or(rest);
    let shorter = without_line_end(before);
    let before = if shorter.ends_with('\n') { shorter } else { before };
    if rest.is_empty() { without_line_end(before).into() } else { format!("{before}{after}") }
}

/// From the first mark to the end of the second. One without the other is a fault.
pub fn section(source: &str, open: &str, close: &str) -> Result<Option<Range<usize>>, String> {
    match (source.find(open), source.rfind(close)) {
        (None, None) => Ok(None),
        (Some(start), _) => match source[start..].find(close) {
            Some(length) => Ok(Some(start..start + length + close.len())),
            None => Err(text::lone_mark(close, line_at(source, start))),
        },
        (None, Some(end)) => Err(text::lone_mark(open, line_at(source, end))),
    }
}

/// The lines of a table and of each table in it, last first. Nothing for one that has no header of its own.
pub fn table_blocks(source: &str, item: &Item) -> Vec<Range<usize>> {
    let Some(table) = item.as_table() else { return Vec::new() };
    let mut blocks: Vec<_> = table.iter().flat_map(|(_, inner)| table_blocks(source, inner)).collect();
    if let Some(header) = table.span().filter(|_| !table.is_implicit() && !table.is_dotted()) {
        let ends = table.get_values().into_iter().filter_map(|(_, value)| Some(value.span()?.end));
        let end = ends.max().unwrap_or(header.end);
        blocks.push(header.start..source[end..].find(['\r', '\n']).map_or(source.len(), |length| end + length));
    }
    blocks.sort_by_key(|block| std::cmp::Reverse(block.start));
    blocks
}

fn without_line_end(text: &str) -> &str {
    text.strip_suffix("\r\n").or_else(|| text.strip_suffix('\n')).unwrap_or(text)
}
