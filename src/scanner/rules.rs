//! Every rule, declared. No other module names one.

mod axe;
mod fix;
mod levels;
mod messages;
mod outcome;
mod plan;
mod run;

mod focus;
mod keyboard;
mod layout;
mod opening;

mod content;
pub mod empty_words;

use std::sync::LazyLock;

use cora_model::config::Level;

pub use self::fix::{Fix, InnerControls};
pub use self::levels::{added_since_first_release, check_config, is_later_than, is_on_by_default, level};
pub use self::outcome::{Outcome, OutcomeKind};
pub use self::plan::{GatherPlan, RuleSubset, plan};
pub use self::run::{Judged, OwnFindings, PlacedElement, findings, judge};
use crate::facts::{Facts, Need};

/// CORA's own, in the order of the manual. A file's opening comment is its section there.
pub const OWN: &[Rule] = &[
    keyboard::mouse_only::RULE,
    keyboard::ignores_keys::RULE,
    keyboard::control_role::RULE,
    keyboard::hover_only::RULE,
    focus::trap::RULE,
    focus::visible::RULE,
    focus::hidden::RULE,
    focus::obscured::RULE,
    focus::order::RULE,
    layout::reflow::RULE,
    layout::text_resize::RULE,
    layout::text_spacing::RULE,
    opening::dialog_role::RULE,
    opening::dialog_focus::RULE,
    opening::dialog_containment::RULE,
    opening::dialog_scroll::RULE,
    opening::focus_return::RULE,
    opening::dialog_escape::RULE,
    opening::state_not_exposed::RULE,
    opening::error_not_tied::RULE,
    opening::message_not_announced::RULE,
    // Names and structure.
    content::placeholder_label::RULE,
    content::meaningless_alt::RULE,
    content::meaningless_name::RULE,
    content::page_title::RULE,
    content::vague_link::RULE,
    content::link_as_button::RULE,
    content::choice_group::RULE,
    content::fieldset_legend::RULE,
    content::label_not_tied::RULE,
    content::hint_not_tied::RULE,
    content::duplicate_label::RULE,
    content::field_edge::RULE,
    content::colour_alone::RULE,
    content::fake_heading::RULE,
    content::fake_list::RULE,
    content::nested_table::RULE,
    content::text_direction::RULE,
    content::css_text::RULE,
    content::media_transcript::RULE,
];

static ALL: LazyLock<Vec<Rule>> = LazyLock::new(|| axe::rules().chain(OWN.iter().copied()).collect());

#[derive(Clone, Copy)]
pub struct Rule {
    pub id: &'static str,
    /// Success criteria, such as `2.4.7`.
    pub wcag: &'static [&'static str],
    pub impact: Impact,
    /// What must hold, in one line.
    pub help: &'static str,
    /// Whom a fault hinders, and how.
    pub affects: &'static str,
    /// How to fix one. Code is between backticks.
    pub remedy: &'static str,
    /// Unless the config says otherwise.
    pub level: Level,
    pub needs: &'static [Need],
    pub fix: Fix,
    pub judge: fn(&Facts) -> Vec<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Impact {
    Critical,
    Serious,
    Moderate,
    Minor,
}

pub fn all() -> &'static [Rule] {
    &ALL
}

pub fn find(id: &str) -> Option<&'static Rule> {
    all().iter().find(|rule| rule.id == id)
}

/// Whether a finding of one rule says nothing that a finding of another, on the same element, does not.
pub fn is_superseded(rule: &str, by: &str) -> bool {
    rule == axe::DIALOG_NAME && by == opening::dialog_role::RULE.id
}

impl Rule {
    pub fn is_axes(&self) -> bool {
        self.needs.contains(&Need::Axe)
    }

    pub fn help_url(&self) -> Option<String> {
        axe::help_url(self.id)
    }

    /// What it finds depends on the colour scheme.
    pub fn judges_colours(&self) -> bool {
        axe::is_of_colours(self.id) || [content::field_edge::RULE.id, content::colour_alone::RULE.id].contains(&self.id)
    }

    /// The Tab order helps to understand what it finds.
    pub fn is_of_keyboard(&self) -> bool {
        self.needs.iter().any(|need| matches!(need, Need::TabWalk | Need::Clickables | Need::KeyAnswers | Need::Hover))
    }

    fn concerns_document(&self) -> bool {
        axe::is_of_document(self.id) || self.id == content::page_title::RULE.id
    }

    /// For a result that it leaves to a person. CORA's own rules say so in their `detail`.
    pub fn what_to_check(&self, detail: &str) -> String {
        if self.is_axes() { axe::what_to_check(self.id, self.help) } else { detail.into() }
    }

    /// The help says all there is to say of a failing element.
    pub fn is_self_evident(&self) -> bool {
        axe::is_of_missing_name(self.id)
    }
}

impl Impact {
    /// The gravest first.
    pub const NAMES: [&str; 4] = ["critical", "serious", "moderate", "minor"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
