//! Whether a fix is real. That a rule no longer reports an element is not enough: deleting it does that too.

mod gaps;
pub mod messages;
mod pairing;
mod placeholder;

use std::collections::{HashMap, HashSet};

pub(super) use self::pairing::Pairing;
use self::placeholder::Wording;
use crate::page::{Capture, Finding, PageElement};
use crate::rules::{self, Fix, InnerControls};

/// Why a change is no fix.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    RuleOff,
    RuleNotRun,
    NotScanned(String),
    Incomplete(String),
    StillFails { left: usize, of: usize, detail: String },
    Undecided(String),
    NotPassed,
    Ignored,
    OutsideState,
    FailsInOtherScheme(String),
    Gone,
    Hidden,
    NotExposed,
    NotOperable,
    RoleLost(String),
    TextGone,
    ControlGone,
    ControlOutOfReach,
    Placeholder(String),
    NewIssue { rule: String, help: String },
}

const CONTROLS: &str = "button link menuitem menuitemcheckbox menuitemradio tab checkbox switch radio option treeitem \
                        textbox searchbox combobox listbox spinbutton slider";
const NO_ROLE: [&str; 5] = ["", "generic", "none", "presentation", "paragraph"];

/// A capture with an inventory, and the indexes of one issue's findings in it.
#[derive(Clone, Copy)]
pub struct Failing<'a> {
    pub capture: &'a Capture,
    pub findings: &'a [usize],
}

impl<'a> Failing<'a> {
    fn findings(self) -> Vec<&'a Finding> {
        self.findings.iter().filter_map(|&index| self.capture.findings.get(index)).collect()
    }
}

/// Judges one page. The first scan says what the elements were, and a later one which of them the id now names.
pub fn judge(first: Failing, latest: Option<Failing>, after: &Capture) -> Result<(), Fault> {
    if let Some(reason) = &after.not_scanned {
        return Err(Fault::NotScanned(reason.clone()));
    }
    let (before, failing) = (first.capture, first.findings());
    // A pass on the element itself shows as much, where the rule saw only part of the page.
    let has_run = |rule| after.ran.contains(rule) || (fix_of(rule).needs_pass && after.passes.contains_key(rule));
    require(failing.iter().all(|finding| has_run(&finding.rule)), Fault::RuleNotRun)?;
    let pairing = match latest {
        Some(latest) => {
            let recent = Change::new(latest.capture, after, Pairing::new(latest.capture, after));
            recent.check_none_fails(&latest.findings())?;
            Pairing::new(before, latest.capture).then(&recent.pairing, before, after)
        }
        None => Pairing::new(before, after),
    };
    let change = Change::new(before, after, pairing);
    change.check_none_fails(&failing)?;
    if let Some(gap) = gaps::first_new(before, after) {
        return Err(Fault::Incomplete(gap.clone()));
    }
    let has_survivor = failing.iter().any(|finding| change.pairing.after(finding.element).is_some());
    for finding in &failing {
        let fix = fix_of(&finding.rule);
        change.check_inner_controls(fix.inner_controls, finding.element)?;
        match change.pairing.after(finding.element) {
            Some(new) => {
                change.check_element(fix, finding.element, new)?;
                change.check_no_new_issue(finding.element, new)?;
                change.check_not_moved(finding, new)?;
            }
            None if fix.may_remove || (has_survivor && change.left_with_its_row(finding.element)) => {}
            None => return Err(Fault::Gone),
        }
    }
    if let Some(left) = failing.iter().find_map(|finding| change.again(finding)) {
        return Err(Fault::Undecided(left.detail.clone()));
    }
    require(failing.iter().all(|finding| change.has_needed_pass(finding)), Fault::NotPassed)
}

