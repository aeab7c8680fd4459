//! Where each edited file is: recorded, held by a fixer, checked, or unchecked. A file leaves one only for another.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_tuple::{Deserialize_tuple, Serialize_tuple};

use super::run::{Fate, Run, Stage};
use super::{Ask, Contents, Effect, Ending, Quiet, Running, Unchecked};

/// Where the host lists no agents, a fixer runs for this long after its last sign of life.
const SILENCE_MS: u64 = 10 * 60 * 1000;
/// Ended runs are kept since a fixer may be revived, and bounded since every hook loads them.
const ENDED_RUNS_KEPT: usize = 16;

#[derive(Clone, Debug, Default, Serialize_tuple, Deserialize_tuple)]
pub struct Edits {
    pub recorded: BTreeSet<String>,
    /// The recorded files that were edited since the last ask.
    fresh: BTreeSet<String>,
    /// The oldest first.
    pub runs: Vec<Run>,
    pub unchecked: Vec<UncheckedFile>,
    /// The files of a fixer that finished without calling CORA's tools, until the user is told.
    never_scanned: BTreeSet<String>,
    /// The content with which the last run gave each file back.
    given_back: Contents,
    /// The content with which each file left a fixer or a clean scan in this turn. Git shows that as a change, and it
    /// is no new edit.
    settled: Contents,
    turn: Turn,
    pub last_stop: Option<LastStop>,
}

#[derive(Clone, Debug, Serialize_tuple, Deserialize_tuple)]
pub struct UncheckedFile {
    pub file: String,
    pub reason: Unchecked,
    reported: bool,
}

#[derive(Clone, Debug, Default, Serialize_tuple, Deserialize_tuple)]
struct Turn {
    asked: bool,
    notified: bool,
    /// The files that the main agent was told to leave alone.
    left_alone: BTreeSet<String>,
    /// A fixer that ends again in the same turn, as when another hook kept it going, has not had a second run.
    last_ended: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum LastStop {
    Asked,
    Quiet(Quiet),
}

impl Edits {
    pub fn prompted(&mut self) {
        self.turn = Turn::default();
        self.settled.clear();
    }

    pub fn notified(&mut self) {
        (self.turn.asked, self.turn.notified) = (false, true);
    }

    pub fn record(&mut self, files: Vec<String>) -> Effect {
        for file in &files {
            self.forget(file);
            self.recorded.insert(file.clone());
            self.fresh.insert(file.clone());
        }
        Effect::Recorded(files)
    }

    /// A change of a held file is left to its fixer, which is judged by content.
    pub fn record_changed(&mut self, changed: Contents) -> Effect {
        let is_new =
            |(file, content): &(String, String)| !self.is_held(file) && self.settled.get(file) != Some(content);
        let files = changed.into_iter().filter(is_new).map(|(file, _)| file).collect();
        self.record(files)
    }

    pub fn hold(&mut self, fixer: &str, files: Vec<String>, at: u64) -> Effect {
        self.unchecked.retain(|unchecked| !files.contains(&unchecked.file));
        self.running(fixer, at).edited(&files);
        Effect::Held(files)
    }

    /// The main agent wants to finish.
    pub fn stop(&mut self, ask: Ask, paused: bool) -> Effect {
        let runner = self.runs.iter().rposition(Run::takes_files);
        let effect = match runner {
            _ if paused => Effect::Quiet(Quiet::Paused),
            Some(_) if self.recorded.is_empty() => Effect::Quiet(Quiet::FixerRuns),
            None if self.recorded.is_empty() => Effect::Quiet(Quiet::NothingRecorded),
            Some(runner) if matches!(ask, Ask::Yes | Ask::NoFixer) => self.leave_to(runner),
            _ if ask != Ask::Yes => Effect::Quiet(Quiet::MayNotAsk(ask)),
            _ => self.ask(),
        };
        self.last_stop = Some(match effect {
            Effect::AskForFixer(_) => LastStop::Asked,
            Effect::Quiet(quiet) => LastStop::Quiet(quiet),
            _ => LastStop::Quiet(Quiet::FixerRuns),
        });
        effect
    }

    /// Takes back the ask for these files, unless another edit has been recorded since it.
    pub fn found_clean(&mut self, files: &Contents) -> bool {
        if !self.fresh.is_empty() {
            return false;
        }
        for (file, content) in files {
            self.forget(file);
            self.recorded.remove(file);
            self.settled.insert(file.clone(), content.clone());
        }
        self.turn.asked = false;
        self.last_stop = Some(LastStop::Quiet(Quiet::Clean));
        true
    }

    /// A cancelled fixer sends no stop, so its end shows only here.
    pub fn end_those_gone(&mut self, running: Option<&Running>, held: &Contents, at: u64) -> Vec<Effect> {
        // A fixer in the background may be listed before its start is recorded.
        for fixer in running.iter().flat_map(|running| &running.fixers) {
            if self.run(fixer).is_none() {
                self.runs.push(Run::new(fixer, at));
            }
        }
        let is_gone = |run: &&Run| match running {
            Some(Running { fixers, others }) => !fixers.contains(&run.fixer) && !others.contains(&run.fixer),
            None => at.saturating_sub(run.active_at) > SILENCE_MS,
        };
        let gone: Vec<String> = self.active().filter(is_gone).map(|run| run.fixer.clone()).collect();
        gone.iter().filter_map(|fixer| self.ends(fixer, Ending::Gone, held, at)).collect()
    }

    pub fn report_never_scanned(&mut self) -> Option<Effect> {
        let mut files = std::mem::take(&mut self.never_scanned);
        // Another fixer may have checked them since.
        files.retain(|file| self.recorded.contains(file) || self.unchecked.iter().any(|it| it.file == *file));
        (!files.is_empty()).then(|| Effect::NeverScanned(files.into_iter().collect()))
    }

