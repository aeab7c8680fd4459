import assert from 'node:assert/strict';
import { test } from 'node:test';

import { PLAIN_RULES } from '../support/rules.mjs';
import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { failed, page, serve, sharedBrowser, UNNAMED } from '../support/site.mjs';

let colour = '#aaa';
const other = await serve({ '/': page('<img src="data:,">') });
const url = await serve({
  '/inner': page(UNNAMED),
  '/refuses': (_, response) => response.writeHead(200, { 'x-frame-options': 'deny' }).end(page(UNNAMED)),
  '/frames': page(`
    <iframe id="other" title="Other" src="${other.replace('127.0.0.1', 'localhost')}/"></iframe>
    <iframe id="sandboxed" title="Sandboxed" sandbox srcdoc="<input>"></iframe>
    <iframe id="refused" title="Refused" src="/refuses"></iframe>
    <div style="height: 20000px"></div>
    <iframe id="lazy" title="Lazy" loading="lazy" src="/inner"></iframe>`),
  '/shadow': page(`<tea-card></tea-card><script>
    document.querySelector('tea-card').attachShadow({ mode: 'open' }).innerHTML = '${UNNAMED}<p><a href="/inner">More</a></p>'</script>`),
  '/strict': (_, response) =>
    response
      .writeHead(200, { 'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'" })
      .end(page('<img src="data:,">')),
  '/alert': page(`<script>alert('Hello'); confirm('Sure?'); onbeforeunload = () => 'Stay'</script>${UNNAMED}`),
  '/loader': page(`<script>window.define = () => { throw 1 }; define.amd = true; window.axe = 1</script>${UNNAMED}`),
  '/dialog':
    page(`<label>Name <input></label><button id="edit" onclick="setTimeout(() => box.showModal(), 300)">Edit</button>
    <dialog id="box" aria-label="Edit">${UNNAMED}</dialog>`),
  '/narrow': page(`<h1>Menu</h1>${UNNAMED}`, '<style>@media (min-width: 600px) { button { display: none } }</style>'),
  '/targets': page(
    '<button>a</button><button>b</button>',
    '<style>button { width: 9px; height: 9px; padding: 0 }</style>',
  ),
  '/undecided': page('<p style="background-image: linear-gradient(#fff, #000)">Tea</p>'),
  '/mixed': page(`<h1>Tea</h1><h3>Green</h3><img src="data:,"><div id="chat">${UNNAMED}</div>`),
  '/states': page(`<ul><li><button id="plain">Save</button></li></ul><button id="hidden" hidden>Save</button>
    <button id="muted" aria-hidden="true" tabindex="-1">Save</button><button id="off" disabled>Save</button>
    <button id="clear" style="opacity: 0">Save</button><button id="away" style="position: absolute; left: -9999px">Save</button>`),
  '/links': page(
    `<a href="/a">A</a> <a href="/a">Again</a> <a href="${other}">Out</a> <a href="/b" download>B</a>${UNNAMED}`,
  ),
  '/cached': page('<p>Tea</p>', '<link rel="stylesheet" href="/cached.css">'),
  '/cached.css': (_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/css', 'cache-control': 'max-age=3600' })
      .end(`p { color: ${colour} }`),
});
const capture = await sharedBrowser(QUICK_BROWSER);

test('frames are scanned, and one that did not load is named', async () => {
  const result = await capture(`${url}/frames`);
  assert.equal(result.notScanned, undefined);
  const found = result.findings
    .filter(({ review }) => !review)
    .map(({ rule, path, element }) => {
      const { tag, position } = result.elements[element];
      return [rule, path, tag, position];
    });
  assert.deepEqual(found, [
    ['axe/image-alt', ['#other'], 'img', '1/0>1/0'],
    ['axe/label', ['#sandboxed'], 'input', '1/1>1/0'],
    ['axe/button-name', ['#lazy'], 'button', '1/4>1/0'],
  ]);
  assert.deepEqual(result.notes, ['Skipped 1 frame that did not load or answer: /refuses']);
});

test('an open shadow root is scanned', async () => {
  const { findings, elements, links } = await capture(`${url}/shadow`);
  assert.deepEqual(
    findings.map(({ rule, path, selector }) => [rule, path, selector]),
    [['axe/button-name', ['tea-card'], 'button']],
  );
  assert.equal(elements[elements[findings[0].element].parent].tag, 'tea-card');
  assert.deepEqual(links, [{ url: `${url}/inner`, text: 'More', acts: false }]);
});

for (const [path, rules] of Object.entries({
  '/strict': ['image-alt'],
  '/alert': ['button-name'],
  '/loader': ['button-name'],
  '/targets': ['target-size', 'target-size'],
})) {
  test(`${path} fails ${rules[0]}`, async () => assert.deepEqual(failed(await capture(url + path)), rules));
}

test('steps open a dialog', async () => {
  assert.deepEqual(failed(await capture(`${url}/dialog`)), []);
  const steps = [{ fill: 'input', value: 'Assam' }, { click: '#edit' }, { waitFor: 'dialog' }];
  assert.deepEqual(failed(await capture(`${url}/dialog`, { steps })), ['button-name']);
});

test('a viewport holds for its own page only', async () => {
  assert.deepEqual(failed(await capture(`${url}/narrow`, { viewport: { width: 375, height: 667 } })), ['button-name']);
  assert.deepEqual(failed(await capture(`${url}/narrow`)), []);
});

test('what axe cannot decide is for review', async () => {
  const { findings } = await capture(`${url}/undecided`);
  assert.deepEqual(
    findings.map(({ rule, review }) => [rule, review]),
    [['axe/color-contrast', true]],
  );
});

test('the config switches rules and ignores parts', async () => {
  assert.deepEqual(failed(await capture(`${url}/mixed`)), ['button-name', 'image-alt']);
  const config = { rules: { ...PLAIN_RULES, 'axe/image-alt': 'off', 'axe/heading-order': 'warn' }, ignore: ['#chat'] };
  assert.deepEqual(failed(await capture(`${url}/mixed`, { config })), ['heading-order']);
});

test('an unknown rule or a bad selector is an error', async () => {
  const refused = (config, message) =>
    assert.rejects(capture(`${url}/mixed`, { config }), { name: 'CoraError', message });
  await refused({ rules: { 'color-contrast': 'off' } }, /Did you mean "axe\/color-contrast"\?/);
  await refused({ ignore: ['#chat >'] }, /"#chat >", which is not a CSS selector/);
});

test('an inventory tells what each element is to its users', async () => {
  const { elements } = await capture(`${url}/states`, { inventory: true });
  const states = ['visible', 'exposed', 'focusable', 'disabled', 'repeated'];
  const buttons = elements.filter(({ tag }) => tag === 'button');
  assert.deepEqual(
    Object.fromEntries(buttons.map((each) => [each.attributes.id, states.filter((state) => each[state]).join(' ')])),
    {
      plain: 'visible exposed focusable repeated',
      hidden: '',
      muted: 'visible',
      off: 'visible exposed disabled',
      clear: 'exposed focusable',
      away: 'exposed focusable',
    },
  );
  assert.deepEqual([buttons[0].role, buttons[0].name], ['button', 'Save']);
});

test('without an audit, a capture has only the links of its own origin', async () => {
  const { links, findings } = await capture(`${url}/links`, { audit: false });
  assert.deepEqual([links, findings], [[{ url: `${url}/a`, text: 'A', acts: false }], []]);
});

test('a screenshot shows enough around its element', async () => {
  const { findings } = await capture(`${url}/inner`, { screenshots: () => [0] });
  const image = Buffer.from(findings[0].evidence.screenshot, 'base64');
  assert.deepEqual([image.toString('latin1', 1, 4), image.readUInt32BE(16), image.readUInt32BE(20)], ['PNG', 560, 260]);
});

test('an edit shows, though the server lets the browser keep the file', async () => {
  assert.deepEqual(failed(await capture(`${url}/cached`)), ['color-contrast']);
  colour = '#000';
  assert.deepEqual(failed(await capture(`${url}/cached`)), []);
});
