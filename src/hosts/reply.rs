//! The shape of reply that Claude Code and Codex share.

use cora_model::decision::Decision;
use serde_json::{Map, Value};

use crate::payload::Payload;

/// The events whose `additionalContext` reaches the agent and does nothing more.
const TAKE_CONTEXT: [&str; 6] =
    ["SessionStart", "UserPromptSubmit", "SubagentStart", "PreToolUse", "PostToolUse", "PostToolUseFailure"];

pub struct Reply<'a> {
    event: &'a str,
    top: Map<String, Value>,
    specific: Map<String, Value>,
}

impl<'a> Reply<'a> {
    /// Holds the decision's warnings and context. The verdict is the adapter's to add.
    pub fn new(payload: &'a Payload, decision: &Decision) -> Self {
        let mut reply = Self { event: payload.event_name(), top: Map::new(), specific: Map::new() };
        if !decision.warnings.is_empty() {
            reply.top.insert("systemMessage".into(), decision.warnings.join("\n").into());
        }
        if !decision.context.is_empty() && TAKE_CONTEXT.contains(&reply.event) {
            reply.set("additionalContext", decision.context.join("\n\n"));
        }
        reply
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.specific.insert(key.into(), value.into());
    }

    pub fn permission(&mut self, decision: &str, reason: &str) {
        self.set("permissionDecision", decision);
        self.set("permissionDecisionReason", reason);
    }

    pub fn block(&mut self, reason: &str) {
        self.top.insert("decision".into(), "block".into());
        self.top.insert("reason".into(), reason.into());
    }

    pub fn finish(mut self) -> Option<Value> {
        if !self.specific.is_empty() {
            self.set("hookEventName", self.event);
            self.top.insert("hookSpecificOutput".into(), self.specific.into());
        }
        (!self.top.is_empty()).then(|| self.top.into())
    }
}
