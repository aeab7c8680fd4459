//! From the browser's tree to the lines that are worth reading. A page can nest without end, so nothing here recurses.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::tree::{FieldValues, InspectedState, NameSource, TreeNode, one_line};
use super::{messages as text, tab_order::TabOrder};
use crate::facts::tab_walk::TabStop;
use crate::page::SourceLocation;

/// They say nothing unless they have a name, a state or a Tab stop.
const WRAPPERS: &str = "generic none presentation rowgroup strong emphasis code mark time subscript superscript \
    sectionheader sectionfooter LabelText Legend Figcaption Abbr Pre Section LayoutTable LayoutTableRow LayoutTableCell";
/// The popup of a native `select` would tell its value.
const UNSHOWN: &str = "LineBreak ListMarker MenuListPopup";
const CELLS: &str = "cell gridcell columnheader rowheader";
/// Those that look alike are taken for repeats even where no source says so.
const ROWS: &str = "row listitem option treeitem article";
/// Shown where they are on.
const FLAGS: &str = "selected invalid required disabled readonly busy modal multiselectable focused errormessage";
/// That one of these is off differs from its absence.
const TOGGLES: &str = "expanded checked pressed";
const REPEATS_SHOWN: usize = 2;

pub struct TreeOutline<'a> {
    /// Each before all that it holds.
    pub lines: Vec<OutlineLine<'a>>,
}

#[derive(Default)]
pub struct OutlineLine<'a> {
    pub parent: Option<usize>,
    pub role: &'a str,
    pub name: String,
    pub states: Vec<String>,
    pub description: String,
    pub tab: Option<usize>,
    pub chain: &'a [SourceLocation],
    /// It stands for these siblings, which are like some before it.
    pub repeats: Option<Repeats>,
}

#[derive(Clone, Copy, Default)]
pub struct Repeats {
    pub count: usize,
    /// The first and the last Tab stop in them.
    pub tabs: Option<(usize, usize)>,
}

struct Draft<'a> {
    line: OutlineLine<'a>,
    node: &'a TreeNode,
    children: Vec<usize>,
    is_dropped: bool,
    /// Equal for those that differ only in their texts.
    shape: u64,
    tabs: Option<(usize, usize)>,
}

/// What a node's children inherit.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    line: Option<usize>,
    hides_text: bool,
    hides_all: bool,
}

impl<'a> TreeOutline<'a> {
    pub fn of(state: &'a InspectedState, order: &TabOrder) -> Self {
        let mut drafts = without_wrappers(state, order);
        for index in (0..drafts.len()).rev() {
            take_in_text(&mut drafts, index);
            sum_up(&mut drafts, index);
            let children = std::mem::take(&mut drafts[index].children);
            fold_repeats(&mut drafts, &children);
        }
        let roots: Vec<_> = (0..drafts.len()).filter(|index| drafts[*index].line.parent.is_none()).collect();
        fold_repeats(&mut drafts, &roots);

        let (mut lines, mut kept) = (Vec::<OutlineLine>::new(), Vec::<Option<usize>>::new());
        for Draft { line, is_dropped, .. } in drafts {
            let parent = line.parent.map(|parent| kept[parent].filter(|at| lines[*at].repeats.is_none()));
            let is_kept = !is_dropped && parent != Some(None);
            kept.push(is_kept.then_some(lines.len()));
            lines.extend(is_kept.then_some(OutlineLine { parent: parent.flatten(), ..line }));
        }
        Self { lines }
    }
}

pub fn is_among(role: &str, roles: &str) -> bool {
    roles.split(' ').any(|each| each == role)
}

fn without_wrappers<'a>(state: &'a InspectedState, order: &TabOrder) -> Vec<Draft<'a>> {
    let values = FieldValues::of(&state.elements);
    let quoted: HashSet<_> = state.elements.iter().filter(|it| !it.is_outside).flat_map(|it| &it.quotes).collect();
    let (mut drafts, mut inherited) = (Vec::<Draft>::new(), Vec::<Surroundings>::new());
    for (index, node) in state.elements.iter().enumerate() {
        let around = node.parent.map(|parent| inherited[parent]).unwrap_or_default();
        let is_hidden = around.hides_all || around.hides_text && node.is_text() || is_among(&node.role, UNSHOWN);
        // A combobox that is no text field may hold one, and its list.
        let holds_controls = node.role == "combobox" && node.property("editable").is_none();
        let is_label = is_among(&node.role, "LabelText Legend") && quoted.contains(&index);
        let mut inside = Surroundings {
            line: around.line,
            hides_text: around.hides_text && node.role != "listbox" || node.is_field() || is_label,
            hides_all: is_hidden || node.is_field() && !holds_controls,
        };
        let stop = node.handle.and_then(|handle| order.stop(handle));
        let is_passed_over = is_hidden || node.is_outside || node.role == "RootWebArea";
        if !is_passed_over && says_something(node, stop.is_some()) {
            let line = OutlineLine {
                parent: around.line,
                role: role_of(node),
                name: values.conceal(index, &node.name),
                states: states_of(node, stop.map(|(_, stop)| stop)),
                description: values.conceal(index, &node.description),
                tab: stop.map(|(number, _)| number),
                chain: node.chain.and_then(|chain| state.chains.get(chain)).map_or(&[], Vec::as_slice),
                repeats: None,
            };
            let at = drafts.len();
            if let Some(parent) = around.line {
                drafts[parent].children.push(at);
            }
            drafts.push(Draft { line, node, children: Vec::new(), is_dropped: false, shape: 0, tabs: None });
            inside.line = Some(at);
        }
        inherited.push(inside);
    }
    drafts
}

