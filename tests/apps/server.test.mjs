import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { BIN } from '../support/package.mjs';
import { scanHere } from '../support/scan.mjs';
import { page, UNNAMED } from '../support/site.mjs';
import { slowTest } from '../support/slow.mjs';
import { assertRestartsAfterEdits, site } from '../support/small-server.mjs';
import { isOpen, scan, startByHand, until } from './support.mjs';

test('a server that CORA starts is gone after the scan, even one that ignores SIGTERM', async () => {
  const app = await site('stubborn');
  const result = await scan(app);
  assert.deepEqual([result.exitCode, result.notes, app.starts().length], [0, undefined, 1]);
  assert.equal(await isOpen(app.port), false);
});

test("the project's running server is used and left running", async (t) => {
  const app = await site();
  await startByHand(t, app.root, ['server.mjs', app.port], app.port);
  const result = await scanHere(app);
  assert.deepEqual([result.exitCode, result.notes, app.starts().length], [0, undefined, 1]);
  assert.equal(await isOpen(app.port), true);
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGKILL']) {
  test(`no server is left after ${signal} in the middle of a scan`, async () => {
    const app = await site('silent');
    const env = { PATH: process.env.PATH, ...app.env };
    const cora = spawn(process.execPath, [BIN, 'scan'], { cwd: app.root, env, detached: true, stdio: 'ignore' });
    await until(() => isOpen(app.port));
    // A terminal signals the whole group.
    process.kill(-cora.pid, signal);
    await once(cora, 'exit');
    await until(async () => !(await isOpen(app.port)));
  });
}

test('the MCP server keeps the app between calls, starts it again if it dies, and ends it', async (t) => {
  const app = await site();
  const mcp = await connect(app);
  t.after(mcp.close);
  await Promise.all([mcp.scan(), mcp.scan()]);
  await mcp.scan();
  assert.equal(app.starts().length, 1);

  process.kill(app.starts()[0]);
  await until(async () => !(await isOpen(app.port)));
  assert.equal((await mcp.scan()).pages[0].status, 'scanned');
  assert.equal(app.starts().length, 2);

  await mcp.close();
  await until(async () => !(await isOpen(app.port)));
});

slowTest('a server that shows a build is started again after an edit, and only then', (t) =>
  assertRestartsAfterEdits(t, 'made/index.html', `node -e "fs.cpSync('index.html', 'made/index.html')" && `),
);

slowTest('a loading screen is waited out', async () => {
  assert.deepEqual((await scanHere(await site('loading'))).pages, [{ route: '/', status: 'scanned' }]);
});

test('an app that does not start gives its own last words and the next step', async () => {
  const app = await site();
  app.write('server.mjs', `throw new Error('DATABASE_URL is not set');`);
  const { code, stderr } = await app.cora(['scan']);
  assert.equal(code, 2);
  assert.match(stderr, /The app did not start: `node server.mjs \d+ ?` ended \(exit code 1\)/);
  assert.match(stderr, /Error: DATABASE_URL is not set[^]*correct `server.command`/);
  assert.doesNotMatch(stderr, /^\s+at /m);
});

test('with no command, an address that does not answer is named', async () => {
  const app = await site();
  app.write('cora.config.json', { baseUrl: app.url });
  const { code, stderr } = await app.cora(['scan']);
  assert.equal(code, 2);
  assert.match(stderr, new RegExp(`Nothing answers at ${app.url}.*server.command`));
});

test('a command alone is enough, since the server prints its address', async () => {
  const app = await site();
  app.write('cora.config.json', { server: { command: 'node server.mjs 0' } });
  assert.deepEqual((await scanHere(app)).pages, [{ route: '/', status: 'scanned' }]);
});

test("a worktree's edit is not checked on the main checkout's server", async (t) => {
  const app = await site();
  const git = (...args) => app.run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args]);
  await git('init');
  await git('add', '.');
  await git('commit', '-m', 'Start');
  await git('worktree', 'add', '.claude/worktrees/edit');
  app.write('.claude/worktrees/edit/index.html', page(UNNAMED));
  await startByHand(t, app.root, ['server.mjs', app.port], app.port);

  const result = await scanHere(app, { root: app.path('.claude/worktrees/edit') });
  assert.deepEqual(
    result.issues.map(({ rule }) => rule),
    ['axe/button-name'],
  );
  assert.ok(result.notes[0].includes(`is a server of ${app.root}`), result.notes[0]);
});
