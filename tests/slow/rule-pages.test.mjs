// tests/core/rules.rs judges the recordings. This shows that the browser that made them still gives them all.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { essence, record, recorded, RULES } from '../rules/pages.mjs';
import { sharedBrowser } from '../support/site.mjs';

const capture = await sharedBrowser();

for (const rule of RULES) {
  test(`the pages of cora/${rule} give what was recorded`, async () => {
    assert.deepEqual(essence(await record(rule, capture)), essence(recorded(rule)));
  });
}
