// `tests/core/issues/recorded.rs` judges the recordings. This shows that they are of today's cases and browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { sharedBrowser } from '../support/site.mjs';
import { serveShop } from './fixes.mjs';
import { CASES, recordingOf } from './recordings.mjs';

const STALE = 'Run `node scripts/record-scans.mjs`.';
const FIELDS = ['tag', 'text', 'role', 'name', 'visible', 'exposed', 'focusable', 'disabled', 'repeated'];

const capture = await sharedBrowser(QUICK_BROWSER);
const read = (name) => readFileSync(recordingOf(name), 'utf8').trim().split('\n').map(JSON.parse);

for (const [name, cases] of Object.entries(CASES)) {
  test(`the recording "${name}" holds each case as it is written`, () => {
    const written = read(name).map((line) => ({ ...line, captures: undefined }));
    assert.deepEqual(JSON.parse(JSON.stringify(written)), cases, STALE);
  });
}

/** What the verdict reads of each element between two indexes. */
function described({ elements, findings }, after, before = elements.length) {
  const all = elements.map((element, at) => [
    FIELDS.map((field) => element[field] || false),
    findings.filter((finding) => finding.element === at).map(({ rule, review }) => [rule, review]),
  ]);
  return all.slice(after + 1, before);
}

test('a browser still describes the elements of each fix as recorded', async () => {
  const pages = read('fixes').flatMap(({ name, bodies, captures }) =>
    bodies.map((body, at) => ({ name, body, recorded: captures[at] })),
  );
  // One page holds them all. With one class for all, their elements would count as repeated.
  const { baseUrl, show } = await serveShop();
  show(pages.map(({ body }, at) => `<div class="case-${at}" style="padding:16px">${body}</div>`).join(''));
  const live = await capture(baseUrl, { inventory: true });
  const starts = [...live.elements.keys()].filter((at) => live.elements[at].attributes.class?.startsWith('case-'));
  for (const [at, { name, recorded }] of pages.entries()) {
    const heading = recorded.elements.findIndex(({ tag }) => tag === 'h1');
    assert.deepEqual([name, described(live, starts[at], starts[at + 1])], [name, described(recorded, heading)]);
  }
});
