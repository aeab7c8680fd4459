//! `cora checks`: the checks that a project has or could have, and what its config needs to turn one on or off.

use cora_base::text::plain;
use cora_model::config::{self, Active, Check, CheckEntry, CheckKind, Config, Preset, spelling};
use serde::Serialize;
use tsify::Tsify;

use super::messages::commands as text;

/// The kinds that need no settings. Each can be added under its own name.
const READY: [CheckKind; 3] = [CheckKind::Secrets, CheckKind::Size, CheckKind::Paths];

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    pub name: String,
    /// The preset that holds it, or else a heading.
    pub group: String,
    pub is_on: bool,
    pub event: String,
    pub does: String,
}

/// A change to the project's config.
#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "step", rename_all = "camelCase")]
pub enum ConfigStep {
    AddPreset {
        name: String,
    },
    RemovePreset {
        name: String,
    },
    /// Gives an entry of `checks` this value. One with a `kind` is a new check.
    SetCheck {
        name: String,
        on: bool,
        kind: Option<CheckKind>,
    },
    RemoveCheck {
        name: String,
    },
    /// Undoes a `false`, by removing the entry or by giving it no fields. Both mean the same.
    RestoreCheck {
        name: String,
    },
}

/// The config as it applies, and the two files that make it up.
pub struct Layers {
    pub merged: Config,
    pub user: Config,
    pub project: Config,
}

pub fn list(config: &Config) -> Vec<Listed> {
    let active = config::active(config);
    let mut checks = active.clone();
    checks.extend(available().into_iter().filter(|check| active.iter().all(|on| on.name != check.name)));
    checks.sort_by_key(|check| (Preset::of(&check.name).map(spelling), check.name.clone()));
    let listed = |check: &Active| Listed {
        name: check.name.clone(),
        group: Preset::of(&check.name).map_or(text::NO_PRESET.into(), spelling),
        is_on: active.contains(check),
        event: text::event(check.kind).into(),
        does: plain(&text::does(check)),
    };
    checks.iter().map(listed).collect()
}

/// No steps where it already is as wanted.
pub fn steps(layers: &Layers, name: &str, on: bool) -> Result<Vec<ConfigStep>, String> {
    if let Some(preset) = Preset::ALL.into_iter().find(|preset| spelling(preset) == name) {
        return if on { Ok(add_preset(layers, preset)) } else { remove_preset(layers, preset) };
    }
    let known = list(&layers.merged);
    let is_on = match known.iter().find(|check| check.name == name) {
        Some(check) => check.is_on,
        None if layers.merged.checks.contains_key(name) && (!on || is_inherited(layers, name)) => false,
        None => {
            return Err(text::unknown_name(
                name,
                known.into_iter().map(|check| check.name).chain(Preset::ALL.map(spelling)).collect(),
            ));
        }
    };
    let is_turned_off = matches!(layers.project.checks.get(name), Some(CheckEntry::Off(_)));
    let (is_inherited, kind) = (is_inherited(layers, name), READY.into_iter().find(|kind| spelling(kind) == name));
    let name = name.into();
    Ok(vec![match (on, is_inherited) {
        _ if on == is_on => return Ok(Vec::new()),
        (true, true) if is_turned_off => ConfigStep::RestoreCheck { name },
        (true, _) => ConfigStep::SetCheck { name, on, kind },
        (false, true) => ConfigStep::SetCheck { name, on, kind: None },
        (false, false) => ConfigStep::RemoveCheck { name },
    }])
}

fn add_preset(layers: &Layers, preset: Preset) -> Vec<ConfigStep> {
    if layers.merged.presets.contains(&preset) {
        return Vec::new();
    }
    // The project's list takes the place of the user's, so it must go on holding those.
    let inherited = layers.merged.presets.iter().filter(|preset| !layers.project.presets.contains(preset));
    inherited.chain([&preset]).map(|preset| ConfigStep::AddPreset { name: spelling(preset) }).collect()
}

fn remove_preset(layers: &Layers, preset: Preset) -> Result<Vec<ConfigStep>, String> {
    let listed = layers.project.presets.iter().filter(|own| **own == preset);
    let steps: Vec<_> = listed.map(|own| ConfigStep::RemovePreset { name: spelling(own) }).collect();
    if steps.is_empty() && layers.merged.presets.contains(&preset) {
        return Err(text::preset_of_user(&spelling(preset)));
    }
    Ok(steps)
}

/// Whether it would be on if the project's `checks` did not name it.
fn is_inherited(layers: &Layers, name: &str) -> bool {
    let without =
        Config { presets: layers.merged.presets.clone(), checks: layers.user.checks.clone(), ..Config::default() };
    config::active(&without).iter().any(|check| check.name == name)
}

fn available() -> Vec<Active> {
    let mut checks = config::active(&Config { presets: Preset::ALL.into(), ..Config::default() });
    checks.extend(READY.map(|kind| Active {
        name: spelling(kind),
        kind,
        fields: Check::default(),
        app: String::new(),
    }));
    checks
}
