import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';

import { claudeSession, coraTool, write } from '../support/claude-session.mjs';
import { BIN } from '../support/package.mjs';
import { project } from '../support/project.mjs';

test('64 hooks at once, half of them killed, lose no acknowledged edit', async () => {
  const app = project();
  const session = claudeSession(app);
  const hooks = Array.from({ length: 64 }, (_, index) => {
    const child = spawn(process.execPath, [BIN, 'hook'], { cwd: app.root, env: app.env });
    const file = `src/page-${index}.tsx`;
    child.stdin.on('error', () => {}).end(JSON.stringify(session.after(write(app.path(file), ''))));
    return { child, file, closed: once(child, 'close') };
  });

  // Timed by the first exit, the kills fall among the appends on a machine of any speed.
  const started = Date.now();
  await Promise.race(hooks.map(({ closed }) => closed));
  const spread = (Date.now() - started) / 4;
  for (const { child } of hooks.filter((_, index) => index % 2)) {
    setTimeout(() => child.kill('SIGKILL'), Math.random() ** 2 * spread);
  }
  await Promise.all(hooks.map(({ closed }) => closed));

  const acknowledged = hooks.filter(({ child }) => child.exitCode === 0).map(({ file }) => file);
  assert.ok(acknowledged.length >= 32 && acknowledged.length < 64, `${acknowledged.length} hooks finished`);
  const asked = (await session.send(session.stop())).hookSpecificOutput.additionalContext;
  const lost = acknowledged.filter((file) => !asked.includes(file));
  assert.deepEqual(lost, []);
});

test('what is meant for once is said once, by hooks that race', async () => {
  const app = project();
  const session = claudeSession(app);
  const race = async (make) => {
    const replies = await Promise.all(Array.from({ length: 6 }, (_, index) => session.send(make(index))));
    return replies.filter((reply) => Object.keys(reply).length > 0);
  };
  await session.send(session.after(write(app.path('a.css'), '')));
  assert.equal((await race((index) => session.stop(`Done ${index}`))).length, 1);
  assert.equal((await race(() => session.fixer().start())).length, 1);
  app.write('cora.config.json', '{');
  assert.equal((await race(() => session.prompt('Go'))).length, 1);
});

test("a fixer's stop that comes through a plugin too counts once", async () => {
  const app = project();
  const fixer = claudeSession(app).fixer();
  const result = JSON.stringify({ issue: '3f9a1c', outcome: 'not-fixed', attemptsLeft: 2 });
  await fixer.send(fixer.after(coraTool('verify_fix', {}), result));
  const deliver = async (env) => (await app.cora(['hook'], { input: JSON.stringify(fixer.stop()), env })).stdout;
  const both = async () => (await Promise.all([deliver(), deliver({ CLAUDE_PLUGIN_ROOT: '/plugin' })])).join('');
  assert.match(JSON.parse(await both()).reason, /3f9a1c/);
  assert.match(JSON.parse(await both()).reason, /summarize/);
  assert.equal(await both(), '');
});
