// Claude Code's side of a session, for where the real host would only be in the way.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';

const tool = (name, input) => ({ tool_name: name, tool_input: input, tool_use_id: randomUUID() });

export const write = (path, content) => tool('Write', { file_path: path, content });
export const edit = (path, from, to) => tool('Edit', { file_path: path, old_string: from, new_string: to });
export const shell = (command) => tool('Bash', { command });
export const coraTool = (name, input) => tool(`mcp__cora__${name}`, input);

/** Builds the payloads of one session in `app`. Each `before` and `after` is a call of its own. */
export function claudeSession(app, agent = {}, id = randomUUID()) {
  const payload = (name, fields) => ({ session_id: id, cwd: app.root, hook_event_name: name, ...agent, ...fields });
  return {
    prompt: (prompt) => payload('UserPromptSubmit', { prompt, prompt_id: randomUUID() }),
    before: (call) => payload('PreToolUse', { ...call, tool_use_id: randomUUID() }),
    after: (call, response = {}) =>
      payload('PostToolUse', { ...call, tool_use_id: randomUUID(), tool_response: response }),
    start: () => payload(agent.agent_id ? 'SubagentStart' : 'SessionStart'),
    stop: (message = 'Done.') =>
      payload(agent.agent_id ? 'SubagentStop' : 'Stop', { last_assistant_message: message, background_tasks: [] }),
    fixer: () => claudeSession(app, { agent_id: randomUUID(), agent_type: 'cora-a11y-fixer' }, id),

    /** Gives the hook's reply, which is empty where it is silent. */
    async send(event) {
      const options = { input: JSON.stringify(event), env: { CLAUDE_PROJECT_DIR: app.root } };
      const { code, stdout, stderr } = await app.cora(['hook', '--agent', 'claude'], options);
      assert.deepEqual({ code, stderr }, { code: 0, stderr: '' });
      return JSON.parse(stdout || '{}');
    },
  };
}