/// A colour that suits one scheme may fail in the other.
pub fn judge_other_scheme(first: Failing, other: &Capture) -> Result<(), Fault> {
    if let Some(reason) = &other.not_scanned {
        return Err(Fault::NotScanned(reason.clone()));
    }
    match Change::new(first.capture, other, Pairing::new(first.capture, other)).check_none_fails(&first.findings()) {
        Err(Fault::StillFails { detail, .. }) => Err(Fault::FailsInOtherScheme(detail)),
        _ => Ok(()),
    }
}

fn fix_of(rule: &str) -> Fix {
    rules::find(rule).map_or(Fix::KEEP_ELEMENT, |rule| rule.fix)
}

struct Change<'a> {
    before: Side<'a>,
    after: Side<'a>,
    pairing: Pairing,
}

struct Side<'a> {
    capture: &'a Capture,
    findings: HashMap<usize, Vec<&'a Finding>>,
    children: HashMap<usize, Vec<usize>>,
}

impl<'a> Change<'a> {
    fn new(before: &'a Capture, after: &'a Capture, pairing: Pairing) -> Self {
        Self { before: Side::new(before), after: Side::new(after), pairing }
    }

    fn check_none_fails(&self, failing: &[&Finding]) -> Result<(), Fault> {
        let left: Vec<_> = failing.iter().filter_map(|finding| self.again(finding)).collect();
        match left.iter().find(|finding| !finding.review) {
            Some(first) => Err(Fault::StillFails { left: left.len(), of: failing.len(), detail: first.detail.clone() }),
            None => Ok(()),
        }
    }