    pub fn report_unchecked(&mut self) -> Option<Effect> {
        let unreported = self.unchecked.iter_mut().filter(|unchecked| !unchecked.reported);
        let files: Vec<_> = unreported
            .map(|unchecked| {
                unchecked.reported = true;
                (unchecked.file.clone(), unchecked.reason)
            })
            .collect();
        (!files.is_empty()).then_some(Effect::Unchecked(files))
    }

    pub fn start(&mut self, fixer: &str, paused: bool, at: u64) -> Effect {
        let files = if paused { BTreeSet::new() } else { self.take_recorded() };
        self.running(fixer, at).started(files)
    }

    /// Codex revives a fixer with no start, so a revived one takes the recorded files at its first call.
    pub fn calls(&mut self, fixer: &str, paused: bool, at: u64) -> &mut Run {
        let files = if self.takes_at_call(fixer) && !paused { self.take_recorded() } else { BTreeSet::new() };
        let run = self.running(fixer, at);
        run.untold.extend(files);
        run
    }

    /// The run of a fixer that has just shown a sign of life.
    pub fn running(&mut self, fixer: &str, at: u64) -> &mut Run {
        let index = self.runs.iter().position(|run| run.fixer == fixer).unwrap_or_else(|| {
            self.runs.push(Run::new(fixer, at));
            self.runs.len() - 1
        });
        self.runs[index].wake(at);
        &mut self.runs[index]
    }

    pub fn ends(&mut self, fixer: &str, ending: Ending, held: &Contents, at: u64) -> Option<Effect> {
        let index = self.runs.iter().position(|run| run.fixer == fixer && run.stage != Stage::Ended)?;
        if let Some(effect) = self.runs[index].wants_to_end(ending, held, at) {
            return Some(effect);
        }
        let mut run = self.runs.remove(index);
        let is_new_run = std::mem::replace(&mut self.turn.last_ended, fixer.into()) != fixer;
        if run.has_finished(ending) && !run.has_called {
            self.never_scanned.extend(run.held.iter().cloned());
        }
        let mut given_back = Vec::new();
        for (file, fate) in run.end(ending, held) {
            if self.settle(&file, held.get(&file), fate, is_new_run) {
                given_back.push(file);
            }
        }
        self.runs.push(run);
        if self.runs.len() - self.active().count() > ENDED_RUNS_KEPT {
            self.runs.extract_if(.., |run| run.stage == Stage::Ended).next();
        }
        Some(Effect::Ended { given_back })
    }

    pub fn run(&self, fixer: &str) -> Option<&Run> {
        self.runs.iter().find(|run| run.fixer == fixer)
    }

    pub fn active(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| run.stage != Stage::Ended)
    }

    /// The files whose content a fact about this fixer must bring.
    pub fn files_of(&self, fixer: &str) -> Vec<String> {
        let recorded = self.recorded.iter().filter(|_| self.takes_at_call(fixer));
        self.run(fixer).into_iter().flat_map(Run::files).chain(recorded).cloned().collect()
    }

    fn takes_at_call(&self, fixer: &str) -> bool {
        self.run(fixer).is_none_or(|run| matches!(run.stage, Stage::Listed | Stage::Ended | Stage::Revived))
    }

    fn is_held(&self, file: &str) -> bool {
        self.active().any(|run| run.held.contains(file) || run.untold.contains(file))
    }

    fn ask(&mut self) -> Effect {
        let files = if self.turn.notified { &self.fresh } else { &self.recorded };
        if self.turn.asked {
            return Effect::Quiet(Quiet::AskedThisTurn);
        }
        if files.is_empty() {
            return Effect::Quiet(Quiet::NothingNew);
        }
        let files = files.iter().cloned().collect();
        self.turn.asked = true;
        self.fresh.clear();
        Effect::AskForFixer(files)
    }

    fn leave_to(&mut self, runner: usize) -> Effect {
        let files = self.take_recorded();
        let untold: Vec<String> = files.difference(&self.turn.left_alone).cloned().collect();
        self.turn.left_alone.extend(untold.iter().cloned());
        self.runs[runner].untold.extend(files);
        if untold.is_empty() { Effect::Quiet(Quiet::FixerRuns) } else { Effect::LeaveAlone(untold) }
    }

    fn take_recorded(&mut self) -> BTreeSet<String> {
        self.fresh.clear();
        std::mem::take(&mut self.recorded)
    }

    /// Puts a file where it belongs once a run is over. Says whether it was given back.
    fn settle(&mut self, file: &str, content: Option<&String>, fate: Fate, is_new_run: bool) -> bool {
        let unchanged = content.is_some() && self.given_back.remove(file).as_ref() == content;
        self.settled.extend(content.map(|content| (file.into(), content.clone())));
        if self.recorded.contains(file) || self.is_held(file) {
            return false;
        }
        let reason = match fate {
            Fate::Checked => return false,
            Fate::Unchecked(reason) => reason,
            Fate::Unseen if unchanged && is_new_run => Unchecked::GivenBackTwice,
            Fate::Unseen | Fate::Untold => {
                let counted = content.filter(|_| fate == Fate::Unseen);
                self.given_back.extend(counted.map(|content| (file.into(), content.clone())));
                return self.recorded.insert(file.into());
            }
        };
        self.unchecked.push(UncheckedFile { file: file.into(), reason, reported: false });
        false
    }

    fn forget(&mut self, file: &str) {
        self.unchecked.retain(|unchecked| unchecked.file != file);
        self.given_back.remove(file);
    }
}
