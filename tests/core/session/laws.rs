//! Random sessions, with four laws checked after every step against a model that knows nothing of the fold.

use std::collections::{BTreeMap, BTreeSet};

use cora_base::{system::System, world::Memory};
use cora_hook::scenario::{Frame, Player, Reaction, Scenario, Step};
use cora_hosts::HostName;

use super::scenarios::assert_acceptable;
use crate::test;
use fastrand::Rng;
use serde_json::{Value, json};

const SESSIONS: u64 = 8;
const STEPS: usize = 60;
const FILES: [&str; 4] = ["a.tsx", "b.vue", "c.css", "d.html"];
const FIXERS: [&str; 3] = ["fixer-1", "fixer-2", "fixer-3"];

#[test]
fn the_laws_hold_in_claude_code() {
    check_sessions(HostName::Claude);
}

#[test]
fn the_laws_hold_in_codex() {
    check_sessions(HostName::Codex);
}

fn check_sessions(host: HostName) {
    let mut heard = String::new();
    for seed in 0..SESSIONS {
        let (mut random, mut model) = (Rng::with_seed(seed), Model::default());
        let (mut player, mut history) = (Player::new(&Scenario::default(), host), Vec::new());
        for number in 0..STEPS {
            history.push(model.choose(&mut random, number));
            let step: Step = serde_json::from_value(history[number].clone()).unwrap();
            let frame = player.play(&step);
            frame.exchanges.iter().for_each(|exchange| assert_acceptable(host, exchange));
            heard.extend(frame.heard.agent.iter().chain(&frame.heard.user).cloned());
            model.follow(host, &step, &frame);
            let broken = model.lost_file(&frame).or_else(|| model.repetition(&step, &frame));
            if let Some(law) = broken.or_else(|| trapped_agent(&player, host, &model.running)) {
                panic!("{law} in {}, seed {seed}, after {}", host.name(), Value::from(history));
            }
        }
    }
    for text in
        ["were edited", "Leave them", "now yours", "has not confirmed", "changed after", "summarize", "could not"]
    {
        assert!(heard.contains(text), "no session got as far as \"{text}\"");
    }
}

#[derive(Default)]
struct Model {
    /// Each edited file, as it now is.
    contents: BTreeMap<String, String>,
    seen: BTreeSet<(String, String)>,
    /// Changed by a command since git last looked.
    awaiting_git: BTreeSet<String>,
    command_ran: bool,
    looked: bool,
    running: BTreeSet<String>,
    said: BTreeSet<String>,
}

impl Model {
    fn choose(&self, random: &mut Rng, number: usize) -> Value {
        let (file, other) = (FILES[random.usize(..4)], FILES[random.usize(..4)]);
        let any_fixer = FIXERS[random.usize(..3)];
        let fixer = random.choice(&self.running).cloned();
        let (text, route) = (format!("text {}", random.u8(..3)), ["/", "/orders"][random.usize(..2)]);
        let changes = json!({ file: format!("by a command, {number}") });
        let mut step = match (random.u8(..24), fixer) {
            (0..2, _) => json!({ "prompt": "Go on" }),
            (2..5, _) => json!({ "write": file, "text": text, "fails": random.u8(..6) == 0 }),
            (5, _) => json!({ "by": "explorer", "write": file, "text": text }),
            (6, by) => json!({ "by": by, "shell": "./codemod", "changes": changes, "listed": random.bool() }),
            (7..11, _) => json!({ "stop": true }),
            (11, _) => json!({ "wait": random.u64(..15) }),
            (12, _) if !self.running.contains(any_fixer) => json!({ "by": any_fixer, "notify": true }),
            (13, _) => json!({ "by": any_fixer, "scan": [route] }),
            (14, _) | (_, None) => json!({ "by": any_fixer, "start": true }),
            (15, by) => json!({ "by": by, "write": file, "text": text }),
            (16, by) => json!({ "by": by, "scan": [route], "files": [file, other], "unrendered": [other] }),
            (17, by) => json!({ "by": by, "scan": [route], "fails": random.bool() }),
            (18..20, by) => {
                let outcome = ["fixed", "not-fixed", "not-fixed", "handed-over"][random.usize(..4)];
                json!({ "by": by, "verify": route, "outcome": outcome, "attemptsLeft": random.u8(..3) })
            }
            (20, by) => json!({ "by": by, "cancel": true }),
            (21, by) => json!({ "by": by, "handBack": true }),
            (_, by) => json!({ "by": by, "stop": true }),
        };
        step["twice"] = (random.u8(..5) == 0).into();
        step
    }

