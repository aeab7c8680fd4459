import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { claudeSession, coraTool, write } from '../support/claude-session.mjs';
import { BIN, importBundle, REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';

const NODE_14 = join(REPOSITORY, 'tests/packages/hosts/node_modules/node14/bin/node');

async function reply(app, event, args = [], options = {}) {
  const input = typeof event === 'string' ? event : JSON.stringify(event);
  const { code, stdout, stderr } = await app.cora(['hook', ...args], { input, ...options });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: '' });
  return stdout ? JSON.parse(stdout) : undefined;
}

const baselineEdit = (app, content = '{}') => claudeSession(app).before(write(app.path('cora.baseline.json'), content));
const verdict = (answer) => answer?.hookSpecificOutput?.permissionDecision;

test('an old Node warns, names both versions and does nothing else', { skip: !existsSync(NODE_14) }, async () => {
  const app = project();
  const { code, stdout } = await app.run(NODE_14, [BIN, 'hook'], { input: JSON.stringify(baselineEdit(app)) });
  assert.equal(code, 0);
  assert.deepEqual(Object.keys(JSON.parse(stdout)), ['systemMessage']);
  assert.match(stdout, /20\.19.*v14\./);
  assert.ok(!app.exists('.cora'));
});

test("Node's own options do not keep the guard from asking", async () => {
  const app = project();
  const permission = ['--permission', '--experimental-permission'].find((it) =>
    process.allowedNodeEnvironmentFlags.has(it),
  );
  const permitted = `--no-warnings ${permission} --allow-fs-read=* --allow-fs-write=*`;
  for (const NODE_OPTIONS of ['--no-deprecation', '--throw-deprecation --pending-deprecation', permitted]) {
    assert.equal(verdict(await reply(app, baselineEdit(app), [], { env: { NODE_OPTIONS } })), 'ask', NODE_OPTIONS);
  }
});

test('broken JSON gives a warning with the next step, and a log line', async () => {
  const app = project();
  assert.match((await reply(app, '{"hook_event')).systemMessage, /not a valid JSON event: .*cora doctor/);
  assert.match(app.read('.cora/hooks.log'), /\[hook\] .*not a valid JSON event/);
});

test('the host is told from the event, unless --agent names one that CORA knows', async () => {
  const app = project();
  const event = baselineEdit(app);
  const command = '*** Begin Patch\n*** Add File: cora.baseline.json\n+{}\n*** End Patch';
  const patch = { ...event, turn_id: 't', tool_name: 'apply_patch', tool_input: { command } };
  assert.equal(verdict(await reply(app, event)), 'ask');
  assert.equal(verdict(await reply(app, patch)), 'deny');
  assert.equal(await reply(app, patch, ['--agent=claude', '--from-a-later-release']), undefined);

  const mistyped = await reply(app, event, ['--agent', 'cloud']);
  assert.equal(verdict(mistyped), 'ask');
  assert.match(mistyped.systemMessage, /"cloud".*claude, codex/);
});

test('an event over 64 MiB is refused by that name, wherever its own name stands', async () => {
  const app = project();
  const large = { tool_input: { content: 'x'.repeat(70 << 20) } };
  const denial = (await reply(app, { ...large, tool_name: 'Write', hook_event_name: 'PreToolUse' })).hookSpecificOutput;
  assert.equal(denial.permissionDecision, 'deny');
  assert.match(denial.permissionDecisionReason, /64 MiB/);
  const warning = await reply(app, { hook_event_name: 'Stop', ...large });
  assert.deepEqual(Object.keys(warning), ['systemMessage']);
  assert.match(warning.systemMessage, /64 MiB/);
});

test("the fixer's call gets its run, and a reply larger than a pipe arrives whole", async () => {
  const app = project();
  const input = { pages: [`/${'x'.repeat(300_000)}`], run: 'its own choice' };
  const event = claudeSession(app).fixer().before(coraTool('scan', input));
  assert.deepEqual((await reply(app, event)).hookSpecificOutput, {
    hookEventName: 'PreToolUse',
    updatedInput: { ...input, run: event.agent_id },
  });
});

