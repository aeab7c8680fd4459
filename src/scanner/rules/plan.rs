//! Which rules run on a state, what is gathered for them, and how far a page may be operated.

use std::collections::BTreeSet;

use cora_model::config::{Config, Level};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Rule, all, axe, check_config, level};
use crate::facts::Need;
use crate::page::state::Restraint;

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GatherPlan {
    pub own_rules: Vec<String>,
    pub needs: Vec<Need>,
    /// By axe's own ids.
    pub axe_rules: Vec<String>,
    /// Why no control may be clicked, and neither Enter nor Space pressed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub restraint: Option<Restraint>,
}

/// A part of the rules, where the others could find nothing new, do not apply or cannot run.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RuleSubset {
    Colours,
    Opening,
    /// For a story, which is no whole document.
    Component,
    /// For a page that is not CORA's to operate, and that it has not watched from the start.
    Reading,
}

const READ: [Need; 4] = [Need::Axe, Need::Controls, Need::TextLooks, Need::Outline];

/// `is_local_guest`: the app is on this machine, and nothing signs in to it.
pub fn plan(config: &Config, is_local_guest: bool) -> Result<GatherPlan, String> {
    check_config(config)?;
    let restraint = match config.explore {
        Some(false) => Some(Restraint::SwitchedOff),
        None if !is_local_guest => Some(Restraint::RemoteOrSignedIn),
        _ => None,
    };
    Ok(GatherPlan::of(|rule| level(config, rule.id) != Level::Off, restraint))
}

impl GatherPlan {
    pub fn only(&self, subset: RuleSubset) -> Self {
        let is_wanted = |rule: &Rule| match subset {
            RuleSubset::Colours => rule.judges_colours(),
            RuleSubset::Opening => rule.needs == [Need::Opening],
            RuleSubset::Component => !rule.concerns_document(),
            RuleSubset::Reading => rule.needs.iter().all(|need| READ.contains(need)),
        };
        Self::of(|rule| self.has(rule) && is_wanted(rule), self.restraint)
    }

    pub fn rules(&self) -> Vec<String> {
        all().iter().filter(|rule| self.has(rule)).map(|rule| rule.id.into()).collect()
    }

    fn of(is_on: impl Fn(&Rule) -> bool, restraint: Option<Restraint>) -> Self {
        let on: Vec<_> = all().iter().filter(|rule| is_on(rule)).collect();
        Self {
            own_rules: on.iter().filter(|rule| !rule.is_axes()).map(|rule| rule.id.into()).collect(),
            needs: on.iter().flat_map(|rule| rule.needs).copied().collect::<BTreeSet<_>>().into_iter().collect(),
            axe_rules: on.iter().filter_map(|rule| rule.id.strip_prefix(axe::PREFIX)).map(String::from).collect(),
            restraint,
        }
    }

    fn has(&self, rule: &Rule) -> bool {
        match rule.id.strip_prefix(axe::PREFIX) {
            Some(name) => self.axe_rules.iter().any(|it| it == name),
            None => self.own_rules.iter().any(|it| it == rule.id),
        }
    }
}