    fn again(&self, old: &Finding) -> Option<&'a Finding> {
        self.after.findings_of(self.pairing.after(old.element)?).find(|new| new.rule == old.rule)
    }

    fn check_element(&self, fix: Fix, old_index: usize, new_index: usize) -> Result<(), Fault> {
        let (old, new) = (self.before.element(old_index), self.after.element(new_index));
        require(!new.ignored, Fault::Ignored)?;
        if fix.may_hide {
            return Ok(());
        }
        if fix.may_be_decorative && is_decorative(new) {
            // An image that fails to load takes up no room once its `alt` is empty.
            return require(new.visible || new.exposed || !old.visible, Fault::Hidden);
        }
        require(new.visible || !old.visible, Fault::Hidden)?;
        require(new.exposed || !old.exposed, Fault::NotExposed)?;
        require(!new.unchecked, Fault::OutsideState)?;
        require(fix.may_change_role || keeps_role(old, new), Fault::RoleLost(old.role.clone()))?;
        let is_operable = (new.focusable || !old.focusable) && (old.disabled || !new.disabled);
        require(fix.may_leave_tab_order || is_operable, Fault::NotOperable)?;
        require(!fix.keeps_text || old.text.is_empty() || !new.text.is_empty(), Fault::TextGone)?;
        // Tying a field to the label that it always showed is right, whatever that says.
        let was_shown = || self.before.capture.elements.iter().any(|it| it.tag == "label" && it.text == new.name);
        let is_placeholder =
            new.name != old.name && placeholder::is_placeholder(new, || self.after.wording(new_index)) && !was_shown();
        require(!is_placeholder, Fault::Placeholder(new.name.clone()))
    }

    /// A control may merge into the one around it, as long as its text stays.
    fn check_inner_controls(&self, demand: InnerControls, outer: usize) -> Result<(), Fault> {
        if demand == InnerControls::Unchecked {
            return Ok(());
        }
        if demand == InnerControls::InTabOrderOrHidden {
            let controls = self.before.descendants(outer, usize::MAX).into_iter().chain([outer]);
            let mut now =
                controls.filter(|&old| self.before.element(old).focusable).filter_map(|old| self.pairing.after(old));
            return require(
                now.all(|new| self.after.element(new).focusable || !self.after.element(new).exposed),
                Fault::ControlOutOfReach,
            );
        }
        let outer_text = self.pairing.after(outer).map_or("", |new| &self.after.element(new).text);
        let survives = |index: usize| {
            let control = self.before.element(index);
            let is_merged = !control.text.is_empty() && outer_text.contains(&control.text);
            !control.focusable || is_merged || self.pairing.after(index).is_some()
        };
        let inner = self.before.descendants(outer, usize::MAX);
        require(inner.iter().copied().all(survives), Fault::ControlGone)?;
        let is_in_reach = |&old: &usize| {
            !self.before.element(old).focusable
                || self.pairing.after(old).is_none_or(|new| self.after.element(new).focusable)
        };
        require(demand == InnerControls::Kept || inner.iter().all(is_in_reach), Fault::ControlOutOfReach)
    }

    /// One of CORA's own rules may name an element inside or around the first, for what is the same barrier.
    fn check_not_moved(&self, old: &Finding, new_index: usize) -> Result<(), Fault> {
        if rules::find(&old.rule).is_none_or(|rule| rule.is_axes()) {
            return Ok(());
        }
        let had_it =
            |at| self.pairing.before(at).is_some_and(|it| self.before.findings_of(it).any(|it| it.rule == old.rule));
        let nested = self.after.nested(new_index).into_iter().filter(|&at| !had_it(at));
        match nested.flat_map(|at| self.after.findings_of(at)).find(|new| new.rule == old.rule && !new.review) {
            Some(new) => Err(Fault::StillFails { left: 1, of: 1, detail: new.detail.clone() }),
            None => Ok(()),
        }
    }

    fn has_needed_pass(&self, old: &Finding) -> bool {
        let fix = fix_of(&old.rule);
        let Some(new) = self.pairing.after(old.element).filter(|_| fix.needs_pass) else { return true };
        let passes = |side: &Side, at| side.capture.passes.get(&old.rule).is_some_and(|passes| passes.contains(&at));
        let newly_passes =
            |at| passes(&self.after, at) && !self.pairing.before(at).is_some_and(|it| passes(&self.before, it));
        let shows = |at| {
            let hidden = self.before.element(at);
            let is_merged = || !hidden.text.is_empty() && self.after.element(new).text.contains(&hidden.text);
            !hidden.visible && self.pairing.after(at).map_or_else(is_merged, |it| self.after.element(it).visible)
        };
        let siblings =
            self.after.element(new).parent.map(|parent| self.after.descendants(parent, 1)).unwrap_or_default();
        let related = old.related.iter().map(|related| related.element);
        (fix.may_show_related && related.filter(|&at| at < self.before.capture.elements.len()).any(shows))
            || passes(&self.after, new)
            || (fix.may_move_action && self.after.nested(new).into_iter().chain(siblings).any(newly_passes))
    }

    fn check_no_new_issue(&self, old_index: usize, new_index: usize) -> Result<(), Fault> {
        let rules_before = |elements: Vec<usize>| -> HashSet<&str> {
            elements.into_iter().flat_map(|index| self.before.findings_of(index)).map(|old| &*old.rule).collect()
        };
        for index in self.after.surroundings(new_index) {
            for finding in self.after.findings_of(index).filter(|finding| !finding.review) {
                let earlier =
                    self.pairing.before(index).map_or_else(|| self.before.surroundings(old_index), |old| vec![old]);
                if !rules_before(earlier).contains(&*finding.rule) {
                    let help = rules::find(&finding.rule).map_or("", |rule| rule.help).into();
                    return Err(Fault::NewIssue { rule: finding.rule.clone(), help });
                }
            }
        }
        Ok(())
    }

    /// The data behind a list may change between two loads.
    fn left_with_its_row(&self, index: usize) -> bool {
        let element = self.before.element(index);
        let mut outwards = std::iter::successors(Some(index), |inner| self.before.element(*inner).parent);
        let row = outwards.find(|outer| ["li", "tr"].contains(&self.before.element(*outer).tag.as_str()));
        element.repeated && row.or(element.parent).is_some_and(|row| self.pairing.after(row).is_none())
    }
}

