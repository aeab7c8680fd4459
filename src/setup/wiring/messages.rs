//! What `cora init` says.

use std::collections::BTreeSet;
use std::fmt::Display;

use cora_base::{path::Path, text::plain, world::World};
use cora_hosts::wiring::{Installation, ManagedEntry, Role, Scope};
use cora_hosts::{HostName, settings::Fault};

use super::draft::{Change, ChangeKind};

pub const INLINE_SERVERS: &str = "its MCP servers are written as an inline table or with dotted keys, which CORA cannot edit. Give each its own [mcp_servers.NAME] table.";
pub const NOT_ON_PATH: &str = "CORA is neither a dependency here nor on the PATH, so the hooks do nothing. Install its tarball in this project, or globally.";
pub const PLUG_AND_PLAY: &str = "Yarn Plug'n'Play links no node_modules/.bin/cora, so the hooks do nothing. Set `nodeLinker: node-modules` in .yarnrc.yml and run `yarn install`.";
pub const TOO_LARGE: &str = "it is over the limit of 32 MiB. Check that it is the right file.";
pub const WORKFLOW_FOLDER: &str = "The project's folder has `${{` in its path, which GitHub would evaluate in a workflow. Rename the folder. No file was changed.";
pub const WORKFLOW_NEEDS_PACKAGE: &str = "The workflow runs the project's own CORA, and no package.json here depends on @vispero/cora. Add its tarball as a dev dependency. No file was changed.";
pub const WORKFLOW_NEEDS_REPOSITORY: &str = "The workflow goes at the top of a git repository, and this folder is in none. Run `git init` first. No file was changed.";

pub fn workflow_kept(file: &str) -> String {
    format!(
        "Kept {}, which you wrote or changed, or which scans another folder. Edit or delete it yourself.",
        plain(file)
    )
}

pub fn role_name(role: Role) -> &'static str {
    match role {
        Role::Hook => "hooks",
        Role::Server => "MCP server",
        Role::Approval => "approval of CORA's tools",
        Role::Fixer => "fixer",
        Role::Skill => "skill",
        Role::Instructions => "section on the fixer",
        Role::Config => "starter config",
        Role::Workflow => "scan of pull requests",
    }
}

pub fn not_installed(manager: &str) -> String {
    format!(
        "CORA is a dependency here but is not installed, as in a new clone or worktree, so the hooks do nothing. \
         Run `{manager} install`."
    )
}

pub fn cannot_edit(file: &str, cause: &str) -> String {
    plain(&format!("{file}: {cause} Then run the command again. No file was changed."))
}

pub fn cannot_read(cause: &str) -> String {
    format!("it cannot be read ({cause}). Make it a file that you can read.")
}

pub fn cannot_write(file: &str, cause: &str) -> String {
    plain(&format!("{file} cannot be written ({cause}). Put that right and run the command again to do the rest."))
}

pub fn bad_json(error: &dyn Display) -> String {
    format!("it is not valid JSON: {error}. Correct that place.")
}

pub fn wrong_kind(key: &str, is_list: bool, line: usize) -> String {
    let what = if key.is_empty() { "the value".into() } else { format!("`{key}`") };
    format!("{what} at line {line} is not {}. Correct it.", if is_list { "a list" } else { "an object" })
}

pub fn lone_mark(missing: &str, line: usize) -> String {
    format!("CORA's mark at line {line} has no `{missing}` to go with it. Delete what is left of CORA's section.")
}

/// Why the host would not load a file that CORA can read.
pub fn not_loaded(host: HostName, path: &Path, source: &str) -> Option<String> {
    if path.extension() != "json" {
        return None;
    }
    let (title, stops) = (host.title(), host.wiring().conventions().stops_at_bad_settings);
    let outcome = format!("{title} does not {}", if stops { "start" } else { "load it" });
    let relaxed = |what: &str, line| format!("it has a {what} at line {line}, so {outcome}. Take out each {what}.");
    Some(match host.load(path, source).err()? {
        Fault::NotJson => return None,
        Fault::ByteOrderMark => {
            format!("it starts with a byte order mark, so {title} does not load it. Save it as UTF-8 without one.")
        }
        Fault::Comment { line } => relaxed("comment", line),
        Fault::TrailingComma { line } => relaxed("trailing comma", line),
        Fault::StrayKey(key) => format!("it has the key `{key}`, so {title} does not load it. Remove that key."),
        Fault::MalformedHook { event } => format!(
            "a hook for {event} lacks a known `type` or its `command`, or has a value of the wrong kind, such as a \
             `timeout` that is not a whole number, so {title} does not load the file. Correct that hook."
        ),
    })
}

pub fn hooks_of_main_checkout(host: HostName, file: &str) -> String {
    format!("In a worktree, {} reads its hooks from {}. Wire the main checkout too.", host.title(), plain(file))
}

pub fn newer_record(file: &str) -> String {
    format!("{} was written by a newer CORA. Update CORA, or delete that file.", plain(file))
}

