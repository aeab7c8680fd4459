//! An audio player, or a link to a file of sound or video, goes under `review` where nothing near it speaks of a
//! transcript or of captions. A `<video>` is left to `axe/video-caption`.
//!
//! **What it cannot see.** Whether anything is said in the recording, whether a transcript is right, and players in
//! frames.

use cora_model::config::Level;

use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/media-transcript",
    wcag: &["1.2.1"],
    impact: Impact::Serious,
    help: "A recording needs a transcript or captions",
    affects: "People who are deaf or hard of hearing miss what is said.",
    remedy: "Put the transcript, or a link to it, beside the recording.",
    level: Level::Warn,
    needs: &[Need::Outline],
    fix: Fix::KEEP_ELEMENT,
    judge,
};

const PLAYER: &str = "No transcript is named near this player. Check that what is said in it is also there as text.";
const LINK: &str = "No transcript is named near this link to a recording. Check that it has captions or a transcript.";

/// The starts of words, which several languages share.
const ALTERNATIVES: [&str; 7] = ["transcri", "transkri", "trascri", "caption", "subtit", "text version", "lyrics"];

fn judge(facts: &Facts) -> Vec<Outcome> {
    let names_one = |text: &String| ALTERNATIVES.iter().any(|start| text.to_lowercase().contains(start));
    let recordings = facts.outline.iter().flat_map(|page| &page.recordings);
    let bare = recordings.filter(|it| !it.is_described && !it.texts.iter().any(names_one));
    bare.map(|it| Outcome::undecided(it.element, if it.is_link { LINK } else { PLAYER })).collect()
}
