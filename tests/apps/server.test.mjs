import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { BIN } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { scanHere } from '../support/scan.mjs';
import { freePort, shop } from '../support/shop.mjs';
import { page, UNNAMED } from '../support/site.mjs';
import { isOpen, scan, startByHand, until } from './support.mjs';

/** Serves `index.html` on the given port, or on any other where that is taken. It ignores a polite request to end. */
const SERVER = `
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';

appendFileSync('starts', process.pid + '\\n');
if (process.argv[3] === 'stubborn') process.on('SIGTERM', () => {});
let requests = 0;
const server = createServer((request, response) => {
  if (process.argv[3] === 'loading' && requests++ < 5) return response.writeHead(503).end('Loading');
  if (process.argv[3] !== 'silent') response.setHeader('content-type', 'text/html').end(readFileSync('index.html'));
});
server.once('error', () => server.listen(0, '127.0.0.1'));
server.on('listening', () => console.log('  \\x1b[1mLocal\\x1b[22m: http://127.0.0.1:\\x1b[1m' + server.address().port + '\\x1b[22m/'));
server.listen(process.argv[2], '127.0.0.1');
`;

async function site(mood = '') {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const config = { baseUrl: url, server: { command: `node server.mjs ${port} ${mood}` } };
  const app = project({ 'server.mjs': SERVER, 'index.html': page('<h1>Teas</h1>'), 'cora.config.json': config });
  return Object.assign(app, { port, url, config, starts: () => app.read('starts').trim().split('\n').map(Number) });
}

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

/** Reads its page once, and writes a log and a record for each request. */
const CACHING_SERVER = `
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';

appendFileSync('starts', process.pid + '\\n');
const html = readFileSync(process.argv[3]);
createServer((request, response) => {
  for (const file of ['access.log', 'shop.sqlite3', 'visits.json']) appendFileSync(file, '1');
  response.setHeader('content-type', 'text/html').end(html);
}).listen(process.argv[2], '127.0.0.1');
`;

for (const [kind, build, served] of [
  ['a build', `node -e "fs.cpSync('index.html', 'made/index.html')" && `, 'made/index.html'],
  ['a cached template', '', 'index.html'],
]) {
  test(`a server that shows ${kind} is started again after an edit, and only then`, async (t) => {
    const app = await site();
    app.write('server.mjs', CACHING_SERVER);
    app.write('cora.config.json', {
      ...app.config,
      server: { command: `${build}node server.mjs ${app.port} ${served}` },
    });
    if (build) {
      app.write('.gitignore', 'made\n');
      app.write(served, 'An earlier build');
      await app.run('git', ['init']);
    }
    const mcp = await connect(app);
    t.after(mcp.close);
    assert.deepEqual((await mcp.scan()).issues, []);

    app.write('index.html', page(`<h1>Teas</h1>${UNNAMED}`));
    const { issues } = await mcp.scan({ files: ['index.html'] });
    assert.equal(issues.length, 1);
    app.write('index.html', page(`<h1>Teas</h1>${UNNAMED.replace('></', '>Buy</')}`));
    assert.equal((await mcp.verify(issues[0].id)).outcome, 'fixed');
    await mcp.scan();
    assert.equal(app.starts().length, 3);
  });
}

test('a dev server that follows edits is kept', async (t) => {
  const app = await shop({ targets: ['/'] });
  const config = JSON.parse(app.read('cora.config.json'));
  app.write('cora.config.json', { ...config, server: { command: `echo once >> starts && ${config.server.command}` } });
  const mcp = await connect(app);
  t.after(mcp.close);
  await mcp.scan();
  app.write('index.html', app.read('index.html').replace('</body>', `${UNNAMED}</body>`));
  assert.ok((await mcp.scan()).issues.some(({ rule }) => rule === 'axe/button-name'));
  assert.equal(app.read('starts').trim(), 'once');
});

test('a loading screen is waited out', async () => {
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

test('another app on the port is not taken for this one', async (t) => {
  const [app, other] = [await shop(), await shop()];
  other.write('src/App.jsx', 'export const App = () => <h1>Another app</h1>;');
  const flags = ['--host', '127.0.0.1', '--port', app.port];
  await startByHand(t, other.root, ['node_modules/vite/bin/vite.js', ...flags], app.port);
  const configure = (command) => app.write('cora.config.json', { baseUrl: app.url, server: { command } });

  configure(`vite ${flags.join(' ')}`);
  const moved = await scanHere(app);
  assert.ok(
    moved.issues.some(({ source }) => source?.startsWith('src/Orders.jsx')),
    JSON.stringify(moved),
  );
  assert.ok(moved.notes[0].includes(`since ${app.url} is a server of ${other.root}`), moved.notes[0]);

  for (const command of [`vite ${flags.join(' ')} --strictPort`, undefined]) {
    configure(command);
    await assert.rejects(scanHere(app), ({ name, message }) => name === 'CoraError' && message.includes(other.root));
  }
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

test('a server that would go into the background under an agent, as Astro does, ends with CORA', async (t) => {
  const app = await site();
  app.write(
    'astro.mjs',
    `import { spawn } from 'node:child_process';
    if (process.env.ASTRO_DEV_BACKGROUND) await import('./server.mjs');
    else spawn(process.execPath, ['server.mjs', process.argv[2]], { detached: true, stdio: 'ignore' }).unref();`,
  );
  app.write('cora.config.json', { ...app.config, server: { command: `node astro.mjs ${app.port}` } });
  t.after(async () => (await isOpen(app.port)) && process.kill(app.starts()[0]));
  assert.equal((await scanHere(app)).exitCode, 0);
  assert.equal(await isOpen(app.port), false);
});

test('a cancelled call stops waiting for a server that never answers, and the next call is served', async (t) => {
  const app = await site('silent');
  const mcp = await connect(app);
  t.after(mcp.close);
  const cancel = new AbortController();
  const call = mcp.call('scan', {}, { signal: cancel.signal });
  await until(() => isOpen(app.port));
  cancel.abort();
  await assert.rejects(call);
  await until(async () => !(await isOpen(app.port)));
  app.write('cora.config.json', { ...app.config, server: { command: `node server.mjs ${app.port}` } });
  assert.deepEqual((await mcp.scan()).pages, [{ route: '/', status: 'scanned' }]);
});
