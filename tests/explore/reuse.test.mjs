// What a scan spares itself changes no result.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { subscribe } from 'node:diagnostics_channel';
import { beforeEach, test } from 'node:test';

import { scanHere } from '../support/scan.mjs';
import { page, serve, UNNAMED } from '../support/site.mjs';
import { exploredApp, left, opened } from './support.mjs';

const RULES = ['axe/button-name', 'cora/focus-visible'];
const script = (code) => (_, response) => response.setHeader('content-type', 'text/javascript').end(code);

/** The loads of copies, each `early` or `late`. */
let copies = [];
const LOADS = { 'finishing an early copy': 'early', 'loading a copy': 'late' };
subscribe('tracing:cora:scan:start', ({ part }) => LOADS[part] && copies.push(LOADS[part]));
beforeEach(() => (copies = []));

test('a page that Tab leaves as it was has one copy, and a script that has not changed is read once', async () => {
  let sent = 0;
  const own = (name) =>
    page(
      `<script src="/app.js"></script><button popovertarget="menu">${name}</button><div id="menu" popover>Sort by ${UNNAMED}</div>`,
    );
  const baseUrl = await serve({
    '/': own('Teas'),
    '/pots': own('Pots'),
    // Like Vite, it does not repeat the version.
    '/app.js'(request, response) {
      if (request.headers['if-none-match']) return response.writeHead(304).end();
      sent++;
      script('window.app = 1')(request, response.setHeader('etag', '"1"').setHeader('cache-control', 'no-cache'));
    },
  });
  // With a sign-in, pages take turns in one tab.
  const config = { baseUrl, targets: ['/', '/pots'], explore: true, browser: { storageState: 'state.json' } };
  const app = exploredApp(config, RULES);
  app.write('state.json', { cookies: [{ name: 'id', value: '1', domain: '127.0.0.1', path: '/' }], origins: [] });
  assert.deepEqual(opened(await scanHere(app)), ['/ › Teas', '/pots › Pots']);
  assert.deepEqual({ copies, sent }, { copies: ['late', 'early'], sent: 1 });
});

test('what keys and resizing have done to a page hides none of its states', async () => {
  const baseUrl = await serve({
    '/closed': page(`<p id="hint"><button onclick="tour.hidden = false">Tour</button></p>
      <a href="/closed" onfocus="hint.hidden = true">On</a><p id="tour" hidden>${UNNAMED}</p>`),
    '/preloaded':
      page(`<button onfocus="import('/help.js')" onclick="import('/help.js').then((it) => it.open())">Help</button>
      <p id="help" hidden>${UNNAMED}</p>`),
    '/help.js': script('export const open = () => (help.hidden = false)'),
    '/prefetched': page(`<button onfocus="window.tea ??= load(2)" onclick="show()">Tea</button><p id="card"></p><script>
      const load = (id) => fetch('/tea?id=' + id).then((response) => response.text());
      const show = async () => (card.innerHTML = await (window.tea ??= load(2)));
      load(1)</script>`),
    '/tea': ({ url }, response) => response.end(url.endsWith('2') ? UNNAMED : 'Sencha'),
    '/resized':
      page(`<div id="bar"><button onclick="tools.hidden = false">Tools</button></div><p id="tools" hidden>${UNNAMED}</p>
      <script>onresize = () => innerWidth === 640 && (bar.style.pointerEvents = 'none')</script>`),
    '/window': page(
      `<h1>Teas</h1><p id="small" hidden>${UNNAMED}</p><script>(onresize = () => (small.hidden = outerWidth > 400))()</script>`,
    ),
    '/touched': page(`<form novalidate onsubmit="event.preventDefault(); error.hidden = false">
      <input aria-label="Name" value="Sencha" onblur="this.touched = true" oninput="error.hidden = !this.touched">
      <p id="error" hidden>Give a name ${UNNAMED}</p><button>Save</button></form>`),
  });
  const states = [
    '/closed › Tour',
    '/prefetched › Tea',
    '/preloaded › Help',
    '/resized › Tools',
    '/touched › Save',
    '/window › 320 px',
  ];
  const targets = states.map((state) => state.split(' ')[0]);
  const result = await scanHere(exploredApp({ baseUrl, targets }, [...RULES, 'cora/reflow']));
  assert.deepEqual([result.issues.flatMap((issue) => issue.states).sort(), left(result)], [states, []]);
});

