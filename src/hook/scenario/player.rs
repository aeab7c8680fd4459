//! Plays a host, its agents and the machine, and sends each event through the real hook.

use std::collections::BTreeMap;

use cora_base::world::{Answer, Machine, Memory, Request, Task, World};
use cora_base::{order, path::Path, system::System};
use cora_hosts::Host;
use cora_model::{config, decision::Decision};
use serde::Serialize;
use serde_json::{Value, json};
use tsify::Tsify;

use super::payloads::{self, ToolCall};
use super::{Files, Heard, Reaction, Scenario, Step};
use crate::decide;
use crate::session::status::{self, Status};

const BEGINNING: u64 = 1_767_225_600_000;
const EVENT_MS: u64 = 2000;
const CODEX_AGENT: &str = "name = 'a11y_fixer'\ndescription = 'Fixes'\ndeveloper_instructions = 'Fix.'\n";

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
}

/// A clone shares the disk.
#[derive(Clone)]
pub struct Player {
    pub disk: Memory,
    pub root: Path,
    host: Host,
    start: Path,
    env: BTreeMap<String, String>,
    programs: BTreeMap<String, Value>,
    committed: BTreeMap<Path, Vec<u8>>,
    session: String,
    now: u64,
    turn: u32,
    running: Vec<String>,
    code: String,
    frame: Frame,
}

