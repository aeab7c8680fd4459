//! The guard, which puts an edit that would silence a check to the user. It needs no account, config or journal.

pub mod approval;
pub mod comments;
mod host_settings;
mod linter_config;
mod protected;
mod rules;
pub mod shell;
mod tokens;

use std::cell::LazyCell;
use std::collections::HashSet;

use self::comments::Silenced;
pub use self::host_settings::Unhooking;
use self::linter_config::Linter;
pub use self::protected::Protected;
use self::protected::{BASELINE_FILE, Protection, is_baseline, resolve};
use self::shell::Effect;
use crate::config::{Config, JSON_FILE, SCRIPT_FILE};
use crate::edit::{After, Cause, Change};
use crate::{messages::guard as text, path::Path, world::World};

/// How many of a script's printed texts are judged as edits. Each costs a read of its file.
const MOST_PRINTED: usize = 64;

/// Why the user must be asked.
#[derive(Clone, Debug, PartialEq)]
pub enum Concern {
    Protected {
        path: Path,
        kind: Protected,
        deed: Deed,
    },
    /// By comments, or by the settings of a linter's config.
    Silences {
        path: Path,
        silenced: Vec<Silenced>,
    },
    Unhooks {
        path: Path,
        how: Unhooking,
    },
    /// The result cannot be computed, and it might be any of the above.
    Unknown {
        path: Path,
        cause: Cause,
    },
    AcceptsIssues,
    RemovesHook,
    RemovesCheck,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Creates,
    Changes,
    Removes,
}

/// The reason to ask about an edit, if there is one.
pub fn judge_edit(world: &World, root: &Path, changes: &[Change]) -> Option<String> {
    let guard = Guard::new(world, root);
    let concerns: Vec<_> = changes.iter().filter_map(|change| guard.change(change)).collect();
    text::reason("edit", root, &concerns)
}

/// The reason to ask about a shell command, if there is one.
pub fn judge_command(world: &World, root: &Path, cwd: &Path, script: &str) -> Option<String> {
    let (system, commands) = (&*world.system, shell::commands(world, cwd, script));
    let guard = LazyCell::new(|| Guard::new(world, root));
    let mut seen = HashSet::new();
    let effects = shell::effects(system, &commands).into_iter().filter(|effect| seen.insert(effect.clone()));
    let mut concerns: Vec<_> = effects.filter_map(|effect| guard.effect(effect)).collect();
    if concerns.is_empty() {
        let changes = shell::edits(system, &commands).take(MOST_PRINTED).flat_map(|edit| edit.changes(system));
        concerns.extend(changes.filter_map(|change| guard.change(&change)));
    }
    text::reason("command", root, &concerns)
}

/// The files whose change by anything but a guarded edit the user is told of.
pub fn watched(root: &Path, config: Option<&Config>) -> Vec<Path> {
    let named = config.and_then(|config| config.baseline.as_deref());
    let mut files: Vec<_> =
        [BASELINE_FILE, JSON_FILE, SCRIPT_FILE].into_iter().chain(named).map(|it| root.join(it)).collect();
    if files[1..].contains(&files[0]) {
        files.pop();
    }
    files
}

struct Guard<'a> {
    world: &'a World,
    protection: Protection<'a>,
}

impl<'a> Guard<'a> {
    fn new(world: &'a World, root: &Path) -> Self {
        Self { world, protection: Protection::new(world, root) }
    }

    fn change(&self, change: &Change) -> Option<Concern> {
        let (path, before) = (&change.path, change.before.as_deref());
        if change.moved_from.is_none() && before.is_some() && before == change.after.text() {
            return None;
        }
        let moved_away = || change.moved_from.as_ref().and_then(|from| self.on_disk(from, Deed::Removes));
        let real = resolve(&*self.world.system, path);
        let by_content = |name| self.content(change, name);
        // Through a link, a file is read under either name.
        let by_real_name = || (real != *path).then(|| by_content(&real)).flatten();
        moved_away().or_else(|| self.protected(change, &real)).or_else(|| by_content(path)).or_else(by_real_name)
    }

