// Framework configs and imports, read by the real libraries. The pages are a build's: they name no source.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { project } from '../support/project.mjs';
import { page, serve } from '../support/site.mjs';
import { routes } from './support.mjs';

const BUTTON = '<button>Buy</button>';
const paths = (alias, folder) => ({ compilerOptions: { paths: { [`${alias}/*`]: [`${folder}/*`] } } });

/** Each app has one route that imports its `Button`, and one that does not. */
const next = (specifier, files) => ({
  'package.json': { dependencies: { next: '*' } },
  'app/page.jsx': '',
  'app/cart/page.jsx': `import { Button } from '${specifier}';`,
  'parts/Button.tsx': BUTTON,
  ...files,
});
const APPS = {
  'extends-list': next('ui/Button', {
    'tsconfig.json': '\uFEFF{ // shared\r\n "extends": ["./empty.json", "./base.json"], }',
    'empty.json': {},
    'base.json': paths('ui', './parts'),
  }),
  'extends-chain': next('ui/Button.js', {
    'jsconfig.json': { extends: './config/first' },
    'config/first.json': { extends: './second' },
    'config/second.json': paths('ui', '../parts'),
  }),
  'extends-package': next('ui/Button', {
    'tsconfig.json': { extends: '@teas/tsconfig/web.json' },
    'node_modules/@teas/tsconfig/package.json': {},
    'node_modules/@teas/tsconfig/web.json': paths('ui', '${configDir}/parts'),
  }),
  references: next('ui/Button', {
    'tsconfig.json': { files: [], references: [{ path: './tsconfig.app.json' }] },
    'tsconfig.app.json': paths('ui', './parts'),
  }),
  'next-config': next('../../parts/Button', {
    'next.config.ts': `const images = { basePath: '/images' }; /* basePath: '/old' */
      const shared = { 'basePath': \`/shop\` };
      const config = { images, ...shared } satisfies NextConfig;
      export default async () => (process.env.CI ? withMDX({})(config) : config);`,
  }),
  'kit-in-vite': {
    'package.json': { devDependencies: { '@sveltejs/kit': '*' }, imports: { '#lib/*': './parts/*' } },
    'vite.config.js': `export default defineConfig({ plugins: [sveltekit({ files: { routes: 'src/screens' } })] });`,
    'src/screens/+page.svelte': '',
    'src/screens/cart/+page.svelte': `<script>import Button from '#lib/Button.svelte';</script>`,
    'parts/Button.svelte': BUTTON,
  },
  'nuxt-layout': {
    'nuxt.config.ts': `export default defineNuxtConfig({ auth: { baseURL: '/api' }, "srcDir": 'web' });`,
    'web/pages/index.vue': '',
    'web/pages/cart.vue': `<script setup lang="ts">definePageMeta({ 'layout': 'till' });</script>`,
    'web/layouts/till.vue': `<script setup>import Button from '../../parts/Button.vue';</script>`,
    'parts/Button.vue': BUTTON,
  },
};

const baseUrl = await serve(
  Object.fromEntries(['/', '/cart', '/shop', '/shop/cart'].map((path) => [path, page(BUTTON)])),
);
const repository = project({ 'cora.config.json': { projects: Object.keys(APPS) } });
const mcp = await connect(repository);
after(mcp.close);

for (const [name, files] of Object.entries(APPS)) {
  for (const [file, content] of Object.entries({ ...files, 'cora.config.json': { baseUrl } }))
    repository.write(`${name}/${file}`, content);
}

for (const [name, files] of Object.entries(APPS)) {
  test(`${name}: a file leads to the route that imports it`, async () => {
    const button = Object.keys(files).find((file) => file.startsWith('parts/'));
    const result = await mcp.scan({ files: [`${name}/${button}`] });
    assert.deepEqual([routes(result), result.unrendered], [[name === 'next-config' ? '/shop/cart' : '/cart'], []]);
    assert.doesNotMatch(result.notes.join('\n'), /cannot tell which pages/);
  });
}
