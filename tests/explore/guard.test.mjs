// Opening a page's states writes nothing, and shows no secret.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { scanHere } from '../support/scan.mjs';
import { countingServer } from '../support/side-effects.mjs';
import { page, serve, UNNAMED } from '../support/site.mjs';
import { checkNothingIsWritten, ENTER, exploredApp, found, hostileButtons, left, opened } from './support.mjs';

test('no side effect of a click on a static page reaches a server', () =>
  checkNothingIsWritten(async (server) => ({ baseUrl: await serve({ '/': page(ENTER + hostileButtons(server)) }) })));

test("a harmless GET is made once with the user's session, and no redirect leads it to an action", async () => {
  const load = (path) => `fetch('${path}').then((answer) => answer.text()).then((html) => (panel.innerHTML = html))`;
  const server = await countingServer({
    '/': (_, response) =>
      response.setHeader('set-cookie', 'session=1; HttpOnly').end(
        page(`<button onclick="${load('/history')}">History</button><button onclick="${load('/latest')}">Latest</button>
        <button onclick="import('/DeleteDialog.js')">Delete</button>
        <i class="fa fa-trash" style="padding: 9px; cursor: pointer" onclick="fetch('/orders/7')"></i>
        <button onclick="panel.innerHTML = '<p>Pay here</p><iframe title=Card src=/card></iframe>'">Card</button>
        <aside><button onclick="${load('/theirs')}">Chat</button></aside><div id="panel"></div>`),
      ),
    '/history': ({ headers }, response) => response.end(headers.cookie === 'session=1' ? UNNAMED : ''),
    '/card': page(UNNAMED),
    '/latest': (_, response) => response.writeHead(302, { location: '/orders/7/cancel' }).end(),
    '/DeleteDialog.js': 'panel.innerHTML = "<p>Delete it?</p>"',
  });
  const result = await scanHere(exploredApp({ baseUrl: server.origin, targets: ['/'], ignore: ['aside'] }));
  assert.deepEqual(opened(result), ['/ › History', '/ › Delete', '/ › Card']);
  assert.deepEqual(found(result), ['axe/button-name / › Card', 'axe/button-name / › History']);
  assert.deepEqual(
    left(result),
    ['/ › Latest', '/ › i'].map((name) => `${name}: it waits for a request that could write`),
  );
  assert.deepEqual(
    server.requests().filter((line) => line !== 'GET /'),
    ['GET /history', 'GET /latest', 'GET /DeleteDialog.js', 'GET /card'],
  );
});

test('a password, a key and a token that a click reveals are in no output and no screenshot', async (t) => {
  const secrets = ['correct horse', 'Zk39fLq0Xw81mPa7Tr55', 'tea-4471', 'Pq81mZx7Lw02Hn6Vb3Kd', '4471-9930'];
  const baseUrl = await serve({
    '/': page(`<div><input id="pass" type="password" value="${secrets[0]}" aria-label="Pass">
        <button onclick="pass.type = 'text'; first.hidden = false">Show</button><p id="first" hidden>${UNNAMED}</p></div>
      <button onclick="second.hidden = false">Details</button>
      <section id="second" hidden><input value="${secrets[1]}" readonly> <button>Copy ${secrets[1]}</button></section>
      <p><span id="third">••••••••</span> <button onclick="third.innerHTML = '<input value=${secrets[2]}>'">Peek</button></p>
      <details><summary>Webhook</summary><button data-clipboard-text="${secrets[3]}"></button></details>
      <details><summary>More</summary><h2>Recovery codes</h2><p>Keep them.</p><p>Each works once.</p>
        <ul><li>${secrets[4]}</li></ul><button name="print"></button></details>`),
    '/key': page(
      `<p><span id="key">••••••••</span> <button onclick="key.innerHTML = '<input name=own value=${secrets[2]}>'">Peek</button></p>`,
    ),
  });
  const byStep = { path: '/key', steps: [{ click: 'text=Peek' }] };
  const app = exploredApp({ baseUrl, targets: ['/', byStep] }, ['axe/button-name', 'axe/label']);
  const result = await scanHere(app);
  assert.deepEqual(found(result), [
    ...['More', 'Show', 'Webhook'].map((name) => `axe/button-name / › ${name}`),
    ...['/ › Details', '/ › Peek', '/key (click text=Peek)'].map((place) => `axe/label ${place}`),
  ]);
  // Only there is the key not on the screen.
  const pictured = app
    .read('.cora/report/index.html')
    .split('<article')
    .filter((card) => card.includes('<img'));
  assert.deepEqual(
    pictured.map((card) => /› (\w+)/.exec(card)?.[1]),
    ['Webhook'],
  );
  const tools = await connect(app);
  t.after(() => tools.close());
  const reply = await tools.scan();

  const files = readdirSync(app.path('.cora'), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const written = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
  assert.ok(files.some(({ name }) => name.startsWith('page-')));
  const all = JSON.stringify([result, reply, written]);
  assert.deepEqual(
    secrets.filter((secret) => all.includes(secret)),
    [],
  );
});

test('a password that is a plain word changes no issue that has that word in its markup', async () => {
  const baseUrl = await serve({
    '/': page(`<button id="admin-menu"></button><input type="password" value="admin" aria-label="Pass">
      <details><summary>More</summary><button class="admin"></button></details>`),
  });
  const { issues } = await scanHere(exploredApp({ baseUrl, targets: ['/'] }));
  assert.deepEqual(issues.map(({ openingTag }) => openingTag).sort(), [
    '<button class="admin">',
    '<button id="admin-menu">',
  ]);
});
