//! Finding the UI files that shell commands changed. Git runs before a turn's first command and at its Stop.

use super::{Hook, ui};
use crate::config::Ui;
use crate::guard::comments::UI_EXTENSIONS;
use crate::session::{Fact, Look, State, Tree};
use crate::{log, messages::hook as text, path::Path, world::Program};

const GIT_TIMEOUT_MS: u32 = 20_000;
const GIT_MAX_BYTES: u32 = 32 << 20;
/// A file's modification time comes from a coarser clock than the hook's.
const FILE_CLOCK_LAG_MS: u64 = 20;
const REFLOG_PRECISION_MS: u64 = 1000;

struct Repository {
    top: Path,
    git_folder: Path,
}

/// How HEAD moved since a starting state.
#[derive(Default)]
struct Moves {
    /// The agent's own commits, and the commit that the first was made on.
    commits: Vec<String>,
    parent: Option<String>,
    /// When a pull, a checkout or the like last moved it.
    foreign_at: Option<u64>,
}

pub async fn before_command(hook: &Hook<'_>, ui: &Ui) {
    let Some(repository) = Repository::of(hook) else { return };
    let first = hook.journal.read(|state| (!state.paused && !state.shell.ran).then_some(state.shell.start.is_none()));
    let Some(needs_start) = first.flatten() else { return };
    let mut tree = None;
    if needs_start {
        let dirty = repository.dirty(hook, ui).await.map(|files| ui::contents(hook, files));
        tree = Some(Tree { at: hook.world.machine.now, dirty, reflog: repository.reflog_length(hook) });
    }
    hook.journal.record(Fact::Shell { tree }, None).await;
}

/// A command may outlast a Stop, and one that is interrupted has no other end.
pub async fn after_command(hook: &Hook<'_>, was_interrupted: bool) {
    let counts = |state: &State| !state.paused && (state.shell.ran || !was_interrupted);
    if Repository::of(hook).is_some() && hook.journal.read(counts) == Some(true) {
        hook.journal.record(Fact::Shell { tree: None }, None).await;
    }
}

/// A host's list cannot tell what git itself changed, so such a command is left to the look at Stop.
pub fn may_trust_list(hook: &Hook, command: &str) -> bool {
    let Some(repository) = Repository::of(hook) else { return true };
    let runs_git = command.split(|it: char| it.is_whitespace() || ";&|(".contains(it)).any(|word| word == "git");
    let start = hook.journal.read(|state| state.shell.start.as_ref().map(|tree| tree.reflog)).flatten();
    !runs_git && start.is_none_or(|reflog| repository.moves(hook, reflog).foreign_at.is_none())
}

/// What changed since the starting state, where a command ran. A prompt looks for the turn before it, whose last
/// commands came after its look, and leaves out what the user has changed since those ended.
pub async fn look(hook: &Hook<'_>, ui: &Ui, at_prompt: bool) -> Option<Look> {
    let (start, prompted_at, ran_at) = hook.journal.read(|state| {
        let is_due = state.shell.ran && !state.paused && (at_prompt || !state.shell.looked);
        is_due.then(|| (state.shell.start.clone(), state.prompted_at, state.shell.ran_at))
    })??;
    let repository = Repository::of(hook)?;
    let reflog = repository.reflog_length(hook);
    let start = start.unwrap_or(Tree { at: prompted_at, dirty: None, reflog });
    let moves = repository.moves(hook, start.reflog);
    let files = if moves.commits.is_empty() {
        repository.dirty(hook, ui).await
    } else {
        repository.touched(hook, ui, &start, &moves).await
    };
    let dirty = files.map(|files| ui::contents(hook, files));

    let mut changed = dirty.clone().unwrap_or_default();
    changed.retain(|file, content| {
        let modified = modified(hook, file);
        let differs = match &start.dirty {
            Some(before) => before.get(file) != Some(content),
            None => modified.is_some_and(|at| at + FILE_CLOCK_LAG_MS >= start.at),
        };
        // A soft reset makes a file dirty and writes nothing to it.
        let only_moved = moves.foreign_at.is_some() && modified.is_some_and(|at| at + FILE_CLOCK_LAG_MS < start.at);
        differs && !only_moved && !(at_prompt && modified.is_none_or(|at| at > ran_at))
    });
    Some(Look { tree: Tree { at: hook.world.machine.now, dirty, reflog }, changed })
}

fn modified(hook: &Hook, file: &str) -> Option<u64> {
    hook.world.system.metadata(&hook.root.join(file)).map(|file| file.modified)
}

impl Repository {
    fn of(hook: &Hook) -> Option<Self> {
        let system = &hook.world.system;
        let top = hook.root.ancestors().find(|folder| system.exists(&folder.join(".git")))?;
        // In a worktree or a submodule, `.git` is a file that names the folder.
        let named = system.read_text(&top.join(".git")).ok().flatten();
        let git_folder =
            top.join(named.as_deref().and_then(|text| text.strip_prefix("gitdir:")).map_or(".git", str::trim));
        Some(Self { top, git_folder })
    }

