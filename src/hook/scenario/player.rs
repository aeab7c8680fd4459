//! Plays a host, its agents and the machine, and sends each event through the real hook.

mod nested;

use std::collections::BTreeMap;

use cora_base::world::{Answer, Machine, Memory, Request, Task, World};
use cora_base::{order, path::Path, system::System};
use cora_hosts::samples::{AfterFailure, FileEdit, ToolCall};
use cora_hosts::{HostName, Payload};
use cora_model::event::{Kind, Tool};
use cora_model::{config, decision::Decision};
use serde::Serialize;
use serde_json::{Value, json};
use tsify::Tsify;

use super::{Files, Heard, Reaction, Scenario, Spawn, Step, tools};
use crate::decide;
use crate::session::status::{self, Status};

const BEGINNING: u64 = 1_767_225_600_000;
const EVENT_MS: u64 = 2000;
const BRIEF: &str = "Check the edited pages.";

/// What one step brought.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[tsify(rename = "ScenarioFrame")]
pub struct Frame {
    pub exchanges: Vec<Exchange>,
    pub heard: Heard,
    /// Milliseconds since 1970.
    pub now: u64,
    /// Absent where the journal cannot be read.
    #[tsify(type = "SessionStatus | null")]
    pub state: Option<Status>,
    pub unmet: Vec<String>,
}

/// One run of the hook.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Exchange {
    #[tsify(type = "unknown")]
    pub payload: Value,
    pub decision: Decision,
    #[tsify(type = "unknown")]
    pub reply: Option<Value>,
    /// The hook found something to judge in the payload. Otherwise its silence is no pass.
    pub understood: bool,
}

/// A clone shares the disk.
#[derive(Clone)]
pub struct Player {
    pub disk: Memory,
    pub root: Path,
    host: HostName,
    start: Path,
    env: BTreeMap<String, String>,
    programs: BTreeMap<String, Value>,
    committed: BTreeMap<Path, Vec<u8>>,
    session: String,
    now: u64,
    turn: u32,
    running: Vec<String>,
    /// By the id that the hook gave a run, the name that the scenario has for its fixer.
    names: BTreeMap<String, String>,
    code: String,
    frame: Frame,
}

impl Player {
    pub fn new(scenario: &Scenario, host: HostName) -> Self {
        let root = scenario.root.clone().unwrap_or_else(|| Path::new(super::USUAL_ROOT));
        let start = root.join(&scenario.start);
        let mut env = scenario.env.clone();
        env.entry("HOME".into()).or_insert_with(|| root.join("..").to_string());
        env.extend(host.profile().project_variable.map(|name| (name.into(), start.to_string())));
        let (disk, committed, running, names, code, frame) = Default::default();
        let (programs, session) = (scenario.programs.clone(), "scenario".into());
        let mut player = Self {
            disk,
            root,
            host,
            start,
            env,
            programs,
            committed,
            session,
            now: BEGINNING,
            turn: 0,
            running,
            names,
            code,
            frame,
        };
        let wired = HostName::all().filter_map(|host| host.fixer_file()).chain([(".git/HEAD", "")]);
        player.disk.set_time(player.now);
        player.change(&order::insert_all(wired.map(|(file, text)| (file.into(), text.into()))));
        player.change(&scenario.files);
        player.committed = player.snapshot();
        player
    }

    pub fn play(&mut self, step: &Step) -> Frame {
        let is_played = step.only.is_none_or(|only| only == self.host);
        if is_played {
            self.act(step);
        }
        let mut state = status::of_session(&self.disk, &config::find_root(&self.disk, &self.start), &self.session).ok();
        if !self.host.profile().names_agents {
            for fixer in state.iter_mut().flat_map(|state| &mut state.fixers) {
                let name = step.by.as_ref().unwrap_or(&fixer.id).clone();
                fixer.id = self.names.entry(fixer.id.clone()).or_insert(name).clone();
            }
        }
        let mut frame = Frame { now: self.now, state, ..std::mem::take(&mut self.frame) };
        if let Some(expect) = step.expect.as_ref().filter(|_| is_played) {
            frame.unmet = expect.unmet(&frame.heard, frame.state.as_ref(), self.agent_type("fixer"));
        }
        frame
    }

