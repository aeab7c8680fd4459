import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { test } from 'node:test';

import { runGemini } from '../support/hosts/gemini.mjs';
import { wiredProject } from '../support/wired-project.mjs';

const timeout = 300_000;
const writeFile = (file_path, content) => ({ tool: 'write_file', input: { file_path, content } });

test('in Gemini a subagent that claims a missing file is sent back once', { timeout }, async () => {
  const app = await wiredProject('gemini', { presets: ['cortex'] });
  const report = { tool: 'complete_task', input: { result: { response: 'Created src/nope.ts' } } };
  const script = [{ tool: 'invoke_agent', input: { agent_name: 'generalist', prompt: 'Work' } }, report, report];
  const { results } = await runGemini({ project: app.root, home: app.home, script });
  assert.match(results[0], /do not exist: src\/nope\.ts/);
  assert.match(results[1], /Termination Reason: GOAL/);
});

test('in Gemini a missing package blocks nothing', { timeout }, async () => {
  const app = await wiredProject('gemini', { presets: ['calor'] });
  rmSync(app.path('node_modules'), { recursive: true });
  const script = [
    writeFile('User.cs', 'class User {}'),
    { tool: 'run_shell_command', input: { command: 'touch ran' } },
  ];
  const { code } = await runGemini({ project: app.root, home: app.home, script });
  assert.deepEqual([code, app.exists('User.cs'), app.exists('ran')], [0, true, true]);
});
