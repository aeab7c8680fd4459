import assert from 'node:assert/strict';
import { describe, test } from 'node:test';

import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { failed, page, serve, sharedBrowser, UNNAMED } from '../support/site.mjs';
import { slowTest } from '../support/slow.mjs';

const MOUNT = `document.querySelector('main').insertAdjacentHTML('beforeend', '${UNNAMED}')`;
const running = (script, head) =>
  page(`<main><h1>Orders</h1><p id="note">New</p></main><script>${script}</script>`, head);
const after = (delay, status) => (_, response) => setTimeout(() => response.writeHead(status).end('{}'), delay);

const late = {
  '/late-mount': running(`setTimeout(() => ${MOUNT}, 1200)`),
  '/slow-request': running(`fetch('/slow').then(() => fetch('/quick')).then(() => ${MOUNT})`),
  '/long-load': running(`note.textContent = 'Loading…'; setTimeout(() => ${MOUNT}, 3500)`),
  '/slow-font': running(
    `note.offsetWidth; document.fonts.ready.then(() => ${MOUNT})`,
    '<style>@font-face { font-family: Slow; src: url(/slow) } p { font-family: Slow }</style>',
  ),
  '/transition': running(
    `note.offsetWidth; note.style.color = '#000'; note.ontransitionend = () => ${MOUNT}`,
    '<style>p { color: #eee; transition: color 900ms }</style>',
  ),
  '/hidden-until-hydrated': running(
    `const wait = setInterval(() => { clearInterval(wait); document.querySelector('style').remove(); ${MOUNT} }, 5500)`,
    '<style data-next-hide-fouc>body { display: none }</style>',
  ),
  '/sliced-render': running(`
    const [end, { port1, port2 }] = [Date.now() + 600, new MessageChannel()];
    port1.onmessage = () => (Date.now() < end ? port2.postMessage(0) : ${MOUNT});
    port2.postMessage(0)`),
};
const endless = {
  '/poll': running(
    `${MOUNT}; (function poll() { fetch('/quick?at=' + Date.now()).then(() => setTimeout(poll, 50)) })()`,
  ),
  '/clock': running(`${MOUNT}; setInterval(() => (note.textContent = Date.now()), 30)`),
  '/spinner': running(
    MOUNT,
    '<style>p { animation: 1s infinite spin } @keyframes spin { to { opacity: 0.1 } }</style>',
  ),
  // Each round's code is new, so that the timers are not taken for a poll.
  '/vue-dev-tools': running(
    `${MOUNT}; const wait = () => setTimeout(Function('__VUE_DEVTOOLS_HOOK_REPLAY__ = ' + Date.now()), 3000);
     wait(); setInterval(wait, 500)`,
  ),
  '/stream': running(
    `${MOUNT}; new EventSource('/events'); fetch('/events'); new WebSocket('ws://' + location.host + '/never')`,
  ),
};
const url = await serve({
  ...late,
  ...endless,
  '/slow': after(900, 200),
  '/quick': after(60, 200),
  '/events': (_, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\n\n'),
  '/never': () => {},
  '/hangs': running(`${MOUNT}; fetch('/never?token=1')`),
  '/first-compile': page('<main></main><script type="module" src="/compiled.js"></script>'),
  '/compiled.js': (_, response) =>
    setTimeout(() => response.writeHead(200, { 'content-type': 'text/javascript' }).end(MOUNT), 11_000),
  '/first-visit': running(
    `if (!localStorage.seen && !sessionStorage.seen && !document.cookie) fetch('/quick').then(() => setTimeout(() => ${MOUNT}, Math.random() * 150));
     localStorage.seen = sessionStorage.seen = document.cookie = 'seen=1';
     onpagehide = () => localStorage.setItem('seen', 1)`,
    '<style>p { animation: 200ms fade } @keyframes fade { from { opacity: 0.1 } }</style>',
  ),
});
// A browser loads only a few pages at once, so the two that take over ten seconds have their own.
const [quick, slow] = [await sharedBrowser(), await sharedBrowser(QUICK_BROWSER)];

async function assertScanned(path, { notes = [], capture = quick } = {}) {
  const result = await capture(url + path);
  assert.deepEqual([result.notScanned, result.notes, failed(result)], [undefined, notes, ['button-name']]);
}

describe('settling', { concurrency: true }, () => {
  test('a page that hits the time cap says so', () =>
    assertScanned('/hangs', {
      capture: slow,
      notes: [`The page did not settle in 10 seconds (${url}/never was still loading), and was scanned as it stood.`],
    }));
  test('a first compile is waited for beyond the cap', () => assertScanned('/first-compile', { capture: slow }));
  for (const path of Object.keys(late)) test(`${path} is waited for`, () => assertScanned(path));
  for (const path of Object.keys(endless)) test(`${path} does not hold the scan`, () => assertScanned(path));

  slowTest('a page gives the same issues 20 times out of 20, whatever it stores', async () => {
    await Promise.all(Array.from({ length: 20 }, () => assertScanned('/first-visit')));
  });
});
