// What CORA must do in each of the apps of `tests/fixtures/apps`.
import assert from 'node:assert/strict';

import { connect } from '../support/mcp.mjs';
import { sitesOf } from '../support/site.mjs';
import { routes, until } from './support.mjs';

/** The MCP server, and the dev server that it starts, run until the test ends. */
export async function connectFor(t, app) {
  const mcp = await connect(app);
  t.after(mcp.close);
  return mcp;
}

/** The loop from an edit to its verified fix, with no `targets`. */
export async function checkLoop(t, app, mcp, { button }) {
  await t.test("a nested component's fault is found on its page, and its fix is confirmed", async () => {
    const file = app.component('RemoveButton');
    const sound = app.read(file);
    app.write(file, sound.replace(' aria-label="Remove the order"', ''));
    const result = await mcp.scan({ files: [file] });
    assert.deepEqual([result.pages, result.unrendered], [[{ route: '/orders', status: 'scanned' }], []]);
    assert.deepEqual(
      result.issues.map(({ rule, source, count }) => [rule, source, count]),
      [['axe/button-name', button[0].split(' ')[0], 2]],
    );

    app.write(file, sound);
    const verdict = await mcp.verify(result.issues[0].id);
    assert.equal(verdict.outcome, 'fixed', verdict.reason);
  });

  await t.test('the default rules all run on a page, and find nothing', async () => {
    app.useDefaultRules();
    const result = await mcp.scan({ pages: ['/orders'] }).finally(() => app.usePlainRules());
    assert.deepEqual([result.pages, result.issues], [[{ route: '/orders', status: 'scanned' }], []]);
  });
}

/** The routes that CORA finds by itself. */
export async function checkRoutes(t, app, mcp, { otherRoutes = [] }) {
  await t.test('a component of a dynamic route is found through a link', async () => {
    const result = await mcp.scan({ files: [app.component('TeaPhoto')] });
    assert.deepEqual([result.pages, result.unrendered], [[{ route: '/teas/sencha', status: 'scanned' }], []]);
  });

  await t.test('every route is scanned, or reported as needing an example', async () => {
    const result = await mcp.scan();
    assert.deepEqual(routes(result), ['/', '/about', '/orders', '/teas/sencha', ...otherRoutes].sort());
    assert.deepEqual(
      result.pages.filter(({ status }) => status !== 'scanned'),
      [],
    );
    assert.deepEqual([result.issues, result.needExample], [[], ['/invoices/[id]']]);
  });
}

/** Gives the app three faults, and reads their sources from its running server. */
export async function checkSources(t, app, capture, { button, photo, styles, knowsStyles = true }) {
  await t.test('it gives sources, and its dev tools are not the page', async () => {
    app.write(styles, `h1 {\n  color: #bbbbbb;\n}\n${app.read(styles)}`);
    await takeOut(app, 'RemoveButton', ' aria-label="Remove the order"', '/orders');
    await takeOut(app, 'TeaPhoto', ' alt="A cup of tea"', '/teas/sencha');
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
      orders.elements.filter(({ tag }) => /nextjs|astro-dev|devtools|devframes/.test(tag)),
      [],
    );

    const tea = await scan('/teas/sencha');
    const image = tea.findings.find(({ rule }) => rule === 'axe/image-alt');
    assert.equal(sitesOf(tea, image)[0], photo);
  });
}

/** Removes an attribute from a component, and waits until the server has noticed. */
async function takeOut(app, component, attribute, path) {
  const file = app.component(component);
  app.write(file, app.read(file).replace(attribute, ''));
  await until(async () => {
    const response = await fetch(app.url + path);
    return !(await response.text()).includes(attribute) && response.ok;
  });
}
