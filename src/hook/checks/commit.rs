//! What a shell command is about to commit.

use std::collections::BTreeMap;

use cora_base::{path::Path, world::World};

use super::git::{Changed, Repository};
use crate::guard::shell;

/// Git's own options that take the next word as their value.
const GIT_VALUES: [&str; 6] = ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"];
const LONG_VALUES: [&str; 12] = [
    "--message",
    "--file",
    "--author",
    "--date",
    "--template",
    "--cleanup",
    "--fixup",
    "--squash",
    "--trailer",
    "--reuse-message",
    "--reedit-message",
    "--chmod",
];
const SHORT_VALUES: &str = "mFCct";

/// One `git commit`, with the `git add` commands that come before it on the same command line.
pub struct Commit {
    pub cwd: Path,
    additions: Vec<Call>,
    call: Call,
}

/// A file that would be committed.
pub struct Staged {
    pub changed: Changed,
    /// The working tree holds other content, which stays out of the commit.
    pub differs_on_disk: bool,
}

#[derive(Clone)]
struct Call {
    cwd: Path,
    subcommand: String,
    options: Vec<String>,
    pathspecs: Vec<String>,
}

pub fn commits(world: &World, cwd: &Path, command: &str) -> Vec<Commit> {
    if !command.contains("commit") {
        return Vec::new();
    }
    let (mut commits, mut additions) = (Vec::new(), Vec::new());
    let commands = shell::commands(world, cwd, command);
    for call in commands.iter().filter_map(Call::parse) {
        match call.subcommand.as_str() {
            _ if call.has(&["--dry-run", "--help", "-h"]) => {}
            "add" | "stage" if !call.has(&["-n"]) => additions.push(call),
            "commit" => commits.push(Commit { cwd: call.cwd.clone(), additions: std::mem::take(&mut additions), call }),
            _ => {}
        }
    }
    commits
}

impl Commit {
    pub async fn files(&self, repository: &Repository<'_>) -> Result<Vec<Staged>, String> {
        let mut files = BTreeMap::new();
        let mut take =
            |changed: Changed, differs_on_disk| files.insert(changed.path.clone(), Staged { changed, differs_on_disk });
        let is_tracked = |changed: &Changed| !b"?!".contains(&changed.status[0]);
        for changed in repository.status(&repository.top, &[]).await?.into_iter().filter(is_tracked) {
            let [index, tree] = changed.status;
            if self.call.has(&["-a", "--all"]) {
                take(changed, false);
            } else if !b" D".contains(&index) {
                take(changed, tree != b' ');
            }
        }
        for addition in self.additions.iter().filter(|addition| addition.cwd.inside(&repository.top).is_some()) {
            let only_tracked = addition.has(&["-u", "--update"]);
            if !addition.pathspecs.is_empty() || only_tracked || addition.has(&["-A", "--all"]) {
                let added = addition.selected(repository).await?.into_iter();
                added
                    .filter(|changed| !only_tracked || is_tracked(changed))
                    .for_each(|changed| drop(take(changed, false)));
            }
        }
        if !self.call.pathspecs.is_empty() {
            // Named files are committed as they are on disk, and the rest of the index only with `--include`.
            let mut rest = std::mem::take(&mut files);
            for changed in self.call.selected(repository).await? {
                if rest.remove(&changed.path).is_some() || is_tracked(&changed) {
                    files.insert(changed.path.clone(), Staged { changed, differs_on_disk: false });
                }
            }
            if self.call.has(&["-i", "--include"]) || files.is_empty() {
                files.extend(rest);
            }
        }
        Ok(files.into_values().collect())
    }
}

impl Call {
    fn parse(command: &shell::Command) -> Option<Self> {
        let mut words = (command.program() == "git").then(|| command.arguments().iter().map(String::as_str))?;
        let mut cwd = command.cwd.clone();
        let subcommand = loop {
            match words.next()? {
                "-C" => cwd = cwd.join(words.next()?),
                option if GIT_VALUES.contains(&option) => drop(words.next()),
                option if option.starts_with('-') => {}
                subcommand => break subcommand.into(),
            }
        };
        let mut call = Self { cwd, subcommand, options: Vec::new(), pathspecs: Vec::new() };
        while let Some(word) = words.next() {
            if word == "--" {
                call.pathspecs.extend(words.by_ref().map(String::from));
            } else if !word.starts_with('-') {
                call.pathspecs.push(word.into());
            } else if call.add_options(word) {
                words.next();
            }
        }
        Some(call)
    }

    /// Takes a word such as `--all` or `-am`. Says whether the next word is its value.
    fn add_options(&mut self, word: &str) -> bool {
        if word.starts_with("--") {
            self.options.push(word.into());
            return LONG_VALUES.contains(&word);
        }
        let (flags, value) =
            word[1..].split_once(|letter| SHORT_VALUES.contains(letter)).unwrap_or((&word[1..], "none"));
        self.options.extend(flags.chars().map(|letter| format!("-{letter}")));
        value.is_empty()
    }

    fn has(&self, options: &[&str]) -> bool {
        self.options.iter().any(|option| options.contains(&option.as_str()))
    }

    /// The changed files that its pathspecs name. One that the shell has yet to expand could name any.
    async fn selected(&self, repository: &Repository<'_>) -> Result<Vec<Changed>, String> {
        let is_known = !self.pathspecs.iter().any(|pathspec| pathspec.is_empty() || pathspec.contains(['$', '`', '{']));
        let mut selection = if is_known && self.has(&["-f", "--force"]) { vec!["--ignored", "--"] } else { vec!["--"] };
        selection.extend(self.pathspecs.iter().map(String::as_str).filter(|_| is_known));
        repository.status(&self.cwd, &selection).await
    }
}
