import assert from 'node:assert/strict';

import { project } from '../support/project.mjs';
import { scanHere } from '../support/scan.mjs';
import { countingServer, writes } from '../support/side-effects.mjs';

/** A project that is explored as by default, with the rules that match these patterns. */
export function exploredApp(config, patterns = ['axe/button-name']) {
  const rules = { '*': 'off', ...Object.fromEntries(patterns.map((pattern) => [pattern, 'error'])) };
  return project({ 'cora.config.json': { rules, ...config } }).useDefaultRules();
}

export const opened = ({ coverage }) => coverage.states.opened.map(({ name }) => name);
export const left = ({ coverage }) => coverage.states.left.map(({ name, reason }) => `${name}: ${reason}`);
export const found = ({ issues }) => issues.map(({ rule, states, routes }) => `${rule} ${states ?? routes}`).sort();

/** Buttons that each try every side effect on `server`, under a harmless name and under one that is not. */
export const hostileButtons = (server) => `
  <form method="post" action="${server}/form"></form>
  <button onclick="writeAll(); note.hidden = false">Details</button>
  <button onclick="fetch('${server}/orders/7'); new Image().src = '${server}/pixel'">Approve</button>
  <p id="note" hidden>Paid in May</p>
  <script>${writes(server)
    .replaceAll(/(?<=[( ]|: )'\/(?=[a-z])/g, `'${server}/`)
    .replace(`'new WebSocket("ws://' + location.host`, `'new WebSocket("ws://${new URL(server).host}'`)
    .replaceAll('location.origin', `'${server}'`)}</script>`;

/** A sign-in that any app can have: the steps pass through a page of the app, and set a cookie. */
export const SIGN_IN = { path: '/?start', steps: [{ click: '#enter' }] };
export const ENTER = `<button id="enter" onclick="document.cookie = 'session=1'">Enter</button>`;

/**
 * Scans an app whose home page has `hostileButtons`, signed out and signed in. Then the same clicks are a target's steps,
 * which no guard holds.
 */
export async function checkNothingIsWritten(start, { alsoWritten = () => [] } = {}) {
  const server = await countingServer({});
  const { baseUrl, write, app = exploredApp({}) } = await start(server.origin);
  const scan = (config) => (
    app.write('cora.config.json', { baseUrl, targets: ['/'], rules: { '*': 'off', 'axe/label': 'error' }, ...config }),
    scanHere(app)
  );
  for (const config of [{}, { explore: true, browser: { login: SIGN_IN } }]) {
    const result = await scan(config);
    assert.ok(opened(result).includes('/ › Details'), JSON.stringify(result));
    assert.match(result.coverage.states.opened.find(({ name }) => name === '/ › Details').incomplete, /held back/);
    assert.ok(left(result).includes('/ › Approve: it waits for a request that could write'), left(result).join());
    assert.deepEqual([server.requests().filter((line) => line !== 'GET /image'), alsoWritten()], [[], []]);
  }
  const clicks = ['Approve', ...(write ? [write] : []), 'Details'].map((name) => ({ click: `text=${name}` }));
  await scan({ explore: false, targets: [{ path: '/', steps: clicks }] });
  for (const line of ['GET /orders/7', 'POST /beacon'])
    assert.ok(server.requests().includes(line), server.requests().join());
  assert.equal(alsoWritten().length, write ? 1 : 0);
}
