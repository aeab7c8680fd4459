import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { freePort } from '../support/shop.mjs';
import { serveBuild, sharedBrowser, sitesOf } from '../support/site.mjs';
import { startServer } from '../support/dev-server.mjs';

const PLUGINS = {
  react: `import framework from '@vitejs/plugin-react';`,
  vue: `import framework from '@vitejs/plugin-vue';`,
  svelte: `import { svelte as framework } from '@sveltejs/vite-plugin-svelte';`,
};
const MODULES = join(REPOSITORY, 'tests/packages/sources/node_modules');
const REACT = {
  'axe/button-name': ['src/IconButton.jsx:5 button', 'src/App.jsx:15 IconButton', 'src/main.jsx:6 App'],
  'axe/color-contrast': ['src/App.jsx:18 p', 'src/main.jsx:6 App'],
  'axe/link-name': ['src/App.jsx:17 Link', 'src/main.jsx:6 App'],
};
const VUE = {
  'axe/button-name': ['src/IconButton.vue:2 button', 'src/App.vue:8 IconButton'],
  'axe/color-contrast': ['src/App.vue:11 p'],
  'axe/link-name': ['src/App.vue:10 RouterLink'],
};
const SVELTE = {
  'axe/button-name': ['src/IconButton.svelte:2 button', 'src/Orders.svelte:7 IconButton', 'src/App.svelte:6 Orders'],
  'axe/color-contrast': ['src/Orders.svelte:9 p', 'src/App.svelte:6 Orders'],
};

const capture = await sharedBrowser(QUICK_BROWSER);

function viteApp(name, { stamps = false, packages = 'tests/packages/sources', config = '' } = {}) {
  const app = project({
    'package.json': { type: 'module' },
    'vite.config.js': `${PLUGINS[name]} import stamps from '@vispero/cora/vite';
      export default { plugins: [framework(), ${stamps ? 'stamps()' : ''}], ${config} };`,
  });
  cpSync(join(REPOSITORY, 'tests/fixtures/sources', name), app.root, { recursive: true });
  return app.usePackagesOf(packages).installCora();
}

/** Gives a function that captures a path of the app. */
async function serveApp(t, app) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  await startServer(t, app, url, ['vite', 'dev', '--host', '127.0.0.1', '--port', port, '--strictPort']);
  return async (path = '/') => capture(url + path, { root: app.root });
}

const captureBuild = async (app) => capture(await serveBuild(app), { root: app.root });

async function build(app, env) {
  const { code, stderr } = await app.run(app.path('node_modules/.bin/vite'), ['build'], { env });
  assert.equal(code, 0, stderr);
  const assets = app.path('dist/assets');
  return readdirSync(assets)
    .map((name) => readFileSync(join(assets, name), 'utf8'))
    .join('');
}

function chains(result) {
  assert.deepEqual([result.notScanned, result.notes], [undefined, []]);
  const failures = result.findings.filter(({ review }) => !review);
  return Object.fromEntries(failures.map((finding) => [finding.rule, sitesOf(result, finding)]));
}

const contrastOf = ({ findings }) => findings.find(({ contrast }) => contrast).contrast;

function react19(options) {
  const app = viteApp('react', {
    packages: 'examples/shop',
    ...options,
    config: `resolve: { dedupe: ['react', 'react-dom'] }`,
  });
  app.link('node_modules/react-router-dom', join(MODULES, 'react-router-dom'));
  return app;
}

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

test('React 19.0, which keeps no stacks, gives lines and callers', async (t) => {
  const app = viteApp('react', {
    config: `resolve: { alias: { react: 'react-19.0', 'react-dom': 'react-dom-19.0' } }`,
  });
  assert.deepEqual(chains(await (await serveApp(t, app))()), REACT);
});

test('React 18 gives lines and callers', async (t) => {
  assert.deepEqual(chains(await (await serveApp(t, viteApp('react')))()), REACT);
});

test('Vue without the plugin gives files, and no lines', async (t) => {
  const result = await (await serveApp(t, viteApp('vue')))();
  assert.deepEqual(chains(result), JSON.parse(JSON.stringify(VUE).replace(/:\d+/g, '')));
  assert.deepEqual([contrastOf(result).rule.file, contrastOf(result).rule.line], ['src/App.vue', 23]);
});

test('Svelte gives lines and callers', async (t) => {
  const result = await (await serveApp(t, viteApp('svelte')))();
  assert.deepEqual(chains(result), SVELTE);
  assert.deepEqual([contrastOf(result).rule.file, contrastOf(result).rule.line], ['src/Orders.svelte', 13]);
});

for (const [name, make, expected] of [
  ['React 19', () => react19({ stamps: true }), REACT],
  ['React 18', () => viteApp('react', { stamps: true }), REACT],
  ['Vue', () => viteApp('vue', { stamps: true }), VUE],
  ['Svelte', () => viteApp('svelte', { stamps: true }), SVELTE],
]) {
  test(`with the plugin, ${name}'s dev server and stamped build give the same`, async (t) => {
    const app = make();
    assert.deepEqual(chains(await (await serveApp(t, app))()), expected);
    await build(app, { CORA_SOURCE_STAMPS: '1' });
    assert.deepEqual(chains(await captureBuild(app)), expected);
  });
}

test('an ordinary build holds no stamp, and its sources are unknown', async () => {
  const app = react19({ stamps: true });
  assert.doesNotMatch(await build(app), /__cora|App\.jsx/);
  assert.deepEqual(Object.values(chains(await captureBuild(app))), [[], [], []]);
});