    fn act(&mut self, step: &Step) {
        let (host, agent) = (self.host, step.by.clone().unwrap_or_default());
        self.now += step.wait.saturating_mul(60_000).min(BEGINNING);
        self.disk.set_time(self.now);
        if !host.profile().names_agents && self.act_nested(step) {
            return;
        }
        if let Some(prompt) = &step.prompt {
            self.turn += 1;
            self.send(step, "UserPromptSubmit", json!({ "prompt": prompt.replace("{code}", &self.code) }));
        } else if let Some(file) = step.write.as_ref().or(step.edit.as_ref()).or(step.delete.as_ref()) {
            self.edit(step, file);
        } else if let Some(command) = &step.shell {
            let changed = step.listed.then(|| step.changes.keys().map(|file| self.root.join(file)).collect());
            self.call(step, host.shell_call(command, changed), &step.changes);
        } else if let Some(spawn) = step.spawn {
            self.call(step, host.spawn_call(BRIEF, spawn == Spawn::WithHistory), &step.changes);
        } else if step.scan.is_some() || step.verify.is_some() {
            self.call(step, tools::call(host, step), &step.changes);
        } else if step.start {
            self.running.push(agent);
            self.send(step, "SubagentStart", json!({}));
        } else if let Some(call) = host.hand_back_call().filter(|_| step.hand_back) {
            self.hand_back(step, &call);
        } else if step.stop || step.hand_back {
            self.stop(step);
        } else if step.cancel || step.notify {
            self.running.retain(|running| *running != agent);
            if let Some(prompt) = host.notification(&agent, step.cancel) {
                self.send(&Step { by: None, ..step.clone() }, "UserPromptSubmit", json!({ "prompt": prompt }));
            }
        } else if step.resume {
            self.send(step, "SessionStart", json!({ "source": "resume" }));
        } else if let Some(payload) = &step.raw {
            self.session = payload["session_id"].as_str().unwrap_or(&self.session).into();
            self.change(&step.changes);
            self.deliver(step, payload.clone());
        } else {
            self.change(&step.changes);
        }
    }

    fn edit(&mut self, step: &Step, file: &str) {
        let path = self.root.join(file);
        let before = self.disk.read_text(&path).ok().flatten();
        let after = match &step.edit {
            Some(_) => Some(before.as_deref().unwrap_or_default().replacen(&step.from, &step.to, 1)),
            None => step.write.as_ref().map(|_| step.text.clone()),
        };
        let replaced = step.edit.as_ref().map(|_| (step.from.as_str(), step.to.as_str()));
        let call = self.host.edit_call(&FileEdit {
            path: &path,
            before: before.as_deref(),
            after: after.as_deref(),
            replaced,
        });
        self.call(
            step,
            call,
            &if step.fails { Files::new() } else { order::insert_all([(file.into(), after.into())]) },
        );
    }

    fn call(&mut self, step: &Step, call: ToolCall, changes: &Files) {
        let mut fields = call.fields(&self.call_id());
        let reaction = self.send(step, "PreToolUse", fields.clone());
        if reaction != Reaction::Pass && !(reaction == Reaction::Ask && step.approved && self.host.profile().can_ask) {
            return;
        }
        self.change(changes);
        let event = match step.fails.then(|| self.host.after_failure(&call)) {
            Some(AfterFailure::Nothing) => return,
            Some(AfterFailure::Event(event)) => event,
            Some(AfterFailure::AsUsual) | None => {
                fields["tool_response"] = call.response;
                "PostToolUse"
            }
        };
        self.send(step, event, fields);
    }

    /// The subagent's stop comes inside the call. `changes` fall between the two events that see it.
    fn hand_back(&mut self, step: &Step, call: &ToolCall) {
        let mut fields = call.fields(&self.call_id());
        if self.send(step, "PreToolUse", fields.clone()) == Reaction::Pass {
            self.change(&step.changes);
            fields["tool_response"] = json!({ "success": self.stop(step) == Reaction::Pass });
            self.send(step, "PostToolUse", fields);
        }
    }

    fn stop(&mut self, step: &Step) -> Reaction {
        let mut fields = json!({ "last_assistant_message": "Done." });
        let running: Vec<_> = self.running.iter().map(|id| (id.as_str(), self.agent_type(id))).collect();
        self.host.list_running(&mut fields, &running);
        let reaction = self.send(step, if step.by.is_some() { "SubagentStop" } else { "Stop" }, fields);
        self.running.retain(|running| reaction != Reaction::Pass || Some(running) != step.by.as_ref());
        reaction
    }

    fn call_id(&self) -> String {
        format!("call-{}", self.now)
    }

