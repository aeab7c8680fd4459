// The app of `tests/scan/orders.mjs` on a framework's dev server: scanned, accepted, built, edited and fixed.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';

import { NEW_FAULTS, REAL_FIXES } from '../scan/edits.mjs';
import { ordersApp } from '../scan/orders.mjs';
import { connect } from './mcp.mjs';
import { serveBuild } from './site.mjs';

export function describeEdits(framework) {
  describe(framework, () => {
    let app, server, first, rows;

    before(async () => {
      app = await ordersApp(framework);
      server = await connect(app);
      first = await server.scan();
      rows = first.issues.find(({ source }) => source === app.lineOf('IconButton', '<button'));
      const accepted = await app.cora(['baseline', 'accept']);
      assert.equal(accepted.code, 0, accepted.stderr);
    });
    after(() => server?.close());

    test('22 elements are 3 issues, in a reply of at most 1,500 bytes', () => {
      assert.deepEqual(first.issues.map(({ count }) => count).sort(), [1, 1, 20]);
      assert.equal(rows.usedAt[0], app.lineOf('Orders', '<IconButton'));
      assert.ok(Buffer.byteLength(JSON.stringify(first)) <= 1500, JSON.stringify(first));
    });

    test('a stamped build has the same issues, and the same baseline accepts them', async () => {
      const build = await app.run('node', ['node_modules/vite/bin/vite.js', 'build'], {
        env: { CORA_SOURCE_STAMPS: '1' },
      });
      assert.equal(build.code, 0, build.stderr);
      const { issues } = await server.scan({ baseUrl: await serveBuild(app), run: 'build' });
      assert.deepEqual(
        issues,
        first.issues.map((issue) => ({ ...issue, baseline: true })),
      );
    });

    test('the baseline catches a new use of the failing component', async () => {
      const [changes, text] = NEW_FAULTS['a new use of the failing component'];
      await app.edit(...changes);
      const found = (await server.scan({ run: 'new use' })).issues.filter(({ baseline }) => !baseline);
      assert.deepEqual(
        found.map(({ count, usedAt }) => [count, usedAt[0]]),
        [[1, app.lineOf('Orders', text)]],
      );
    });

    test('a name passed to a component is a fix', async () => {
      await app.edit(...REAL_FIXES);
      const { outcome, reason } = await server.verify(rows.id);
      assert.equal(outcome, 'fixed', reason);
    });
  });
}
