import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { connect } from '../support/mcp.mjs';
import { BIN } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { freePort } from '../support/shop.mjs';
import { page } from '../support/site.mjs';
import { slowTest } from '../support/slow.mjs';

/** An app whose page /slow leaves a file behind and never answers. */
async function app() {
  const port = await freePort();
  return project({
    'cora.config.json': { baseUrl: `http://127.0.0.1:${port}`, targets: ['/'], server: { command: 'node server.cjs' } },
    'server.cjs': `require('http').createServer((request, response) => {
      if (request.url === '/slow') require('fs').writeFileSync('asked', '');
      else response.writeHead(200, { 'content-type': 'text/html' }).end(${JSON.stringify(page('<h1>Shop</h1>'))});
    }).listen(${port}, '127.0.0.1');`,
  }).useInstalledBrowser();
}

function running() {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n');
  const all = lines.map((line) => /(\d+) +(\d+) +(\S+) +(.*)/.exec(line));
  return all
    .filter(([, , , state]) => !state.startsWith('Z'))
    .map(([, pid, parent, , args]) => ({ pid, parent, args }));
}

function startedBy(pid, all = running()) {
  return all.filter(({ parent }) => parent === String(pid)).flatMap((child) => [child, ...startedBy(child.pid, all)]);
}

async function eventually(holds) {
  for (const deadline = Date.now() + 90_000; !holds(); await sleep(100))
    assert.ok(Date.now() < deadline, String(holds));
}

async function assertAllEnd(pid, end) {
  const started = startedBy(pid);
  assert.ok(started.some(({ args }) => args.includes('server.cjs')));
  assert.ok(started.some(({ args }) => args.includes('--remote-debugging')));
  await end();
  const pids = new Set([String(pid), ...started.map((child) => child.pid)]);
  await eventually(() => !running().some((other) => pids.has(other.pid)));
}

function start(self, args) {
  return spawn(process.execPath, [BIN, ...args], { cwd: self.root, env: { PATH: process.env.PATH, ...self.env } });
}

test('Ctrl-C in a scan leaves no browser or server, and does not pass', async () => {
  const self = await app();
  const scan = start(self, ['scan', '/slow']);
  const exit = once(scan, 'exit');
  await eventually(() => self.exists('asked'));
  await assertAllEnd(scan.pid, () => scan.kill('SIGINT'));
  assert.notEqual((await exit)[0], 0);
});

test('a stdin closed in the middle of a call leaves none', async () => {
  const self = await app();
  const server = start(self, ['mcp']);
  const params = { name: 'scan', arguments: { pages: ['/slow'] } };
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  await eventually(() => self.exists('asked'));
  await assertAllEnd(server.pid, () => server.stdin.end());
});

slowTest('an idle MCP server lets its browser and the app go, and starts them again', async (t) => {
  const self = await app();
  self.write(
    'hurry.cjs',
    `const wait = setTimeout;
    globalThis.setTimeout = (work, ms, ...rest) => wait(work, ms === 15 * 60000 ? 100 : ms, ...rest);`,
  );
  self.env.NODE_OPTIONS = '--require ./hurry.cjs';
  const server = await connect(self);
  t.after(server.close);
  await server.scan();
  await eventually(() => startedBy(server.pid).length === 0);
  assert.deepEqual((await server.scan()).pages, [{ route: '/', status: 'scanned' }]);
});

test('the MCP server keeps one browser from its first call on, and leaves none when it is killed', async (t) => {
  const server = await connect(await app());
  t.after(server.close);
  const browsers = () =>
    startedBy(server.pid).filter(({ args }) => /--remote-debugging/.test(args) && !/--type=/.test(args));
  assert.deepEqual(browsers(), []);
  await server.scan();
  const [first] = browsers();
  await server.scan();
  assert.equal(browsers()[0].pid, first.pid);
  await assertAllEnd(server.pid, () => process.kill(server.pid, 'SIGKILL'));
});
