import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { installedBrowser } from '../support/installed-browser.mjs';
import { importBundle, PACKAGE, REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { PLAIN_RULES as rules } from '../support/rules.mjs';
import { freePort } from '../support/shop.mjs';
import { failed, page, serve, UNNAMED } from '../support/site.mjs';
import { slowTest } from '../support/slow.mjs';

const { Browser } = await importBundle('browser');
const { root } = project();
const executablePath = process.env.CORA_BROWSER;
let onRequest = () => {};
const url = await serve({ '/': (_, response) => (onRequest(), response.end(page(UNNAMED))) });

function processes() {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid=,pgid=,stat=,args='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , , state]) => !state.startsWith('Z'))
    .map(([pid, parent, group, , ...args]) => ({ pid: +pid, parent: +parent, group: +group, args }));
}

const browserOf = (pid) =>
  processes().find(({ parent, args }) => parent === pid && args.includes('--remote-debugging-pipe'));

async function assertEnds({ group }) {
  for (let tries = 0; tries < 300 && processes().some((each) => each.group === group); tries++) await sleep(100);
  assert.deepEqual(
    processes().filter((each) => each.group === group),
    [],
  );
}

test('a browser that dies in the middle of a page is replaced, and closing leaves nothing', async (t) => {
  const browser = new Browser();
  t.after(() => browser.close());
  const request = { root, config: { rules, browser: { executablePath } }, url };
  await browser.start(request);
  const first = browserOf(process.pid);
  onRequest = () => {
    onRequest = () => {};
    process.kill(-first.group, 'SIGKILL');
  };
  assert.deepEqual(failed(await browser.capture(request)), ['button-name']);
  const second = browserOf(process.pid);
  assert.notEqual(second.pid, first.pid);
  await browser.close();
  await assertEnds(second);
});

test('the browser ends when CORA is killed', async () => {
  const script = `const { Browser } = await import(process.argv[1]);
    await new Browser().start({ root: '.', config: { browser: { executablePath: process.env.CORA_BROWSER } } });
    console.log('started');`;
  const cora = spawn(process.execPath, ['--input-type=module', '-e', script, join(PACKAGE, 'pkg/browser.js')]);
  await once(cora.stdout, 'data');
  const browser = browserOf(cora.pid);
  cora.kill('SIGKILL');
  await assertEnds(browser);
});

slowTest('a page is scanned through a Playwright server', async (t) => {
  const port = await freePort();
  const cli = join(REPOSITORY, 'node_modules/playwright-core/cli.js');
  const server = spawn(process.execPath, [cli, 'run-server', '--host', '127.0.0.1', '--port', port, '--unsafe']);
  const browser = new Browser();
  t.after(() => browser.close().then(() => server.kill('SIGKILL')));
  await once(server.stdout, 'data');
  const config = { rules, browser: { endpoint: `ws://127.0.0.1:${port}/`, executablePath: installedBrowser() } };
  assert.deepEqual(failed(await browser.capture({ root, config, url })), ['button-name']);
  assert.ok(browserOf(server.pid));
});

test('a browser that cannot be had is an error with the next step', async () => {
  const app = project({
    'broken.sh': '#!/bin/sh\necho "error while loading shared libraries: libnss3.so" >&2\nexit 127\n',
  });
  chmodSync(app.path('broken.sh'), 0o755);
  const refused = (settings, message) =>
    assert.rejects(new Browser().start({ root: app.root, config: { browser: settings } }), {
      name: 'CoraError',
      message,
    });
  await refused({ executablePath: 'no/chrome' }, /^There is no browser at no\/chrome\. .*CORA_BROWSER/);
  await refused({ executablePath: 'broken.sh' }, /did not start: .*libnss3\.so/);
  await refused(
    { endpoint: `ws://127.0.0.1:${await freePort()}/?token=tea` },
    /^(?!.*token).*ECONNREFUSED.*`browser\.endpoint`/,
  );
});
