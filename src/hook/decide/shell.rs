//! Finding the UI files that shell commands changed. Git runs before a turn's first command and at its Stop.

mod repository;
mod walk;

use std::collections::BTreeSet;

use cora_base::{checkout, order, path::Path};
use cora_model::config::Ui;
use cora_model::event::{Kind, Tool};

use self::repository::WorkTree;
use super::ui;
use crate::context::Hook;
use crate::session::{Contents, Fact, Look, State, Tree};

/// A file's modification time comes from a coarser clock than the hook's.
const FILE_CLOCK_LAG_MS: u64 = 20;
/// How many folders around a command are tried for a checkout.
const MOST_FOLDERS: usize = 64;

pub async fn before_command(hook: &Hook<'_>, ui: &Ui) {
    let mut checkouts = entered(hook);
    let first = hook.journal.read(|state| {
        checkouts.retain(|checkout| !state.shell.checkouts.contains(checkout));
        (!state.paused && (!state.shell.ran || !checkouts.is_empty())).then_some(state.shell.start.is_none())
    });
    let Some(needs_start) = first.flatten() else { return };
    let mut tree = needs_start.then(|| Tree { at: hook.world.machine.now, ..Tree::default() });
    if let Some(tree) = &mut tree
        && let Some(repository) = WorkTree::of(hook)
    {
        tree.dirty = repository.dirty(hook, ui).await.map(|files| ui::contents(hook, files));
        tree.reflog = repository.reflog_length(hook);
    }
    hook.journal.record(Fact::Shell { tree, checkouts }, None).await;
}

/// A command may outlast a Stop, and one that is interrupted has no other end. It may also have made a checkout.
pub async fn after_command(hook: &Hook<'_>, was_interrupted: bool) {
    let counts = |state: &State| !state.paused && (state.shell.ran || !was_interrupted);
    if hook.journal.read(counts) == Some(true) {
        hook.journal.record(Fact::Shell { tree: None, checkouts: entered(hook) }, None).await;
    }
}

/// A host's list cannot tell what git itself changed, so such a command is left to the look at Stop.
pub fn may_trust_list(hook: &Hook, command: &str) -> bool {
    let read = |state: &State| (state.shell.start.as_ref().map(|it| (it.at, it.reflog)), state.shell.checkouts.clone());
    let (start, checkouts) = hook.journal.read(read).unwrap_or_default();
    let own = WorkTree::of(hook);
    if own.is_none() && checkouts.is_empty() {
        return true;
    }
    let runs_git = command.split(|it: char| it.is_whitespace() || ";&|(".contains(it)).any(|word| word == "git");
    let Some((at, reflog)) = start else { return !runs_git };
    let has_moved = |it: WorkTree| {
        if it.has_reflog_file(hook) { it.moves(hook, reflog).foreign_at.is_some() } else { it.may_have_moved(hook, at) }
    };
    let mut nested = checkouts.iter().filter_map(|folder| WorkTree::at(hook, hook.root.join(folder)));
    !runs_git && !own.is_some_and(has_moved) && !nested.any(|it| it.may_have_moved(hook, at))
}

/// What changed since the starting state, where a command ran. A prompt looks for the turn before it, whose last
/// commands came after its look, and leaves out what the user has changed since those ended.
pub async fn look(hook: &Hook<'_>, ui: &Ui, at_prompt: bool) -> Option<Look> {
    let (shell, prompted_at) = hook.journal.read(|state| {
        let is_due = state.shell.ran && !state.paused && (at_prompt || !state.shell.looked);
        is_due.then(|| (state.shell.clone(), state.prompted_at))
    })??;
    let repository = WorkTree::of(hook);
    let reflog = repository.as_ref().map_or(0, |repository| repository.reflog_length(hook));
    let start = shell.start.unwrap_or(Tree { at: prompted_at, dirty: None, reflog });
    let (dirty, mut changed, mut nested) = if let Some(repository) = &repository {
        let (dirty, changed) = if reflog > 0 {
            look_by_reflog(hook, ui, repository, &start).await
        } else {
            look_by_time(hook, ui, repository, &start).await
        };
        let mut submodules = repository.submodules(hook);
        submodules.retain(|top| top.inside(hook.root).is_some());
        (dirty, changed, submodules)
    } else {
        let found = walk::since(hook, start.at).await;
        (None, ui::contents(hook, ui::files(hook, ui, &found.modified).await), found.checkouts)
    };

    // These have no starting state, which would cost each turn's first command a run of git for each.
    let (start, mut seen) = (Tree { dirty: None, ..start }, order::insert_all::<_, BTreeSet<_>>([hook.root.clone()]));
    nested.extend(shell.checkouts.iter().map(|folder| hook.root.join(folder)));
    while let Some(top) = nested.pop() {
        if seen.insert(top.clone())
            && let Some(repository) = WorkTree::at(hook, top)
        {
            changed.extend(look_by_time(hook, ui, &repository, &start).await.1);
            nested.extend(repository.submodules(hook));
        }
    }
    changed.retain(|file, _| !(at_prompt && modified(hook, file).is_none_or(|at| at > shell.ran_at)));
    Some(Look { tree: Tree { at: hook.world.machine.now, dirty, reflog }, changed })
}

