// Installs CORA as a user does, outside the checkout, and puts it to work.
import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';

import { claudeSession, write } from './claude-session.mjs';
import { execute, REPOSITORY } from './package.mjs';
import { project } from './project.mjs';
import { page, serve } from './site.mjs';
import { RUNS_SLOW_TESTS } from './slow.mjs';

async function succeed(running) {
  const { code, stdout, stderr } = await running;
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** The URL of a repository of the files as they are now, committed or not. */
export async function gitUrl() {
  const origin = project();
  const listed = await succeed(execute('git', ['ls-files', '-z', '-co', '--exclude-standard'], { cwd: REPOSITORY }));
  for (const file of listed.split('\0').filter((file) => file && existsSync(join(REPOSITORY, file)))) {
    cpSync(join(REPOSITORY, file), origin.path(file));
  }
  const git = (...args) =>
    succeed(origin.run('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args]));
  await git('init', '--quiet');
  await git('add', '.');
  await git('commit', '--quiet', '--message', 'CORA');
  return `git+${pathToFileURL(origin.root)}`;
}

/** Installs with the user's own npm settings, then tries the hook, the scanner and, among the slow tests, the demo's job. */
export async function installAndUse(source, env) {
  const baseUrl = await serve({ '/': page('<main><h1>Shop</h1><button></button></main>') });
  const app = project({ 'package.json': { private: true }, 'cora.config.json': { baseUrl, targets: ['/'] } });
  if (RUNS_SLOW_TESTS) app.useInstalledBrowser().useDefaultRules();
  const flags = ['--save-dev', '--no-audit', '--no-fund', '--prefer-offline'];
  await succeed(execute('npm', ['install', ...flags, source], { cwd: app.root, env: { ...process.env, ...env } }));
  const cora = (args, input) => app.run(app.path('node_modules/.bin/cora'), args, { input, env });

  const event = claudeSession(app).before(write(app.path('cora.baseline.json'), '{}'));
  const reply = JSON.parse(await succeed(cora(['hook'], JSON.stringify(event))));
  assert.equal(reply.hookSpecificOutput.permissionDecision, 'ask');

  const { code, stdout, stderr } = await cora(['scan', '--format', 'json']);
  assert.equal(code, 1, stderr);
  assert.deepEqual(
    JSON.parse(stdout).issues.map(({ rule }) => rule),
    ['axe/button-name'],
  );

  if (!RUNS_SLOW_TESTS) return;
  const demo = app.run(process.execPath, [join(REPOSITORY, 'scripts/demo/play.mjs')], {
    env: { ...env, PACKED_CORA: app.path('node_modules/@vispero/cora') },
  });
  const told = [
    /hook asks the user: .*control-has-associated-label/,
    /hook: .*cora-a11y-fixer/,
    /scan: \w+ axe\/button-name at src\/Cart\.jsx:\d+ on \/cart › Gift wrap/,
    /verify_fix: not-fixed\. .*hidden/,
    /verify_fix: fixed/,
    /hook: \(silent\)\n +hook: CORA's fixer has made its last scan\. Coverage: .*1 state opened\.\n$/,
  ];
  const played = stripVTControlCharacters(await succeed(demo));
  assert.match(played, new RegExp(told.map(({ source }) => source).join('[^]*')));
}
