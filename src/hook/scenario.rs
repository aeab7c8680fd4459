//! A session as data: files, steps and what each step should bring. The tests and the playground play the same ones.

mod expect;
mod player;
mod recording;
mod tools;

use std::collections::BTreeMap;

use cora_base::path::Path;
use cora_hosts::HostName;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

pub use self::expect::{Expect, Heard, Reaction};
pub use self::player::{Exchange, Frame, Player};
pub use self::recording::of_recording;

const USUAL_ROOT: &str = "/home/dev/app";

/// By path from the root. Text stands as it is, other JSON is saved as JSON, and null removes the file.
pub type Files = BTreeMap<String, Value>;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Scenario {
    pub title: String,
    /// By default, those that run the fixer.
    #[tsify(type = "HostName[]")]
    pub hosts: Option<Vec<HostName>>,
    /// `/home/dev/app` by default.
    pub root: Option<Path>,
    /// Where the session starts, from the root.
    pub start: String,
    #[tsify(type = "Record<string, string>")]
    pub env: BTreeMap<String, String>,
    /// Laid over a git repository in which `cora init` has put each host's fixer. All of them count as committed.
    #[tsify(type = "Record<string, unknown>")]
    pub files: Files,
    /// What a program prints and how it ends, by its name.
    #[tsify(type = "Record<string, Ran>")]
    pub programs: BTreeMap<String, Value>,
    #[tsify(type = "ScenarioStep[]")]
    pub steps: Vec<Step>,
}

/// One action, with the fields that go with it.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[tsify(rename = "ScenarioStep")]
pub struct Step {
    pub note: String,
    /// The subagent that acts; the main agent by default. One whose name starts with `fixer` is a fixer.
    pub by: Option<String>,
    /// Plays the step in this host alone.
    #[tsify(type = "HostName")]
    pub only: Option<HostName>,
    /// Each event arrives through a plugin as well.
    pub twice: bool,
    /// The tool call fails.
    pub fails: bool,
    /// The user says yes where the host asks.
    pub approved: bool,

    /// `{code}` stands for the newest approval code.
    pub prompt: Option<String>,
    /// Writes `text` to this file.
    pub write: Option<String>,
    pub text: String,
    /// Replaces `from` by `to` in this file.
    pub edit: Option<String>,
    pub from: String,
    pub to: String,
    pub delete: Option<String>,
    /// Runs this command, which makes `changes`. With `listed`, Claude Code names the files.
    pub shell: Option<String>,
    pub listed: bool,
    /// With `shell` or `scan`, what changes during the call; with `raw`, before it. Alone, a change that no agent makes.
    #[tsify(type = "Record<string, unknown>")]
    pub changes: Files,
    /// Asks the host for a fixer, with its caller's history or without.
    pub spawn: Option<Spawn>,
    /// The subagent `by` starts.
    pub start: bool,
    /// Calls `scan`, which scans these routes.
    pub scan: Option<Vec<String>>,
    pub not_scanned: Vec<String>,
    pub files: Vec<String>,
    pub unrendered: Vec<String>,
    /// The fixer's files that the result says are not on its pages.
    pub not_on_these_pages: Option<Vec<String>>,
    /// The ids of the new issues that the scan finds on each of its routes.
    pub finds: Vec<String>,
    /// Calls `verify_fix` on this issue, which scans the routes of `scan`, or `/`.
    pub verify: Option<String>,
    /// Further issues of that call, with the same outcome.
    pub also_verify: Vec<String>,
    pub outcome: String,
    pub attempts_left: u32,
    pub stop: bool,
    /// With `stop`, what the hook's own scan finds, while `changes` are made. Without it there is no browser.
    #[tsify(type = "{ outcome: string; summary?: string; issues?: string[]; slow?: string[] }")]
    pub scanned: Option<Value>,
    /// Finishes as in Claude Code's auto mode. In Codex it is a stop.
    pub hand_back: bool,
    /// The subagent `by` ends with no stop.
    pub cancel: bool,
    /// Claude Code tells the main agent of the subagent `by`.
    pub notify: bool,
    /// The session is resumed or compacted.
    pub resume: bool,
    /// This many minutes pass.
    pub wait: u64,
    /// An event as a host sent it. Text is sent as it stands.
    #[tsify(type = "unknown")]
    pub raw: Option<Value>,

    pub expect: Option<Expect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Spawn {
    WithHistory,
    WithoutHistory,
}

impl Scenario {
    pub fn hosts(&self) -> Vec<HostName> {
        self.hosts.clone().unwrap_or_else(|| HostName::all().filter(|host| host.has_fixer()).collect())
    }
}

/// One frame for each step. An expectation that is not met stops nothing.
pub fn play(scenario: &Scenario, host: HostName) -> Vec<Frame> {
    let mut player = Player::new(scenario, host);
    scenario.steps.iter().map(|step| player.play(step)).collect()
}
