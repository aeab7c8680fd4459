import assert from 'node:assert/strict';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { after, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { claudeSession, write } from '../support/claude-session.mjs';
import { execute, REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { tarball } from '../support/tarball.mjs';

const page = '<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1><button></button></main></html>';
const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(page));
await once(server.listen(0, '127.0.0.1'), 'listening');
after(() => server.close());

async function succeed(running) {
  const { code, stdout, stderr } = await running;
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** Installs as a user does, with the user's own npm settings, then tries the hook and the scanner. */
async function installAndUse(source, env) {
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  const app = project({ 'package.json': { private: true }, 'cora.config.json': { baseUrl, targets: ['/'] } });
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
}

// Each spends much of its time waiting for the registry.
describe('a real install', { concurrency: 2 }, () => {
  test('installed from the tarball with no Rust on the PATH, the hook and the scanner work', async () => {
    const hasRust = (folder) => ['cargo', 'rustc', 'wasm-pack'].some((name) => existsSync(join(folder, name)));
    // Node may lie in one folder with Rust.
    const own = project();
    symlinkSync(process.execPath, own.path('node'));
    const folders = [own.root, ...process.env.PATH.split(delimiter).filter((folder) => !hasRust(folder))];
    await installAndUse(await tarball(), { PATH: folders.join(delimiter) });
  });

  test('installed from a git URL, the package builds itself, and the hook and the scanner work', async () => {
    // A repository of the files as they are now, committed or not.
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
    // The build takes the compiled wasm from there where the clone's sources are the same, which saves minutes.
    await installAndUse(`git+${pathToFileURL(origin.root)}`, { CARGO_TARGET_DIR: join(REPOSITORY, 'target') });
  });
});
