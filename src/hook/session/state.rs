//! The fold: one fact at a time. `edits.rs` holds the main agent's side of the loop, and `run.rs` the fixer's.

use std::collections::{BTreeMap, BTreeSet};

use cora_model::stop_scan::{StopOutcome, StopScan};
use serde_tuple::{Deserialize_tuple, Serialize_tuple};

use super::delivery::Deliveries;
use super::edits::Edits;
use super::open_issues::OpenIssues;
use super::stop_scans::StopScans;
use super::{Ask, Contents, Effect, Ending, Fact, Look, Quiet, Record, Running, Scan, Tree, messages};

#[derive(Clone, Debug, Default, Serialize_tuple, Deserialize_tuple)]
pub struct State {
    pub session: String,
    pub host: String,
    pub paused: bool,
    /// The time of the newest fact.
    pub last_at: u64,
    pub prompted_at: u64,
    pub edits: Edits,
    pub issues: OpenIssues,
    pub scans: StopScans,
    pub shell: Shell,
    /// The baselines and configs as the turn found them, or as the user let them become.
    pub watched: Contents,
    pub approvals: Approvals,
    /// By call, the files as it found them.
    pub pending: BTreeMap<String, Contents>,
    /// A fixer and the coverage of its last scan, until the user has heard it.
    coverage: Option<(String, String)>,
    claims: Vec<String>,
    deliveries: Deliveries,
}

/// How far git has been asked about shell commands.
#[derive(Clone, Debug, Default, Serialize_tuple, Deserialize_tuple)]
pub struct Shell {
    pub start: Option<Tree>,
    /// A command has run since `start`.
    pub ran: bool,
    /// When the last one ended.
    pub ran_at: u64,
    /// This turn has had its look. A later command waits for the next turn's.
    pub looked: bool,
    /// The other checkouts that commands have worked in.
    pub checkouts: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, Serialize_tuple, Deserialize_tuple)]
pub struct Approvals {
    /// Codes that were put to the user.
    asked: Vec<String>,
    allowed: Vec<String>,
    /// The code and id of the call under way, which may reach the hook again.
    spent: Option<(String, String)>,
}

impl State {
    /// The rarer facts have methods of their own, since V8 compiles all of this one for every edit.
    pub fn apply(&mut self, Record { at, delivery, fact, .. }: Record) -> Vec<Effect> {
        if delivery.is_some_and(|delivery| self.deliveries.is_repeat(&delivery, at)) {
            return vec![Effect::Repeated];
        }
        self.last_at = at;
        let mut effects = Vec::new();
        match fact {
            Fact::Opened { session, host } => (self.session, self.host, self.prompted_at) = (session, host, at),
            Fact::Prompt { pause, allowed, watched, look } => {
                (self.prompted_at, self.watched) = (at, watched);
                self.approvals.allow(allowed);
                effects.extend(self.start_turn(look));
                effects.extend(pause.map(|pause| self.pause(pause)));
            }
            Fact::Notification => {
                self.shell.looked = false;
                self.edits.notified();
            }
            Fact::Edited { .. } if self.paused => effects.push(Effect::Quiet(Quiet::Paused)),
            Fact::Edited { files, fixer: None } => effects.push(self.edits.record(files)),
            Fact::Edited { files, fixer: Some(fixer) } => effects.push(self.edits.hold(&fixer, files, at)),
            Fact::Pending { call, before } if before.is_empty() => drop(self.pending.remove(&call)),
            Fact::Pending { call, before } => drop(self.pending.insert(call, before)),
            Fact::Shell { tree, checkouts } => {
                self.shell.checkouts.extend(checkouts);
                (self.shell.ran, self.shell.ran_at) = (true, at);
                self.shell.start = self.shell.start.take().or(tree);
            }
            Fact::Stop { ask, running, held, look } => return self.stop(ask, running, held, look, at),
            Fact::Scanned { files, scan } => return self.scanned(files, scan),
            Fact::FixerStarted { fixer } => effects.push(self.edits.start(&fixer, self.paused, at)),
            Fact::FixerCalls { fixer, call, held, checkout } => {
                effects.extend(self.edits.calls(&fixer, self.paused, at).calls(call, held, checkout));
            }
            Fact::FixerGot { fixer, call, held, scan } => self.fixer_got(fixer, call, held, scan, at),
            Fact::FixerEnds { fixer, ending, held } => return self.fixer_ends(fixer, ending, held, at),
            Fact::Guarded { code, call } => effects.extend(self.approvals.spend(code, call).then_some(Effect::Granted)),
            Fact::Permitted { watched } => {
                self.watched.extend(watched);
                self.approvals.spent = None;
            }
            Fact::Watched { watched } => {
                let changed = self.changed_unguarded(&watched);
                effects.extend((!changed.is_empty()).then_some(Effect::ChangedUnguarded(changed)));
                self.watched = watched;
            }
            Fact::Claim { key } if self.has_claim(&key) => {}
            Fact::Claim { key } => {
                self.claims.push(key);
                effects.push(Effect::Granted);
            }
            Fact::Speaks => {}
        }
        effects
    }

