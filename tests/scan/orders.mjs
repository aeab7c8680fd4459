// One small app, written once in a neutral form and then as React, Vue or Svelte, so that each edit is tried on all.
import { rmSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { project } from '../support/project.mjs';
import { freePort } from '../support/shop.mjs';

export const ICON = '<svg width="16" height="16" aria-hidden="true"><circle cx="8" cy="8" r="6" /></svg>';
export const CLOSE = `<button type="button" class="close">${ICON}</button>`;
export const PHOTO = '<img src="/tea.svg" width="40" height="40" />';
export const ROW_BUTTON = '<IconButton icon="trash" />';

/** Each component's markup. `<each>` repeats for the rows, and `{name}` is a binding. */
const ORIGINAL = {
  rows: Array.from({ length: 20 }, (_, index) => `Order ${index + 1}`),
  idShift: 0,
  components: {
    App: '<main>\n<h1>Shop</h1>\n<Orders />\n</main>',
    Orders: [
      '<section>',
      CLOSE,
      '<button type="button">Export</button>',
      PHOTO,
      '<ul>',
      '<each><li>',
      '<span>{row}</span>',
      ROW_BUTTON,
      '</li></each>',
      '</ul>',
      '</section>',
    ].join('\n'),
    IconButton: `<button type="button" id={id} class="icon" data-icon={icon} aria-label={label}>${ICON}</button>`,
  },
};

const FRAMEWORKS = {
  react: {
    extension: 'jsx',
    plugins: 'process.env.CORA_SOURCE_STAMPS && cora()',
    imports: '',
    mount: `import { createRoot } from 'react-dom/client';
      createRoot(document.getElementById('root')).render(<App />);`,
    component: (script, markup) =>
      `import { useId } from 'react';\n${script.imports}\nexport default function Component({ icon, label }) {\n` +
      `${script.ids('useId()')}\nreturn (\n` +
      markup
        .replaceAll(' class=', ' className=')
        .replaceAll(' tabindex=', ' tabIndex=')
        .replace('<each><li>', '{rows.map((row) => <li key={row}>')
        .replace('</each>', ')}') +
      '\n);\n}\n',
  },
  vue: {
    extension: 'vue',
    plugins: 'cora(), vue()',
    imports: `import vue from '@vitejs/plugin-vue';`,
    mount: `import { createApp } from 'vue'; createApp(App).mount('#root');`,
    component: (script, markup) =>
      `<script setup>\nimport { useId } from 'vue';\n${script.imports}\ndefineProps(['icon', 'label']);\n` +
      `${script.ids('useId()')}\n</script>\n<template>\n` +
      markup
        .replace(/ ([\w-]+)=\{(\w+)\}/g, ' :$1="$2"')
        .replace('{row}', '{{ row }}')
        .replace('<each><li>', '<li v-for="row in rows" :key="row">')
        .replace('</each>', '') +
      '\n</template>\n',
  },
  svelte: {
    extension: 'svelte',
    plugins: 'process.env.CORA_SOURCE_STAMPS && cora(), svelte({ configFile: false, onwarn() {} })',
    imports: `import { svelte } from '@sveltejs/vite-plugin-svelte';`,
    mount: `import { mount } from 'svelte'; mount(App, { target: document.getElementById('root') });`,
    component: (script, markup) =>
      `<script>\n${script.imports}\nconst { icon, label } = $props();\nconst id = 'c' + Math.random();\n</script>\n` +
      `${markup.replace('<each>', '{#each rows as row}').replace('</each>', '{/each}')}\n`,
  },
};

export const FRAMEWORK_NAMES = Object.keys(FRAMEWORKS);

/** The app, with `edit(...changes)`, which rewrites it as the original with just those changes. */
export async function ordersApp(name) {
  const framework = FRAMEWORKS[name];
  const port = await freePort();
  const app = project({
    'package.json': { type: 'module' },
    'cora.config.json': {
      baseUrl: `http://127.0.0.1:${port}`,
      targets: ['/'],
      server: { command: `node node_modules/vite/bin/vite.js --host 127.0.0.1 --port ${port} --strictPort` },
      fixer: { attempts: 100 },
    },
    'vite.config.js': `import cora from '@vispero/cora/vite'; ${framework.imports}
      export default { esbuild: { jsx: 'automatic' }, server: { hmr: false }, plugins: [${framework.plugins}] };`,
    'index.html': `<!doctype html><html lang="en"><head><title>Shop</title>
      <style>button, .box { min-width: 32px; min-height: 32px } .gone { display: none } .faint { color: #bbb }</style>
      </head><body><div id="root"></div><script type="module" src="/src/main.jsx"></script></body></html>`,
    'public/tea.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="30" /></svg>',
    'src/main.jsx': `import App from './App.${framework.extension}';\n${framework.mount}`,
  });
  app.usePackagesOf('tests/packages/setup').installCora();

  let written = {};
  async function edit(...changes) {
    const files = sourcesAfter(name, changes);
    for (const [file, text] of Object.entries(files)) if (written[file] !== text) app.write(file, text);
    for (const file of Object.keys(written)) if (!files[file]) rmSync(app.path(file));
    written = files;
    // Vite's watcher has to see the change before the page is asked for.
    await sleep(150);
  }
  await edit();
  const lineOf = (component, text) => {
    const file = `src/${component}.${framework.extension}`;
    return `${file}:${
      app
        .read(file)
        .split('\n')
        .findLastIndex((line) => line.includes(text)) + 1
    }`;
  };
  return Object.assign(app, { port, edit, lineOf });
}

export function sourcesAfter(name, changes) {
  const state = structuredClone(ORIGINAL);
  for (const change of changes) change(state);
  return sources(FRAMEWORKS[name], state);
}

/** A change of one component's markup. */
export const replace = (component, from, to) => (state) => {
  if (!state.components[component].includes(from)) throw new Error(`${component} has no ${from}`);
  state.components[component] = state.components[component].replace(from, to);
};

function sources({ extension, component }, { rows, idShift, components }) {
  const files = { 'src/rows.js': `export const rows = ${JSON.stringify(rows)};` };
  for (const [path, markup] of Object.entries(components)) {
    const from = (file) => `./${posix.relative(dirname(path), file)}`;
    const used = Object.keys(components).filter((other) => markup.includes(`<${posix.basename(other)} `));
    const imports = used.map((other) => `import ${posix.basename(other)} from '${from(other)}.${extension}';`);
    const script = {
      imports: [...imports, `import { rows } from '${from('rows.js')}';`].join('\n'),
      ids: (call) => `${`${call};\n`.repeat(idShift)}const id = ${call};`,
    };
    files[`src/${path}.${extension}`] = component(script, markup);
  }
  return files;
}
