// Which states a scan opens, what it calls them, and what it says of the rest.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { scanHere } from '../support/scan.mjs';
import { page, serve, UNNAMED } from '../support/site.mjs';
import { slowTest } from '../support/slow.mjs';
import { exploredApp, found, left, opened } from './support.mjs';

const BIG = '<style>button, summary, a { min-width: 28px; min-height: 28px }</style>';
const row = (name, look) => `<tr class="${look}"><td>${name}</td><td>
  <button class="${look}" aria-label="More for ${name}" aria-expanded="false" onclick="toggle(this)">…</button></td></tr>`;
const orders = (names, look) =>
  page(`<main><h1>Orders</h1>
    <div role="tablist"><button role="tab" aria-selected="true" onclick="pick(this)">Open</button>
      <button role="tab" aria-selected="false" onclick="pick(this)">Paid</button></div>
    <div role="tabpanel" id="Open">None</div><div role="tabpanel" id="Paid" hidden>${UNNAMED}</div>
    <table><tbody>${names.map((name) => row(name, look)).join('')}</tbody></table>
    <div id="actions" hidden><button onclick="box.showModal()">Edit order</button></div>
    <dialog id="box" aria-label="Edit"><input><button onclick="third.hidden = false">Advanced</button><p id="third" hidden>Deep</p></dialog>
    <button onclick="history.pushState(null, '', '/next'); document.querySelector('h1').outerHTML = '<h2>Next</h2>'">Next</button>
    </main><script>
      function toggle(button) { button.ariaExpanded = !(actions.hidden = !actions.hidden) }
      function pick(tab) {
        for (const each of tab.parentNode.children) window[each.textContent].hidden = (each.ariaSelected = each === tab) === false;
      }
    </script>`);

test('states are named after their openers, whatever the rows and classes, and their steps lead to them', async () => {
  const routes = { '/orders': orders(['Ada Lovelace'], 'row') };
  const app = exploredApp({ baseUrl: await serve(routes), targets: ['/orders'] }, ['axe/button-name', 'axe/label']);
  const first = await scanHere(app);
  assert.deepEqual(opened(first), ['/orders › Paid tab', '/orders › More', '/orders › More › Edit order']);
  assert.deepEqual(found(first), ['axe/button-name /orders › Paid tab', 'axe/label /orders › More › Edit order']);
  assert.deepEqual(first.issues.find(({ rule }) => rule === 'axe/label').steps, ['Click "More"', 'Click "Edit order"']);
  assert.equal(
    first.coverage.summary,
    'Coverage: 1 of 1 route; 3 states opened; 1 left (/orders › More › Edit order › Advanced: it is past the limit of 2 clicks in a row).',
  );

  routes['/orders'] = orders(['Grace Hopper', 'Ada Lovelace', 'Alan Turing'], 'line');
  const second = await scanHere(app);
  assert.deepEqual(
    [second.coverage, second.issues.map(({ id }) => id)],
    [first.coverage, first.issues.map(({ id }) => id)],
  );

  const config = JSON.parse(app.read('cora.config.json'));
  const targets = first.coverage.states.opened.map(({ steps }) => ({ path: '/orders', steps }));
  app.write('cora.config.json', { ...config, explore: false, targets });
  const bySteps = await scanHere(app);
  assert.equal(bySteps.exitCode, 1);
  assert.match(
    found(bySteps).join('\n'),
    /^axe\/button-name \/orders \(click .*"Paid".*\)\naxe\/label \/orders \(click .*"Edit order".*\)$/,
  );
  assert.match(bySteps.coverage.summary, /not opened, since `explore` is false/);
});

slowTest("the browser's own dialog, popover and disclosure give nothing", async () => {
  const baseUrl = await serve({
    '/': page(
      `<main><h1>Help</h1><button onclick="box.showModal()">Terms</button>
      <dialog id="box" aria-labelledby="title"><h2 id="title" style="position: absolute; top: -9999px">Terms</h2><form method="dialog"><button>Close</button></form></dialog>
      <button popovertarget="tip">Tax</button><div id="tip" popover>Prices include tax. <a href="/">About tax</a></div>
      <button popovertarget="all">Teas</button>
      <div id="all" popover style="width: 100vw; height: 100vh; border: 0; padding: 0"><a href="/?a">Sencha</a> <a href="/?b">Assam</a></div>
      <details><summary>Delivery</summary>Two days. <a href="/">Track it</a></details></main>`,
      BIG,
    ),
  });
  const result = await scanHere(exploredApp({ baseUrl, targets: ['/'] }, ['cora/*']));
  assert.deepEqual(opened(result).sort(), ['/ › Delivery', '/ › Tax', '/ › Teas', '/ › Terms']);
  assert.deepEqual([found(result), result.review, left(result)], [[], [], []]);
});

