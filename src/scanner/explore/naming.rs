//! An opener's name, which a new row or a renamed class does not change.

use cora_base::text::{is_among, plain};

use super::{Trigger, TriggerKind};
use crate::page::words;

const MOST_LETTERS: usize = 60;
/// With no source to tell a row's data from its markup, only such a first word is taken for markup.
const COMMANDS: &str = "action actions add archive assign copy delete details download duplicate edit expand info \
    invite manage menu more move open options preview remove rename reply select settings share show toggle update view";

/// Of an opener's own tag, or a caller's.
pub struct WrittenTag {
    pub file: String,
    /// The opening tag, and the text up to the next closing tag.
    pub text: String,
}

pub fn name_of(trigger: &Trigger, is_in_row: bool, written: &[WrittenTag]) -> String {
    // A list may have only one row today, so a name with data in it is cut in the same way.
    let has_data = trigger.kind != TriggerKind::Tab && written.iter().any(|tag| tag.text.contains('{'));
    let label = match written_words(trigger, written, is_in_row) {
        in_row if is_in_row || has_data && !in_row.is_empty() => in_row,
        _ => label(&trigger.name),
    };
    match trigger.kind {
        _ if label.is_empty() => stand_in(trigger, written),
        TriggerKind::Tab => format!("{label} tab"),
        _ => label,
    }
}

/// Without numbers, which are counts and dates more often than not.
pub fn label(name: &str) -> String {
    let has_word = |part: &&str| part.chars().any(char::is_alphabetic);
    let is_number = |part: &&str| !has_word(part) && part.contains(|letter: char| letter.is_numeric());
    let label = name.split_whitespace().filter(|part| !is_number(part)).collect::<Vec<_>>().join(" ");
    plain(label.chars().take(MOST_LETTERS).collect::<String>().trim())
}

fn written_words(trigger: &Trigger, written: &[WrittenTag], is_in_row: bool) -> String {
    if trigger.kind == TriggerKind::Clickable {
        return String::new();
    }
    let in_source: Vec<_> = written.iter().flat_map(|tag| words(&literal_parts(&tag.text))).collect();
    let is_markup = |(at, part): &(usize, &str)| {
        let said = words(part);
        let is_command = is_in_row && *at == 0 && said.len() == 1 && is_among(&said[0], COMMANDS);
        !said.is_empty() && (is_command || said.iter().all(|word| in_source.contains(word)))
    };
    // Data follows the words of the markup, and may hold one of them by chance.
    let name = label(&trigger.name);
    let parts = name.split_whitespace().enumerate().take_while(is_markup);
    label(&parts.map(|(_, part)| part).collect::<Vec<_>>().join(" "))
}

/// Without what `${…}` and `{{…}}` insert, and without `{order.name}`, whose words may be in the data by chance.
fn literal_parts(source: &str) -> String {
    let is_path = |part: &str| part.chars().all(|letter| letter.is_alphanumeric() || " ._?".contains(letter));
    let mut parts = source.split('{');
    let first = parts.next().unwrap_or_default();
    let rest =
        parts.map(|part| part.split_once('}').filter(|(inner, _)| is_path(inner)).map_or(part, |(_, after)| after));
    // An attribute's name is no text of the page either.
    let text = [first].into_iter().chain(rest).collect::<Vec<_>>().join(" ");
    text.split_whitespace()
        .map(|word| word.split_once('=').map_or(word, |(_, value)| value))
        .collect::<Vec<_>>()
        .join(" ")
}

fn stand_in(trigger: &Trigger, written: &[WrittenTag]) -> String {
    let kind = if trigger.role.is_empty() { &trigger.tag } else { &trigger.role };
    // A shared `Button` says less than the file that uses it.
    let names = written.last().into_iter().flat_map(|tag| tag.file.rsplit('/'));
    let mut stems = names.filter_map(|name| name.split('.').next());
    match stems.find(|stem| !is_among(stem, "index page +page")) {
        Some(stem) => plain(&format!("{kind} in {stem}")),
        None => plain(kind),
    }
}

/// A command has a few words. More are a record's.
pub fn is_long(name: &str) -> bool {
    name.split_whitespace().count() > 4
}
