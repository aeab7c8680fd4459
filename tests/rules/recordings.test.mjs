// tests/core/rules.rs judges the recordings. This shows that they are of today's pages, and that a browser still
// gives one of each rule. `tests/slow/` loads them all.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { FILE as AXE_TABLE, table } from '../../scripts/axe-rules.mjs';
import { FILE as MANUAL, manual } from '../../scripts/rule-docs.mjs';
import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { sharedBrowser } from '../support/site.mjs';
import { digestOf, essence, pagesOf, record, recorded, RULES } from './pages.mjs';

const capture = await sharedBrowser(QUICK_BROWSER);
const read = (file) => readFileSync(file, 'utf8').replaceAll('\r\n', '\n');

test('each page is recorded as it is written', () => {
  for (const rule of RULES) {
    assert.deepEqual(
      Object.entries(recorded(rule)).map(([name, { digest }]) => [name, digest]),
      pagesOf(rule).map((name) => [name, digestOf(rule, name)]),
      `Run \`node scripts/record-rules.mjs ${rule}\`.`,
    );
  }
});

const SAMPLE = 'fail.html';

for (const rule of RULES) {
  test(`${SAMPLE} of cora/${rule} gives what was recorded`, async () => {
    assert.deepEqual(essence(await record(rule, capture, [SAMPLE])), essence({ [SAMPLE]: recorded(rule)[SAMPLE] }));
  });
}

test("the table of axe's rules is that of the installed axe-core", () => assert.equal(read(AXE_TABLE), table()));

test("the manual has each rule's section as its source has it", () => assert.equal(read(MANUAL), manual()));
