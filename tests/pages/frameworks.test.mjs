import assert from 'node:assert/strict';
import { test } from 'node:test';

import { frameworkApp } from '../support/frameworks.mjs';
import { sharedBrowser, sitesOf } from '../support/site.mjs';
import { startServer } from './dev-server.mjs';

const NEXT = {
  button: ['components/RemoveButton.jsx:5 button', 'components/OrderList.jsx:8 RemoveButton'],
  photo: 'components/TeaPhoto.jsx:2 img',
  styles: 'app/site.css',
};
const FRAMEWORKS = {
  next: { command: ['next', 'dev'], ...NEXT },
  // Its dev server does not tell which files a style sheet came from.
  'next with webpack': { command: ['next', 'dev', '--webpack'], ...NEXT, knowsStyles: false },
  sveltekit: {
    command: ['vite', 'dev'],
    button: ['src/lib/RemoveButton.svelte:1 button', 'src/lib/OrderList.svelte:7 RemoveButton'],
    photo: 'src/lib/TeaPhoto.svelte:1 img',
    styles: 'src/site.css',
  },
  nuxt: {
    command: ['nuxt', 'dev'],
    button: ['app/components/RemoveButton.vue button', 'app/components/OrderList.vue RemoveButton'],
    photo: 'app/components/TeaPhoto.vue img',
    styles: 'app/site.css',
  },
  astro: {
    command: ['astro', 'dev'],
    button: ['src/components/RemoveButton.astro:1 button'],
    photo: 'src/components/TeaPhoto.astro:1 img',
    styles: 'src/site.css',
  },
};

const capture = await sharedBrowser();

for (const [name, { command, button, photo, styles, knowsStyles = true }] of Object.entries(FRAMEWORKS)) {
  test(`${name} gives sources, and its dev tools are not the page`, async (t) => {
    const app = await frameworkApp(name.split(' ')[0]);
    const edit = (file, change) => app.write(file, change(app.read(file)));
    edit(app.component('RemoveButton'), (text) => text.replace(' aria-label="Remove the order"', ''));
    edit(app.component('TeaPhoto'), (text) => text.replace(' alt="A cup of tea"', ''));
    app.write(styles, `h1 {\n  color: #bbbbbb;\n}\n${app.read(styles)}`);
    await startServer(t, app, app.url, [...command, '--port', app.port]);
    const scan = async (path) => {
      const result = await capture(app.url + path, { root: app.root, inventory: true });
      assert.deepEqual([result.notScanned, result.notes], [undefined, []]);
      return result;
    };

    const orders = await scan('/orders');
    assert.deepEqual(
      orders.findings.map(({ rule }) => rule),
      ['axe/button-name', 'axe/button-name', 'axe/color-contrast'],
    );
    assert.deepEqual(sitesOf(orders, orders.findings[0]).slice(0, 2), button);
    assert.deepEqual(orders.findings[2].contrast.rule, { name: 'h1', ...(knowsStyles && { file: styles, line: 2 }) });
    assert.ok(
      orders.rendered.includes(app.component('OrderList')) && !orders.rendered.includes(app.component('TeaPhoto')),
    );
    if (knowsStyles) assert.ok(orders.styles.includes(styles));
    assert.deepEqual(
      orders.elements.filter(({ tag }) => /nextjs|astro-dev|devtools/.test(tag)),
      [],
    );

    const tea = await scan('/teas/sencha');
    assert.equal(
      sitesOf(
        tea,
        tea.findings.find(({ rule }) => rule === 'axe/image-alt'),
      )[0],
      photo,
    );
  });
}