fn says_something(node: &TreeNode, is_stop: bool) -> bool {
    if is_stop || node.ignored {
        return is_stop;
    }
    if node.is_text() {
        return !node.name.trim().is_empty();
    }
    let is_named = !node.name.is_empty() && node.name_source != NameSource::Contents;
    !is_among(&node.role, WRAPPERS) || is_named || node.is_field() || !states_of(node, None).is_empty()
}

/// Where the browser has only a word of its own for an element, its tag says more.
fn role_of(node: &TreeNode) -> &str {
    match &*node.role {
        "StaticText" => "text",
        role if node.tag.is_empty() => role,
        role if node.ignored || role == "generic" => &node.tag,
        role if role.starts_with(char::is_uppercase) && node.tag != "input" => &node.tag,
        role => role,
    }
}

fn states_of(node: &TreeNode, stop: Option<&TabStop>) -> Vec<String> {
    let get = |name: &str| node.property(name).or_else(|| node.property(&format!("aria-{name}")));
    let is_on = |value: &&str| !matches!(*value, "false" | "off" | "none" | "");
    let mut states = Vec::new();
    if node.ignored {
        states.push(text::NOT_EXPOSED.into());
    } else if !node.properties.is_empty() {
        let level = node.property("level").filter(|_| is_among(&node.role, "heading treeitem"));
        // All that a live region holds names it as its root.
        let live = node.property("live").filter(|_| node.property("root").is_none());
        let valued = [("level", level), ("sort", get("sort")), ("current", get("current")), ("live", live)];
        let valued = valued.into_iter().chain([("haspopup", node.property("hasPopup"))]);
        states.extend(valued.filter_map(|(name, value)| Some(text::state(name, value.filter(is_on)?))));
        states.extend(TOGGLES.split(' ').filter_map(|name| Some(text::state(name, node.property(name)?))));
        let flags = FLAGS.split(' ').filter(|name| match *name {
            "errormessage" => node.property(name).is_some(),
            "required" => [node.property(name), node.property("aria-required")].iter().flatten().any(is_on),
            _ => node.property(name).as_ref().is_some_and(is_on),
        });
        states.extend(flags.map(String::from));
        states.extend((node.role == "generic" && node.is_field()).then(|| "editable".into()));
    }
    states.extend(text::weak_name(node.name_source).map(String::from));
    states.extend(node.unread.then(|| text::UNREAD.into()));
    let unseen = stop.and_then(|stop| stop.unseen.as_ref()).filter(|unseen| !unseen.has_stand_in);
    states.extend(unseen.map(|unseen| text::unseen(unseen.how).into()));
    states
}

/// A text is said once: in the name that is made of it, or on the line of what holds only text.
fn take_in_text(drafts: &mut [Draft], index: usize) {
    let Draft { node, ref children, ref line, .. } = drafts[index];
    let (texts, others): (Vec<usize>, Vec<usize>) = children.iter().partition(|child| drafts[**child].node.is_text());
    let whole = one_line(&texts.iter().map(|at| &*drafts[*at].line.name).collect::<Vec<_>>().join(" "));
    let is_of_contents = node.name_source == NameSource::Contents;
    if is_of_contents && !others.is_empty() && (node.role == "row" || is_among(&node.role, CELLS)) {
        return drafts[index].line.name.clear();
    }
    // After a control's role, a text would be taken for the name that it lacks.
    let is_prose = is_among(&node.role, "paragraph listitem cell term definition caption blockquote status alert");
    if line.name.is_empty() && others.is_empty() && is_prose {
        drafts[index].line.name = whole;
    } else if line.name.is_empty() || !is_of_contents && line.name != whole {
        return;
    }
    texts.into_iter().for_each(|at| drafts[at].is_dropped = true);
    drafts[index].children = others;
}

fn sum_up(drafts: &mut [Draft], index: usize) {
    let Draft { line, node, children, .. } = &drafts[index];
    let mut hasher = DefaultHasher::new();
    (line.role, node.chain, &line.states, line.name.is_empty(), line.description.is_empty()).hash(&mut hasher);
    (line.tab.is_some(), children.iter().map(|child| drafts[*child].shape).collect::<BTreeSet<_>>()).hash(&mut hasher);
    let tabs = children.iter().map(|child| drafts[*child].tabs).fold(line.tab.map(|tab| (tab, tab)), span);
    (drafts[index].shape, drafts[index].tabs) = (hasher.finish(), tabs);
}

/// A row whose states differ has another shape, and so is shown.
fn fold_repeats(drafts: &mut [Draft], siblings: &[usize]) {
    let (mut totals, mut seen) = (HashMap::<u64, usize>::new(), HashMap::<u64, usize>::new());
    siblings.iter().for_each(|at| *totals.entry(drafts[*at].shape).or_default() += 1);
    let mut first_of_run = None;
    for &at in siblings {
        let Draft { node, shape, tabs, ref line, .. } = drafts[at];
        let has_line = line.chain.first().is_some_and(|site| site.line.is_some());
        let may_fold = (has_line || is_among(&node.role, ROWS)) && !is_among(&node.role, CELLS) && !node.is_match;
        let number = *seen.entry(shape).and_modify(|number| *number += 1).or_insert(1);
        if !may_fold || number <= REPEATS_SHOWN || totals[&shape] == REPEATS_SHOWN + 1 {
            first_of_run = None;
            continue;
        }
        let first = *first_of_run.get_or_insert(at);
        drafts[at].is_dropped = at != first;
        let repeats = drafts[first].line.repeats.get_or_insert_default();
        *repeats = Repeats { count: repeats.count + 1, tabs: span(repeats.tabs, tabs) };
    }
}

fn span(one: Option<(usize, usize)>, other: Option<(usize, usize)>) -> Option<(usize, usize)> {
    one.into_iter().chain(other).reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)))
}
