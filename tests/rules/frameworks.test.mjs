// Each framework keeps its handlers elsewhere. The same controls, written in each, get the same verdicts.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';

import { build } from 'esbuild';

import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { REPOSITORY } from '../support/package.mjs';
import { page, serve, sharedBrowser } from '../support/site.mjs';

const PACKAGES = join(REPOSITORY, 'tests/packages/sources');
const { compile } = createRequire(join(PACKAGES, 'package.json'))('svelte/compiler');

/** `click` and `key` write a handler's attribute, and `stop` one that only stops a click, and `forward` a library's. */
const controls = ({ click, key, stop, forward, tabIndex = 'tabindex' }) => `<main>
  <div id="card" ${click('pick(1)')}>Invoice 1</div>
  <table><tbody>
    <tr><th id="header" ${click('pick(2)')}>Amount</th><th ${click('pick(3)')}><button>Date</button></th></tr>
    <tr ${click('pick(4)')}><td><a href="/4">Invoice 4</a></td><td ${stop}>Paid</td></tr>
  </tbody></table>
  <span ${forward}>A library's tag, with no handler of the app's</span>
  <a id="anchor" ${click('pick(5)')}>Next</a>
  <div id="deaf" role="button" ${tabIndex}="0" ${click('pick(6)')}>Archive</div>
  <p role="button" ${tabIndex}="0" ${click('pick(7)')} ${key}>Export</p>
</main>`;
const ON_KEY = `['Enter', ' '].includes(event.key) && pick(7)`;
const PICK = `const pick = (id) => fetch('/picked/' + id);`;

const SOURCES = {
  React: `import { createRoot } from 'react-dom/client'; import React from 'react'; ${PICK}
    createRoot(document.querySelector('#root')).render(${controls({
      click: (code) => `onClick={() => ${code}}`,
      key: `onKeyDown={(event) => ${ON_KEY}}`,
      stop: 'onClick={(event) => event.stopPropagation()}',
      forward: 'onClick={(event) => window.given?.(event)}',
      tabIndex: 'tabIndex',
    })});`,
  Vue: `import { createApp } from 'vue/dist/vue.esm-bundler.js'; ${PICK}
    createApp({ methods: { pick }, template: ${JSON.stringify(
      controls({
        click: (code) => `@click="${code}"`,
        key: '@keydown.enter.space="pick(7)"',
        stop: '@click.stop',
        forward: `@click="$emit('click', $event)"`,
      }),
    )} }).mount('#root');`,
  Svelte: `${
    compile(
      `<script>${PICK}</script>${controls({
        click: (code) => `onclick={() => ${code}}`,
        key: `onkeydown={(event) => ${ON_KEY}}`,
        stop: 'onclick={(event) => event.stopPropagation()}',
        forward: 'onclick={(event) => window.given?.(event)}',
      })}`,
      { name: 'App' },
    ).js.code
  }\nimport { mount } from 'svelte'; mount(App, { target: document.querySelector('#root') });`,
};

const capture = await sharedBrowser(QUICK_BROWSER);
const rules = { '*': 'off', 'cora/mouse-only': 'error', 'cora/ignores-keys': 'error' };

for (const [framework, contents] of Object.entries(SOURCES)) {
  test(`${framework}: what only a mouse can use is found, and nothing else`, async () => {
    const { outputFiles } = await build({
      stdin: { contents, loader: 'jsx', resolveDir: PACKAGES },
      bundle: true,
      minify: true,
      write: false,
      define: { 'process.env.NODE_ENV': '"production"' },
    });
    const origin = await serve({
      '/': page('<div id="root"></div><script src="/app.js"></script>'),
      '/app.js': (_, response) => response.setHeader('content-type', 'text/javascript').end(outputFiles[0].text),
    });
    const { findings, elements, notes } = await capture(origin, { config: { rules } });
    assert.deepEqual(
      [notes, findings.map(({ rule, review, element }) => [rule, review, elements[element].attributes.id])],
      [
        [],
        [
          ['cora/ignores-keys', false, 'deaf'],
          ...['card', 'header', 'anchor'].map((id) => ['cora/mouse-only', false, id]),
        ],
      ],
    );
  });
}
