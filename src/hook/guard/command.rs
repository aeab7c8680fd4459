//! What the guard makes of a shell command.

use std::collections::HashSet;

use cora_base::path::Path;
use cora_model::edit::{After, Cause, Change};

use super::shell::{self, Command, FileEffect, InPlace};
use super::{ChangeKind, Concern, Guard, bulk_suppressions, comments, host_settings, linter_config::ConfiguredLinter};

/// How many of a script's printed, copied or rewritten files are judged as edits. Each costs a read.
const MOST_JUDGED: usize = 64;

impl Guard<'_> {
    pub(super) fn command(&self, script: &str, commands: &[Command], effects: &[FileEffect]) -> Vec<Concern> {
        let system = &*self.world.system;
        let concerns: Vec<_> = effects.iter().filter_map(|effect| self.effect(effect)).collect();
        if !concerns.is_empty() {
            return concerns;
        }
        let printed = shell::edits(system, commands).take(MOST_JUDGED).flat_map(|edit| edit.changes(system));
        let printed: Vec<_> = printed.collect();
        let mut concerns = self.changes(&printed);
        let mut judged: HashSet<_> = printed.into_iter().map(|change| change.path).collect();
        let rewrites = commands.iter().filter_map(|command| Some((&command.cwd, InPlace::of(command)?)));
        for (cwd, rewrite) in rewrites.take(MOST_JUDGED) {
            concerns.extend(self.rewrite(cwd, &rewrite));
            judged.extend(rewrite.files.iter().map(|file| cwd.join(file)));
        }
        let copies = effects.iter().filter_map(|effect| match effect {
            FileEffect::Copies { from, to } if self.is_judged(to) => Some((from, to)),
            _ => None,
        });
        for (from, to) in copies.take(MOST_JUDGED) {
            // What the script itself puts in the source is not on disk yet.
            if !effects.contains(&FileEffect::Writes(from.clone()))
                && let Ok(Some(text)) = system.read_text(from)
            {
                concerns.extend(self.copy(from, to, text));
                judged.insert(to.clone());
                judged.extend(ConfiguredLinter::of_config(to).map(|_| from.clone()));
            }
        }
        concerns.extend(effects.iter().filter_map(|effect| match effect {
            FileEffect::Writes(path) if !judged.contains(path) => self.blind_write(path, script),
            FileEffect::Removes(path) if !judged.contains(path) => self.dropped(path, &self.config_text(path)?, ""),
            _ => None,
        }));
        concerns
    }

    fn effect(&self, effect: &FileEffect) -> Option<Concern> {
        match effect {
            FileEffect::Writes(path) => self.on_disk(path, self.deed_of_writing(path)),
            FileEffect::Removes(path) => self.on_disk(path, ChangeKind::Removes),
            FileEffect::Copies { .. } => None,
            FileEffect::AcceptsIssues => Some(Concern::AcceptsIssues),
            FileEffect::SuppressesFindings => Some(Concern::SuppressesFindings),
            FileEffect::RemovesHook => Some(Concern::RemovesHook),
            FileEffect::RemovesCheck => Some(Concern::RemovesCheck),
        }
    }

    fn rewrite(&self, cwd: &Path, rewrite: &InPlace) -> Vec<Concern> {
        let files: Vec<_> = rewrite.files.iter().map(|file| cwd.join(file)).collect();
        let (known, unknown): (Vec<_>, Vec<_>) = files.iter().partition(|file| self.world.system.exists(file));
        let names_directive = comments::has_directive_word(&rewrite.source);
        let script = std::cell::LazyCell::new(|| rewrite.script());
        let judge = |path: &Path| {
            let before = self.text_of(path);
            let is_source = !self.is_settings(path);
            if is_source && !names_directive && !comments::has_directive_word(&before) {
                return None;
            }
            let after = match script.as_ref().and_then(|script| script.apply(&before)) {
                Some(text) => After::Text(text),
                None if is_source && !names_directive => return None,
                None => After::Unknown { text: rewrite.source.clone(), cause: Cause::UnknownForm },
            };
            self.change(&Change { path: path.clone(), moved_from: None, before: Some(before), after })
        };
        let (first, rest) = known.split_at(known.len().min(MOST_JUDGED));
        let mut concerns: Vec<_> =
            first.iter().copied().filter(|path| self.is_judged(path)).filter_map(judge).collect();
        // The files of a loop, `find`, `xargs` or a deep glob are not known, but what the script puts in them is.
        let has_others = files.is_empty() || !unknown.is_empty() || !rest.is_empty();
        if concerns.is_empty() && has_others && names_directive {
            let brought = script.as_ref().map(|script| script.brought()).unwrap_or_default();
            concerns.extend(comments::silences_somewhere(&brought).then_some(Concern::InsertsComments));
        }
        concerns
    }

    /// A copy that takes a file's place is an edit of that file. Any other keeps what its source had.
    fn copy(&self, from: &Path, to: &Path, text: String) -> Option<Concern> {
        let is_new = !self.world.system.exists(to);
        let before = if is_new { text.clone() } else { self.text_of(to) };
        let moved_from = is_new.then(|| from.clone());
        self.content(&Change { path: to.clone(), moved_from, before: Some(before), after: After::Text(text) }, to)
    }

    /// A write of settings whose text CORA cannot know, such as the output of `jq`.
    fn blind_write(&self, path: &Path, script: &str) -> Option<Concern> {
        let matters = match (host_settings::owner(self.world, path), ConfiguredLinter::of_config(path)) {
            (Some(host), _) => {
                host_settings::may_matter(script)
                    || host_settings::unhooking(host, path, &self.text_of(path), "").is_some()
            }
            (None, Some(linter)) => linter.may_matter(script),
            (None, None) => bulk_suppressions::is_list(path) && ConfiguredLinter::Eslint.may_matter(script),
        };
        matters.then(|| Concern::Unknown { path: path.clone(), cause: Cause::UnknownForm })
    }

    fn config_text(&self, path: &Path) -> Option<String> {
        ConfiguredLinter::of_config(path).map(|_| self.text_of(path))
    }

    fn is_judged(&self, path: &Path) -> bool {
        comments::is_source(path) || self.is_settings(path)
    }

    fn is_settings(&self, path: &Path) -> bool {
        host_settings::owner(self.world, path).is_some()
            || ConfiguredLinter::of_config(path).is_some()
            || bulk_suppressions::is_list(path)
    }
}
