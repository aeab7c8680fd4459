//! Puts one piece of text in the place of another, matching as loosely as the host does.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Replacement {
    /// Empty to create the file.
    pub old: String,
    pub new: String,
    /// `replace_all` in Claude Code, `allow_multiple` in Gemini.
    pub all: bool,
    pub matching: Matching,
}

/// What a host tries when the text is not in the file as it stands. Both let LF match CRLF.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Matching {
    /// Claude Code: straight quotes match curly ones.
    Quotes,
    /// Gemini: whole lines match under any indentation.
    Indentation,
}

impl Replacement {
    /// Absent where the text is not found.
    pub fn apply(&self, before: Option<&str>) -> Option<String> {
        if self.old.is_empty() {
            return Some(self.new.clone());
        }
        let before = before?;
        let [text, old, new] = [before, &self.old, &self.new].map(|text| text.replace("\r\n", "\n"));
        let after = match self.matching {
            Matching::Quotes => self.with_any_quotes(&text, &old, &new),
            Matching::Indentation => self.with_any_indentation(&text, &old, &new),
        }?;
        let is_crlf = (before.len() - text.len()) * 2 > text.matches('\n').count();
        Some(if is_crlf { after.replace('\n', "\r\n") } else { after })
    }

    fn with_any_quotes(&self, text: &str, old: &str, new: &str) -> Option<String> {
        let found = if text.contains(old) { old } else { find_with_any_quotes(text, old)? };
        // Claude Code takes the line's end away with text that it deletes.
        let with_line_end = format!("{found}\n");
        let takes_line_end = new.is_empty() && !found.ends_with('\n') && text.contains(&with_line_end);
        Some(text.replacen(if takes_line_end { &with_line_end } else { found }, new, self.limit()))
    }

    fn with_any_indentation(&self, text: &str, old: &str, new: &str) -> Option<String> {
        let (count, after) = match text.matches(old).count() {
            0 => replace_lines(text, old, new),
            count => (count, text.replace(old, new)),
        };
        // Otherwise Gemini has a model repair the edit, to an end that nothing here foretells.
        (1..=self.limit()).contains(&count).then_some(after)
    }

    fn limit(&self) -> usize {
        if self.all { usize::MAX } else { 1 }
    }
}

/// The file's own spelling of `wanted`.
fn find_with_any_quotes<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    let straight = |text: &str| text.replace(['\u{2018}', '\u{2019}'], "'").replace(['\u{201c}', '\u{201d}'], "\"");
    let plain = straight(text);
    let skipped = plain[..plain.find(&straight(wanted))?].chars().count();
    let mut bounds = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    Some(&text[bounds.nth(skipped)?..bounds.nth(wanted.chars().count() - 1)?])
}

/// Replaces each run of lines that equals `old` but for the space around each line, and counts them.
fn replace_lines(text: &str, old: &str, new: &str) -> (usize, String) {
    // With a mark at both ends of each line, a search of the text finds whole lines alone, in linear time.
    let trimmed = |text: &str| text.split('\n').flat_map(|line| ["\r", line.trim(), "\n"]).collect::<String>();
    let (plain, wanted) = (trimmed(text), trimmed(old));
    let mut lines = text.split_inclusive('\n');
    let (mut count, mut after, mut searched) = (0, String::new(), 0);
    for (at, _) in plain.match_indices(&wanted) {
        after.extend(lines.by_ref().take(plain[searched..at].matches('\n').count()));
        let replaced: String = lines.by_ref().take(old.split('\n').count()).collect();
        after += &indented(new, indentation(&replaced));
        if !new.is_empty() && replaced.ends_with('\n') && !after.ends_with('\n') {
            after.push('\n');
        }
        (count, searched) = (count + 1, at + wanted.len());
    }
    after.extend(lines);
    (count, after)
}

fn indented(text: &str, wanted: &str) -> String {
    let own = indentation(text);
    let line = |line: &str| match line.trim() {
        "" => String::new(),
        _ => format!("{wanted}{}", line.strip_prefix(own).unwrap_or(line.trim_start())),
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

fn indentation(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches([' ', '\t']).len()]
}
