import assert from 'node:assert/strict';
import { test } from 'node:test';

import { routes } from '../apps/support.mjs';
import { connect } from '../support/mcp.mjs';
import { shop } from '../support/shop.mjs';

// The limit of twenty pages is judged in `tests/core/app/edits.rs`.
test('an edit of a shared stylesheet leads to the pages that load it, and a scan names the pages left out', async (t) => {
  const app = await shop({ targets: undefined });
  app.write(
    'src/App.jsx',
    `const numbers = [...Array(5).keys()];
     export const App = () => numbers.map((number) => <p key={number}><a href={'/tea?id=' + number}>Tea {number}</a></p>);`,
  );
  const mcp = await connect(app);
  t.after(mcp.close);
  const result = await mcp.scan({ files: ['src/shop.css'] });
  assert.deepEqual(routes(result), ['/', '/tea?id=0', '/tea?id=1', '/tea?id=2']);
  assert.deepEqual(result.unrendered, []);
  assert.deepEqual((await mcp.scan()).leftOut, ['/tea?id=3', '/tea?id=4']);
});
