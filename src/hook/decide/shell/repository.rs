//! What git knows of the UI files in one checkout.

use cora_base::{checkout, file_kinds::FileKind, path::Path, world::Program};
use cora_model::config::Ui;

use super::{super::ui, is_modified_since, was_written_since};
use crate::{context::Hook, decide::messages as text, session::Tree};

const GIT_TIMEOUT_MS: u32 = 20_000;
const GIT_MAX_BYTES: u32 = 32 << 20;
const REFLOG_PRECISION_MS: u64 = 1000;
const FILE_NAMES: [&str; 5] = ["--name-only", "-z", "--no-renames", "--no-relative", "--no-show-signature"];

pub struct WorkTree {
    pub top: Path,
    git_folder: Path,
}

/// How HEAD moved since a starting state.
#[derive(Default)]
pub struct Moves {
    /// The agent's own commits, and the commit that the first was made on.
    pub commits: Vec<String>,
    parent: Option<String>,
    /// By when a pull, a checkout or the like had last moved it.
    pub foreign_at: Option<u64>,
}

impl WorkTree {
    /// The one that holds the project root.
    pub fn of(hook: &Hook) -> Option<Self> {
        Self::at(hook, checkout::top(&*hook.world.system, hook.root)?)
    }

    pub fn at(hook: &Hook, top: Path) -> Option<Self> {
        let system = &*hook.world.system;
        checkout::is_top(system, &top).then(|| Self { git_folder: checkout::git_folder(system, &top), top })
    }

    pub fn submodules(&self, hook: &Hook) -> Vec<Path> {
        let listed = hook.world.system.text_or_empty(&self.top.join(".gitmodules"));
        let paths = listed.lines().filter_map(|line| line.split_once('=')).filter(|(key, _)| key.trim() == "path");
        paths
            .map(|(_, path)| self.top.join(path.trim().trim_matches('"')))
            .filter(|top| top.inside(&self.top).is_some())
            .collect()
    }

    /// The files that differ from the last commit. What an unfinished merge has staged is the merge's work.
    pub async fn dirty(&self, hook: &Hook<'_>, ui: &Ui) -> Option<Vec<String>> {
        let listed = self.git(hook, ui, &["status", "--porcelain", "-z", "-uall", "--no-renames"]).await?;
        let merging = hook.world.system.exists(&self.git_folder.join("MERGE_HEAD"));
        let entries = listed.split('\0').filter_map(|entry| entry.split_at_checked(3));
        let paths = entries.filter(|(status, _)| !(merging && status.ends_with("  "))).map(|(_, path)| path);
        Some(self.ui_files(hook, ui, paths).await)
    }

    /// A commit hides its files from `git status`. They are those written since the start or git's own last move.
    pub async fn touched(&self, hook: &Hook<'_>, ui: &Ui, start: &Tree, moves: &Moves) -> Option<Vec<String>> {
        let mut arguments =
            vec!["ls-files", "-z", "-t", "--full-name", "--cached", "--modified", "--others", "--exclude-standard"];
        // With the earlier tree, a committed deletion is listed as a change.
        let earlier =
            moves.parent.as_ref().filter(|_| moves.foreign_at.is_none()).map(|id| format!("--with-tree={id}"));
        arguments.extend(earlier.as_deref());
        let listed = self.git(hook, ui, &arguments).await?;
        let committed = if moves.foreign_at.is_some() { self.committed(hook, ui, &moves.commits).await } else { None };
        let since = moves.foreign_at.unwrap_or(start.at);
        let is_new =
            |path: &str| hook.world.system.metadata(&self.top.join(path)).is_some_and(|it| it.modified >= since);
        let entries = listed.split('\0').filter_map(|entry| entry.split_at_checked(2));
        let paths = entries.filter(|(tag, path)| matches!(*tag, "C " | "? ") || is_new(path)).map(|(_, path)| path);
        Some(
            self.ui_files(hook, ui, paths.chain(committed.iter().flat_map(|names| names.split_terminator('\0')))).await,
        )
    }

    /// Beside a pull, a file's time cannot tell who wrote it, so this is worth a third run of git.
    async fn committed(&self, hook: &Hook<'_>, ui: &Ui, commits: &[String]) -> Option<String> {
        let arguments = ["show", "--format="].into_iter().chain(FILE_NAMES).chain(commits.iter().map(String::as_str));
        self.git(hook, ui, &arguments.collect::<Vec<_>>()).await
    }

