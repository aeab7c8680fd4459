//! Subagents in a host that names no agent. Each runs inside the call that spawns it.

use super::{BRIEF, Player, Reaction, Step};

impl Player {
    /// Says whether the step is one that such a host plays in its own way.
    pub(super) fn act_nested(&mut self, step: &Step) -> bool {
        let spawn = self.host.spawn_call(BRIEF, false);
        let mut fields = spawn.fields(&self.call_id());
        let ends = step.by.is_some() && (step.stop || step.hand_back);
        if step.start {
            self.send(step, "PreToolUse", fields);
        } else if let Some(report) = self.host.hand_back_call().filter(|_| ends) {
            if self.send(step, "PreToolUse", report.fields(&self.call_id())) == Reaction::Pass {
                fields["tool_response"] = spawn.response;
                self.send(step, "PostToolUse", fields);
            }
        } else {
            // The spawn is sent as its subagent starts, and a subagent's prompt is no event.
            return step.spawn.is_some() || (step.prompt.is_some() && step.by.is_some());
        }
        true
    }
}
