//! CORA lays the page out at 640 by 512 pixels, which is a window zoomed to 200%. A box fails where its `overflow` cuts
//! off text there. An ellipsis and a line clamp are spared, and a preview with a button beside it goes under `review`.
//! What `cora/reflow` reports is not reported again.
//!
//! **What it cannot see.** What happens where only the text is enlarged and not the page.

use cora_model::config::Level;

use super::reflow;
use crate::facts::layout::{Layout, Overflow};
use crate::facts::{Facts, Need};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/text-resize",
    wcag: &["1.4.4"],
    impact: Impact::Serious,
    help: "Text must not be cut off at 200% zoom",
    affects: "People with low vision who zoom lose the words that no longer fit.",
    remedy: "Replace a fixed `height` with `min-height`, or let the box scroll.",
    level: Level::Error,
    needs: &[Need::Layout],
    fix: Fix { keeps_text: true, ..Fix::KEEP_ELEMENT },
    judge,
};

const CUT_OFF: &str = "At 200% zoom it cuts off its text. Let it grow, wrap or scroll.";
const PREVIEW: &str = "At 200% zoom it cuts off its text. Check that a control or a link shows the rest.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let Some(layout) = &facts.layout else { return Vec::new() };
    let describe = |it: &Overflow| {
        let subject = it.by?;
        let may_be_meant = it.is_preview || (it.is_wholly_out && layout.was_cut_off(it));
        let outcome =
            if may_be_meant { Outcome::undecided(subject, PREVIEW) } else { Outcome::failed(subject, CUT_OFF) };
        Some(outcome.step("Make the window 1280 by 1024 pixels, and zoom to 200%"))
    };
    layout.zoomed.iter().filter(|it| it.is_cut_off() && !fails_reflow(it, layout)).filter_map(describe).collect()
}

fn fails_reflow(zoomed: &Overflow, layout: &Layout) -> bool {
    let mut of_box = layout.narrow.iter().filter(|narrow| narrow.by == zoomed.by && narrow.is_cut_off());
    zoomed.across > 0.0 && of_box.any(|narrow| reflow::judge_overflow(narrow, layout).is_some())
}
