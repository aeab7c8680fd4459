//! The `ids` kind: a declaration keeps its ID, and no two share one. It needs no parser of the language.

use std::collections::{BTreeMap, HashSet};

use cora_base::system::System;
use cora_model::config::Active;

use super::{messages as text, report::Finding};

/// The IDs of the declarations that share a kind and a name, such as overloads. One may have none.
type Declarations = BTreeMap<(String, String), Vec<Option<String>>>;

pub fn judge(system: &dyn System, check: &Active, way: &str, old: &str, new: &str) -> Result<Option<Finding>, String> {
    let (before, after) = (declarations(system, check, old)?, declarations(system, check, new)?);
    let mut faults = duplicates(&before, &after);
    faults.extend(changes(&before, &after));
    Ok((!faults.is_empty()).then(|| Finding::new(check, way, text::bad_ids(way, faults), text::KEEP_IDS)))
}

fn duplicates(before: &Declarations, after: &Declarations) -> Vec<String> {
    let old = uses(before);
    let grown = uses(after).into_iter().filter(|(id, count)| *count > old.get(id).copied().unwrap_or(1));
    grown.map(|(id, count)| text::duplicate_id(id, count)).collect()
}

/// An ID has changed when it is gone from the declarations of its kind and name, and there are no fewer of those.
fn changes(before: &Declarations, after: &Declarations) -> Vec<String> {
    let (mut faults, old_uses) = (Vec::new(), uses(before));
    for (key @ (kind, name), old) in before {
        let Some(new) = after.get(key).filter(|new| new.len() >= old.len()) else { continue };
        let kept: HashSet<_> = new.iter().flatten().collect();
        // The only cure for a duplicate is to change one of its uses.
        let gone = old.iter().flatten().filter(|id| !kept.contains(id) && old_uses[id.as_str()] == 1);
        faults.extend(gone.map(|id| text::changed_id(if name.is_empty() { kind } else { name }, id)));
    }
    faults
}

fn uses(declarations: &Declarations) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    declarations.values().flatten().flatten().for_each(|id| *counts.entry(id.as_str()).or_default() += 1);
    counts
}

fn declarations(system: &dyn System, check: &Active, text: &str) -> Result<Declarations, String> {
    let mut found = Declarations::new();
    let Some(pattern) = check.fields.pattern.as_ref().filter(|_| !text.is_empty()) else { return Ok(found) };
    let code = code(system, check, text)?;
    for groups in pattern.all_in(&code, system)?.groups(["kind", "name", "id"]) {
        let [kind, name, id] = groups.map(|span| code[span].trim());
        let id = Some(id.to_lowercase()).filter(|id| !id.is_empty());
        found.entry((kind.into(), name.into())).or_default().push(id);
    }
    Ok(found)
}

/// The text with a space for each comment and string.
fn code(system: &dyn System, check: &Active, text: &str) -> Result<String, String> {
    let Some(skip) = &check.fields.skip else { return Ok(text.into()) };
    let (mut code, mut from) = (String::new(), 0);
    for skipped in skip.all_in(text, system)?.wholes().filter(|found| !found.is_empty()) {
        code.extend([&text[from..skipped.start], " "]);
        from = skipped.end;
    }
    Ok(code + &text[from..])
}
