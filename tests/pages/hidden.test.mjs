// Parts of a page that plain axe does not see, and pages that get in the probe's way.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';

import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { failed, page, serve, sharedBrowser, UNNAMED } from '../support/site.mjs';

const bakery = (body) => page(`<h1>Bakery</h1>${body}`);
const PALE = 'color: #c4c4c4';
const script = (code) => (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(code);
const revealed = (style, code) =>
  bakery(`<p id="offer" style="margin: 2000px 0; ${style}">Two for one.</p><script>${code}</script>`);
const ONCE = 'new IntersectionObserver(([seen]) => seen.isIntersecting && (offer.style.opacity = 1)).observe(offer)';
const WHILE_SEEN = `onscroll = () => setTimeout(() => {
  const { top } = offer.getBoundingClientRect();
  offer.style.opacity = +(top > 0 && top < innerHeight);
}, 50)`;
const custom = (internals, inside = '') =>
  bakery(`<oven-switch tabindex="0" style="display: block; width: 44px; height: 24px">${inside}</oven-switch><script>
    customElements.define('oven-switch', class extends HTMLElement {
      #internals = Object.assign(this.attachInternals(), ${JSON.stringify(internals)});
    })</script>`);
const MOUNT = `order.innerHTML = '<input type="email">'`;
const later = (code) => bakery(`<div id="order"></div><script>${code}</script>`);

/** Each page, the rules that it fails, and how much of their elements plain axe misses, if any. */
const cases = {
  'text low in a pane of a box that clips': [
    bakery(`<div style="display: flex; height: 100vh; overflow: hidden"><main style="flex: 1; overflow-y: auto" tabindex="0">
      <p style="margin-top: 1500px; ${PALE}">Rye is sold out.</p></main></div>`),
    ['color-contrast'],
    ['colours'],
  ],
  'text far right in a table of a card that clips': [
    bakery(`<div style="width: 300px; overflow: hidden"><div style="overflow-x: auto" tabindex="0">
      <p style="margin-left: 900px; width: 200px; ${PALE}">Rye</p></div></div>`),
    ['color-contrast'],
    ['colours'],
  ],
  'text that the box around a pane really clips': [
    bakery(`<div style="position: relative; width: 600px; height: 300px; overflow: hidden">
      <main style="height: 300px; overflow-y: auto" tabindex="0"><p style="margin-top: 1500px">Rye</p></main>
      <div style="position: absolute; top: 0; left: 100%; width: 200px"><p style="${PALE}">A closed drawer</p></div></div>`),
    [],
  ],
  'text that the browser skips until it is near': [
    bakery(`<div style="height: 5000px"></div><section style="content-visibility: auto; overflow: hidden">
      <p style="${PALE}">Rye is sold out.</p>${UNNAMED}</section>`),
    ['button-name', 'color-contrast'],
    ['all'],
  ],
  'a field behind a dialog, and a button in it': [
    bakery(`<input type="email"><dialog aria-label="Newsletter">${UNNAMED}</dialog>
      <script>const box = document.querySelector('dialog'); box.showModal(); box.onclose = () => box.remove()</script>`),
    ['button-name', 'label'],
    ['all', 'none'],
  ],
  'text behind the backdrop of a library’s dialog': [
    page(`<div id="root" aria-hidden="true" inert><h1>Bakery</h1><p style="${PALE}">Rye</p><p>Spelt</p><img src="data:,"></div>
      <div style="position: fixed; inset: 0; background: #0009"></div>
      <div role="dialog" aria-label="Cookies" style="position: fixed; inset: 0 30% 50% 0; background: #fff"><button>Fine</button></div>`),
    ['color-contrast', 'image-alt'],
    ['all'],
  ],
  'pale text that is revealed on scroll': [revealed(`opacity: 0; ${PALE}`, ONCE), ['color-contrast'], ['all']],
  'black text that is faint until it is read': [revealed('opacity: 0.3; color: #000', ONCE), []],
  'pale text that hides again as it leaves': [
    revealed(`opacity: 0; transition: opacity 1s; ${PALE}`, WHILE_SEEN),
    ['color-contrast'],
    ['all'],
  ],
  'a link that is hidden from all as it leaves': [
    revealed(
      'visibility: hidden',
      `offer.innerHTML = '<a href="/part">Order</a>';
      new IntersectionObserver(([{ isIntersecting }]) => {
        offer.style.visibility = isIntersecting ? 'visible' : 'hidden';
        offer.ariaHidden = !isIntersecting;
      }).observe(offer)`,
    ),
    [],
  ],
  'an unused root in a page with no script': [bakery(`${UNNAMED}<div id="app"></div>`), ['button-name']],
  'black text that CSS fades in with the scroll': [
    revealed('animation: fade both; animation-timeline: view(); animation-range: entry', '') +
      '<style>@keyframes fade { from { opacity: 0.3 } }</style>',
    [],
  ],
  'a section that loads when it is near, and changes the address': [
    revealed(
      '',
      `new IntersectionObserver(async ([seen]) => {
        if (!seen.isIntersecting) return;
        history.replaceState(null, '', '/page/2');
        offer.innerHTML = await (await fetch('/part')).text();
      }).observe(offer)`,
    ),
    ['label'],
    ['all'],
  ],
  'a switch by ElementInternals with no name': [
    custom({ role: 'switch', ariaChecked: 'false' }),
    ['aria-toggle-field-name'],
    ['all'],
  ],
  'a button by ElementInternals with no name': [custom({ role: 'button' }), ['aria-command-name'], ['all']],
  'a switch that ElementInternals names': [custom({ role: 'switch', ariaChecked: 'false', ariaLabel: 'Oven' }), []],
  'a button by ElementInternals that its text names': [custom({ role: 'button' }, 'Bake'), []],
  'a closed shadow root': [
    bakery(`<div id="card"></div><script>card.attachShadow({ mode: 'closed' }).innerHTML = '${UNNAMED}'</script>`),
    ['button-name'],
    ['all'],
  ],
  'a field named children': [bakery('<form><label>Children <input name="children" type="number"></label></form>'), []],
  'fields named after each property of a form': [
    bakery(`<form id="all">${UNNAMED}</form><script>
      const [form, names] = [all, []];
      for (const name in document.createElement('form')) names.push(name);
      form.insertAdjacentHTML('beforeend', names.map((name) => '<input type="hidden" name="' + name + '">').join(''))</script>`),
    ['button-name'],
  ],
  'elements named after properties of the document': [
    bakery(
      `<form name="title"></form><form name="scripts"></form><img name="body" src="data:,"><form name="documentElement"></form>`,
    ),
    ['image-alt'],
  ],
  'a library that extends and replaces built-ins': [
    bakery(`${UNNAMED}<script>
      Array.prototype.toJSON = Object.prototype.extend = () => 'mine';
      Array.from = Array.prototype.entries = JSON.stringify = window.eval = () => undefined;
      Element.prototype.matches = () => false</script>`),
    ['button-name'],
  ],
  'a script whose names are those of built-ins': [
    bakery(`<p style="${PALE}">Rye</p>${UNNAMED}<script>
      class Node {} const Set = 1; function Map() {} var JSON, Promise, innerWidth = 0;
      function getComputedStyle() { return { display: 'none', getPropertyValue: () => 'none' } }</script>`),
    ['button-name', 'color-contrast'],
  ],
  'content from a service worker': [
    later(`navigator.serviceWorker.register('/sw.js');
      navigator.serviceWorker.oncontrollerchange = async () => (order.innerHTML = await (await fetch('/api')).text())`),
    ['label'],
  ],
  'content from a worker': [later(`new Worker('/worker.js').onmessage = () => (${MOUNT})`), ['label']],
};

const url = await serve({
  ...Object.fromEntries(Object.values(cases).map(([html], index) => [`/${index}`, html])),
  '/part': '<input type="email">',
  '/worker.js': script('setTimeout(() => postMessage(1), 500)'),
  '/sw.js': script(`
    oninstall = (event) => event.waitUntil(new Promise((done) => setTimeout(done, 600)).then(() => skipWaiting()));
    onactivate = (event) => event.waitUntil(clients.claim());
    onfetch = (event) => event.request.url.endsWith('/api') && event.respondWith(new Response('<input type="email">'))`),
  '/feed': later(`new IntersectionObserver(([end]) => end.isIntersecting && order.insertAdjacentHTML('beforebegin',
    '<p style="height: 2000px">Loaf</p>')).observe(order)`),
  '/churn': later(`setInterval(() => (${MOUNT}), 5)`),
  '/churn-with-frame': later(`setInterval(() => (${MOUNT}), 5)`) + '<iframe title="Note" srcdoc="Open"></iframe>',
});
const capture = await sharedBrowser(QUICK_BROWSER);

describe('the whole page is checked', { concurrency: true }, () => {
  for (const [index, [title, [, rules, hiddenFromAxe]]] of Object.entries(cases).entries()) {
    test(`${title}: ${rules.join(', ') || 'clean'}`, async () => {
      const result = await capture(`${url}/${index}`, { inventory: true });
      const undecided = result.findings.filter(({ review }) => review).map(({ rule }) => rule);
      assert.deepEqual([result.notScanned, result.notes, failed(result).sort(), undecided], [undefined, [], rules, []]);
      for (const { element } of result.findings) {
        const { exposed, html, visible } = result.elements[element];
        assert.ok(exposed && (visible || html.startsWith('<img')), `${html} is in reach, as a verdict needs it to be`);
      }
      assert.doesNotMatch(JSON.stringify(result), /cora-aside/);
      const parts = result.findings.map(({ element }) => result.elements[element].hiddenFromAxe ?? 'none');
      assert.deepEqual([...new Set(parts)].sort(), hiddenFromAxe ?? (rules.length > 0 ? ['none'] : []));
    });
  }

  test('a feed with no end is scanned as far as three rounds load it, and says so', async () => {
    const { notes, gaps } = await capture(`${url}/feed`);
    assert.match(notes.join(), /^The page grows each time/);
    assert.deepEqual(gaps, []);
  });

  for (const path of ['/churn', '/churn-with-frame']) {
    test(`${path}: an element that is replaced after the audit is still the finding’s`, async () => {
      const { findings, elements } = await capture(url + path);
      assert.deepEqual(
        findings.filter(({ review }) => !review).map(({ rule, element }) => [rule, elements[element].tag]),
        [['axe/label', 'input']],
      );
    });
  }
});

test('the focus guards of a dialog that is open on load are for review, as they are in that state', async () => {
  const app = await serve({
    '/': page(`<span tabindex="0" aria-hidden="true"></span><div aria-hidden="true"><h1>Bakery</h1><img src="data:,"></div>
      <div role="dialog" aria-modal="true" aria-label="Cookies"><button>Fine</button></div>`),
  });
  const { findings, ran } = await capture(`${app}/`);
  assert.deepEqual(
    findings.map(({ rule, review }) => [rule, review]),
    [
      ['axe/aria-hidden-focus', true],
      ['axe/image-alt', false],
    ],
  );
  assert.ok(ran.includes('axe/aria-hidden-focus'));
});
