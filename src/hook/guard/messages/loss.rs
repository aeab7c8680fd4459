//! What a user of the page loses when a rule is silenced.

use crate::guard::comments::Silenced;

/// Each linter has its own name for a rule, so a loss goes by the words in the name. The first that fits is taken.
const LOSSES: [(&str, &str); 20] = [
    ("iframe frametitle", "screen reader users may meet a frame with no name"),
    ("redundantalt", "screen reader users may hear \"image\" twice and learn nothing from it"),
    ("alttext imgalt areaalt svgwithout emoji h36 h37 h67", "screen reader users may not learn what an image shows"),
    ("missingattribute", "screen reader users may not learn what an image, link or frame is"),
    ("autofocus", "focus may jump past content, and leave screen reader and keyboard users lost"),
    ("hidden", "focus may land on something that a screen reader cannot announce"),
    ("accesskey", "a shortcut may clash with the keys of a screen reader"),
    ("tabindex", "keyboard users may meet controls out of order, or stops that do nothing"),
    (
        "keyevents keywith focus outline interactions onchange",
        "people who use a keyboard may be unable to work a control",
    ),
    ("label h71", "screen reader and voice control users may meet a control with no name"),
    ("autocomplete", "people who rely on autofill may have to type their details by hand"),
    ("anchor invalidattribute h30", "a link may have no clear name, or be out of the keyboard's reach"),
    ("heading", "screen reader users may be unable to find their way by headings"),
    ("figcaption structure landmark scope h63", "screen reader users may lose how the page's parts belong together"),
    ("caption", "people who are deaf or hard of hearing may miss what is said"),
    ("lang", "a screen reader may read the page in the wrong language"),
    ("distracting autoplay refresh", "people may face motion, sound or a reload that they cannot stop"),
    ("viewport", "people with low vision may be unable to zoom"),
    ("content emptytitle", "screen reader users may meet an element that says nothing"),
    ("role aria semantic native", "a screen reader may announce an element as something that it is not"),
];

const ANY_LOSS: &str = "barriers for people who use a screen reader or a keyboard may ship unreported";

pub fn of(silenced: &[Silenced]) -> String {
    let rule = silenced.first().and_then(|it| it.rule.as_deref()).unwrap_or_default();
    let name = rule.rsplit('/').next().unwrap_or(rule).replace(['-', '_'], "").to_ascii_lowercase();
    let loss = LOSSES.iter().find(|(words, _)| words.split(' ').any(|word| name.contains(word)));
    format!("Without that check, {}.", loss.map_or(ANY_LOSS, |(_, loss)| loss))
}
