import assert from 'node:assert/strict';
import { test } from 'node:test';

import { exploredApp } from '../explore/support.mjs';
import { connect } from '../support/mcp.mjs';
import { project } from '../support/project.mjs';
import { scanHere } from '../support/scan.mjs';
import { page, serve } from '../support/site.mjs';

test('a scan that takes a while tells the pages and states done, and the time left', async (t) => {
  const body = page('<h1>Tea</h1><details><summary>More</summary>Rye</details>');
  const app = exploredApp({
    baseUrl: await serve({ '/': body }),
    targets: [1, 2, 3, 4, 5, 6].map((at) => `/?page=${at}`),
  });
  // The first two messages cost two seconds each, so that a quick machine shows the counts too.
  const [now, messages] = [Date.now, []];
  t.mock.method(Date, 'now', () => now() + 2000 * Math.min(messages.length, 2));
  await scanHere(app, { onProgress: (message) => messages.push(message) });
  assert.equal(messages[0], 'Scanning /?page=1');
  // It is named as it begins, when two to four tabs have had the others.
  const last = messages.find((message) => message.startsWith('Scanning /?page=6'));
  assert.match(last, / \([1-4] of 6 pages and [1-9]\d* states? done, about \d+ (s|min) left\)$/);
});

test('a cancelled scan loads none of the pages that were waiting for a tab', async (t) => {
  const [cancel, loaded] = [new AbortController(), []];
  const baseUrl = await serve({
    '/'({ url }, response) {
      loaded.push(url);
      cancel.abort();
      setTimeout(() => response.end(page('<h1>Tea</h1>')), 500);
    },
    '/next': page('<h1>Pots</h1>'),
  });
  const targets = [1, 2, 3, 4, 5, 6, 7, 8].map((at) => `/?page=${at}`);
  const mcp = await connect(project({ 'cora.config.json': { baseUrl: `${baseUrl}/next`, targets } }));
  t.after(mcp.close);
  await assert.rejects(mcp.call('scan', {}, { signal: cancel.signal }));
  // This page gets its tab after all of those.
  await mcp.scan({ pages: ['/next'] });
  assert.ok(loaded.length >= 1 && loaded.length <= 4, String(loaded));
});
