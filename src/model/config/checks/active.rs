//! The checks that a config turns on.

use std::collections::BTreeMap;

use cora_base::glob::Glob;
use cora_base::order;

use super::{Check, CheckAction, CheckEntry, CheckKind, Preset};
use crate::config::apps::{App, way_from};
use crate::config::{Config, load};

/// A check with its preset's fields filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Active {
    pub name: String,
    pub kind: CheckKind,
    pub fields: Check,
    /// The folder of the app whose check it is, from the project root. Empty for the project's own.
    pub app: String,
}

/// In order of name. An entry that names a preset's check turns it on, with or without the rest of that preset.
pub fn active(config: &Config) -> Vec<Active> {
    let mut checks: BTreeMap<String, Check> =
        order::insert_all(config.presets.iter().flat_map(|preset| preset.checks()));
    for (name, entry) in &config.checks {
        let under = checks.remove(name);
        if let CheckEntry::On(over) = entry {
            let under = under.or_else(|| Preset::of(name)?.checks().remove(name)).unwrap_or_default();
            checks.insert(name.clone(), Check::clone(over).over(under));
        }
    }
    checks
        .into_iter()
        .filter_map(|(name, fields)| Some(Active { name, kind: fields.kind?, fields, app: String::new() }))
        .collect()
}

/// The project's checks, then each app's.
pub fn active_with(config: &Config, apps: &[App]) -> Vec<Active> {
    let of_apps =
        apps.iter().flat_map(|app| active(&app.config).into_iter().map(|it| Active { app: app.folder.clone(), ..it }));
    active(config).into_iter().chain(of_apps).collect()
}

impl Active {
    pub fn action(&self) -> CheckAction {
        self.fields.action.unwrap_or(CheckAction::Deny)
    }

    /// `way` leads from the project root. Letter case is ignored, as the disks of macOS and Windows ignore it.
    pub fn covers(&self, way: &str) -> bool {
        let Some(way) = way_from(&self.app, way) else { return false };
        let any = |globs: &Vec<Glob>| globs.iter().any(|glob| glob.matches_in_any_case(way));
        self.fields.files.as_ref().is_none_or(any) && !self.fields.except.as_ref().is_some_and(any)
    }
}

impl Preset {
    pub fn checks(self) -> BTreeMap<String, Check> {
        let value = cora_base::json::parse(self.source()).expect("a preset is JSON");
        let checks = load::shape(&value).expect("a preset has a config's shape").checks.into_iter();
        checks
            .filter_map(|(name, entry)| if let CheckEntry::On(check) = entry { Some((name, *check)) } else { None })
            .collect()
    }

    /// The preset that a name such as `calor/ids` belongs to.
    pub fn of(check: &str) -> Option<Self> {
        let (preset, _) = check.split_once('/')?;
        Self::ALL.into_iter().find(|known| super::spelling(known) == preset)
    }
}

impl Check {
    fn over(self, under: Self) -> Self {
        // A check of another kind shares nothing with the preset's but its name.
        if self.kind.is_some() && self.kind != under.kind {
            return self;
        }
        // `rules` and `from` are two ways to give one thing.
        let under =
            if self.rules.is_some() || self.from.is_some() { Self { rules: None, from: None, ..under } } else { under };
        macro_rules! each {
            ($($field:ident)*) => { Self { $($field: self.$field.or(under.$field)),* } };
        }
        each!(kind files except action message require pattern skip allow warn_at deny_at run root max_lines timeout
            min_paths missing_ratio rules from max)
    }
}
