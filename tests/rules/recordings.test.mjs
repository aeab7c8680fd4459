// tests/core/rules.rs judges the recordings. This shows that a browser still gives them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { FILE as AXE_TABLE, table } from '../../scripts/axe-rules.mjs';
import { FILE as MANUAL, manual } from '../../scripts/rule-docs.mjs';
import { sharedBrowser } from '../support/site.mjs';
import { record, recordingOf, RULES } from './pages.mjs';

const capture = await sharedBrowser();
const read = (file) => readFileSync(file, 'utf8').replaceAll('\r\n', '\n');

// Positions and colours differ a little with a machine's fonts, so it is the outcomes that are compared.
const essence = (pages) => Object.entries(pages).map(([name, { digest, outcomes }]) => [name, digest, outcomes]);

for (const rule of RULES) {
  test(`the pages of cora/${rule} give what was recorded`, async () => {
    const recorded = JSON.parse(read(recordingOf(rule)));
    assert.deepEqual(essence(await record(rule, capture)), essence(recorded));
  });
}

test("the table of axe's rules is that of the installed axe-core", () => assert.equal(read(AXE_TABLE), table()));

test("the manual has each rule's section as its source has it", () => assert.equal(read(MANUAL), manual()));
