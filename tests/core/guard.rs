//! The guard on files in memory. `tests/guard/` runs it through the hook, and against ESLint and the hosts.

mod approval;
mod cases;
mod comments;
mod configs;
mod fuzz;
mod properties;
mod protected;
mod reasons;
mod shell;

use cora_base::path::Path;
use cora_base::world::{Machine, Memory, World};
use cora_hook::guard;
use cora_model::edit::{Edit, Matching, Replacement};

/// A project at `/app`, for a user whose home is `/home/dev`.
pub struct Project {
    pub root: Path,
    pub disk: Memory,
    pub world: World,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::at("/app", &[("HOME", "/home/dev")], files)
    }

    pub fn at(root: &str, variables: &[(&str, &str)], files: &[(&str, &str)]) -> Self {
        let (root, disk) = (Path::new(root), Memory::default());
        files.iter().for_each(|(path, text)| disk.write(&root.join(path), *text));
        let env = variables.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        let machine = Machine { now: 0, nonce: String::new(), cwd: root.clone(), env };
        Self { world: World::new(machine, Box::new(disk.clone())), root, disk }
    }

    pub fn judge(&self, edit: &Edit) -> Option<String> {
        guard::judge_edit(&self.world, &self.root, &edit.changes(&self.disk))
    }

    pub fn write(&self, path: &str, content: &str) -> Option<String> {
        self.judge(&Edit::Write { path: self.root.join(path), content: content.into() })
    }

    pub fn replace(&self, path: &str, old: &str, new: &str) -> Option<String> {
        let replacement = Replacement { old: old.into(), new: new.into(), all: false, matching: Matching::Quotes };
        self.judge(&Edit::Replace { path: self.root.join(path), replacement })
    }

    pub fn patch(&self, operations: &str) -> Option<String> {
        self.judge(&Edit::Patch { cwd: self.root.clone(), text: format!("*** Begin Patch\n{operations}*** End Patch") })
    }

    pub fn run(&self, command: &str) -> Option<String> {
        guard::judge_command(&self.world, &self.root, &self.root, command)
    }
}

/// Whether the guard asks, for each form of edit that can make `after` of `before`.
pub fn asks_in_each_form(path: &str, before: Option<&str>, after: Option<&str>) -> Vec<(&'static str, bool)> {
    let project = Project::new(before.map(|text| (path, text)).as_slice());
    let marked = |mark: char, text: &str| text.lines().map(|line| format!("{mark}{line}\n")).collect::<String>();
    let patch = match (before, after) {
        (_, None) => format!("*** Delete File: {path}\n"),
        (None, Some(after)) => format!("*** Add File: {path}\n{}", marked('+', after)),
        (Some(before), Some(after)) => {
            format!("*** Update File: {path}\n@@\n{}{}", marked('-', before), marked('+', after))
        }
    };
    let mut reasons = vec![("patch", project.patch(&patch))];
    if let Some(after) = after {
        reasons.push(("write", project.write(path, after)));
        reasons.push(("replace", project.replace(path, before.unwrap_or_default(), after)));
    }
    reasons.into_iter().map(|(form, reason)| (form, reason.is_some())).collect()
}

/// How many seeds a generated test tries. `scripts/fuzz.mjs` multiplies it.
pub fn rounds(usual: u64) -> u64 {
    usual * std::env::var("CORA_FUZZ_FACTOR").map_or(1, |factor| factor.parse().unwrap())
}
