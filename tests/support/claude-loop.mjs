// The steps of the loop in the real Claude Code, on `wiredShop`.
import assert from 'node:assert/strict';

import { runClaude, textOf } from './hosts/claude.mjs';
import { buttonIssue, CART, LINE, UNNAMED } from './wired-shop.mjs';

export const BRIEF = 'Check the edited pages.';

export const read = (app, file) => ({ tool: 'Read', input: { file_path: app.path(file) } });

export const edit = (app, from, to) => ({
  tool: 'Edit',
  input: { file_path: app.path(CART), old_string: from, new_string: to },
});
export const scan = { tool: 'mcp__cora__scan', input: { files: [CART] } };
export const verify = ({ body }) => ({
  tool: 'mcp__cora__verify_fix',
  input: { issue: buttonIssue(JSON.stringify(body)) },
});
export const dispatch = (options) => ({
  tool: 'Agent',
  input: { subagent_type: 'cora-a11y-fixer', description: 'Check', prompt: BRIEF, ...options },
});
export const addButton = (app) => [read(app, CART), edit(app, LINE, `${LINE}\n${UNNAMED}`)];

/** Gives all that each agent was told. */
export async function play(app, main, fixer, { mode = 'acceptEdits', prompt = 'Add a button', warnings = [] } = {}) {
  const args = ['--permission-mode', mode, '--allowedTools', 'mcp__cora'];
  const script = { main, subagents: fixer ? { [BRIEF]: fixer } : {} };
  const run = await runClaude({ project: app.root, home: app.home, env: app.env, prompt, args, script });
  assert.deepEqual([run.code, run.unused], [0, {}], run.stderr);

  const hooks = run.events.filter(({ subtype }) => subtype === 'hook_response');
  assert.ok(hooks.length > 0);
  assert.deepEqual(
    hooks.filter(({ outcome }) => outcome !== 'success'),
    [],
  );
  const warned = hooks.flatMap(({ output }) => JSON.parse(output || '{}').systemMessage ?? []);
  assert.equal(warned.length, warnings.length, warned.join('\n'));
  warnings.forEach((warning, index) => assert.match(warned[index], warning));

  const told = (name) => {
    const { messages = [] } = run.requests.findLast(({ agent }) => agent === name)?.body ?? {};
    return messages.map(({ content }) => textOf(content)).join('\n');
  };
  return { ...run, main: told('main'), fixer: told(BRIEF) };
}

export const times = (text, piece) => text.split(piece).length - 1;
export const status = async (app) => (await app.cora(['status'])).stdout;
