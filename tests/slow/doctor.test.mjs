// `cora doctor` in other layouts and on other apps. Each run starts the hosts' commands, and many a browser.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { ALL_HOSTS, init, servePage } from '../setup/support.mjs';
import { assertNames, trust, wired } from '../support/doctor.mjs';
import { page, serve } from '../support/site.mjs';

test('a new worktree, where the package is not installed', async () => {
  const app = await wired(['--agent', 'claude', '--agent', 'codex']);
  await trust(app);
  await app.run('git', ['add', '.', ':!node_modules']);
  await app.run('git', ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com', 'commit', '--quiet', '-m', 'Wire']);
  await app.run('git', ['worktree', 'add', '--quiet', '../topic']);
  const cwd = app.path('../topic');
  await assertNames(
    app,
    [/not installed.*npm install/, /let a probe edit.* through/, /server does not start.*Cannot find module/],
    { cwd },
  );

  fs.symlinkSync(app.path('node_modules'), join(cwd, 'node_modules'));
  const { code, stdout } = await app.coraWarm(['doctor'], { cwd });
  assert.equal(code, 0, stdout);
});

test('a subfolder, which only Codex serves from the root', async () => {
  const app = await wired(ALL_HOSTS);
  await trust(app);
  app.write('apps/web/a', '');
  const cwd = app.path('apps/web');
  const inSubfolder = (host) => new RegExp(`wired in \`../..\`, but ${host} loads none.*--scope user`);
  await assertNames(app, [inSubfolder('Claude Code'), inSubfolder('Gemini CLI')], { cwd });
  await init(app, ['--agent', 'claude', '--agent', 'gemini', '--scope', 'user']);
  const { code, stdout } = await app.coraWarm(['doctor'], { cwd });
  assert.equal(code, 0, stdout);
});

test('an app that needs a variable which Codex keeps from the server', async () => {
  const server = { command: 'echo "The key is ${APP_KEY:-unset}"; exit 1' };
  const app = await wired(['--agent', 'claude', '--agent', 'codex'], { server });
  await assertNames(app, [/The key is given/, /The key is unset.*env_vars/], { env: { APP_KEY: 'given' } });
});

test('a first page that leads on is no problem, unless to a login or as a target', async () => {
  let place = '/dashboard';
  const leadOn = (_, response) => response.writeHead(302, { location: place }).end();
  const url = await serve({ '/': leadOn, '/dashboard': page('<h1>Sales</h1>'), '/login': page('<h1>Sign in</h1>') });
  const app = await wired(['--agent', 'claude'], { baseUrl: url });
  const { code, stdout } = await app.coraWarm(['doctor']);
  assert.ok(code === 0 && stdout.includes('loaded /, which leads to /dashboard.'), stdout);
  app.write('cora.config.json', { baseUrl: url, targets: ['/'] });
  await assertNames(app, [/could not scan.*redirected to \/dashboard/]);
  place = '/login';
  app.write('cora.config.json', { baseUrl: url });
  await assertNames(app, [/could not scan.*redirected to \/login/]);
});

test('an app whose hash router moves from / to a route of its own', async () => {
  const app = await wired(['--agent', 'claude'], {
    baseUrl: await servePage('<script>location.hash ||= "/all"</script>'),
  });
  const { code, stdout } = await app.coraWarm(['doctor']);
  assert.equal(code, 0, stdout);
  assert.match(stdout, /The MCP server scanned \//);
});
