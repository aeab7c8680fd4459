// Operating a page reaches no server, whatever the page does about it.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { project } from '../support/project.mjs';
import { countingServer, writes } from '../support/side-effects.mjs';
import { failed, page, sharedBrowser } from '../support/site.mjs';
import { slowTest } from '../support/slow.mjs';

const capture = await sharedBrowser(QUICK_BROWSER);
const rules = {
  '*': 'off',
  'cora/focus-*': 'error',
  'cora/*-only': 'error',
  'cora/ignores-keys': 'error',
  'cora/reflow': 'error',
};
const NO_MARK = '<style>.bare:focus { outline: none }</style>';

test('no side effect of a key, the focus, the pointer or a resize reaches a server, then or on a later page', async () => {
  const other = await countingServer({});
  const app = await countingServer({
    '/': page(`<form method="post" action="/form"><label>Note <input onblur="writeAll()"></label></form>
      <p role="button" tabindex="0" onkeydown="event.key === 'F9' || fetch('/key', post)">Delete</p>
      <p onmouseenter="fetch('/hover', post)">Seen</p><button class="bare">Last</button>${NO_MARK}<script>${writes(other.origin)}</script>`),
  });
  for (let loads = 0; loads < 3; loads++) {
    const result = await capture(`${app.origin}/`, { config: { rules } });
    assert.deepEqual([failed(result), result.notes], [['cora/focus-visible'], []]);
  }
  assert.deepEqual([app.requests(), other.requests()], [Array(3).fill('GET /'), []]);

  // A step is the user's own, and shows that the page does write.
  await capture(`${app.origin}/`, {
    config: { rules: { 'cora/*': 'off' } },
    steps: [{ press: 'Tab' }, { press: 'Tab' }],
  });
  assert.ok(app.requests().includes('POST /beacon'), app.requests().join());
});

test("the sign-in, the page's own requests and its steps reach the server once, and the copy sees their answers", async () => {
  let token = 0;
  const renew = (response) => response.setHeader('set-cookie', `token=${++token}; HttpOnly`);
  const app = await countingServer({
    '/login': page(
      '<form method="post" action="/session"><input aria-label="Key" type="password"><button>Go</button></form>',
    ),
    '/session': (_, response) => renew(response).writeHead(303, { location: '/start' }).end(),
    '/start': page('<h1>Welcome</h1><script>sessionStorage.user = "Ada"</script>'),
    '/graphql': ({ headers }, response) =>
      headers.cookie === `token=${token}` ? renew(response).end('Add') : response.writeHead(401).end(),
    '/add': (_, response) => response.writeHead(303, { location: '/orders?added' }).end(),
    '/orders': page(`<h1>Orders</h1><form method="post" action="/add"></form>${NO_MARK}<script>
      fetch('/graphql', { method: 'POST', body: Math.random() }).then((answer) => answer.text()).then((text) => {
        if (sessionStorage.user) document.forms[0].innerHTML = location.search ? '<a class="bare" href="/">Done</a>' : '<button>' + text + '</button>';
      })</script>`),
  });
  const login = { path: '/login', steps: [{ fill: 'input', value: 'correct horse' }, { click: 'button' }] };
  const request = { config: { rules, browser: { login } }, steps: [{ click: 'button' }] };
  const once = ['GET /orders', 'POST /graphql', 'POST /add', 'GET /orders?added', 'POST /graphql'];
  for (let loads = 0; loads < 2; loads++) {
    const result = await capture(`${app.origin}/orders`, request);
    assert.deepEqual([failed(result), result.notes], [['cora/focus-visible'], []]);
  }
  assert.deepEqual(app.requests(), ['GET /login', 'POST /session', 'GET /start', ...once, ...once]);
});

slowTest('what a page asks for while a dev server reloads it is not replayed to the copy', async () => {
  let answerReload;
  const isAsked = new Promise((resolve) => (answerReload = resolve));
  const loads = { page: 0, script: 0 };
  const { origin } = await countingServer({
    '/': async (_, response) => {
      if (++loads.page === 1)
        return response.end(
          page(`<script>onload = () => { location.reload(); setTimeout(() => fetch('/app.js'), 100) }</script>`),
        );
      await isAsked;
      response.end(page(`<h1>Offers</h1>${NO_MARK}<script src="/app.js"></script>`));
    },
    '/app.js': (_, response) => {
      if (++loads.script === 1) return answerReload();
      response.end(`document.write('<button class="bare">More</button>')`);
    },
  });
  const result = await capture(`${origin}/`, { config: { rules } });
  assert.deepEqual([failed(result), result.notes], [['cora/focus-visible'], []]);
});

slowTest('where the copy differs from the page, the rules that operate it have not run', async () => {
  const { origin } = await countingServer({
    '/': page(`<h1>Offers</h1><div id="offers"></div><button class="bare">More</button>${NO_MARK}<script>
      for (const part of crypto.randomUUID()) offers.append(Object.assign(document.createElement('x-' + part), { tabIndex: 0 }));
    </script>`),
  });
  const differing = await capture(origin, { config: { rules } });
  assert.deepEqual([failed(differing), differing.unfinished], [[], true]);
  assert.ok(!differing.ran.includes('cora/focus-visible'));
  assert.match(differing.notes[0], /did not run: .* `ignore`/);
  const ignoring = await capture(origin, { config: { rules, ignore: ['#offers'] } });
  assert.deepEqual([failed(ignoring), ignoring.unfinished], [['cora/focus-visible'], false]);
});