    /// The files of the commits made here since a time, for where there is no place in `logs/HEAD` to read on from.
    pub async fn committed_since(&self, hook: &Hook<'_>, ui: &Ui, at: u64) -> Vec<String> {
        // Each `git commit` writes this file, so a turn without one costs no run of git.
        if !is_modified_since(hook, &self.git_folder.join("COMMIT_EDITMSG"), at) {
            return Vec::new();
        }
        let since = format!("--since=@{} +0000", at / 1000);
        let log = |more: &[&'static str]| [&["log", &since, "--format=%x01%ct %gs"], &FILE_NAMES[..], more].concat();
        let may_have_reflog = self.has_reflog_file(hook) || hook.world.system.exists(&self.git_folder.join("reftable"));
        let mut listed = String::new();
        if may_have_reflog {
            listed = self.git(hook, ui, &log(&["--walk-reflogs"])).await.unwrap_or_default();
        }
        // The pathspecs may have left nothing of a reflog that is there.
        let has_no_reflog = listed.is_empty()
            && (!may_have_reflog || self.run(hook, &["reflog", "-1"]).await.is_some_and(|it| it.is_empty()));
        if has_no_reflog {
            listed = self.git(hook, ui, &log(&["--no-merges"])).await.unwrap_or_default();
        }
        let mut paths = Vec::new();
        for (head, names) in listed.split('\x01').filter_map(|commit| commit.split_once('\0')) {
            let (seconds, action) = head.split_once(' ').unwrap_or_default();
            // Git's times are whole seconds, so a commit of the first one may be older than the start.
            let is_later = seconds.parse::<u64>().is_ok_and(|seconds| seconds.saturating_mul(1000) >= at);
            let is_new = |name: &&str| is_later || was_written_since(hook, &self.top.join(name), at);
            if has_no_reflog || is_own_commit(action) {
                paths.extend(names.trim_start_matches('\n').split_terminator('\0').filter(is_new));
            }
        }
        self.ui_files(hook, ui, paths.into_iter()).await
    }

    /// Whether git may have moved HEAD since a time, going by the files that it would have written.
    pub fn may_have_moved(&self, hook: &Hook, at: u64) -> bool {
        let marks = ["HEAD", "ORIG_HEAD", "reftable/tables.list"];
        marks.iter().any(|name| is_modified_since(hook, &self.git_folder.join(name), at))
    }

    /// A reftable repository has none, nor has one with `core.logAllRefUpdates` off.
    pub fn has_reflog_file(&self, hook: &Hook) -> bool {
        self.reflog_length(hook) > 0
    }

    pub fn reflog_length(&self, hook: &Hook) -> u64 {
        hook.world.system.metadata(&self.git_folder.join("logs/HEAD")).map_or(0, |file| file.size)
    }

    /// A line is `OLD NEW NAME <EMAIL> SECONDS ZONE`, a tab, and what git did.
    pub fn moves(&self, hook: &Hook, from: u64) -> Moves {
        let reflog = self.git_folder.join("logs/HEAD");
        let bytes = hook.world.system.read_from(&reflog, from).ok().flatten();
        let (mut moves, mut ends_with_foreign) = (Moves::default(), false);
        for (head, action) in
            String::from_utf8_lossy(&bytes.unwrap_or_default()).lines().filter_map(|it| it.split_once('\t'))
        {
            let words: Vec<&str> = head.split(' ').collect();
            let [old, new, .., seconds, _] = words[..] else { continue };
            let is_id = |word: &&str| {
                word.bytes().all(|digit| digit.is_ascii_hexdigit()) && word.contains(|digit| digit != '0')
            };
            ends_with_foreign = !is_own_commit(action) && old != new;
            if is_own_commit(action) {
                if moves.commits.is_empty() {
                    moves.parent = Some(old).filter(is_id).map(String::from);
                }
                moves.commits.extend(Some(new).filter(is_id).map(String::from));
            } else if ends_with_foreign {
                let began = seconds.parse::<u64>().ok().map(|seconds| seconds.saturating_mul(1000));
                moves.foreign_at = began.map(|began| began.saturating_add(REFLOG_PRECISION_MS));
            }
        }
        // A line's time is from git's start, and a merge writes its files after that.
        if ends_with_foreign && let Some(file) = hook.world.system.metadata(&reflog) {
            moves.foreign_at = moves.foreign_at.max(Some(file.modified + 1));
        }
        moves
    }

    async fn ui_files<'a>(&self, hook: &Hook<'_>, ui: &Ui, paths: impl Iterator<Item = &'a str>) -> Vec<String> {
        ui::files(hook, ui, &paths.map(|path| self.top.join(path)).collect::<Vec<_>>()).await
    }

    /// Runs a command over the files that may be UI.
    async fn git(&self, hook: &Hook<'_>, ui: &Ui, arguments: &[&str]) -> Option<String> {
        let mut pathspecs = vec!["--".into(), ":(exclude,glob)**/node_modules/**".into()];
        if ui.include.is_empty() && hook.config.is_none_or(|config| config.projects.is_empty()) {
            pathspecs.extend(FileKind::Ui.extensions().map(|extension| format!(":(icase)*.{extension}")));
        } else {
            // Git's patterns have no braces, and an app may have globs of its own.
            pathspecs.push(".".into());
        }
        self.run(hook, &arguments.iter().copied().chain(pathspecs.iter().map(String::as_str)).collect::<Vec<_>>()).await
    }

    async fn run(&self, hook: &Hook<'_>, arguments: &[&str]) -> Option<String> {
        let args = ["--no-optional-locks"].iter().chain(arguments).map(|word| word.to_string()).collect();
        let cwd = if hook.root.inside(&self.top).is_some() { hook.root } else { &self.top }.clone();
        let program =
            Program { program: "git".into(), args, cwd, timeout_ms: GIT_TIMEOUT_MS, max_bytes: GIT_MAX_BYTES };
        let cause = match hook.world.run(program).await {
            Ok(ran) if ran.code == Some(0) => return Some(ran.stdout),
            Ok(ran) if ran.timed_out || ran.flooded => text::GIT_GAVE_UP.into(),
            Ok(ran) => ran.stderr,
            Err(cause) => cause,
        };
        hook.warn_aside("git failed", text::git_failed(cause.trim().lines().next().unwrap_or_default())).await;
        None
    }
}

fn is_own_commit(action: &str) -> bool {
    action.starts_with("commit") && !action.starts_with("commit (merge)")
}