test('a narrow window and the dark scheme are seen on any app, and states only where that is allowed', async () => {
  const home = page(
    `<p class="muted">Three orders</p><p class="pale">Since May</p>
    <button><svg width="24" height="24"></svg><span class="wide">Print</span></button>
    <button class="narrow" onclick="drawer.hidden = false">Menu</button><nav id="drawer" hidden>${UNNAMED}</nav>`,
    `<style>
      .muted { color: #666 } .pale { color: #999; background: #fff }
      @media (min-width: 500px) { .narrow { display: none } } @media (max-width: 499px) { .wide { display: none } }
      @media (prefers-color-scheme: dark) { body { background: #111 } }
    </style>`,
  );
  const baseUrl = await serve({ '/': home });
  const scan = (config) =>
    scanHere(exploredApp({ baseUrl, targets: ['/'], ...config }, ['axe/button-name', 'axe/color-contrast']));
  const inViews = ['axe/button-name / › 320 px', 'axe/color-contrast /', 'axe/color-contrast / › dark scheme'];
  assert.deepEqual(found(await scan({})), [...inViews, 'axe/button-name / › 320 px › Menu'].sort());

  const signedIn = await scan({ baseUrl: baseUrl.replace('//', '//ada:hunter2hunter2@') });
  assert.deepEqual([found(signedIn), opened(signedIn)], [inViews, []]);
  assert.match(signedIn.coverage.summary, /remote or signed in \(`explore: true` opens them\)/);

  const inDark = await scan({ explore: false, targets: [{ path: '/', colorScheme: 'dark' }] });
  assert.deepEqual(
    [inDark.issues.map(({ contrast }) => contrast.background).sort(), inDark.pages[0].colorScheme],
    [['#111111', '#ffffff'], 'dark'],
  );
});

slowTest(
  'the dark scheme is entered by a switch or as the page loads, and styles that nothing turns on are no view',
  async () => {
    const themed = (body) =>
      page(`<p>Three orders</p><p>Since May</p>${body}`, '<style>p { color: #666 } .dark { background: #111 }</style>');
    const baseUrl = await serve({
      '/switch': themed(`<button onclick="document.body.classList.toggle('dark')">Theme</button>`),
      '/script': themed(
        `<script>if (matchMedia('(prefers-color-scheme: dark)').matches) document.body.className = 'dark'</script>`,
      ),
      '/never': themed(''),
      '/canvas': page(
        '<p style="color: light-dark(#444, #ccc)">Sold</p>',
        '<style>:root { color-scheme: light dark }</style>',
      ),
    });
    const result = await scanHere(
      exploredApp({ baseUrl, targets: ['/switch', '/script', '/never', '/canvas'] }, ['axe/color-contrast']),
    );
    assert.deepEqual([...new Set(result.issues.flatMap(({ states }) => states))].sort(), [
      '/script › dark scheme',
      '/switch › dark scheme',
    ]);
    assert.equal(result.coverage.views.dark, 3);
  },
);

test('a toast is scanned while it shows, after a click, a step or a load', async () => {
  const script = `<script>function toast() {
    setTimeout(() => { box.hidden = false; setTimeout(() => (box.hidden = true), 1500) }, 600) }</script>
    <div id="box" role="status" hidden>Copied ${UNNAMED}</div>`;
  const baseUrl = await serve({
    '/click': page(`<button onclick="toast()">Copy</button>${script}`),
    '/step': page(`<input aria-label="Code" onchange="toast()">${script}`),
    '/load': page(`<h1>Saved</h1>${script}<script>toast()</script>`),
  });
  const step = { path: '/step', name: 'code', steps: [{ fill: 'input', value: 'tea' }, { press: 'Enter' }] };
  const { issues } = await scanHere(exploredApp({ baseUrl, targets: ['/click', step, '/load'] }));
  assert.deepEqual(issues.flatMap(({ states }) => states).sort(), [
    '/click › Copy',
    '/load › toast',
    '/step (code) › toast',
  ]);
});

slowTest(
  'the items of a list that open different things are each tried, as is a link that only opens a dialog',
  async () => {
    const item = (id) => `<li><button onclick="show('${id}')">${id}</button></li>`;
    const baseUrl = await serve({
      '/': page(`<ul>${item('profile')}${item('billing')}</ul>
      <dialog id="profile" aria-label="Profile">Ada</dialog><dialog id="billing" aria-label="Billing"><input name="card"></dialog>
      <ul><li><details><summary>Post</summary>Free</details></li><li><details><summary>Returns</summary><input name="why"></details></li></ul>
      <a href="/edit" onclick="event.preventDefault(); show('edit')">Edit</a><dialog id="edit" aria-label="Edit"><input name="tea"></dialog>
      <form><p><input aria-label="City"><span id="lacks" hidden>Enter a city</span></p><button type="button" onclick="lacks.hidden = false">Go on</button></form>
      <script>const show = (id) => document.getElementById(id).showModal()</script>`),
    });
    const { issues, review } = await scanHere(
      exploredApp({ baseUrl, targets: ['/'] }, ['axe/label', 'cora/error-not-tied']),
    );
    assert.deepEqual(issues.map(({ openingTag }) => /"(\w+)"/.exec(openingTag)[1]).sort(), ['card', 'tea', 'why']);
    assert.deepEqual(
      review.map(({ states }) => states),
      [['/ › Go on']],
    );
  },
);

slowTest('a page that meets a limit says so', async () => {
  const names = Array.from({ length: 42 }, (_, at) => `Tea ${String.fromCharCode(97 + (at % 26), 97 + at / 26)}`);
  const baseUrl = await serve({ '/': page(names.map((name) => `<button>${name}</button>`).join('')) });
  const result = await scanHere(exploredApp({ baseUrl, targets: ['/'] }));
  assert.deepEqual(
    left(result),
    names.slice(40).map((name) => `/ › ${name}: it is past the limit of 40 openers on a page`),
  );
});