test("the root is where the session started, wherever the agent or the hook's process has moved", async () => {
  const app = project({ 'src/cora.config.json': {} });
  const event = { ...claudeSession(app).after(write(app.path('a.css'), '')), cwd: app.path('src') };
  await reply(app, event, [], { cwd: app.path('src'), env: { CLAUDE_PROJECT_DIR: app.root } });
  await reply(app, { ...event, turn_id: 't', hook_event_name: 'Stop' }, [], { env: { CLAUDE_PROJECT_DIR: app.home } });
  assert.ok(app.exists('.cora/hosts/claude') && app.exists('.cora/hosts/codex') && !app.exists('src/.cora'));
});

test('an edit is recorded where the host reaches the project through a link', async () => {
  const app = project({ 'src/a.css': '' });
  app.link('../linked', app.root);
  const session = claudeSession(app);
  await session.send(session.after(write(app.path('../linked/src/a.css'), '')));
  assert.match((await session.send(session.stop())).hookSpecificOutput.additionalContext, /- src\/a\.css$/);
});

test('with .cora as a plain file no Stop is held up, a prompt warns, and the guard works', async () => {
  const app = project({ '.cora': 'mine' });
  const session = claudeSession(app);
  assert.match((await session.send(session.prompt('Go'))).systemMessage, /cannot be written/);
  assert.deepEqual(await session.send(session.after(write(app.path('a.css'), ''))), {});
  assert.deepEqual(await session.send(session.stop()), {});
  assert.equal(verdict(await session.send(baselineEdit(app))), 'ask');
  assert.equal(app.read('.cora'), 'mine');
});

test('hook() gives what the command prints, and survives a panic', async (t) => {
  const { hook } = await importBundle('index');
  const app = project();
  const [event, options] = [baselineEdit(app), { root: app.root, agent: 'claude' }];
  assert.deepEqual(await hook(event, options), await reply(app, event));
  assert.equal(await hook({ hook_event_name: 'Unknown' }, options), undefined);

  // The core takes a clock with no time for a broken invariant.
  const now = Date.now();
  t.mock.method(Date, 'now', () => now).mock.mockImplementationOnce(() => NaN, 1);
  const afterPanic = await hook(claudeSession(app).before(write(app.path('notes.md'), '')), options);
  assert.equal(verdict(afterPanic), 'ask');
  assert.match(afterPanic.systemMessage, /bug in CORA/);
  assert.match(app.read('.cora/hooks.log'), /bug in CORA/);
  assert.deepEqual(await hook(event, options), await reply(app, event));
});

test('cora status shows the newest session, from any folder of the project', async () => {
  const app = project({ 'src/a.css': '', 'src/b.css': '' });
  const status = async () => (await app.cora(['status'], { cwd: app.path('src') })).stdout;
  assert.match(await status(), /^No session has called/);

  const older = claudeSession(app);
  await older.send(older.after(write(app.path('old.css'), '')));
  const session = claudeSession(app, {}, 'newest\u001b[2J');
  const fixer = session.fixer();
  const result = { issue: '3f9a1c', outcome: 'not-fixed', attemptsLeft: 2, pages: [] };
  for (const event of [
    session.after(write(app.path('src/a.css'), '')),
    session.stop(),
    fixer.start(),
    fixer.after(coraTool('verify_fix', {}), JSON.stringify(result)),
    session.after(write(app.path('src/b.css'), '')),
  ]) {
    await session.send(event);
  }
  assert.equal(
    (await status()).replace(/(under a minute|\d+ minutes?) ago/g, 'just now'),
    `Session newest\\u{1b}[2J (claude), last event just now

Recorded, waiting for a fixer:
  src/b.css

Fixer ${fixer.start().agent_id} (running, last active just now):
  holds src/a.css
  issue 3f9a1c: 1 attempt, not fixed, 2 left

New issues left open: none

Unchecked: none

The last Stop asked for the fixer. UI edits were recorded and no fixer was running, so the main agent was asked for one.
`,
  );
});
