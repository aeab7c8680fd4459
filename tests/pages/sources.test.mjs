import assert from 'node:assert/strict';
import { test } from 'node:test';

import { slowTest } from '../support/slow.mjs';
import {
  assertStampsGive,
  build,
  captureBuild,
  chains,
  REACT,
  react19,
  serveApp,
  SVELTE,
  viteApp,
} from '../support/vite-apps.mjs';

const VUE = {
  'axe/button-name': ['src/IconButton.vue:2 button', 'src/App.vue:8 IconButton'],
  'axe/color-contrast': ['src/App.vue:11 p'],
  'axe/link-name': ['src/App.vue:10 RouterLink'],
};

const contrastOf = ({ findings }) => findings.find(({ contrast }) => contrast).contrast;

test('React 19 gives lines, callers, files and the CSS of a contrast issue', async (t) => {
  const app = react19();
  const scan = await serveApp(t, app);
  const result = await scan();
  assert.deepEqual(chains(result), REACT);
  assert.deepEqual(result.rendered, ['src/App.jsx', 'src/Card.jsx', 'src/IconButton.jsx', 'src/main.jsx']);
  assert.deepEqual(result.styles, ['src/app.css', 'src/tokens.css']);
  assert.deepEqual(contrastOf(result), {
    foreground: '#aaaaaa',
    background: '#ffffff',
    ratio: 2.32,
    required: 4.5,
    suggestion: '#767676',
    rule: { name: '.price', file: 'src/app.css', line: 15 },
    property: { name: '--muted', file: 'src/tokens.css', line: 3 },
  });

  await t.test('past the number of elements at which React stops keeping stacks', async () => {
    assert.deepEqual(chains(await scan('/?rows=10500')), REACT);
  });
  await t.test('after an edit, saved with CRLF and a byte order mark', async () => {
    app.write(
      'src/IconButton.jsx',
      `\uFEFF// One more line.\n${app.read('src/IconButton.jsx')}`.replaceAll('\n', '\r\n'),
    );
    assert.equal(chains(await scan())['axe/button-name'][0], 'src/IconButton.jsx:6 button');
  });
  await t.test("and Vite's error overlay is not scanned", async () => {
    app.write('src/Card.jsx', 'export const Card = () => <section>;');
    assert.match((await scan()).notScanned, /^the dev server shows an error: .*Card\.jsx/);
  });
});

test('Vue without the plugin gives the same lines as with it', async (t) => {
  const result = await (await serveApp(t, viteApp('vue')))();
  assert.deepEqual(chains(result), VUE);
  assert.deepEqual([contrastOf(result).rule.file, contrastOf(result).rule.line], ['src/App.vue', 23]);
});

test('Svelte gives lines and callers', async (t) => {
  const result = await (await serveApp(t, viteApp('svelte')))();
  assert.deepEqual(chains(result), SVELTE);
  assert.deepEqual([contrastOf(result).rule.file, contrastOf(result).rule.line], ['src/Orders.svelte', 13]);
});

slowTest("with the plugin, Vue's dev server and stamped build give the same", (t) =>
  assertStampsGive(t, viteApp('vue', { stamps: true }), VUE),
);

slowTest('an ordinary build holds no stamp, and its sources are unknown', async () => {
  const app = react19({ stamps: true });
  assert.doesNotMatch(await build(app), /__cora|App\.jsx/);
  assert.deepEqual(Object.values(chains(await captureBuild(app))), [[], [], []]);
});
