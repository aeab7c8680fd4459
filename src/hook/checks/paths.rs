//! The `paths` kind: a subagent's brief or report that names files which do not exist.

mod mentions;

use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};

use cora_base::{path::Path, system::System};
use cora_model::config::{Active, CheckAction};

use self::mentions::{Intent, Mention, mentions};
use super::{messages as text, report::Finding};

pub const MIN_PATHS: u32 = 3;
pub const MISSING_RATIO: f64 = 0.5;
const MAX_MENTIONS: usize = 500;
const MAX_LISTED: usize = 100_000;
const UNLISTED: [&str; 8] = [".git", ".cora", "node_modules", ".venv", "venv", "target", ".next", "__pycache__"];

/// The project's files, as far as a text needs them looked up.
pub struct Workspace<'a> {
    system: &'a dyn System,
    root: &'a Path,
    cwd: &'a Path,
    /// Each file's and folder's way by its stem. Nothing where the project is too large to list.
    listing: OnceCell<Option<BTreeMap<String, Vec<String>>>>,
}

pub fn judge_brief(workspace: &Workspace, check: &Active, brief: &str) -> Option<Finding> {
    let (present, mut missing) = workspace.sort(check, brief);
    missing.retain(|mention| mention.intent == Intent::Use);
    let named = present + missing.len();
    let is_mostly_missing = named >= min_paths(check)
        && missing.len() as f64 >= named as f64 * check.fields.missing_ratio.unwrap_or(MISSING_RATIO);
    let first = missing.first().filter(|_| is_mostly_missing)?;
    Some(Finding::new(check, first.path, text::missing_in_brief(paths(&missing), named), text::CORRECT_BRIEF))
}

pub fn judge_report(workspace: &Workspace, check: &Active, report: &str) -> Option<Finding> {
    let (_, missing) = workspace.sort(check, report);
    let (claimed, mut others): (Vec<_>, Vec<_>) = missing.into_iter().partition(|mention| mention.is_claimed);
    if let Some(first) = claimed.first() {
        return Some(Finding::new(check, first.path, text::missing_claims(paths(&claimed)), text::CORRECT_REPORT));
    }
    others.retain(|mention| mention.intent == Intent::Use);
    let first = others.first().filter(|_| others.len() >= min_paths(check))?;
    let finding = Finding::new(check, first.path, text::missing_in_report(paths(&others)), text::DOUBT_REPORT);
    Some(Finding { action: CheckAction::Warn, ..finding })
}

fn min_paths(check: &Active) -> usize {
    check.fields.min_paths.unwrap_or(MIN_PATHS) as usize
}

fn paths(mentions: &[Mention]) -> Vec<String> {
    mentions.iter().map(|mention| mention.path.into()).collect()
}

impl<'a> Workspace<'a> {
    pub fn new(system: &'a dyn System, root: &'a Path, cwd: &'a Path) -> Self {
        Self { system, root, cwd, listing: OnceCell::new() }
    }

    /// How many of the text's paths exist, and those that do not.
    fn sort<'t>(&self, check: &Active, text: &'t str) -> (usize, Vec<Mention<'t>>) {
        let mut named = mentions(text, self.root);
        named.retain(|mention| check.covers(self.root.join(mention.path).shown_from(self.root)));
        let (present, missing): (Vec<_>, _) =
            named.into_iter().take(MAX_MENTIONS).partition(|mention| self.holds(mention.path));
        (present.len(), missing)
    }

    /// People shorten a path to its end, and leave out a module's extension.
    fn holds(&self, path: &str) -> bool {
        if [self.root, self.cwd].iter().any(|folder| self.system.exists(&folder.join(path))) {
            return true;
        }
        let Some(listing) = self.listing.get_or_init(|| self.list()) else { return true };
        let absolute = self.root.join(&path.replace('\\', "/"));
        let is_relative = path.starts_with("..");
        let end = if is_relative { path.trim_start_matches(['.', '/']) } else { absolute.shown_from(self.root) };
        let end = format!("/{end}");
        let is_it =
            |way: &String| way.ends_with(&end) || way.rsplit_once('.').is_some_and(|(stem, _)| stem.ends_with(&end));
        listing.get(stem(absolute.name())).is_some_and(|ways| ways.iter().any(is_it))
    }

    fn list(&self) -> Option<BTreeMap<String, Vec<String>>> {
        let (mut listing, mut count) = (BTreeMap::<String, Vec<String>>::new(), 0);
        let mut folders = VecDeque::from([String::new()]);
        while let Some(folder) = folders.pop_front() {
            for name in self.system.list(&self.root.join(&format!(".{folder}"))) {
                let way = format!("{folder}/{name}");
                if !UNLISTED.contains(&name.as_str()) && !mentions::has_known_extension(&name) {
                    folders.push_back(way.clone());
                }
                listing.entry(stem(&name).into()).or_default().push(way);
                count += 1;
            }
            if count > MAX_LISTED {
                return None;
            }
        }
        Some(listing)
    }
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}
