import assert from 'node:assert/strict';
import { test } from 'node:test';

import { exploredApp } from '../explore/support.mjs';
import { scanHere } from '../support/scan.mjs';
import { page, serve } from '../support/site.mjs';

test('a scan that takes a while tells the pages and states done, and the time left', async (t) => {
  const body = page('<h1>Tea</h1><details><summary>More</summary>Rye</details>');
  const app = exploredApp({
    baseUrl: await serve({ '/': body }),
    targets: [1, 2, 3, 4, 5].map((at) => `/?page=${at}`),
  });
  // The first two messages cost two seconds each, so that a quick machine shows the counts too.
  const [now, messages] = [Date.now, []];
  t.mock.method(Date, 'now', () => now() + 2000 * Math.min(messages.length, 2));
  await scanHere(app, { onProgress: (message) => messages.push(message) });
  assert.equal(messages[0], 'Scanning /?page=1');
  const fifth = messages.find((message) => message.startsWith('Scanning /?page=5'));
  assert.match(fifth, / \(1 of 5 pages and [1-9]\d* states? done, about \d+ (s|min) left\)$/);
});
