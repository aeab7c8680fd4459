//! Which issue of a new scan is which that the run already knows.
//!
//! An id counts the tags of a file, so an edit can change it, or pass it to the next tag. The attempts and the first
//! capture belong to the element, and follow it to its new id.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::{FirstCapture, Stored, TrackedIssue};
use crate::issues::group::Group;
use crate::issues::mark::TagTraits;
use crate::issues::verdict::Pairing;
use crate::page::Capture;

type Load<'a> = &'a dyn Fn(&str) -> Option<Capture>;

/// Leaves under each group's id what the run knows of that group's elements, or nothing.
pub(super) fn follow(stored: &mut Stored, groups: &[Group], load: Load) {
    let Evidence { successions, compared } = evidence(&stored.issues, groups, load);
    let followed: HashSet<_> = successions.iter().map(|(old, _)| old).collect();
    let stays = |group: &&Group| {
        let id = group.id().to_owned();
        let is_untold = !followed.contains(&id) && !compared.contains(&id);
        successions.contains(&(id.clone(), id.clone()))
            || (is_untold && stored.issues.get(&id).is_some_and(|issue| has_same_tags(issue, group)))
    };
    let mut settled: HashSet<_> = groups.iter().filter(stays).map(Group::id).collect();

    let (mut moved, mut renamed) = (Vec::new(), HashMap::new());
    let kept = settled.clone();
    for (old, new) in &successions {
        if !kept.contains(&**old) && !renamed.contains_key(old) && settled.insert(new) {
            moved.extend(stored.issues.remove(old).map(|issue| (new.clone(), issue)));
            renamed.insert(old.clone(), new.clone());
        }
    }
    let given: HashSet<_> = groups.iter().map(Group::id).collect();
    let is_displaced = |id: &str| given.contains(id) && !kept.contains(id);
    stored.issues.retain(|id, _| !is_displaced(id));
    stored.issues.extend(moved);
    stored.renamed.retain(|_, id| match renamed.get(id) {
        Some(newer) => {
            id.clone_from(newer);
            true
        }
        None => !is_displaced(id),
    });
    stored.renamed.extend(renamed);
    stored.renamed.retain(|old, _| !given.contains(&**old));
}

/// Empty for a colour that a style sheet sets, whose id counts no tag.
pub(super) fn marks_of<'a>(group: &Group<'a>) -> &'a [TagTraits] {
    let occurrence = group.occurrences[0].1;
    let rule = occurrence.contrast.as_ref().and_then(|contrast| contrast.rule.as_ref());
    if rule.is_some_and(|rule| rule.line.is_some()) { &[] } else { &occurrence.identity.traits.marks }
}

/// For an issue that this scan saw only on other pages than before.
fn has_same_tags(issue: &TrackedIssue, group: &Group) -> bool {
    issue
        .marks
        .iter()
        .zip(marks_of(group))
        .all(|(old, new)| old.ordinal == new.ordinal || old.writing() == new.writing())
}

#[derive(Default)]
struct Evidence {
    /// An old id, and the id that one of its elements has now.
    successions: BTreeSet<(String, String)>,
    /// The ids that this scan gave on a page where the run had seen them before.
    compared: HashSet<String>,
}

/// Pairs the elements of each page with those of its earlier captures, holding two captures at a time.
fn evidence(issues: &BTreeMap<String, TrackedIssue>, groups: &[Group], load: Load) -> Evidence {
    let mut earlier = HashMap::<_, BTreeMap<&str, Vec<(&String, &FirstCapture)>>>::new();
    for (id, issue) in issues {
        for first_capture in &issue.first_captures {
            let captures = earlier.entry((&issue.project, first_capture.replay.key())).or_default();
            captures.entry(&first_capture.replay.capture).or_default().push((id, first_capture));
        }
    }
    let mut pages = BTreeMap::<_, Vec<(usize, &str)>>::new();
    for group in groups {
        for (page, occurrence) in &group.occurrences {
            let Some(replay) = &page.replay else { continue };
            let ids = pages.entry((&group.project.name, replay.key(), &replay.capture)).or_default();
            ids.extend(occurrence.findings.iter().map(|&finding| (finding, group.id())));
        }
    }

    let mut evidence = Evidence::default();
    for ((project, page, file), ids) in pages {
        let Some((captures, now)) = earlier.get(&(project, page)).and_then(|it| Some((it, load(file)?))) else {
            continue;
        };
        let given: HashSet<_> = ids.iter().map(|&(_, id)| id).collect();
        let ids = ids.iter().filter_map(|&(at, id)| now.findings.get(at).map(|it| ((&it.rule, it.element), id)));
        let ids: HashMap<_, _> = ids.collect();
        for (before, first_captures) in
            captures.iter().filter_map(|(file, first_captures)| Some((load(file)?, first_captures)))
        {
            let pairing = Pairing::new(&before, &now);
            for &(old, first_capture) in first_captures {
                let findings = first_capture.findings.iter().filter_map(|&at| before.findings.get(at));
                let heirs = findings.filter_map(|it| ids.get(&(&it.rule, pairing.after(it.element)?)));
                evidence.successions.extend(heirs.map(|&new| (old.clone(), new.to_owned())));
                evidence.compared.extend(given.contains(&**old).then(|| old.clone()));
            }
        }
    }
    evidence
}