/// What a run did and found.
pub struct Summary<'a> {
    folder: &'a Path,
    installations: &'a [Installation],
    /// What the user types to run CORA.
    cora: &'static str,
    pub changes: Vec<Change>,
    /// Left as the user has them.
    pub kept: Vec<ManagedEntry>,
    /// Left for the wiring that still uses them.
    pub shared: Vec<(ManagedEntry, Installation)>,
    pub warnings: Vec<String>,
    pub can_scan: bool,
    pub has_baseline: bool,
}

impl<'a> Summary<'a> {
    pub fn new(world: &'a World, installations: &'a [Installation], cora: &'static str) -> Self {
        let (changes, kept, shared, warnings, can_scan, has_baseline) = Default::default();
        Self {
            folder: &world.machine.cwd,
            installations,
            cora,
            changes,
            kept,
            shared,
            warnings,
            can_scan,
            has_baseline,
        }
    }

    pub fn wired(&self) -> String {
        let hosts = self.hosts();
        let (headline, steps) = match self.changes.is_empty() {
            true => (format!("CORA is already wired into {hosts}. No file was changed."), Vec::new()),
            false => (format!("Wired CORA into {hosts}."), self.next_steps()),
        };
        let steps = steps.iter().zip(1..).map(|(step, number)| format!("\n  {number}. {step}"));
        paragraphs([
            headline,
            self.change_lines(),
            self.kept_lines("resets"),
            self.warning_lines(),
            steps.reduce(|all, step| all + &step).map(|steps| format!("Next:{steps}")).unwrap_or_default(),
        ])
    }

    pub fn removed(&self) -> String {
        let headline = match self.changes.is_empty() {
            true => format!("There is nothing to remove from {} in this scope.", self.hosts()),
            false => "Removed CORA's wiring. Its config and baseline stay, since `cora scan` uses them.".into(),
        };
        paragraphs([
            headline,
            self.change_lines(),
            self.kept_lines("removes") + &self.shared_lines(),
            self.warning_lines(),
        ])
    }

    /// Of a run for no host.
    pub fn changed(&self) -> String {
        let changes = if self.changes.is_empty() { "No file was changed.".into() } else { self.change_lines() };
        paragraphs([changes, self.warning_lines()])
    }

    fn warning_lines(&self) -> String {
        self.warnings.iter().map(|warning| format!("Warning: {warning}\n")).collect()
    }

    fn next_steps(&self) -> Vec<String> {
        let cora = self.cora;
        let mut steps: Vec<String> = self
            .installations
            .iter()
            .map(|installation| installation.host.wiring().first_step(installation.scope).into())
            .collect();
        let has_fixer = self.installations.iter().any(|installation| installation.host.has_fixer());
        if self.installations[0].scope == Scope::Local {
            let folder = self.installations[0].host.layout().folder;
            steps.push(format!("Keep the new files under {folder}/ out of git, as in .git/info/exclude."));
        }
        if has_fixer && !self.can_scan {
            steps.push(
                "To scan an app, set `server.command` in its cora.config.json to the command that starts it, or \
                 `baseUrl` to its address."
                    .into(),
            );
        }
        if has_fixer && !self.has_baseline {
            steps.push(format!(
                "Run `{cora} baseline accept` and commit the result, so that old issues do not swamp the fixer."
            ));
        }
        steps.push(format!("Run `{cora} doctor` to prove that it all works."));
        steps
    }

    fn change_lines(&self) -> String {
        let line = |change: &Change| {
            let verb = match change.kind {
                ChangeKind::Created => "created",
                ChangeKind::Updated => "updated",
                ChangeKind::Deleted => "deleted",
            };
            let roles: Vec<_> = change.roles.iter().copied().map(role_name).collect();
            format!("  {verb} {} ({})\n", plain(change.path.shown_from(self.folder)), roles.join(", "))
        };
        self.changes.iter().map(line).collect()
    }

    fn kept_lines(&self, force_does: &str) -> String {
        let kept: BTreeSet<_> = self
            .kept
            .iter()
            .map(|managed_entry| (managed_entry.path.shown_from(self.folder), managed_entry.role))
            .collect();
        let line = |(file, role)| {
            format!("Kept your version of the {} in {}. `--force` {force_does} it.\n", role_name(role), plain(file))
        };
        kept.into_iter().map(line).collect()
    }

    fn shared_lines(&self) -> String {
        let line = |(managed_entry, user): &(ManagedEntry, Installation)| {
            let [file, hooks] =
                [&managed_entry.path, &user.hooks_file()].map(|path| plain(path.shown_from(self.folder)));
            format!("Kept the {} in {file}, which the wiring in {hooks} still uses.\n", role_name(managed_entry.role))
        };
        self.shared.iter().map(line).collect()
    }

    fn hosts(&self) -> String {
        let titles: Vec<_> = self.installations.iter().map(|installation| installation.host.title()).collect();
        match titles.split_last() {
            Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
            _ => titles.concat(),
        }
    }
}

fn paragraphs<const N: usize>(parts: [String; N]) -> String {
    parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}