    fn protected(&self, change: &Change, real: &Path) -> Option<Concern> {
        let path = &change.path;
        let is_baseline = || {
            change.before.as_deref().into_iter().chain(change.after.text()).any(is_baseline)
                || (change.moved_from.is_some() && self.protection.holds_baseline(path))
        };
        let kind = self.protection.of_path(path, real).or_else(|| is_baseline().then_some(Protected::Baseline))?;
        let deed = if change.after == After::Deleted { Deed::Removes } else { self.deed_of_writing(path) };
        Some(Concern::Protected { path: path.clone(), kind, deed })
    }

    /// Judges a change by the kind of file that `name` makes it.
    fn content(&self, change: &Change, name: &Path) -> Option<Concern> {
        let (path, before) = (change.path.clone(), change.before.as_deref().unwrap_or_default());
        let after = match &change.after {
            After::Text(text) => text.as_str(),
            After::Deleted => "",
            After::Unknown { text, cause } => {
                return self.might_matter(name, before, text).then(|| Concern::Unknown { path, cause: cause.clone() });
            }
        };
        if host_settings::is_settings(self.world, name) {
            let replaced = change.moved_from.as_ref().map(|_| self.text_of(name));
            let how = host_settings::unhooking(name, replaced.as_deref().unwrap_or(before), after)?;
            return Some(Concern::Unhooks { path, how });
        }
        let from = change.moved_from.as_ref().unwrap_or(name);
        let mut silenced = comments::widened_by_move(from, before, name, after);
        if let Some(linter) = Linter::of_config(name) {
            silenced.extend(linter.turned_down(if Linter::of_config(from).is_some() { before } else { "" }, after));
        }
        (!silenced.is_empty()).then_some(Concern::Silences { path, silenced })
    }

    /// For an edit of which only the text that it brings and takes away is known.
    fn might_matter(&self, path: &Path, before: &str, piece: &str) -> bool {
        let matters = |text: &str| match Linter::of_config(path) {
            Some(linter) => linter.may_matter(text),
            None => host_settings::is_settings(self.world, path) && host_settings::may_matter(text),
        };
        matters(piece)
            || matters(before)
            || (protected::mentions_baseline(piece) && !comments::is_source(path))
            || comments::may_widen(path, before, piece)
    }

    fn effect(&self, effect: Effect) -> Option<Concern> {
        match effect {
            Effect::Writes(path) => self.on_disk(&path, self.deed_of_writing(&path)),
            Effect::Removes(path) => self.on_disk(&path, Deed::Removes),
            Effect::AcceptsIssues => Some(Concern::AcceptsIssues),
            Effect::RemovesHook => Some(Concern::RemovesHook),
            Effect::RemovesCheck => Some(Concern::RemovesCheck),
        }
    }

    /// Judges a deed to a file by what is on disk now.
    fn on_disk(&self, path: &Path, deed: Deed) -> Option<Concern> {
        let by_path = self.protection.of_path(path, &resolve(&*self.world.system, path));
        if let Some(kind) = by_path.or_else(|| self.protection.holds_baseline(path).then_some(Protected::Baseline)) {
            return Some(Concern::Protected { path: path.clone(), kind, deed });
        }
        if deed != Deed::Removes {
            return None;
        }
        let unhooks = |path: Path| {
            let text = host_settings::is_settings(self.world, &path).then(|| self.text_of(&path))?;
            host_settings::unhooking(&path, &text, "").map(|how| Concern::Unhooks { path, how })
        };
        let protected = self.protection.in_folder(path).map(|(path, kind)| Concern::Protected { path, kind, deed });
        protected.or_else(|| unhooks(path.clone())).or_else(|| host_settings::in_folder(path).find_map(unhooks))
    }

    fn deed_of_writing(&self, path: &Path) -> Deed {
        if self.world.system.exists(path) { Deed::Changes } else { Deed::Creates }
    }

    fn text_of(&self, path: &Path) -> String {
        self.world.system.read_text(path).ok().flatten().unwrap_or_default()
    }
}