impl<'a> Side<'a> {
    fn new(capture: &'a Capture) -> Self {
        let mut side = Self { capture, findings: HashMap::new(), children: HashMap::new() };
        capture.findings.iter().for_each(|finding| side.findings.entry(finding.element).or_default().push(finding));
        for (index, element) in capture.elements.iter().enumerate() {
            element.parent.into_iter().for_each(|parent| side.children.entry(parent).or_default().push(index));
        }
        side
    }

    fn element(&self, index: usize) -> &'a PageElement {
        &self.capture.elements[index]
    }

    fn findings_of(&self, index: usize) -> impl Iterator<Item = &'a Finding> {
        self.findings.get(&index).into_iter().flatten().copied()
    }

    fn descendants(&self, index: usize, depth: usize) -> Vec<usize> {
        let below = |level: &Vec<usize>| {
            let next: Vec<_> = level.iter().filter_map(|index| self.children.get(index)).flatten().copied().collect();
            (!next.is_empty()).then_some(next)
        };
        std::iter::successors(Some(vec![index]), below).skip(1).take(depth).flatten().collect()
    }

    /// All that lies inside the element, and all around it.
    fn nested(&self, index: usize) -> Vec<usize> {
        let around = std::iter::successors(self.element(index).parent, |inner| self.element(*inner).parent);
        around.chain(self.descendants(index, usize::MAX)).collect()
    }

    /// Where a sighted person reads the element's name, if anywhere.
    fn wording(&self, index: usize) -> Wording {
        let element = self.element(index);
        let says_name = |it: &&PageElement| placeholder::has_same_words(&it.text, &element.name);
        // Text for screen readers alone is in an element that is not visible.
        let shows_name = |at: usize| {
            let inside = self.descendants(at, usize::MAX).into_iter().map(|inner| self.element(inner));
            says_name(&self.element(at)) && inside.chain([self.element(at)]).filter(says_name).all(|it| it.visible)
        };
        let outwards = || std::iter::successors(Some(index), |inner| self.element(*inner).parent);
        let is_heading = |at: &usize| ["tab", "columnheader"].contains(&&*self.element(*at).role);
        let labels = (0..self.capture.elements.len()).filter(|&at| self.element(at).tag == "label");
        if outwards().find(is_heading).is_some_and(|heading| shows_name(heading) || shows_name(index)) {
            Wording::Heading
        } else if labels.chain([index]).any(shows_name) {
            Wording::Shown
        } else {
            Wording::Unseen
        }
    }

    /// What a fix of this element may have touched: itself, its parent, and what lies just inside it.
    fn surroundings(&self, index: usize) -> Vec<usize> {
        let element = self.element(index);
        let depth = if ["html", "body"].contains(&element.tag.as_str()) { 0 } else { 2 };
        [vec![index], element.parent.into_iter().collect(), self.descendants(index, depth)].concat()
    }
}

fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

fn is_decorative(image: &PageElement) -> bool {
    let has = |name, value| image.attributes.get(name).is_some_and(|found| found == value);
    ["none", "presentation"].contains(&image.role.as_str()) || has("alt", "") || has("aria-hidden", "true")
}

/// A rewrite may choose a better role, as from a link to a button. It may not drop one, or make a control a picture.
fn keeps_role(old: &PageElement, new: &PageElement) -> bool {
    let is_control = |element: &PageElement| CONTROLS.split(' ').any(|role| role == element.role);
    if NO_ROLE.contains(&old.role.as_str()) {
        // Frames, players and some inputs have no role, and are lost all the same when they become something else.
        return !["iframe", "object", "input", "audio", "video"].contains(&old.tag.as_str())
            || old.tag == new.tag
            || is_control(new);
    }
    !NO_ROLE.contains(&new.role.as_str()) && (is_control(new) || !is_control(old))
}
