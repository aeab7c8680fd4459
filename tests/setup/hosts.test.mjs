// The plugin in the real Claude Code. `tests/slow/wiring.test.mjs` has each scope of each host.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { PACKAGE } from '../support/package.mjs';
import { claude, CLAUDE, pluginCopy, QUIET, readPackaged } from '../support/plugin.mjs';
import { project } from '../support/project.mjs';
import { init } from './support.mjs';

test('the plugin is valid, with no warning, and is of this release', async () => {
  const { code, stdout } = await project().run(CLAUDE, ['plugin', 'validate', PACKAGE], { env: QUIET });
  assert.equal(code, 0, stdout);
  assert.match(stdout, /agents: cora:a11y-fixer[^]*Validation passed\n/);
  assert.doesNotMatch(stdout, /[⚠✘]/);
  for (const host of ['claude', 'codex']) {
    assert.equal(readPackaged(`.${host}-plugin/plugin.json`).version, readPackaged('package.json').version);
  }
});

test('with the plugin and project wiring together each event acts once, and /cora:pause stops the ask', async () => {
  const app = project().installCora();
  await init(app, ['--agent', 'claude']);
  const write = (name) => ({ tool: 'Write', input: { file_path: app.path(name), content: '<p>' } });
  const run = await claude(app, {
    args: ['--plugin-dir', PACKAGE],
    prompt: ['Add a page', '/cora:pause', 'Add another', '/cora:resume'],
    script: {
      main: [write('first.html'), 'Done.', 'Not now.', 'Paused.', write('second.html'), 'Done.', 'Resumed.', 'Later.'],
    },
  });
  assert.deepEqual([run.code, run.unused], [0, {}], run.stderr);
  const stops = run.events.filter((event) => event.subtype === 'hook_response' && event.hook_event === 'Stop');
  assert.equal(stops.length, 12, 'Both wirings ran at each of six stops.');
  const asked = stops.flatMap(({ stdout }, index) =>
    stdout.includes('cora-a11y-fixer') ? [Math.floor(index / 2)] : [],
  );
  assert.deepEqual(asked, [0, 4]);
});

test('the plugin is silent in a project without the package', async () => {
  const app = project();
  const write = { tool: 'Write', input: { file_path: app.path('cora.baseline.json'), content: '{}' } };
  const run = await claude(app, { args: ['--plugin-dir', pluginCopy(app)], script: { main: [write] } });
  assert.ok(app.exists('cora.baseline.json'));
  assert.deepEqual(
    run.events.find((event) => event.subtype === 'init').mcp_servers.map(({ status }) => status),
    ['connected'],
  );
  const hooks = run.events.filter((event) => event.subtype === 'hook_response');
  assert.deepEqual([...new Set(hooks.map(({ exit_code, stdout, stderr }) => `${exit_code}${stdout}${stderr}`))], ['0']);
});
