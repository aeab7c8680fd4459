import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { freePort } from '../support/shop.mjs';
import { failed, page, serve, sharedBrowser, UNNAMED } from '../support/site.mjs';

const app = (script, around = '') => page(`${around}<div id="root"></div><script>${script}</script>`);
const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();
const answer = (status, headers, body) => (_, response) => response.writeHead(status, headers).end(body);

let status = 200;
const url = await serve({
  '/breaks': (_, response) => response.writeHead(status).end(page('<h1>Orders</h1>')),
  '/error': answer(500, {}, page('<h1>Orders</h1>')),
  '/admin': redirect('/login?next=/admin'),
  '/leaves': page('<h1>Admin</h1><script>setTimeout(() => location.replace("/login"), 300)</script>'),
  '/leads-nowhere': page('<meta http-equiv="refresh" content="0; /unknown">'),
  '/routes-away': app('history.replaceState(null, "", "/login"); root.textContent = "Sign in"'),
  '/login': page('<h1>Sign in</h1>'),
  '/throws': app('throw new Error("orders is undefined")', '<header><h1>Shop</h1></header>'),
  '/no-script': page('<div id="app"></div><script src="/gone.js"></script>'),
  '/stays-empty': app('void 0'),
  '/boundary': app('root.innerHTML = "<h2>Something went wrong.</h2><button>Try again</button>"'),
  '/no-route': app(`root.innerHTML = '<nav><a href="/small">Home</a></nav><main><h1>404</h1><p>Sorry.</p></main>'`),
  '/shell': app(`root.innerHTML = '<nav><a href="/small">Home</a></nav><main></main>'`),
  '/under-header': app(`root.innerHTML = '<header><h1>Shop</h1></header><h2>Page not found</h2>'`),
  '/waits': app(`root.innerHTML = '<nav><a href="/small">Home</a></nav><main>Loading…</main>'`),
  '/data': answer(200, { 'content-type': 'application/json' }, '{}'),
  '/file': answer(200, { 'content-disposition': 'attachment' }, 'tea'),
  '/small': page(UNNAMED),
  '/docs': redirect('/docs/?lang=en'),
  '/docs/': page(`<h1>How to fix a 404</h1>${UNNAMED}`),
  '/widget-throws': page(`<h1>Orders</h1>${UNNAMED}<script>throw new Error("no chat")</script>`),
});
const capture = await sharedBrowser();

describe('a page that is not there is not scanned', { concurrency: true }, () => {
  // It waits longest, so it starts first.
  test('a step that fails', async () => {
    const { notScanned } = await capture(`${url}/small`, { steps: [{ press: 'Tab' }, { click: '#edit' }] });
    assert.equal(notScanned, 'step 2 (click #edit) failed: no visible element matches');
  });

  const cases = [
    ['/error', 'the server answered HTTP 500'],
    ['/unknown', 'the server answered HTTP 404', { missing: true }],
    ['/admin', 'redirected to /login'],
    ['/leaves', 'redirected to /login'],
    ['/leads-nowhere', 'it led to a page that did not load'],
    ['/routes-away', 'redirected to /login'],
    ['/throws', "the app's root (#root) stayed empty after this error: orders is undefined"],
    ['/no-script', "the app's root (#app) stayed empty after this error: /gone.js: HTTP 404"],
    ['/stays-empty', "the app's root (#root) stayed empty"],
    ['/boundary', 'it shows an error view ("Something went wrong.")'],
    ['/no-route', 'it shows a not-found view ("404")', { missing: true }],
    ['/shell', "the app's root (main) stayed empty"],
    ['/under-header', 'it shows a not-found view ("Page not found")', { missing: true }],
    ['/waits', 'it shows only "Loading…"'],
    ['/data', 'it is application/json, not a web page', { missing: true }],
    ['/file', 'it is a download, not a web page', { missing: true }],
  ];
  for (const [path, reason, { missing = false } = {}] of cases) {
    test(`${path}: ${reason}`, async () => {
      const result = await capture(url + path);
      assert.deepEqual([result.notScanned, result.missing, result.findings], [reason, missing, []]);
    });
  }

  test('a server that does not answer', async () => {
    const { notScanned } = await capture(`http://127.0.0.1:${await freePort()}/`);
    assert.equal(notScanned, 'it did not load: net::ERR_CONNECTION_REFUSED');
  });
});

describe('a page that is there is scanned', () => {
  for (const path of ['/small', '/docs']) {
    test(path, async () => {
      const result = await capture(url + path);
      assert.deepEqual([result.notScanned, result.notes, failed(result)], [undefined, [], ['button-name']]);
    });
  }

  test('with a note, where a script threw and the page still shows', async () => {
    const result = await capture(`${url}/widget-throws`);
    assert.deepEqual(failed(result), ['button-name']);
    assert.deepEqual(result.notes, ['A script failed, so part of the page may be missing: no chat']);
  });
});

test('a page that is loaded again later is judged anew, and not taken for a poll', async () => {
  assert.equal((await capture(`${url}/breaks`)).notScanned, undefined);
  await sleep(1600);
  status = 503;
  assert.equal((await capture(`${url}/breaks`)).notScanned, 'the server answered HTTP 503');
});