test('Enter and Space are pressed on a local app with no sign-in, or where the config allows it', async () => {
  const { origin } = await countingServer({
    '/': page('<p role="button" tabindex="0" onclick="pay()">Pay</p>'),
    '/login': page('<a href="/">Enter as Ada</a>'),
  });
  const login = { path: '/login', steps: [{ click: 'a' }] };
  const storageState = project({ 'state.json': { cookies: [] } }).path('state.json');
  const withPassword = origin.replace('//', '//ada:hunter2hunter2@');
  const cases = [
    [origin, undefined, true],
    [origin, false, false],
    [withPassword, undefined, false],
    [withPassword, true, true],
    [origin, undefined, false, { login }],
    [origin, undefined, false, { storageState }],
  ];
  for (const [url, explore, presses, browser] of cases) {
    const result = await capture(url, {
      config: { rules: { '*': 'off', 'cora/ignores-keys': 'error' }, explore, browser },
    });
    const found = presses ? ['cora/ignores-keys'] : [];
    assert.deepEqual([failed(result), result.ran, result.unfinished], [found, found, false]);
    assert.equal(
      result.appNotes.some((note) => note.includes('`explore: true`')),
      !presses,
    );
  }
});

test('a secret that the page repeats is in no field of a capture', async () => {
  const secret = 'sw0rdf1sh-t0ken';
  const { origin } = await countingServer({
    '/': page(`<title>${secret}</title><a id="${secret}" title="${secret}" href="/?q=${secret}">here</a>
      <input placeholder="${secret}"><img alt="${secret}.png" src="/${secret}.png" width="40" height="40">
      <div class="${secret}" style="opacity: 0"><button>${secret}</button></div><iframe src="http://127.0.0.1:0/${secret}"></iframe>
      <script>fetch('/missing/${secret}'); throw new Error('${secret}')</script>`),
    [`/missing/${secret}`]: (_, response) => response.writeHead(500).end(),
  });
  const config = { rules: { 'cora/*': 'error' } };
  const result = await capture(origin.replace('//', `//ada:${secret}@`), { config, inventory: true });
  assert.ok(result.findings.length >= 3 && result.notes.length >= 3, JSON.stringify(result.notes));
  assert.doesNotMatch(JSON.stringify(result), /sw0rd/);
});

slowTest('what one rule leaves open on the copy, the next does not see', async () => {
  const { origin } = await countingServer({
    '/': page(`<input aria-label="Due" onfocus="calendar.hidden = false">
      <p id="calendar" style="width: 500px; text-align: end" hidden>December</p>`),
  });
  const { findings, ran } = await capture(origin, { config: { rules } });
  assert.deepEqual([findings, ran.includes('cora/reflow')], [[], true]);
});

slowTest(
  'the controls of a menu that steps have opened are checked, although it closes when the focus leaves',
  async () => {
    const { origin } = await countingServer({
      '/': page(`<button onclick="menu.hidden = false">Actions</button>${NO_MARK}
      <div id="menu" hidden><button class="bare">Rename</button></div>
      <script>addEventListener('focusin', ({ target }) => menu.contains(target) || (menu.hidden = true))</script>`),
    });
    assert.deepEqual(failed(await capture(origin, { config: { rules }, steps: [{ click: 'button' }] })), [
      'cora/focus-visible',
    ]);
  },
);

slowTest('text that only a stream brings is not taken to fit', async () => {
  const { origin } = await countingServer({
    '/': page(`<h1>Feed</h1><script>
      new EventSource('/feed').onmessage = ({ data }) => document.body.insertAdjacentHTML('beforeend', data)</script>`),
    '/feed': (_, response) => response.setHeader('content-type', 'text/event-stream').write('data: <p>New</p>\n\n'),
  });
  const { ran, notes } = await capture(origin, { config: { rules }, steps: [{ waitFor: 'h1' }] });
  assert.deepEqual([ran.includes('cora/reflow'), ran.includes('cora/focus-visible')], [false, true]);
  assert.match(notes[0], /^cora\/reflow saw only part of the page/);
});

test('a script that is given only once is not asked for again after a step has left its page', async () => {
  const app = await countingServer({
    '/': page('<script src="/once.js"></script><a href="/next">Next</a>'),
    '/once.js': (_, response) => response.setHeader('cache-control', 'no-store').end('window.ticket = 1'),
    '/next': page(`<button class="bare">Pay</button>${NO_MARK}`),
  });
  const result = await capture(app.origin, { config: { rules }, steps: [{ click: 'a' }] });
  assert.deepEqual([failed(result), app.requests()], [['cora/focus-visible'], ['GET /', 'GET /once.js', 'GET /next']]);
});

slowTest('each of a thousand rows is judged, although only the first few get the focus', async () => {
  const row = '<li><a href="/">Order</a> <button class="bare">Pay</button></li>';
  const { origin } = await countingServer({
    '/': page(`<ul>${row.repeat(1000)}</ul><a class="bare" href="/">End</a>${NO_MARK}`),
  });
  const result = await capture(origin, { config: { rules: { '*': 'off', 'cora/focus-visible': 'error' } } });
  assert.deepEqual([failed(result).length, result.notes], [1001, []]);
});

slowTest('a carousel may be on another slide in the copy', async () => {
  const { origin } = await countingServer({
    '/': page(`${'<p hidden><a href="/">Offer</a></p>'.repeat(50)}<button class="bare">More</button>${NO_MARK}
      <script>document.querySelectorAll('p')[Math.floor(Math.random() * 50)].hidden = false</script>`),
  });
  const result = await capture(origin, { config: { rules } });
  assert.deepEqual([failed(result), result.notes], [['cora/focus-visible'], []]);
});
