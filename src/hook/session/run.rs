//! One fixer's run: the files it holds, what its scans saw, and whether it may finish.

use std::collections::BTreeSet;
use std::mem::take;

use cora_base::order;
use serde::{Deserialize, Serialize};
use serde_tuple::{Deserialize_tuple, Serialize_tuple};

use super::{Attempt, Contents, Effect, Ending, FixOutcome, MISSING, Quiet, Scan, UNREADABLE, Unchecked};

const MAX_REFUSED_HAND_BACKS: u32 = 2;
/// A call that fails has no end in Codex, so the oldest are dropped.
const CALLS_KEPT: usize = 8;
/// In a view, the content of a file that its pages do not show.
const ELSEWHERE: &str = "elsewhere";

#[derive(Clone, Debug, Default, Serialize_tuple, Deserialize_tuple)]
pub struct Run {
    pub fixer: String,
    pub stage: Stage,
    pub active_at: u64,
    pub held: BTreeSet<String>,
    /// Files that went to the fixer, and that it hears of at its next call.
    pub untold: BTreeSet<String>,
    /// Each issue's newest attempt, and how many there were.
    pub attempts: Vec<(Attempt, u32)>,
    /// It has called one of CORA's tools, and so it has them.
    pub has_called: bool,
    /// The project's root where it last called one, if that was in another checkout.
    pub checkout: Option<String>,
    work: Work,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    /// Its start is still to come.
    #[default]
    Listed,
    Running,
    /// It had ended, and has not called a tool since.
    Revived,
    /// Its hand-back was let through.
    HandingBack,
    Ended,
}

/// What becomes of a file when the run is over.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Checked,
    Unchecked(Unchecked),
    Unseen,
    Untold,
}

/// All that a revived fixer starts afresh.
#[derive(Clone, Debug, Default, Serialize_tuple, Deserialize_tuple)]
struct Work {
    /// The content at the beginning of each call under way. A change during a scan may not have reached the page.
    calls: Vec<(String, Contents)>,
    /// The newest scan of each page.
    views: Vec<View>,
    /// Each content that any scan saw, as `mark` writes it.
    seen: BTreeSet<String>,
    /// Each content that the fixer was asked about.
    asked: BTreeSet<String>,
    unrendered: Contents,
    has_new_attempts: bool,
    kept_on_issues: bool,
    asked_to_summarize: bool,
    /// Absent until it tries to hand back.
    refusals: Option<u32>,
}

#[derive(Clone, Debug, Serialize_tuple, Deserialize_tuple)]
struct View {
    pages: BTreeSet<String>,
    contents: Contents,
}

