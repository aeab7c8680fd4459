// Pages that are only partly there, or only look like the app's.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';

import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { failed, page, serve, sharedBrowser, UNNAMED } from '../support/site.mjs';
import { slowDescribe } from '../support/slow.mjs';

const answer = (status, headers, body) => (_, response) => response.writeHead(status, headers).end(body);
const running = (script) => page(`<h1>Orders</h1><script>${script}</script>`);
const WHOLE = page(`<h1>Orders</h1>${'<p>Rye</p>'.repeat(200)}${UNNAMED}`);
const cutOff = (headers) => (_, response) =>
  response.writeHead(200, headers).write(WHOLE.slice(0, 1500), () => setTimeout(() => response.destroy(), 100));
const unframed = (text) => (request) =>
  request.socket.end(`HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n${text}`);
const overlay = (tag) =>
  page(`<h1>Orders</h1><${tag}></${tag}><script>
    document.querySelector('${tag}').attachShadow({ mode: 'open' }).innerHTML = '<style>p {}</style><p>Build failed</p>'</script>`);

let flaky = 0;
const url = await serve({
  '/500': answer(500, {}, 'Broken'),
  '/401': answer(401, {}, 'Guest'),
  '/reset': (request) => request.socket.destroy(),
  '/flaky': (_, response) => response.writeHead(flaky++ ? 200 : 503).end(),
  '/fallback.css': page('<div id="root"></div>'),
  '/api-fails': running(`fetch('/500?token=1')`),
  '/api-resets': running(`fetch('/reset').catch(() => {})`),
  '/api-recovers': running(`fetch('/flaky').then(() => fetch('/flaky'))`),
  '/guest': running(`fetch('/401')`),
  '/frame-fails': page('<h1>Orders</h1><iframe title="Cart" src="/500"></iframe>'),
  '/frame-gone': page('<h1>Orders</h1><iframe title="Cart" src="/cart"></iframe>'),
  '/object': page('<h1>Orders</h1><object aria-label="Cart" data="/guest"></object>'),
  '/sheet-gone': page('<h1>Orders</h1>', '<link rel="stylesheet" href="/shop.css">'),
  '/sheet-is-page': page('<h1>Orders</h1>', '<link rel="stylesheet" href="/fallback.css">'),
  '/caught': running(`try { null.rows } catch (error) { console.error('ERROR', error) }`),
  '/closed': page(`<h1>Orders</h1><div><template shadowrootmode="closed">${UNNAMED}</template></div>`),
  '/inert': page(`<h1>Orders</h1><main inert>${UNNAMED}</main>`),

  '/cut': cutOff({}),
  '/cut-with-length': cutOff({ 'content-length': WHOLE.length }),
  '/cut-by-closing': unframed(WHOLE.slice(0, 1500)),
  '/ends-by-closing': unframed(WHOLE),
  '/reloads': running('setTimeout(() => location.reload(), 30)'),
  '/refreshes': page('<h1>Orders</h1>', '<meta http-equiv="refresh" content="0">'),
  '/no-script': page('<div id="root"></div>'),
  '/no-script-for-element': page('<shop-app></shop-app>'),
  '/veiled': page(`<h1>Orders</h1>${UNNAMED}<script></script>`, '<style>body { visibility: hidden }</style>'),
  '/skeleton': page('<nav><a href="/">Home</a></nav><main><div class="skeleton">&nbsp;</div></main><script></script>'),
  '/rsbuild': overlay('rsbuild-error-overlay'),
  '/parcel': overlay('parcel-error-overlay'),
  '/a%7Cb': WHOLE,
  '/a|b': WHOLE,
  '/lost': page(`<h1>Lost and found</h1>${UNNAMED}`),
  '/todos': running(`location.hash ||= '#/all'; document.write('${UNNAMED}')`),
});
const capture = await sharedBrowser(QUICK_BROWSER);

describe('a page with a part missing says which', { concurrency: true }, () => {
  const lacks = (what) => `The page is incomplete: the request for ${what}, so part of it may be missing.`;
  const unstyled = (what) => `The page is incomplete: the style sheet ${what}, so its colours and layout may be wrong.`;
  for (const [path, gap] of Object.entries({
    '/api-fails': lacks('/500 failed (HTTP 500)'),
    '/api-resets': lacks('/reset failed (net::ERR_EMPTY_RESPONSE)'),
    '/frame-fails': 'Skipped 1 frame that did not load or answer: /500',
    '/frame-gone': 'Skipped 1 frame that did not load or answer: /cart',
    '/object': 'Skipped 1 frame that did not load or answer: /guest',
    '/sheet-gone': unstyled('/shop.css failed (HTTP 404)'),
    '/sheet-is-page': unstyled('/fallback.css failed (the answer is a web page)'),
    '/caught':
      "A script failed, so part of the page may be missing: TypeError: Cannot read properties of null (reading 'rows')",
    '/inert': "The page's content (main) is inert with no dialog over it, and no rule checks what is inert.",
    '/closed': 'Its HTML declares a closed shadow root, whose content no rule can check.',
    '/api-recovers': undefined,
    '/guest': undefined,
  })) {
    test(`${path}: ${gap ?? 'nothing'}`, async () => {
      const { notScanned, gaps, notes } = await capture(url + path);
      assert.deepEqual([notScanned, gaps, notes], [undefined, gap ? [gap] : [], gaps]);
    });
  }
});