    fn stop(&mut self, ask: Ask, running: Option<Running>, held: Contents, look: Option<Look>, at: u64) -> Vec<Effect> {
        let mut effects = Vec::new();
        effects.extend(self.edits.end_those_gone(running.as_ref(), &held, at));
        self.shell.looked |= look.is_some();
        effects.extend(look.map(|look| self.take(look)));
        effects.push(self.edits.stop(ask, self.paused));
        effects.extend(self.report());
        effects
    }

    fn scanned(&mut self, files: Contents, mut scan: StopScan) -> Vec<Effect> {
        let mut effects = Vec::new();
        if scan.outcome == StopOutcome::Clean {
            if self.edits.found_clean(&files) {
                self.issues.clear_in(&files);
                effects.push(Effect::Clean(scan.summary.clone()));
            } else {
                scan.summary = messages::EDITED_DURING_SCAN.into();
            }
        }
        self.scans.note(&files, scan);
        effects
    }

    fn fixer_got(&mut self, fixer: String, call: String, held: Option<Contents>, scan: Scan, at: u64) {
        self.issues.update(&fixer, &scan);
        if let Some(found) = scan.found.as_ref().filter(|found| !found.coverage.is_empty()) {
            self.coverage = Some((fixer.clone(), found.coverage.clone()));
        }
        self.edits.running(&fixer, at).got(&call, held, scan);
    }

    fn fixer_ends(&mut self, fixer: String, ending: Ending, held: Contents, at: u64) -> Vec<Effect> {
        let mut effects = Vec::from_iter(self.edits.ends(&fixer, ending, &held, at));
        // A session that was started as the fixer has no other agent whose Stop could tell the user.
        if fixer == self.session {
            effects.extend(self.report());
        }
        effects
    }

    pub fn has_claim(&self, key: &str) -> bool {
        self.claims.iter().any(|claim| claim == key)
    }

    pub fn changed_unguarded(&self, now: &Contents) -> Vec<String> {
        let changed = now.iter().filter(|(file, content)| self.watched.get(*file).is_some_and(|was| was != *content));
        changed.map(|(file, _)| file.clone()).collect()
    }

    /// What the user has not heard yet. A host shows them nothing of a subagent's hooks.
    fn report(&mut self) -> Vec<Effect> {
        let is_running = |fixer: &str| self.edits.active().any(|run| run.fixer == fixer);
        let open = self.issues.report(is_running);
        let covered = self.coverage.take_if(|(fixer, _)| !is_running(fixer)).map(|(_, line)| Effect::Covered(line));
        [open, self.edits.report_never_scanned(), self.edits.report_unchecked(), covered]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Without a look the starting state is dropped, so that what the user changed between turns is not recorded.
    fn start_turn(&mut self, look: Option<Look>) -> Option<Effect> {
        self.shell = Shell::default();
        let recorded = look.map(|look| self.take(look));
        self.edits.prompted();
        recorded
    }

    fn take(&mut self, look: Look) -> Effect {
        (self.shell.start, self.shell.ran) = (Some(look.tree), false);
        self.edits.record_changed(look.changed)
    }

    fn pause(&mut self, pause: bool) -> Effect {
        self.paused = pause;
        if pause { Effect::Paused } else { Effect::Resumed }
    }
}

impl Approvals {
    pub fn is_under_way(&self) -> bool {
        self.spent.is_some()
    }

    /// A code counts only once it was put to the user, so a prompt that is pasted from elsewhere approves nothing.
    fn allow(&mut self, codes: Vec<String>) {
        self.allowed.extend(self.asked.extract_if(.., |code| codes.contains(code)));
        self.spent = None;
    }

    fn spend(&mut self, code: String, call: Option<String>) -> bool {
        let this = call.map(|call| (code.clone(), call));
        if this.is_some() && this == self.spent {
            return true;
        }
        let Some(at) = self.allowed.iter().position(|allowed| *allowed == code) else {
            self.asked.retain(|asked| *asked != code);
            self.asked.push(code);
            return false;
        };
        self.allowed.remove(at);
        self.spent = this;
        true
    }
}