    /// The files that differ from the last commit. What an unfinished merge has staged is the merge's work.
    async fn dirty(&self, hook: &Hook<'_>, ui: &Ui) -> Option<Vec<String>> {
        let listed = git(hook, ui, &["status", "--porcelain", "-z", "-uall", "--no-renames"]).await?;
        let merging = hook.world.system.exists(&self.git_folder.join("MERGE_HEAD"));
        let entries = listed.split('\0').filter_map(|entry| entry.split_at_checked(3));
        let paths = entries.filter(|(status, _)| !(merging && status.ends_with("  "))).map(|(_, path)| path);
        Some(self.ui_files(hook, ui, paths))
    }

    /// A commit hides its files from `git status`. They are those written since the start or git's own last move.
    async fn touched(&self, hook: &Hook<'_>, ui: &Ui, start: &Tree, moves: &Moves) -> Option<Vec<String>> {
        let mut arguments =
            vec!["ls-files", "-z", "-t", "--full-name", "--cached", "--modified", "--others", "--exclude-standard"];
        // With the earlier tree, a committed deletion is listed as a change.
        let earlier =
            moves.parent.as_ref().filter(|_| moves.foreign_at.is_none()).map(|id| format!("--with-tree={id}"));
        arguments.extend(earlier.as_deref());
        let listed = git(hook, ui, &arguments).await?;
        let committed = if moves.foreign_at.is_some() { committed(hook, ui, &moves.commits).await } else { None };
        let since = moves.foreign_at.map_or(start.at, |at| at + REFLOG_PRECISION_MS);
        let is_new =
            |path: &str| hook.world.system.metadata(&self.top.join(path)).is_some_and(|it| it.modified >= since);
        let entries = listed.split('\0').filter_map(|entry| entry.split_at_checked(2));
        let paths = entries.filter(|(tag, path)| matches!(*tag, "C " | "? ") || is_new(path)).map(|(_, path)| path);
        Some(self.ui_files(hook, ui, paths.chain(committed.iter().flat_map(|names| names.split_terminator('\0')))))
    }

    fn ui_files<'a>(&self, hook: &Hook, ui: &Ui, paths: impl Iterator<Item = &'a str>) -> Vec<String> {
        ui::files(hook, ui, &paths.map(|path| self.top.join(path)).collect::<Vec<_>>())
    }

    fn reflog_length(&self, hook: &Hook) -> u64 {
        hook.world.system.metadata(&self.git_folder.join("logs/HEAD")).map_or(0, |file| file.size)
    }

    /// A line is `OLD NEW NAME <EMAIL> SECONDS ZONE`, a tab, and what git did.
    fn moves(&self, hook: &Hook, from: u64) -> Moves {
        let bytes = hook.world.system.read_from(&self.git_folder.join("logs/HEAD"), from).ok().flatten();
        let mut moves = Moves::default();
        for (head, action) in
            String::from_utf8_lossy(&bytes.unwrap_or_default()).lines().filter_map(|it| it.split_once('\t'))
        {
            let words: Vec<&str> = head.split(' ').collect();
            let [old, new, .., seconds, _] = words[..] else { continue };
            let is_id = |word: &&str| {
                word.bytes().all(|digit| digit.is_ascii_hexdigit()) && word.contains(|digit| digit != '0')
            };
            if action.starts_with("commit") && !action.starts_with("commit (merge)") {
                if moves.commits.is_empty() {
                    moves.parent = Some(old).filter(is_id).map(String::from);
                }
                moves.commits.extend(Some(new).filter(is_id).map(String::from));
            } else if old != new {
                moves.foreign_at = seconds.parse::<u64>().ok().map(|seconds| seconds.saturating_mul(1000));
            }
        }
        moves
    }
}

/// Beside a pull, a file's time cannot tell who wrote it, so this is worth a third run of git.
async fn committed(hook: &Hook<'_>, ui: &Ui, commits: &[String]) -> Option<String> {
    let show = ["show", "--name-only", "--format=", "-z", "--no-renames", "--no-relative", "--no-show-signature"];
    git(hook, ui, &show.into_iter().chain(commits.iter().map(String::as_str)).collect::<Vec<_>>()).await
}

async fn git(hook: &Hook<'_>, ui: &Ui, arguments: &[&str]) -> Option<String> {
    let mut args: Vec<String> = ["--no-optional-locks"].iter().chain(arguments).map(|word| word.to_string()).collect();
    args.extend(["--".into(), ":(exclude,glob)**/node_modules/**".into()]);
    if ui.include.is_empty() {
        args.extend(UI_EXTENSIONS.map(|extension| format!(":(icase)*.{extension}")));
    } else {
        // Git's patterns have no braces.
        args.push(".".into());
    }
    let (timeout_ms, max_bytes) = (GIT_TIMEOUT_MS, GIT_MAX_BYTES);
    let ran = hook.world.run(Program { program: "git".into(), args, cwd: hook.root.clone(), timeout_ms, max_bytes });
    let cause = match ran.await {
        Ok(ran) if ran.code == Some(0) => return Some(ran.stdout),
        Ok(ran) => ran.stderr,
        Err(cause) => cause,
    };
    log::write(hook.world, hook.root, super::LOG_SOURCE, &text::git_failed(cause.trim())).await;
    None
}
