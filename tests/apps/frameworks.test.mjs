import assert from 'node:assert/strict';
import { test } from 'node:test';

import { frameworkApp } from '../support/frameworks.mjs';
import { connect } from '../support/mcp.mjs';
import { routes } from './support.mjs';

const ROUTES = ['/', '/about', '/orders', '/teas/sencha'];

/** The line of the button in `RemoveButton`. Vue gives only the file. */
const FRAMEWORKS = {
  next: { line: ':5', routes: [...ROUTES, '/legacy'].sort() },
  sveltekit: { line: ':1', routes: ROUTES },
  nuxt: { line: '', routes: ROUTES },
  astro: { line: ':1', routes: ROUTES },
};

for (const [name, expected] of Object.entries(FRAMEWORKS)) {
  test(`${name}, with no targets`, async (t) => {
    const app = await frameworkApp(name);
    const mcp = await connect(app);
    t.after(mcp.close);

    await t.test("a nested component's fault is found on its page, and its fix is confirmed", async () => {
      const file = app.component('RemoveButton');
      const sound = app.read(file);
      app.write(file, sound.replace(' aria-label="Remove the order"', ''));
      const result = await mcp.scan({ files: [file] });
      assert.deepEqual([result.pages, result.unrendered], [[{ route: '/orders', status: 'scanned' }], []]);
      assert.deepEqual(
        result.issues.map(({ rule, source, count }) => [rule, source, count]),
        [['axe/button-name', file + expected.line, 2]],
      );

      app.write(file, sound);
      const verdict = await mcp.verify(result.issues[0].id);
      assert.equal(verdict.outcome, 'fixed', verdict.reason);
    });

    await t.test('a component of a dynamic route is found through a link', async () => {
      const result = await mcp.scan({ files: [app.component('TeaPhoto')] });
      assert.deepEqual([result.pages, result.unrendered], [[{ route: '/teas/sencha', status: 'scanned' }], []]);
    });

    await t.test('every route is scanned, or reported as needing an example', async () => {
      const result = await mcp.scan();
      assert.deepEqual(routes(result), expected.routes);
      assert.deepEqual(
        result.pages.filter(({ status }) => status !== 'scanned'),
        [],
      );
      assert.deepEqual([result.issues, result.needExample], [[], ['/invoices/[id]']]);
    });
  });
}
