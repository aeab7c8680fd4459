// The hook's own scan at Stop, with a real server and browser. `tests/core/issues/stop.rs` has the judgement's table.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

import { claudeSession, write } from '../support/claude-session.mjs';
import { BIN } from '../support/package.mjs';
import { slowTest } from '../support/slow.mjs';
import { CART, scanningShop, wiredShop } from '../support/wired-shop.mjs';

const NEVER_READY = `require('fs').appendFileSync('pids', process.pid + '\\n'); setInterval(() => {}, 1000);`;

const withPart = (part) => `import { useState } from 'react';
export function Cart() {
  const [open, setOpen] = useState(false);
  return <><h1>Cart</h1><button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>More</button>{open && ${part}}</>;
}`;

async function edit(app, session, file, text) {
  await session.send(session.prompt('Change it'));
  app.write(file, text);
  await session.send(session.after(write(app.path(file), text)));
}

async function stopAfter(app, session, file, text) {
  await edit(app, session, file, text);
  return JSON.stringify(await session.send(session.stop()));
}

function lives(pid) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

async function hangingShop() {
  const app = await wiredShop('claude', { fixer: { when: 'issues' }, server: { command: 'node hang.cjs' } });
  app.write('hang.cjs', NEVER_READY);
  return app;
}

slowTest("a fault that another file's trigger shows is found, as is a crash, and no report is written", async () => {
  const app = (await scanningShop('claude')).useDefaultRules();
  const session = claudeSession(app);
  app.write(CART, `import { Help } from './Help.jsx';\n${withPart('<Help />')}`);
  const help = (content) => `export const Help = () => <div><p>Ask us.</p>${content}</div>;`;
  assert.match(await stopAfter(app, session, 'src/Help.jsx', help('')), /no fixer is needed/);
  const reply = await stopAfter(app, session, 'src/Help.jsx', help('<input />'));
  assert.match(reply, /UI files were edited.*axe\/label at src\/Help\.jsx:1/);
  assert.ok(!app.exists('.cora/report'));
  assert.match(await stopAfter(app, session, 'src/Help.jsx', help('{window.user.name}')), /UI files were edited/);
});

slowTest('a click that crashes the edited page is not clean', async () => {
  const app = (await scanningShop('claude')).useDefaultRules();
  const reply = await stopAfter(app, claudeSession(app), CART, withPart('<p>{window.user.name}</p>'));
  assert.match(reply, /UI files were edited/);
  assert.match((await app.cora(['status'])).stdout, /\/cart › More was not opened: .*name/);
});

slowTest('with `explore` off, only a file with no trigger is clean', async () => {
  const app = await scanningShop('claude');
  const session = claudeSession(app);
  assert.match(await stopAfter(app, session, CART, 'export const Cart = () => <h1>Cart</h1>;'), /no fixer is needed/);
  assert.match(await stopAfter(app, session, CART, withPart('<p>Tea</p>')), /UI files were edited/);
  assert.match((await app.cora(['status'])).stdout, /\/cart › More was not opened/);
});

slowTest('a server that does not come up is ended, and not started again', async () => {
  const app = await hangingShop();
  const session = claudeSession(app);
  app.env.CORA_STOP_SECONDS = '10';
  for (const file of [CART, 'src/Home.jsx']) assert.match(await stopAfter(app, session, file, ''), /UI files were/);
  assert.deepEqual(app.read('pids').trim().split('\n').map(lives), [false]);
  assert.match((await app.cora(['status'])).stdout, /did not start in time.*\nThe hook does not scan again/);
});

slowTest('a hook that is killed leaves no server, and loses no edit', { timeout: 90_000 }, async () => {
  const app = await hangingShop();
  const session = claudeSession(app);
  await edit(app, session, CART, '');
  const env = { ...app.env, PATH: process.env.PATH, CORA_STOP_SECONDS: '50' };
  const hook = spawn(process.execPath, [BIN, 'hook', '--agent', 'claude'], { cwd: app.root, env });
  hook.stdin.end(JSON.stringify(session.stop()));
  while (!app.exists('pids') || !app.read('pids')) await sleep(50);
  hook.kill('SIGKILL');
  while (lives(app.read('pids'))) await sleep(50);
  assert.match((await app.cora(['status'])).stdout, /waiting for a fixer:\n {2}src\/Cart\.jsx/);
});

slowTest('an accepted issue that the dark scheme repeats does not end the scan', async () => {
  const app = (await scanningShop('claude')).useDefaultRules();
  const cart = (title) => `export const Cart = () => <><h1>${title}</h1>
  <style>{'@media (prefers-color-scheme: dark) { h1 { background: #000; color: #fff } }'}</style>
  <p style={{ color: '#aaa', background: '#fff' }}>Green tea</p></>;`;
  app.write(CART, cart('Cart'));
  await app.cora(['baseline', 'accept', '/cart']);
  assert.match(await stopAfter(app, claudeSession(app), CART, cart('Basket')), /no fixer is needed/);
});
