//! What `inspect` says. Each text from outside is cut, so that all but the tree takes well under the limit.

use cora_base::text::{count, plain};

use super::tree::NameSource;
use crate::facts::ShortfallCause;
use crate::facts::tab_walk::{Concealment, FocusLoop, WayOut};

pub const MOST_NOTES: usize = 3;
const WORD_BYTES: usize = 30;
const NAME_BYTES: usize = 120;
const NOTE_BYTES: usize = 300;

pub const LEGEND: &str = "Each line: role \"name or text\" [states] tab=N file:line. A bare :line is in the file above. \
    Values of fields are not shown.";
pub const NOTHING_EXPOSED: &str = "A screen reader meets nothing here: it is empty, hidden, `aria-hidden` or inert.";
pub const NOT_EXPOSED: &str = "hidden from screen readers";
pub const UNREAD: &str = "content not read";

pub fn not_scanned(url: &str, reason: &str) -> String {
    format!("{} was not inspected: {}", path(url), cut(reason, 4 * NOTE_BYTES))
}

pub fn bad_selector(selector: &str) -> String {
    format!("{} is not a CSS selector. Give one such as \"main form\", or leave `selector` out.", quoted(selector))
}

pub fn no_match(selector: &str, url: &str) -> String {
    format!("{} matches nothing on {}. Add `steps` that show it, or leave `selector` out.", quoted(selector), path(url))
}

pub fn page(url: &str, title: &str) -> String {
    format!("Page {} {}", path(url), quoted(title))
}

pub fn narrowed(selector: &str, matches: usize) -> String {
    format!("Only {}: {}.", quoted(selector), count(matches, "element"))
}

pub fn folder(folder: &str) -> String {
    format!("Paths are from {}", path(folder))
}

pub fn notes(notes: &[String]) -> Vec<String> {
    let shown = notes.iter().take(MOST_NOTES).map(|note| format!("Note: {}", cut(note, NOTE_BYTES)));
    let rest = notes.len().saturating_sub(MOST_NOTES);
    shown.chain((rest > 0).then(|| format!("`scan` gives {}.", count(rest, "more note")))).collect()
}

pub fn no_walk(cause: Option<&ShortfallCause>) -> String {
    let cause = cause.map(|cause| format!(": {}", shortfall(cause))).unwrap_or_default();
    format!("The Tab order is unknown, so no stop is numbered{cause}.")
}

pub fn walk(stops: usize, unplaced: usize, cause: Option<&ShortfallCause>) -> String {
    let mut text = format!("Tab order: {} on the page, a frame counting as one.", count(stops, "stop"));
    if unplaced > 0 {
        text += &format!(" Of these, {unplaced} appeared only while tabbing and cannot be shown.");
    }
    text + &cause.map(|cause| format!(" The rest is unknown: {}.", shortfall(cause))).unwrap_or_default()
}

fn shortfall(cause: &ShortfallCause) -> String {
    match cause {
        ShortfallCause::Unguarded { error } | ShortfallCause::Failed { error } => cut(error, NOTE_BYTES),
        ShortfallCause::CopyDiffers | ShortfallCause::CopyLacksText => {
            "the copy of the page in which CORA presses keys showed other controls".into()
        }
        ShortfallCause::Limit { count, of } => format!("the walk stopped after {count} {}", word(of)),
        ShortfallCause::Blocked => "the focus could not get past a dialog or a trap".into(),
        ShortfallCause::NotAllowed => "the config does not allow those keys here".into(),
    }
}

pub fn focus_loop(round: &FocusLoop, stops: Option<(usize, usize)>) -> String {
    let way_out = match round.way_out {
        Some(WayOut::Escape) => "Escape leads out",
        Some(WayOut::AdvertisedKey) => "A key that the page names leads out",
        Some(WayOut::Control) => "One of its controls leads out, and Escape does not",
        Some(WayOut::ShiftTab) => "Only Shift+Tab leads out",
        None if round.has_untried_control => "Escape does not lead out, and not all of its controls were tried",
        None => "No key leads out",
    };
    let stays =
        stops.map_or("Tab does not move the focus".into(), |stops| format!("The focus stays on {}", tabs(stops)));
    format!("{stays}{}. {way_out}.", if round.in_dialog { ", in a dialog" } else { "" })
}

pub fn state(name: &str, value: &str) -> String {
    if value == "true" { name.into() } else { format!("{name}={}", word(value)) }
}

pub fn weak_name(source: NameSource) -> Option<&'static str> {
    match source {
        NameSource::Placeholder => Some("named by placeholder"),
        NameSource::Title => Some("named by title"),
        NameSource::Label | NameSource::Contents => None,
    }
}

pub fn unseen(how: Concealment) -> &'static str {
    match how {
        Concealment::Transparent => "transparent when focused",
        Concealment::OffScreen => "off screen when focused",
        Concealment::Clipped => "clipped when focused",
    }
}

pub fn repeats(number: usize, stops: Option<(usize, usize)>) -> String {
    format!("… {number} more like those above{}", stops.map(|stops| format!(" {}", tabs(stops))).unwrap_or_default())
}

pub fn left_out(repeats: usize, lines: usize, stops: usize) -> String {
    let cut = format!("{} with {}, for lack of room (see …)", count(lines, "line"), count(stops, "Tab stop"));
    let parts = [(repeats > 0).then(|| count(repeats, "repeat")), (lines > 0).then_some(cut)];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    if parts.is_empty() {
        return String::new();
    }
    format!("Left out: {}. `selector` narrows this to one part.\n", parts.join(", and "))
}

fn tabs((first, last): (usize, usize)) -> String {
    if first == last { format!("tab={first}") } else { format!("tab={first}-{last}") }
}

/// A page's text cannot close the quotes and go on as states or lines of its own.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", cut(&text.replace('\\', "\\\\").replace('"', "\\\""), NAME_BYTES))
}

/// A role, a tag or the value of a state. A page chooses these too.
pub fn word(text: &str) -> String {
    let is_word = text.chars().all(|each| each.is_alphanumeric() || matches!(each, '-' | ' '));
    if is_word { cut(text, WORD_BYTES) } else { quoted(text) }
}

pub fn path(path: &str) -> String {
    cut(path, NOTE_BYTES)
}

fn cut(text: &str, bytes: usize) -> String {
    let text = plain(text);
    let end = text.char_indices().map(|(at, _)| at).take_while(|at| *at <= bytes).last().unwrap_or_default();
    if text.len() <= bytes { text } else { format!("{}…", &text[..end]) }
}
