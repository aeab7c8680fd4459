//! CORA narrows the page to 320 pixels, which is a desktop window zoomed to 400%. It fails where text or a control
//! makes the page scroll sideways, is cut off although it was whole before, or has lines that are longer than the pane
//! that scrolls them. A table, code or a toolbar may scroll, but may not be cut off. Slides, closed drawers and text
//! that ends in an ellipsis are spared.
//!
//! **What it cannot see.** Content that a narrow layout leaves out, text that overlaps other text, and pictures.

use cora_model::config::Level;

use crate::facts::layout::{Edge, Layout, Overflow};
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/reflow",
    wcag: &["1.4.10"],
    impact: Impact::Serious,
    help: "Content must fit a width of 320 pixels",
    affects: "People with low vision who zoom have to scroll to and fro for each line, or lose the content. So does \
        anyone on a small phone.",
    remedy: "Let rows wrap, and replace fixed widths and heights with `max-width` and `min-height`. Put a wide table \
        in a box with `overflow-x: auto`. `overflow: hidden` only hides the fault.",
    level: Level::Error,
    needs: &[Need::Layout],
    fix: Fix { keeps_text: true, ..Fix::KEEP_ELEMENT },
    judge,
};

/// In CSS pixels. A line that sticks out by less ends in its last word.
const LONG_LINE: f64 = 40.0;

const PANE: &str = "At 320 px the pane around it scrolls sideways. Check that each part can be read without that.";
const PREVIEW: &str = "At 320 px part of it is cut off. Check that a control or a link shows the rest.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let Some(layout) = &facts.layout else { return Vec::new() };
    let describe = |overflow: &Overflow| {
        let outcome = judge_overflow(overflow, layout)?.step("Make the window 320 pixels wide");
        Some(overflow.by.into_iter().fold(outcome, |outcome, by| outcome.with("box around it", by)))
    };
    layout.narrow.iter().filter(|overflow| overflow.matters()).filter_map(describe).collect()
}

pub(super) fn judge_overflow(it: &Overflow, layout: &Layout) -> Option<Outcome> {
    let (subject, across) = (it.element, it.across);
    Some(match it.edge {
        // What is cut off at every width, or below at 200% already, has a rule of its own.
        Edge::Clip if !it.is_cut_off() || (it.by.is_some() && layout.was_cut_off(it)) => return None,
        Edge::Clip
            if it.down > 0.0
                && layout
                    .zoomed
                    .iter()
                    .any(|zoomed| zoomed.by == it.by && zoomed.down > 0.0 && zoomed.is_cut_off()) =>
        {
            return None;
        }
        Edge::Clip if it.is_preview && it.down > 0.0 => Outcome::undecided(subject, PREVIEW),
        Edge::Clip if it.down > 0.0 => {
            Outcome::failed(subject, "At 320 px its text is cut off below. Let its height grow.")
        }
        Edge::Clip => Outcome::failed(
            subject,
            format!("At 320 px, {across} px of it are cut off. Let it wrap, shrink or scroll."),
        ),
        _ if it.is_two_dimensional => return None,
        Edge::Page => {
            Outcome::failed(subject, format!("At 320 px it runs {across} px off the screen. Let it wrap or shrink."))
        }
        Edge::Scroller if it.line_excess > LONG_LINE => {
            Outcome::failed(subject, "At 320 px each of its lines has to be scrolled sideways. Let its width shrink.")
        }
        Edge::Scroller if it.is_page_sized => Outcome::undecided(subject, PANE),
        Edge::Scroller => return None,
    })
}
