//! From a state's controls to its openers: one for all the rows, each with a name, the likeliest first.

use std::collections::{BTreeSet, HashMap, HashSet};

use cora_base::text::is_among;
use cora_base::{digest::digest, path::Path, system::System};
use cora_model::{config::Page, state_key::StateKey};
use serde::Deserialize;
use tsify::Tsify;

use super::naming::{self, WrittenTag};
use super::{Trigger, TriggerKind};
use crate::app::actions::has_changing_verb;
use crate::issues::identity::Sources;
use crate::page::state::{Move, Opener, Shown};
use crate::page::{SourceLocation, words};

const CLOSING: &str = "close cancel dismiss x no back";
const NAVIGATION: &str = "menu sidebar nav navigation drawer";
const CROSSES: [&str; 4] = ["×", "✕", "✖", "╳"];
/// A step's selector can ask for these by their names.
const NAMED_ROLES: &str = "button link tab menuitem menuitemcheckbox menuitemradio combobox checkbox radio switch";

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct TriggerList {
    pub root: Path,
    pub page: Page,
    /// Those that led to the state.
    pub moves: Vec<Move>,
    /// In document order.
    pub triggers: Vec<Trigger>,
    /// The edited files, from the root.
    pub files: Vec<String>,
}

pub fn openers(system: &dyn System, list: &TriggerList) -> Vec<Opener> {
    let mut sources = Sources::new(system, &list.root);
    let origins: Vec<_> = list.triggers.iter().map(|trigger| Origin::of(trigger, &mut sources)).collect();
    let mut alike = HashMap::<&str, Vec<&Trigger>>::new();
    for (trigger, origin) in list.triggers.iter().zip(&origins) {
        alike.entry(&origin.place).or_default().push(trigger);
    }
    let is_list: HashMap<_, _> = alike.into_iter().map(|(place, triggers)| (place, are_in_rows(&triggers))).collect();
    let before: Vec<_> = list.moves.iter().filter(|it| !it.is_dark()).map(Move::key).collect();
    let is_inside = list.moves.iter().any(|it| it.opener().is_some());
    let follows_action = list.moves.iter().filter_map(Move::opener).any(|opener| opener.follows_action);

    let (mut keys, mut names, mut ranked) = (HashSet::new(), HashMap::<String, usize>::new(), Vec::new());
    for (trigger, origin) in list.triggers.iter().zip(&origins).filter(|(it, _)| !(is_inside && closes(it))) {
        let is_in_row = trigger.row.is_some_and(|row| row.is_declared) || is_list[&*origin.place];
        let name = naming::name_of(trigger, is_in_row, &origin.written);
        let is_shared = !trigger.sites.is_empty();
        // With no source, a look-alike on another page may open something else.
        let page = StateKey::of(&if is_shared {
            Page { path: String::new(), name: None, steps: Vec::new(), ..list.page.clone() }
        } else {
            list.page.clone()
        });
        // Nor does anything tell two look-alikes of one page apart, unless they are in rows.
        let twin = if is_in_row || origin.has_line { "" } else { &trigger.structure };
        let key = digest(format!("{page} {before:?} {} {name} {twin}", origin.place));
        if !keys.insert(key.clone()) {
            continue;
        }
        let number = *names.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        let submits = trigger.kind == TriggerKind::Submit;
        let is_action = submits || has_changing_verb(&format!("{} {}", trigger.name, trigger.icon));
        let edited = trigger.sites.iter().position(|site| list.files.contains(&site.file));
        let opener = Opener {
            name: if number == 1 { name.clone() } else { format!("{name} ({number})") },
            key,
            is_shared,
            path: trigger.path.clone(),
            digest: trigger.digest.clone(),
            selector: selector(trigger, is_in_row),
            submits,
            is_action,
            follows_action: follows_action || is_action,
            is_covered: trigger.is_covered,
            may_open_navigation: !is_in_row
                && words(&name).iter().any(|word| is_among(word, NAVIGATION))
                && trigger.kind == TriggerKind::Button,
            may_open_part: trigger.kind <= TriggerKind::Button
                && (trigger.tag != "a" || trigger.kind < TriggerKind::Button),
            is_edited: edited.is_some(),
            shows: Shown::Nothing,
        };
        let is_unlikely = trigger.kind == TriggerKind::Choice;
        ranked.push(((edited.unwrap_or(usize::MAX), is_unlikely, !trigger.is_in_main, trigger.kind), opener));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, opener)| opener).collect()
}

