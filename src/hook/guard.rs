//! The guard, which puts an edit that would silence a check to the user. It needs no account, config or journal.

pub mod approval;
mod bulk_suppressions;
mod command;
pub mod comments;
mod host_settings;
mod linter_config;
pub mod messages;
mod protected;
mod rules;
pub mod shell;
mod tokens;

use std::collections::HashSet;

pub use self::host_settings::Unhooking;
pub use self::protected::Protected;
use cora_base::{path::Path, world::World};
use cora_model::config::{Config, JSON_FILE, SCRIPT_FILE};
use cora_model::edit::{After, Cause, Change};

use self::protected::{BASELINE_FILE, Protection, is_baseline, resolve};
use self::{comments::Silenced, linter_config::ConfiguredLinter, messages as text};

/// Why the user must be asked.
#[derive(Clone, Debug, PartialEq)]
pub enum Concern {
    Protected {
        path: Path,
        kind: Protected,
        change_kind: ChangeKind,
    },
    /// By comments, or by the settings of a linter's config.
    Silences {
        path: Path,
        silenced: Vec<Silenced>,
    },
    /// Takes a preset or a rule out of a linter's config.
    Drops {
        path: Path,
        name: String,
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
    /// Has a linter write suppressions for what it finds.
    SuppressesFindings,
    /// Into files that the command does not name.
    InsertsComments,
    RemovesHook,
    RemovesCheck,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChangeKind {
    Creates,
    Changes,
    Removes,
}

/// The reason to ask about an edit, if there is one.
pub fn judge_edit(world: &World, root: &Path, changes: &[Change]) -> Option<String> {
    text::reason("edit", root, &Guard::new(world, root).changes(changes))
}

/// The reason to ask about a shell command, if there is one.
pub fn judge_command(world: &World, root: &Path, cwd: &Path, script: &str) -> Option<String> {
    let commands = shell::commands(world, cwd, script);
    let mut seen = HashSet::new();
    let mut effects = shell::effects(&*world.system, &commands);
    effects.retain(|effect| seen.insert(effect.clone()));
    if effects.is_empty() && !commands.iter().any(shell::may_edit) {
        return None;
    }
    text::reason("command", root, &Guard::new(world, root).command(script, &commands, &effects))
}

/// The reason to ask about a command in a host that lets the agent type into it later, and shows that to no hook.
pub fn judge_open_input(world: &World, cwd: &Path, script: &str) -> Option<String> {
    shell::waiting_shell(&shell::commands(world, cwd, script)).map(|shell| text::waiting_shell(&shell))
}

/// What the guard looked for in the edit of a file, and did not find.
pub fn why_edit_passes(world: &World, path: &Path) -> &'static str {
    if host_settings::owner(world, path).is_some() {
        text::KEEPS_HOOK
    } else if ConfiguredLinter::of_config(path).is_some() || bulk_suppressions::is_list(path) {
        text::KEEPS_RULES
    } else if comments::is_source(path) {
        text::SILENCES_NOTHING
    } else {
        text::UNREAD_KIND
    }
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

    fn changes(&self, changes: &[Change]) -> Vec<Concern> {
        let mut concerns: Vec<_> = changes
            .iter()
            .filter_map(|change| self.change(change).or_else(|| self.change(&self.at_home(change)?)))
            .collect();
        // One patch may move a config's rules to another file.
        let takes_over = |path: &Path| {
            let mut others = changes.iter().filter(|change| change.path != *path);
            others.any(|change| change.after.text().is_some_and(|text| checks_accessibility(&change.path, text)))
        };
        concerns.retain(|concern| !matches!(concern, Concern::Drops { path, .. } if takes_over(path)));
        concerns
    }

    /// A host may take the `~` of a path for the user's home, after the hook has seen it as a folder's name.
    fn at_home(&self, change: &Change) -> Option<Change> {
        let (_, below) = change.path.as_str().split_once("/~/")?;
        let path = self.world.home()?.join(below);
        Some(Change { before: self.world.system.read_text(&path).ok().flatten(), path, ..change.clone() })
    }

    fn change(&self, change: &Change) -> Option<Concern> {
        let (path, before) = (&change.path, change.before.as_deref());
        if change.moved_from.is_none() && before.is_some() && before == change.after.text() {
            return None;
        }
        let moved_away = || change.moved_from.as_ref().and_then(|from| self.on_disk(from, ChangeKind::Removes));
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
        let change_kind = if change.after == After::Deleted { ChangeKind::Removes } else { self.deed_of_writing(path) };
        Some(Concern::Protected { path: path.clone(), kind, change_kind })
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
        if let Some(host) = host_settings::owner(self.world, name) {
            let replaced = change.moved_from.as_ref().map(|_| self.text_of(name));
            let how = host_settings::unhooking(host, name, replaced.as_deref().unwrap_or(before), after)?;
            return Some(Concern::Unhooks { path, how });
        }
        let from = change.moved_from.as_ref().unwrap_or(name);
        let mut silenced = comments::widened_by_move(from, before, name, after);
        let before_as_config = if ConfiguredLinter::of_config(from).is_some() { before } else { "" };
        if let Some(linter) = ConfiguredLinter::of_config(name) {
            silenced.extend(linter.turned_down(before_as_config, after));
        } else if bulk_suppressions::is_list(name) {
            silenced.extend(bulk_suppressions::raised(if from == name { before } else { "" }, after));
        }
        if silenced.is_empty() {
            return self.dropped(name, before_as_config, after);
        }
        Some(Concern::Silences { path, silenced })
    }

    /// Where another config in the folder has accessibility rules on, they have only moved there.
    fn dropped(&self, path: &Path, before: &str, after: &str) -> Option<Concern> {
        let name = ConfiguredLinter::of_config(path)?.dropped(before, after)?;
        let folder = path.parent()?;
        let others = self.world.system.list(&folder).into_iter().map(|name| folder.join(&name));
        let mut configs = others.filter(|other| other != path && ConfiguredLinter::of_config(other).is_some());
        let has_moved = configs.any(|other| checks_accessibility(&other, &self.text_of(&other)));
        (!has_moved).then(|| Concern::Drops { path: path.clone(), name })
    }

    /// For an edit of which only the text that it brings and takes away is known.
    fn might_matter(&self, path: &Path, before: &str, piece: &str) -> bool {
        let matters = |text: &str| match ConfiguredLinter::of_config(path) {
            Some(linter) => linter.may_matter(text),
            None if bulk_suppressions::is_list(path) => ConfiguredLinter::Eslint.may_matter(text),
            None => host_settings::owner(self.world, path).is_some() && host_settings::may_matter(text),
        };
        matters(piece)
            || ConfiguredLinter::of_config(path)
                .map_or_else(|| matters(before), |linter| linter.has_stake(path, before))
            || (protected::mentions_baseline(piece) && !comments::is_source(path))
            || comments::may_widen(path, before, piece)
    }

    /// Judges a deed to a file by what is on disk now.
    fn on_disk(&self, path: &Path, change_kind: ChangeKind) -> Option<Concern> {
        let by_path = self.protection.of_path(path, &resolve(&*self.world.system, path));
        if let Some(kind) = by_path.or_else(|| self.protection.holds_baseline(path).then_some(Protected::Baseline)) {
            return Some(Concern::Protected { path: path.clone(), kind, change_kind });
        }
        if change_kind != ChangeKind::Removes {
            return None;
        }
        let unhooks = |path: Path| {
            let how =
                host_settings::unhooking(host_settings::owner(self.world, &path)?, &path, &self.text_of(&path), "")?;
            Some(Concern::Unhooks { path, how })
        };
        let protected =
            self.protection.in_folder(path).map(|(path, kind)| Concern::Protected { path, kind, change_kind });
        protected.or_else(|| unhooks(path.clone())).or_else(|| host_settings::in_folder(path).find_map(unhooks))
    }

    fn deed_of_writing(&self, path: &Path) -> ChangeKind {
        if self.world.system.exists(path) { ChangeKind::Changes } else { ChangeKind::Creates }
    }

    fn text_of(&self, path: &Path) -> String {
        self.world.system.text_or_empty(path)
    }
}

fn checks_accessibility(config: &Path, text: &str) -> bool {
    ConfiguredLinter::of_config(config).is_some_and(|linter| linter.checks_accessibility(text))
}