describe('what only looks like the page is not scanned', { concurrency: true }, () => {
  for (const [path, reason] of Object.entries({
    '/veiled': 'the page stayed empty',
    '/skeleton': 'it shows only a spinner or a skeleton',
    '/cut': 'its document was cut off before the end',
    '/cut-with-length': 'its document was cut off before the end',
    '/cut-by-closing': 'its document was cut off before the end',
    '/reloads': 'it keeps reloading',
    '/refreshes': 'it keeps reloading',
    '/no-script': "the app's root (#root) stayed empty",
    '/no-script-for-element': "the app's root (shop-app) stayed empty",
    '/rsbuild': 'the dev server shows an error: Build failed',
    '/parcel': 'the dev server shows an error: Build failed',
  })) {
    test(`${path}: ${reason}`, async () => assert.equal((await capture(url + path)).notScanned, reason));
  }

  for (const path of ['/ends-by-closing', '/a|b', '/todos', '/lost']) {
    test(`${path} is the page`, async () => assert.deepEqual(failed(await capture(url + path)), ['button-name']));
  }
});

slowDescribe('an app that answers 200 everywhere', { concurrency: true }, () => {
  const inShell = (name, main) => page(`<header><h1>${name}</h1></header><main>${main}</main>`);
  const appWith = (unknown, routes) =>
    serve(
      new Proxy({ '/': inShell('Shop', '<p>Tea</p>'), ...routes }, { get: (known, path) => known[path] ?? unknown }),
    );

  for (const [words, main] of [
    ['404.svg', '<h2>ERROR</h2><img alt="" src="data:,"><img alt="" src="/404.svg"><a href="/">Back</a>'],
    ['Fel 404', '<h2>Sidan saknas</h2><p>Fel 404</p>'],
    ['That one is gone', '<h2>That one is gone</h2>'],
    ['Nothing here.', '<p>Nothing here.</p>'],
  ]) {
    test(`its not-found view with "${words}" is not scanned`, async () => {
      const { notScanned, missing } = await capture(`${await appWith(inShell('Shop', main))}/gone`);
      assert.deepEqual([notScanned, missing], [`it shows a not-found view ("${words}")`, true]);
    });
  }

  for (const main of ['<p>Nothing here.</p>', '<h2>Nothing to see here</h2>', '<p>Room 404</p>']) {
    test(`its own page with ${main} is scanned`, async () => {
      const app = await appWith(inShell('Shop', '<p>Fel 404</p>'), { '/inbox': inShell('Inbox', main + UNNAMED) });
      assert.deepEqual(failed(await capture(`${app}/inbox`)), ['button-name']);
    });
  }

  for (const menu of [
    '<nav><a href="/gone"><div>404 Error</div></a></nav>',
    '<footer><a href="/found">Lost and found</a></footer>',
  ]) {
    test(`${menu} costs a page no further load`, async () => {
      let loads = 0;
      const home = (_, response) => (loads++, response.end(page('<h1>Shop</h1>')));
      const app = await appWith(page('<p>Fel 404</p>'), { '/': home, '/inbox': page(`${menu}<h1>Inbox</h1>`) });
      assert.deepEqual([(await capture(`${app}/inbox`)).notScanned, loads], [undefined, 0]);
    });
  }

  test('one with no router has no not-found view', async () => {
    const inbox = inShell('Inbox', `<p>Nothing here.</p>${UNNAMED}`);
    assert.deepEqual(failed(await capture(`${await appWith(inbox, { '/': inbox })}/inbox`)), ['button-name']);
  });
});

describe('an edit shows', { concurrency: true }, () => {
  const edited = async (routes, request) => {
    const sheet = { colour: '#000' };
    const app = await serve({ '/': page('<p>Tea</p>', '<link rel="stylesheet" href="/shop.css">'), ...routes(sheet) });
    assert.deepEqual(failed(await capture(`${app}/`, request)), []);
    sheet.colour = '#aaa';
    assert.deepEqual(failed(await capture(`${app}/`, request)), ['color-contrast']);
  };
  const css = (sheet, control) => (_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/css', 'cache-control': control })
      .end(`p { color: ${sheet.colour} }`);

  for (const control of ['max-age=0, stale-while-revalidate=600', 'max-age=600, immutable']) {
    test(`under ${control}`, () => edited((sheet) => ({ '/shop.css': css(sheet, control) })));
  }

  test('through a service worker’s cache, when signed in', () =>
    edited(
      (sheet) => ({
        '/shop.css': css(sheet, 'no-cache'),
        '/login': running(`navigator.serviceWorker.register('/sw.js')`),
        '/sw.js': answer(
          200,
          { 'content-type': 'text/javascript' },
          `oninstall = (event) => event.waitUntil(caches.open('v1').then((it) => it.add('/shop.css')));
           onfetch = (event) => event.respondWith(caches.match(event.request).then((kept) => kept ?? fetch(event.request)))`,
        ),
      }),
      { config: { browser: { login: { path: '/login', steps: [{ waitFor: 'h1' }] } } } },
    ));
});