/// After an edit. A fix may have named the control, or made a button of it.
pub fn find_opener(system: &dyn System, list: &TriggerList, old: &Opener) -> Option<Opener> {
    let all = openers(system, list);
    let stem = |path: &str| path.rsplit_once('/').map(|(parent, _)| parent.to_owned());
    let tests: [&dyn Fn(&&Opener) -> bool; 5] = [
        &|new| new.key == old.key && new.name == old.name,
        &|new| new.name == old.name,
        &|new| new.key == old.key || new.path == old.path,
        &|new| new.path.starts_with(&format!("{}/", old.path)),
        &|new| {
            stem(&new.path) == stem(&old.path) && all.iter().filter(|it| stem(&it.path) == stem(&old.path)).count() == 1
        },
    ];
    let found = tests.iter().find_map(|test| all.iter().find(test))?;
    let Opener { path, digest, .. } = found.clone();
    let follows_action = old.follows_action || found.follows_action;
    Some(Opener { path, digest, submits: found.submits, follows_action, ..old.clone() })
}

/// Where a control is written, as far as that decides what it opens.
struct Origin {
    place: String,
    has_line: bool,
    written: Vec<WrittenTag>,
}

impl Origin {
    fn of(trigger: &Trigger, sources: &mut Sources) -> Self {
        let sites = sources.own_part(&trigger.sites);
        let tags: Vec<_> = sites.iter().map(|site| sources.written(site)).collect();
        let links = sites.iter().zip(&tags).map(|(site, tag)| match tag {
            Some(tag) => format!("{} {} {}", site.file, tag.name, tag.ordinal),
            None => format!("{} {} {:?}", site.file, site.name, site.line),
        });
        let links: Vec<_> = links.collect();
        let has_line = tags.first().is_some_and(Option::is_some);
        // A library's component renders several controls from one line.
        let is_own_tag = sites.first().is_some_and(|site| site.name == trigger.tag);
        let markup = if has_line && is_own_tag { "" } else { &trigger.markup };
        // A layout around a template has no part in what its controls are called.
        let own = if sites.first().is_some_and(SourceLocation::is_in_template) { 1 } else { sites.len() };
        let written = sites.iter().zip(&tags).take(own).filter_map(|(site, tag)| Some((site, tag.as_ref()?)));
        Self {
            place: format!("{links:?} {markup}"),
            has_line,
            written: written
                .map(|(site, tag)| WrittenTag { file: site.file.clone(), text: [tag.text, tag.content].concat() })
                .collect(),
        }
    }
}

/// Of the controls that one piece of source renders.
fn are_in_rows(triggers: &[&Trigger]) -> bool {
    let rows: BTreeSet<_> = triggers.iter().filter_map(|trigger| Some(trigger.row?.number)).collect();
    let is_record = |trigger: &&Trigger| {
        !trigger.sites.is_empty() && trigger.kind >= TriggerKind::Button && naming::is_long(&trigger.name)
    };
    rows.len() > 1 || triggers.len() > 1 && triggers.iter().any(is_record)
}

fn closes(trigger: &Trigger) -> bool {
    let is_word = words(&trigger.name).first().is_some_and(|first| is_among(first, CLOSING));
    let is_short = words(&trigger.name).len() == 1 || trigger.name.to_lowercase().starts_with("close ");
    trigger.kind == TriggerKind::Button && (is_word && is_short || CROSSES.contains(&trigger.name.trim()))
}

fn selector(trigger: &Trigger, is_in_row: bool) -> String {
    let Trigger { role, name, namesakes, .. } = trigger;
    if is_in_row || name.is_empty() || !is_among(role, NAMED_ROLES) || naming::label(name) != *name {
        return trigger.structure.clone();
    }
    let place = if *namesakes > 0 { format!(" >> nth={namesakes}") } else { String::new() };
    format!("role={role}[name={}s]{place}", serde_json::Value::from(&**name))
}