impl Player {
    pub fn new(scenario: &Scenario, host: Host) -> Self {
        let root = scenario.root.clone().unwrap_or_else(|| Path::new(super::USUAL_ROOT));
        let start = root.join(&scenario.start);
        let mut env = scenario.env.clone();
        env.entry("HOME".into()).or_insert_with(|| root.join("..").to_string());
        if host == Host::Claude {
            env.insert("CLAUDE_PROJECT_DIR".into(), start.to_string());
        }
        let (disk, committed, running, code, frame) = Default::default();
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
            code,
            frame,
        };
        let wired =
            [(".git/HEAD", ""), (".claude/agents/cora-a11y-fixer.md", ""), (".codex/agents/fixer.toml", CODEX_AGENT)];
        player.disk.set_time(player.now);
        player.change(&order::insert_all(wired.into_iter().map(|(file, text)| (file.into(), text.into()))));
        player.change(&scenario.files);
        player.committed = player.snapshot();
        player
    }

    pub fn play(&mut self, step: &Step) -> Frame {
        let is_played = step.only.is_none_or(|only| only == self.host);
        if is_played {
            self.act(step);
        }
        let state = status::of_session(&self.disk, &config::find_root(&self.disk, &self.start), &self.session).ok();
        let mut frame = Frame { now: self.now, state, ..std::mem::take(&mut self.frame) };
        if let Some(expect) = step.expect.as_ref().filter(|_| is_played) {
            frame.unmet = expect.unmet(&frame.heard, frame.state.as_ref(), payloads::fixer_name(self.host));
        }
        frame
    }

    fn act(&mut self, step: &Step) {
        let (host, agent) = (self.host, step.by.clone().unwrap_or_default());
        self.now += step.wait.saturating_mul(60_000).min(BEGINNING);
        self.disk.set_time(self.now);
        if let Some(prompt) = &step.prompt {
            self.turn += 1;
            self.send(step, "UserPromptSubmit", json!({ "prompt": prompt.replace("{code}", &self.code) }));
        } else if let Some(file) = step.write.as_ref().or(step.edit.as_ref()).or(step.delete.as_ref()) {
            self.edit(step, file);
        } else if let Some(command) = &step.shell {
            self.call(step, payloads::shell(host, step, command, &self.root), &step.changes);
        } else if let Some(spawn) = step.spawn {
            self.call(step, payloads::spawn(host, spawn), &step.changes);
        } else if step.scan.is_some() || step.verify.is_some() {
            self.call(step, payloads::cora_tool(host, step), &step.changes);
        } else if step.start {
            self.running.push(agent);
            self.send(step, "SubagentStart", json!({}));
        } else if step.hand_back && host == Host::Claude {
            self.hand_back(step);
        } else if step.stop || step.hand_back {
            self.stop(step);
        } else if step.cancel || step.notify {
            self.running.retain(|running| *running != agent);
            let prompt = payloads::notification(&agent, if step.cancel { "killed" } else { "completed" });
            if host == Host::Claude {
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
        let call = payloads::edit(self.host, step, &path, before.as_deref(), after.as_deref());
        self.call(
            step,
            call,
            &if step.fails { Files::new() } else { order::insert_all([(file.into(), after.into())]) },
        );
    }

    fn call(&mut self, step: &Step, call: ToolCall, changes: &Files) {
        let mut fields = self.tool_fields(&call);
        let reaction = self.send(step, "PreToolUse", fields.clone());
        if reaction != Reaction::Pass && !(reaction == Reaction::Ask && step.approved && self.host.can_ask()) {
            return;
        }
        self.change(changes);
        if !step.fails || (self.host == Host::Codex && call.name == "Bash") {
            fields["tool_response"] = call.response;
            self.send(step, "PostToolUse", fields);
        } else if self.host == Host::Claude {
            self.send(step, "PostToolUseFailure", fields);
        }
    }

    /// The subagent's stop comes inside the call. `changes` fall between the two events that see it.
    fn hand_back(&mut self, step: &Step) {
        let mut fields = self.tool_fields(&payloads::hand_back());
        if self.send(step, "PreToolUse", fields.clone()) == Reaction::Pass {
            self.change(&step.changes);
            fields["tool_response"] = json!({ "success": self.stop(step) == Reaction::Pass });
            self.send(step, "PostToolUse", fields);
        }
    }

    fn stop(&mut self, step: &Step) -> Reaction {
        let mut fields = json!({ "last_assistant_message": "Done." });
        if self.host == Host::Claude {
            fields["background_tasks"] = payloads::background_tasks(&self.running);
        }
        let reaction = self.send(step, if step.by.is_some() { "SubagentStop" } else { "Stop" }, fields);
        self.running.retain(|running| reaction != Reaction::Pass || Some(running) != step.by.as_ref());
        reaction
    }

    fn tool_fields(&self, call: &ToolCall) -> Value {
        json!({ "tool_name": call.name, "tool_input": call.input, "tool_use_id": format!("call-{}", self.now) })
    }

    fn send(&mut self, step: &Step, event: &str, mut payload: Value) -> Reaction {
        payload["hook_event_name"] = event.into();
        payload["session_id"] = self.session.as_str().into();
        payload["cwd"] = self.start.as_str().into();
        payload[if self.host == Host::Codex { "turn_id" } else { "prompt_id" }] = format!("turn-{}", self.turn).into();
        if let Some(agent) = &step.by {
            payload["agent_id"] = agent.as_str().into();
            payload["agent_type"] = payloads::agent_type(self.host, agent).into();
        }
        self.deliver(step, if self.host == Host::Gemini { payloads::for_gemini(payload) } else { payload })
    }

    fn deliver(&mut self, step: &Step, payload: Value) -> Reaction {
        let first = self.run_hook(&payload, false);
        let second = if step.twice { self.run_hook(&payload, true) } else { Reaction::Pass };
        if second == Reaction::Pass { first } else { second }
    }

    fn run_hook(&mut self, payload: &Value, plugin: bool) -> Reaction {
        self.now += EVENT_MS;
        self.disk.set_time(self.now);
        let mut env = self.env.clone();
        env.extend(plugin.then(|| ("CLAUDE_PLUGIN_ROOT".into(), "/plugin".into())));
        let machine = Machine { now: self.now, nonce: self.now.to_string(), cwd: self.start.clone(), env };
        let input = payload.as_str().map_or_else(|| payload.to_string(), String::from);
        let options = decide::Options { agent: Some(self.host.name().into()), started: self.now, ..Default::default() };
        let world = World::new(machine, Box::new(self.disk.clone()));
        let task = Task::new(world, async move |world| decide::answer(world, input.as_bytes(), &options).await);
        let decide::Answer { decision, reply } = task.finish(|request| self.answer(request));

        let reaction = self.frame.heard.add(payload, reply.as_ref().unwrap_or(&Value::Null));
        if let Some((_, rest)) = decision.action.reason().and_then(|reason| reason.split_once("cora allow ")) {
            self.code = rest.chars().take_while(char::is_ascii_alphanumeric).collect();
        }
        self.frame.exchanges.push(Exchange { payload: payload.clone(), decision, reply });
        reaction
    }

    fn answer(&self, request: Request) -> Answer {
        match &request {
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