impl Run {
    pub fn new(fixer: &str, at: u64) -> Self {
        Self { fixer: fixer.into(), active_at: at, ..Self::default() }
    }

    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.held.union(&self.untold)
    }

    pub fn takes_files(&self) -> bool {
        !matches!(self.stage, Stage::HandingBack | Stage::Ended)
    }

    pub fn has_call(&self, call: &str) -> bool {
        self.work.calls.iter().any(|(known, _)| known == call)
    }

    pub fn wake(&mut self, at: u64) {
        self.active_at = at;
        self.stage = match self.stage {
            Stage::Ended => Stage::Revived,
            Stage::HandingBack => Stage::Running,
            stage => stage,
        };
    }

    /// What is said at a second start does not reach the agent, so those files wait for its next call.
    pub fn started(&mut self, files: BTreeSet<String>) -> Effect {
        self.untold.extend(files);
        let is_first = std::mem::replace(&mut self.stage, Stage::Running) == Stage::Listed;
        if is_first { Effect::Handed(self.tell()) } else { Effect::Quiet(Quiet::FixerRuns) }
    }

    pub fn edited(&mut self, files: &[String]) {
        self.held.extend(files.iter().cloned());
    }

    pub fn calls(&mut self, call: String, held: Contents, checkout: Option<String>) -> Option<Effect> {
        (self.stage, self.has_called, self.checkout) = (Stage::Running, true, checkout);
        let calls = &mut self.work.calls;
        calls.retain(|(known, _)| *known != call);
        calls.drain(..calls.len().saturating_sub(CALLS_KEPT - 1));
        calls.push((call, held));
        Some(self.tell()).filter(|files| !files.is_empty()).map(Effect::Told)
    }

    pub fn got(&mut self, call: &str, held: Option<Contents>, scan: Scan) {
        let begun = self.work.calls.extract_if(.., |(known, _)| known == call).last();
        let mut contents = begun.map(|(_, contents)| contents).or(held).unwrap_or_default();
        contents.retain(|file, _| self.held.contains(file));
        self.has_called = true;
        let elsewhere = scan.elsewhere.as_deref().unwrap_or_default();
        let is_shown = |file: &String| scan.elsewhere.is_some() && !scan.pages.is_empty() && !elsewhere.contains(file);
        self.work.unrendered.retain(|file, _| !scan.rendered.contains(file) && !is_shown(file));
        for (file, content) in &mut contents {
            let is_unrendered = scan.unrendered.contains(file);
            // That these pages lack a file takes nothing from another that showed it.
            if is_unrendered && !(elsewhere.contains(file) && self.work.seen.contains(&mark(file, content))) {
                self.work.unrendered.insert(file.clone(), content.clone());
            }
            if is_unrendered || elsewhere.contains(file) {
                *content = ELSEWHERE.into();
            }
        }
        if !scan.pages.is_empty() {
            self.work.saw(View { pages: order::insert_all(scan.pages), contents });
        }
        for attempt in scan.attempt.into_iter().chain(scan.further_attempts) {
            self.attempted(attempt);
        }
    }

    /// Nothing where the run is over now.
    pub fn wants_to_end(&mut self, ending: Ending, now: &Contents, at: u64) -> Option<Effect> {
        if ending == Ending::Gone {
            return None;
        }
        if ending == Ending::HandBack {
            self.work.refusals.get_or_insert(0);
        }
        let may_refuse = self.work.refusals.is_none_or(|refusals| refusals < MAX_REFUSED_HAND_BACKS);
        if let Some(objection) = may_refuse.then(|| self.objection(now)).flatten() {
            self.work.refusals = self.work.refusals.map(|refusals| refusals + 1);
            (self.stage, self.active_at) = (Stage::Running, at);
            return Some(objection);
        }
        (ending == Ending::HandBack).then(|| {
            self.stage = Stage::HandingBack;
            Effect::Quiet(Quiet::HandingBack)
        })
    }

    pub fn has_finished(&self, ending: Ending) -> bool {
        ending == Ending::Stop || self.stage == Stage::HandingBack
    }

    /// A fixer that did not finish has reported nothing, so what it saw counts for nothing.
    pub fn end(&mut self, ending: Ending, now: &Contents) -> Vec<(String, Fate)> {
        let finished = self.has_finished(ending);
        let (work, held, untold) = (take(&mut self.work), take(&mut self.held), take(&mut self.untold));
        self.stage = Stage::Ended;
        let fate = |file: &String| match now.get(file) {
            _ if !held.contains(file) => Fate::Untold,
            Some(content) if finished => work.fate(file, content),
            _ => Fate::Unseen,
        };
        held.union(&untold).map(|file| (file.clone(), fate(file))).collect()
    }

    fn tell(&mut self) -> Vec<String> {
        self.held.extend(self.untold.iter().cloned());
        take(&mut self.untold).into_iter().collect()
    }

    /// Confirming a verdict that stands is no attempt, or a fixer could be kept going for ever.
    fn attempted(&mut self, attempt: Attempt) {
        let earlier = self.attempts.extract_if(.., |(earlier, _)| earlier.issue == attempt.issue).last();
        let confirms = attempt.verdict != FixOutcome::NotFixed
            && earlier.as_ref().is_some_and(|(earlier, _)| earlier.verdict == attempt.verdict);
        self.work.has_new_attempts |= !confirms;
        self.attempts.push((attempt, earlier.map_or(0, |(_, count)| count) + u32::from(!confirms)));
    }

    /// Each objection needs something new since the last, but for the one request to summarize.
    fn objection(&mut self, now: &Contents) -> Option<Effect> {
        let has_new_attempts = take(&mut self.work.has_new_attempts);
        let is_open =
            |attempt: &&Attempt| has_new_attempts && attempt.verdict == FixOutcome::NotFixed && attempt.left > 0;
        let issues: Vec<Attempt> = self.attempts.iter().map(|(attempt, _)| attempt).filter(is_open).cloned().collect();
        let (files, pages) = self.ask_about_changes(now);
        self.work.kept_on_issues |= !issues.is_empty();
        if !issues.is_empty() || !files.is_empty() {
            return Some(Effect::KeepGoing { issues, files, pages });
        }
        let is_due = self.work.kept_on_issues && !std::mem::replace(&mut self.work.asked_to_summarize, true);
        is_due.then_some(Effect::Summarize)
    }

    /// The files that some page last saw otherwise, and those pages.
    fn ask_about_changes(&mut self, now: &Contents) -> (Vec<String>, Vec<String>) {
        let (mut files, mut pages) = (Vec::new(), BTreeSet::new());
        let work = &mut self.work;
        for (file, content) in self.held.union(&self.untold).filter_map(|file| now.get_key_value(file)) {
            // A file that no page showed may come onto one with its next edit.
            let was_unrendered = work.unrendered.get(file);
            let is_current = |seen: &String| seen == content || seen == ELSEWHERE && was_unrendered.is_none();
            let behind = || work.views.iter().filter(|view| !view.contents.get(file).is_some_and(is_current));
            let is_stale = was_unrendered != Some(content) && behind().next().is_some();
            if is_stale && work.asked.insert(mark(file, content)) {
                files.push(file.clone());
                pages.extend(behind().flat_map(|view| view.pages.iter().cloned()));
            }
        }
        self.held.extend(files.iter().filter_map(|file| self.untold.take(file)));
        (files, pages.into_iter().collect())
    }
}

impl Work {
    fn saw(&mut self, mut view: View) {
        // A file that cannot be read has no content for a page to see.
        view.contents.retain(|_, content| content != UNREADABLE);
        let is_overtaken = |asked: &String| {
            let (content, file) = asked.split_once(' ').unwrap_or_default();
            view.contents.get(file).is_some_and(|seen| seen != content && seen != ELSEWHERE)
        };
        self.asked.retain(|asked| !is_overtaken(asked));
        self.seen.extend(view.contents.iter().map(|(file, content)| mark(file, content)));
        self.views.retain_mut(|older| {
            older.pages.retain(|page| !view.pages.contains(page));
            !older.pages.is_empty()
        });
        self.views.push(view);
    }

    fn fate(&self, file: &str, content: &String) -> Fate {
        if self.unrendered.get(file) == Some(content) {
            // That no page renders a deleted file is no news.
            if content == MISSING { Fate::Checked } else { Fate::Unchecked(Unchecked::Unrendered) }
        } else if self.seen.contains(&mark(file, content)) {
            Fate::Checked
        } else if content == UNREADABLE && self.asked.contains(&mark(file, content)) {
            Fate::Unchecked(Unchecked::Unreadable)
        } else if content == MISSING && self.asked.contains(&mark(file, content)) {
            Fate::Unchecked(Unchecked::Deleted)
        } else {
            Fate::Unseen
        }
    }
}

fn mark(file: &str, content: &str) -> String {
    format!("{content} {file}")
}