    fn agent_type(&self, agent: &str) -> &'static str {
        self.host.profile().fixer.filter(|_| agent.starts_with("fixer")).unwrap_or("default")
    }

    fn send(&mut self, step: &Step, event: &str, mut payload: Value) -> Reaction {
        payload["hook_event_name"] = event.into();
        payload["session_id"] = self.session.as_str().into();
        payload["cwd"] = self.start.as_str().into();
        if let Some(agent) = &step.by {
            payload["agent_id"] = agent.as_str().into();
            payload["agent_type"] = self.agent_type(agent).into();
        }
        self.deliver(step, self.host.dress(payload, &format!("turn-{}", self.turn)))
    }

    fn deliver(&mut self, step: &Step, payload: Value) -> Reaction {
        let first = self.run_hook(step, &payload, false);
        let second = if step.twice { self.run_hook(step, &payload, true) } else { Reaction::Pass };
        if second == Reaction::Pass { first } else { second }
    }

    fn run_hook(&mut self, step: &Step, payload: &Value, plugin: bool) -> Reaction {
        self.now += EVENT_MS;
        self.disk.set_time(self.now);
        let mut env = self.env.clone();
        let variables = HostName::all().filter_map(|host| host.profile().plugin_variable).filter(|_| plugin);
        env.extend(variables.map(|name| (name.into(), "/plugin".into())));
        let machine = Machine { now: self.now, nonce: self.now.to_string(), cwd: self.start.clone(), env };
        let input = payload.as_str().map_or_else(|| payload.to_string(), String::from);
        let sent = Payload::parse(input.as_bytes()).unwrap_or_default();
        let options = decide::Options {
            agent: Some(self.host.name().into()),
            started: self.now,
            explains: true,
            ..Default::default()
        };
        let world = World::new(machine, Box::new(self.disk.clone()));
        let task = Task::new(world, async move |world| decide::answer(world, input.as_bytes(), &options).await);
        let decide::Answer { decision, reply } = task.finish(|request| self.answer(step, request));

        let reaction = self.frame.heard.add(payload, reply.as_ref().unwrap_or(&Value::Null));
        if let Some((_, rest)) = decision.action.reason().and_then(|reason| reason.split_once("cora allow ")) {
            self.code = rest.chars().take_while(char::is_ascii_alphanumeric).collect();
        }
        let understood = self.understands(&sent);
        self.frame.exchanges.push(Exchange { payload: payload.clone(), decision, reply, understood });
        reaction
    }

    fn understands(&self, payload: &Payload) -> bool {
        self.host.event(payload, &self.start).is_some_and(|event| match event.kind {
            Kind::BeforeTool(Tool::Shell { command }) => !command.trim().is_empty(),
            Kind::BeforeTool(Tool::Edit(edit)) => !edit.paths().is_empty(),
            _ => true,
        })
    }

    fn answer(&mut self, step: &Step, request: Request) -> Answer {
        match &request {
            Request::ScanEdits(_) => {
                self.frame.heard.scans += 1;
                self.change(&step.changes);
                step.scanned.as_ref().map_or_else(|| self.disk.answer(request), |scan| Ok(scan.to_string().into()))
            }
            Request::Run(run) if self.programs.contains_key(&run.program) => Ok(self.programs[&run.program].clone()),
            Request::Run(run) if run.program == "git" && run.args.iter().any(|argument| argument == "status") => {
                let now = self.snapshot();
                let paths = now.keys().chain(self.committed.keys().filter(|path| !now.contains_key(path)));
                let dirty = paths.filter(|path| now.get(path) != self.committed.get(path));
                let listed: String =
                    dirty.filter_map(|path| Some(format!(" M {}\0", path.inside(&self.root)?))).collect();
                Ok(json!({ "code": 0, "stdout": listed }))
            }
            _ => self.disk.answer(request),
        }
    }

    fn change(&mut self, files: &Files) {
        for (file, content) in files {
            let path = self.root.join(file);
            self.disk.remove(&path);
            match content {
                Value::Null => {}
                Value::String(text) => self.disk.write(&path, text.as_str()),
                _ => self.disk.write(&path, content.to_string()),
            }
        }
    }

    fn snapshot(&self) -> BTreeMap<Path, Vec<u8>> {
        let paths = self.disk.paths().into_iter().filter(|path| !path.as_str().contains("/.cora/"));
        order::insert_all(paths.filter_map(|path| Some((path.clone(), self.disk.read(&path).ok()??))))
    }
}
