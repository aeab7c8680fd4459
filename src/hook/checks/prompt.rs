//! The `prompt` kind: reminders, and skills ranked by how well they fit the work at hand.

mod source;
mod topics;
mod words;

use std::cmp::Reverse;

use cora_base::{order, path::Path, world::World};
use cora_model::config::{Active, PromptRule};

use self::words::Words;
use super::{git::Repository, messages as text};

pub const MAX_SKILLS: u32 = 5;
const MAX_CHANGED_FILES: usize = 200;

/// What a prompt check has to say.
pub struct Suggestion {
    pub reminders: Vec<String>,
    pub skills: Option<String>,
}

/// The prompt, and what git says of the work. Git is asked only once a rule needs it.
pub struct Situation<'a> {
    world: &'a World,
    root: &'a Path,
    prompt: Words,
    work: Option<Work>,
}

#[derive(Default)]
struct Work {
    changed: Vec<String>,
    words: Words,
}

impl<'a> Situation<'a> {
    pub fn new(world: &'a World, root: &'a Path, prompt: &str) -> Self {
        Self { world, root, prompt: Words::of(prompt), work: None }
    }

    /// Fails where the check's file of rules cannot be used.
    pub async fn suggest(&mut self, check: &Active) -> Result<Suggestion, String> {
        let mut rules = check.fields.rules.clone().unwrap_or_default();
        if let Some(from) = &check.fields.from {
            rules.extend(source::load(self.world, self.root, from)?);
        }
        if self.work.is_none() && rules.iter().any(|rule| rule.message.is_none() || !rule.files.is_empty()) {
            self.work = Some(Work::of(self.world, self.root).await.unwrap_or_default());
        }

        let (reminders, skills): (Vec<_>, Vec<_>) = rules.iter().partition(|rule| rule.message.is_some());
        let reminders =
            reminders.into_iter().filter(|rule| self.calls_for(rule)).filter_map(|rule| rule.message.clone());
        let mut ranked: Vec<_> = skills.iter().map(|rule| (Reverse(self.score(rule)), rule.name.as_str())).collect();
        ranked.retain(|(Reverse(score), _)| *score > 0);
        order::sort_by_key(&mut ranked, |&rank| rank);
        let best: Vec<_> =
            ranked.iter().take(check.fields.max.unwrap_or(MAX_SKILLS) as usize).map(|(_, name)| *name).collect();
        Ok(Suggestion {
            reminders: reminders.collect(),
            skills: (!best.is_empty()).then(|| text::suggested_skills(&best)),
        })
    }

    /// A reminder is about what was asked, so the words of the branch and the commits do not count.
    fn calls_for(&self, reminder: &PromptRule) -> bool {
        reminder.keywords.iter().any(|keyword| self.prompt.has(keyword)) || self.touches(reminder)
    }

    fn score(&self, skill: &PromptRule) -> usize {
        let occurs =
            |keyword: &&String| self.prompt.has(keyword) || self.work.iter().any(|work| work.words.has(keyword));
        skill.keywords.iter().filter(occurs).count() + usize::from(self.touches(skill))
    }

    fn touches(&self, rule: &PromptRule) -> bool {
        let mut changed = self.work.iter().flat_map(|work| &work.changed);
        changed.any(|way| rule.files.iter().any(|glob| glob.matches_in_any_case(way)))
    }
}

impl Work {
    async fn of(world: &World, root: &Path) -> Option<Self> {
        let repository = Repository::holding(world, root)?;
        let status = repository.status(root, &["--", "."]).await.ok()?;
        let ways = status.iter().filter_map(|changed| changed.path.inside(root));
        let changed: Vec<String> = ways.take(MAX_CHANGED_FILES).map(String::from).collect();
        let branch = repository.git(root, &["branch", "--show-current"]).await.unwrap_or_default();
        let subjects =
            repository.git(root, &["log", "-5", "--no-show-signature", "--format=%s"]).await.unwrap_or_default();

        let mut lines: Vec<&str> = [branch.as_str()].into_iter().chain(subjects.lines()).collect();
        for way in &changed {
            lines.push(way);
            lines.extend(topics::of(way));
        }
        // The full stop keeps a phrase from running across two of them.
        Some(Self { words: Words::of(&lines.join(" . ")), changed })
    }
}