/** Shows the teas that `load` gives. An error is too wide for a narrow window, and adds no control. */
const teaList = (load) =>
  page(`<h1>Teas</h1><div id="list"></div><script type="module">
    const get = (url, options) => fetch(url, options).then((response) => response.text());
    try { list.innerHTML = await ${load} }
    catch { Object.assign(list, { textContent: 'Timed out. '.repeat(20), style: 'width: 600px' }) }
  </script>`);
const late = (milliseconds, body) => (_, response) => void setTimeout(() => response.end(body), milliseconds);
const MENU = `<button popovertarget="menu">Sort</button><div id="menu" popover>By ${UNNAMED}</div>`;

test('a copy that loads beside its page gets each answer in turn, and asks the server nothing', async () => {
  let asked = 0;
  const baseUrl = await serve({
    '/': teaList(`get('/teas').then(() => get('/teas'))`),
    '/teas': (...call) => late(300, ++asked === 1 ? 'None yet' : MENU)(...call),
  });
  const result = await scanHere(exploredApp({ baseUrl, targets: ['/'] }, RULES));
  assert.deepEqual(
    [opened(result), left(result), { copies, asked }],
    [['/ › Sort'], [], { copies: ['early'], asked: 2 }],
  );
});

test('a copy whose requests differ from those of its page is not kept waiting until it shows an error', async () => {
  const baseUrl = await serve({
    '/quick': teaList(`get('/menu?at=' + Math.random())`),
    '/menu': late(0, MENU),
    '/slow': teaList(`Promise.race([
      get('/teas?at=' + Math.random()),
      new Promise((_, fail) => setTimeout(fail, 4000)),
    ]).finally(() => get('/offers'))`),
    '/teas': late(0, 'Sencha'),
    '/offers': late(4500, ''),
  });
  const result = await scanHere(exploredApp({ baseUrl, targets: ['/quick', '/slow'] }, [...RULES, 'cora/reflow']));
  const rules = result.issues.map(({ rule }) => rule);
  assert.deepEqual([opened(result), left(result), rules], [['/quick › Sort'], [], ['axe/button-name']]);
});

test('a copy that loads beside its page gets the messages of its socket, whatever the query', async () => {
  // Settling waits for a timer, but not for a socket.
  const listening = (query) =>
    teaList(`new Promise((show) => {
      const timer = setTimeout(() => {}, 3000);
      new WebSocket('/feed?id=' + ${query}).onmessage = ({ data }) => (clearTimeout(timer), show(data));
    })`);
  const baseUrl = await serve({
    '/same': listening('1'),
    '/random': listening('Math.random()'),
    '/feed'({ headers, socket }) {
      const key = createHash('sha1').update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`);
      const accepted = `Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${key.digest('base64')}`;
      socket.write(`HTTP/1.1 101 Switching Protocols\r\n${accepted}\r\n\r\n`);
      socket.write(Buffer.concat([Buffer.from([0x81, MENU.length]), Buffer.from(MENU)]));
    },
  });
  for (const path of ['/same', '/random']) {
    const result = await scanHere(exploredApp({ baseUrl, targets: [{ path }] }, RULES));
    assert.deepEqual([opened(result), left(result)], [[`${path} › Sort`], []]);
  }
  // On a busy machine the second waits too long to be used.
  assert.deepEqual([copies.length, copies[0]], [2, 'early']);
});

test('the copy of a page that reloads itself is that of its last load', async () => {
  let loads = 0;
  const baseUrl = await serve({
    '/': (_, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(page(++loads === 1 ? `<script>setTimeout(() => location.reload(), 500)</script>Starting` : MENU)),
  });
  const result = await scanHere(exploredApp({ baseUrl, targets: ['/'] }, RULES));
  assert.deepEqual([opened(result), left(result), copies.length], [['/ › Sort'], [], 1]);
});

test('a copy that has waited for a slow server has the whole of its long timers', async () => {
  const baseUrl = await serve({
    '/': teaList(`(setTimeout(() => {}, 3200), get('/menu'))`),
    '/menu': late(8000, MENU),
  });
  const result = await scanHere(exploredApp({ baseUrl, targets: ['/'] }, RULES));
  assert.deepEqual([opened(result), copies], [['/ › Sort'], ['late']]);
});
