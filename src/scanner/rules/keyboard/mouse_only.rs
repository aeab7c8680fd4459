//! An element fails where it has a click handler, in React, Vue, Svelte or plain JavaScript, and the Tab key reaches
//! neither it nor a control that does the same. So does a label whose input is hidden from the keyboard. Parts of a
//! control, items of a menu or a grid, and backdrops are spared. A clickable row whose own controls do something else
//! goes under `review`, as does an element that only looks clickable.
//!
//! **What it cannot see.** A handler on an ancestor, or one that only hands its event on, where the element has no pointer for a
//! cursor. What a canvas or a
//! chart does with a click. Dragging.

use cora_model::config::Level;

use crate::facts::clickables::{ClickEvidence, Clickable, Cursor, InnerControl, Neighbour, Reach};
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/mouse-only",
    wcag: &["2.1.1"],
    impact: Impact::Critical,
    help: "What a click does, the keyboard must be able to do",
    affects: "People who use a keyboard, a switch, a screen reader or voice control cannot do what the click does.",
    remedy: "Make it a `button`, or a link with an `href`. In a row, a card or a table header, put the button or link \
        around its main text. Hide a styled checkbox's input with `opacity: 0`, not with `display: none`.",
    level: Level::Error,
    needs: &[Need::Clickables],
    fix: Fix { may_move_action: true, keeps_text: true, ..Fix::PASS },
    judge,
};

/// In percent of the screen. An empty element this large is a backdrop, and any other a pane that listens for its content.
const LARGE: u32 = 25;

const UNREACHED: &str = "It answers a click, but the Tab key does not reach it. Make it a `button` or a link.";
const NO_HREF: &str = "A link with no `href` is not in the Tab order. Give it one, or make it a `button`.";
const IN_TABLE: &str = "It answers a click, but holds no control. Put a `button` or a link around its main text.";
const HIDDEN_INPUT: &str =
    "Its input is hidden from the keyboard. Hide that with `opacity: 0`, not with `display: none`.";
const OTHER_CONTROLS: &str =
    "It answers a click, and its own controls seem to do something else. Check that a keyboard can do the same.";
const MAY_ACT: &str =
    "It seems to answer a click, and the Tab key does not reach it. Check that a keyboard can do the same.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let Some(clickables) = &facts.clickables else { return Vec::new() };
    let native = clickables.native.iter().map(|&control| Outcome::passed(control));
    native.chain(clickables.custom.iter().filter_map(|clickable| judge_custom(clickable, facts))).collect()
}

fn judge_custom(it: &Clickable, facts: &Facts) -> Option<Outcome> {
    let subject = it.element;
    if it.reach == Reach::Tab {
        return works_by_key(it, facts).then(|| Outcome::passed(subject));
    }
    if it.inner == Some(InnerControl::Equivalent) || it.labelled.as_ref().is_some_and(|field| field.is_reached) {
        return Some(Outcome::passed(subject));
    }
    let is_large = it.share_of_screen >= LARGE;
    let is_spared = it.is_off || it.is_part_of_control || it.has_twin_control || it.is_in_graphic;
    // The arrows of a number field repeat while they are pressed, and the field has keys for the same.
    let steps_field = it.evidence == ClickEvidence::Press && it.beside.is_some();
    // A script may move the focus along a row of these. Only one that says it is a control is worth a look.
    let is_roving = it.reach == Reach::Script && !(it.has_role && it.inner.is_none() && it.beside.is_none());
    if is_spared || steps_field || is_roving || (is_large && it.is_empty) {
        return None;
    }
    if it.inner.is_some() {
        let seems_clickable = it.has_pointer() && !is_large && it.evidence != ClickEvidence::Delegate;
        return seems_clickable.then(|| Outcome::undecided(subject, OTHER_CONTROLS));
    }
    if let Some(field) = &it.labelled {
        let is_label = it.evidence == ClickEvidence::Label;
        return is_label.then(|| Outcome::failed(subject, HIDDEN_INPUT).with("input", field.element));
    }
    let is_sure = match it.evidence {
        ClickEvidence::OwnHandler => it.has_pointer() || (!is_large && it.cursor != Cursor::Text),
        ClickEvidence::Listener => it.has_pointer() || ["a", "tr", "th"].contains(&&*it.tag),
        ClickEvidence::NamedByDelegate => true,
        ClickEvidence::Label | ClickEvidence::Press | ClickEvidence::Delegate => false,
    };
    // An icon or a word beside a field mostly focuses or toggles that field.
    let serves_neighbour = it.beside.is_some_and(|control| control == Neighbour::Toggle || !it.has_pointer());
    if !is_sure || serves_neighbour || it.reach == Reach::Script {
        return (!is_large).then(|| Outcome::undecided(subject, MAY_ACT));
    }
    let detail = match &*it.tag {
        "a" => NO_HREF,
        "tr" | "th" | "td" => IN_TABLE,
        _ => UNREACHED,
    };
    Some(Outcome::failed(subject, detail))
}

/// Where the keys were pressed, what they did counts. Elsewhere a handler has to do.
fn works_by_key(it: &Clickable, facts: &Facts) -> bool {
    let mut pressed = facts.key_answers.iter().flat_map(|answers| &answers.controls);
    pressed.find(|control| control.elements.contains(&it.element)).map_or(it.has_key_handler, |it| it.answers_a_key())
}
