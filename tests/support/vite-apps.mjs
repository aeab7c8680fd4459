// The apps of `tests/fixtures/sources`, and the sources of their issues. Importing it gives a test file its browser.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { startServer } from './dev-server.mjs';
import { QUICK_BROWSER } from './installed-browser.mjs';
import { REPOSITORY } from './package.mjs';
import { project } from './project.mjs';
import { freePort } from './shop.mjs';
import { serveBuild, sharedBrowser, sitesOf } from './site.mjs';

const PLUGINS = {
  react: `import framework from '@vitejs/plugin-react';`,
  vue: `import framework from '@vitejs/plugin-vue';`,
  svelte: `import { svelte as framework } from '@sveltejs/vite-plugin-svelte';`,
};
const MODULES = join(REPOSITORY, 'tests/packages/sources/node_modules');
export const REACT = {
  'axe/button-name': ['src/IconButton.jsx:5 button', 'src/App.jsx:15 IconButton', 'src/main.jsx:6 App'],
  'axe/color-contrast': ['src/App.jsx:18 p', 'src/main.jsx:6 App'],
  'axe/link-name': ['src/App.jsx:17 Link', 'src/main.jsx:6 App'],
};

export const SVELTE = {
  'axe/button-name': ['src/IconButton.svelte:2 button', 'src/Orders.svelte:7 IconButton', 'src/App.svelte:6 Orders'],
  'axe/color-contrast': ['src/Orders.svelte:9 p', 'src/App.svelte:6 Orders'],
};

const capture = await sharedBrowser(QUICK_BROWSER);

export function viteApp(name, { stamps = false, packages = 'tests/packages/sources', config = '' } = {}) {
  const app = project({
    'package.json': { type: 'module' },
    'vite.config.js': `${PLUGINS[name]} import stamps from '@vispero/cora/vite';
      export default { plugins: [framework(), ${stamps ? 'stamps()' : ''}], ${config} };`,
  });
  cpSync(join(REPOSITORY, 'tests/fixtures/sources', name), app.root, { recursive: true });
  return app.usePackagesOf(packages).installCora();
}

/** Gives a function that captures a path of the app. */
export async function serveApp(t, app) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  await startServer(t, app, url, ['vite', 'dev', '--host', '127.0.0.1', '--port', port, '--strictPort']);
  return async (path = '/') => capture(url + path, { root: app.root });
}

export const captureBuild = async (app) => capture(await serveBuild(app), { root: app.root });

export async function build(app, env) {
  const { code, stderr } = await app.run(app.path('node_modules/.bin/vite'), ['build'], { env });
  assert.equal(code, 0, stderr);
  const assets = app.path('dist/assets');
  return readdirSync(assets)
    .map((name) => readFileSync(join(assets, name), 'utf8'))
    .join('');
}

export function chains(result) {
  assert.deepEqual([result.notScanned, result.notes], [undefined, []]);
  const failures = result.findings.filter(({ review }) => !review);
  return Object.fromEntries(failures.map((finding) => [finding.rule, sitesOf(result, finding)]));
}

export function react19(options) {
  const app = viteApp('react', {
    packages: 'examples/shop',
    ...options,
    config: `resolve: { dedupe: ['react', 'react-dom'] }`,
  });
  app.link('node_modules/react-router-dom', join(MODULES, 'react-router-dom'));
  return app;
}

export async function assertStampsGive(t, app, expected) {
  assert.deepEqual(chains(await (await serveApp(t, app))()), expected);
  await build(app, { CORA_SOURCE_STAMPS: '1' });
  assert.deepEqual(chains(await captureBuild(app)), expected);
}
