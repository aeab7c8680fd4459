import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertStampsGive, chains, REACT, react19, serveApp, SVELTE, viteApp } from '../support/vite-apps.mjs';

test('React 19.0, which keeps no stacks, gives lines and callers', async (t) => {
  const app = viteApp('react', {
    config: `resolve: { alias: { react: 'react-19.0', 'react-dom': 'react-dom-19.0' } }`,
  });
  assert.deepEqual(chains(await (await serveApp(t, app))()), REACT);
});

test('React 18 gives lines and callers', async (t) => {
  assert.deepEqual(chains(await (await serveApp(t, viteApp('react')))()), REACT);
});

for (const [name, make, expected] of [
  ['React 19', () => react19({ stamps: true }), REACT],
  ['React 18', () => viteApp('react', { stamps: true }), REACT],
  ['Svelte', () => viteApp('svelte', { stamps: true }), SVELTE],
]) {
  test(`with the plugin, ${name}'s dev server and stamped build give the same`, (t) =>
    assertStampsGive(t, make(), expected));
}