    fn follow(&mut self, host: HostName, step: &Step, frame: &Frame) {
        let agent = step.by.clone().unwrap_or_default();
        let changes = step.changes.iter().map(|(file, text)| (file.clone(), text.as_str().unwrap().to_owned()));
        for (file, text) in changes.chain(step.write.clone().filter(|_| !step.fails).map(|it| (it, step.text.clone())))
        {
            self.said.retain(|said| !said.ends_with(&file));
            self.awaiting_git.extend(step.shell.is_some().then(|| file.clone()));
            self.contents.insert(file, text);
        }
        self.command_ran |= step.shell.is_some();
        let is_notification = (step.notify || step.cancel) && host == HostName::Claude;
        let looks = step.prompt.is_some() || (step.stop && step.by.is_none() && self.command_ran && !self.looked);
        if looks {
            let changed = std::mem::take(&mut self.awaiting_git);
            self.said.retain(|said| !changed.iter().any(|file| said.ends_with(file)));
            (self.command_ran, self.looked) = (false, true);
        }
        if step.prompt.is_some() || is_notification {
            self.looked = false;
            self.said.remove("ask");
        }
        if (step.scan.is_some() || step.verify.is_some()) && !step.fails {
            self.seen.extend(self.contents.clone().into_iter().filter(|(file, _)| !step.unrendered.contains(file)));
        }
        if step.cancel || ((step.stop || step.hand_back) && frame.heard.reaction == Reaction::Pass) {
            self.running.remove(&agent);
        } else if step.start || step.scan.is_some() {
            self.running.insert(agent);
        }
        // Whatever was said to a fixer may be said again in its next run.
        for ended in frame.state.iter().flat_map(|state| &state.fixers).filter(|fixer| !fixer.running) {
            self.said.retain(|said| !said.starts_with(&ended.id));
        }
    }

    fn lost_file(&self, frame: &Frame) -> Option<String> {
        let state = frame.state.as_ref().unwrap();
        let is_accounted_for = |(file, content): &(&String, &String)| {
            state.recorded.contains(file)
                || state.fixers.iter().any(|fixer| fixer.holds.contains(file))
                || state.unchecked.contains_key(*file)
                || self.seen.contains(&((*file).clone(), (*content).clone()))
                || self.awaiting_git.contains(*file)
        };
        self.contents.iter().find(|file| !is_accounted_for(file)).map(|(file, _)| format!("{file} is lost"))
    }

    fn repetition(&mut self, step: &Step, frame: &Frame) -> Option<String> {
        let agent = step.by.clone().unwrap_or_default();
        let mut keys = Vec::new();
        for text in frame.heard.agent.iter().chain(&frame.heard.user) {
            let named = || FILES.iter().filter(|file| text.contains(*file));
            if text.contains("UI files were edited, and CORA") {
                keys.push("ask".into());
            } else if text.contains("summarize") {
                keys.push(format!("{agent} summarize"));
            } else if text.contains("now yours") || text.contains("hands you") {
                keys.extend(named().map(|file| format!("{agent} told {file}")));
            } else if text.contains("could not check") {
                keys.extend(named().map(|file| format!("unchecked {file}")));
            }
        }
        keys.into_iter().find(|key| !self.said.insert(key.clone())).map(|key| format!("\"{key}\" is said twice"))
    }
}

/// Tries, on copies of the session, whether each agent could leave now.
fn trapped_agent(player: &Player, host: HostName, fixers: &BTreeSet<String>) -> Option<String> {
    let passes = |copy: &mut Player, step| copy.play(&step).heard.reaction == Reaction::Pass;
    let mut copy = copy_of(player);
    for by in [None].into_iter().chain(fixers.iter().cloned().map(Some)) {
        if !(0..3).any(|_| passes(&mut copy, Step { by: by.clone(), stop: true, ..Step::default() })) {
            return Some(format!("{by:?} does nothing new and is held at three stops"));
        }
    }
    let by = fixers.first().filter(|_| host == HostName::Claude)?;
    let mut copy = copy_of(player);
    let mut try_anew = |number: u32| {
        let attempt = json!({ "by": by, "verify": number.to_string(), "outcome": "not-fixed", "attemptsLeft": 2 });
        copy.play(&serde_json::from_value(attempt).unwrap());
        passes(&mut copy, Step { by: Some(by.clone()), hand_back: true, ..Step::default() })
    };
    (!(0..3).any(&mut try_anew)).then(|| format!("the third hand-back of {by} is refused"))
}

fn copy_of(player: &Player) -> Player {
    let mut copy = player.clone();
    copy.disk = Memory::default();
    for path in player.disk.paths() {
        copy.disk.set_time(player.disk.metadata(&path).unwrap().modified);
        copy.disk.write(&path, player.disk.read(&path).unwrap().unwrap());
    }
    copy
}