/// Gives the dirty files, and the changed ones.
async fn look_by_reflog(hook: &Hook<'_>, ui: &Ui, repository: &WorkTree, start: &Tree) -> (Option<Contents>, Contents) {
    let moves = repository.moves(hook, start.reflog);
    let files = if moves.commits.is_empty() {
        repository.dirty(hook, ui).await
    } else {
        repository.touched(hook, ui, start, &moves).await
    };
    let dirty = files.map(|files| ui::contents(hook, files));
    let changed = changed_since(hook, start, dirty.clone().unwrap_or_default(), moves.foreign_at.is_some());
    (dirty, changed)
}

async fn look_by_time(hook: &Hook<'_>, ui: &Ui, repository: &WorkTree, start: &Tree) -> (Option<Contents>, Contents) {
    let Some(files) = repository.dirty(hook, ui).await else { return Default::default() };
    let dirty = ui::contents(hook, files);
    let mut changed = changed_since(hook, start, dirty.clone(), repository.may_have_moved(hook, start.at));
    let committed = ui::contents(hook, repository.committed_since(hook, ui, start.at).await);
    changed.extend(changed_since(hook, start, committed, false));
    (Some(dirty), changed)
}

fn changed_since(hook: &Hook, start: &Tree, mut files: Contents, has_moved: bool) -> Contents {
    files.retain(|file, content| {
        let differs = match &start.dirty {
            Some(before) => before.get(file) != Some(content),
            None => was_written_since(hook, &hook.root.join(file), start.at),
        };
        // A soft reset makes a file dirty and writes nothing to it.
        differs && !(has_moved && modified(hook, file).is_some_and(|at| at + FILE_CLOCK_LAG_MS < start.at))
    });
    files
}

/// The other checkouts that a command runs in, or names inside the project. Any other worktree may be another session's.
fn entered(hook: &Hook) -> Vec<String> {
    let (Kind::BeforeTool(Tool::Shell { command }) | Kind::AfterTool(Tool::Shell { command }, _)) = &hook.event.kind
    else {
        return Vec::new();
    };
    let words = command.split(|it: char| it.is_whitespace() || ";&|()<>=\"'".contains(it)).filter(|it| !it.is_empty());
    let pairs = std::iter::once("").chain(words.clone()).zip(words);
    let named = pairs.filter(|(before, word)| matches!(*before, "cd" | "-C") || word.contains(['/', '\\']));
    let mut ways = BTreeSet::new();
    for word in std::iter::once(".").chain(named.map(|(_, word)| word)).take(MOST_FOLDERS) {
        let path = hook.event.cwd.join(word);
        let Some(way) = path.inside(hook.root).filter(|way| !way.is_empty()) else { continue };
        let folders = way.match_indices('/').map(|(at, _)| &way[..at]).chain([way]);
        let own = folders.take_while(|folder| !folder.ends_with("node_modules"));
        ways.extend(own.take(MOST_FOLDERS.saturating_sub(ways.len())).map(String::from));
    }
    let system = &*hook.world.system;
    let copy = checkout::other_root(system, hook.root, &hook.event.cwd);
    ways.extend(copy.and_then(|root| checkout::top(system, &root)).map(|top| top.relative_to(hook.root)));
    ways.into_iter().filter(|way| checkout::is_top(system, &hook.root.join(way))).collect()
}

fn modified(hook: &Hook, file: &str) -> Option<u64> {
    hook.world.system.metadata(&hook.root.join(file)).map(|file| file.modified)
}

fn is_modified_since(hook: &Hook, path: &Path, at: u64) -> bool {
    hook.world.system.metadata(path).is_some_and(|it| it.modified + FILE_CLOCK_LAG_MS >= at)
}

/// A deletion shows in the time of the nearest folder that is left.
fn was_written_since(hook: &Hook, path: &Path, at: u64) -> bool {
    path.ancestors().find(|it| hook.world.system.exists(it)).is_some_and(|it| is_modified_since(hook, &it, at))
}
