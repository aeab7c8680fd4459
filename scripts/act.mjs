// Runs the W3C's ACT test cases through CORA, and each that it gets wrong through plain axe with the same rules.
// Usage: node scripts/act.mjs FOLDER [own], a checkout of w3c/wcag-act-rules. `own` leaves axe out. It needs a build.
import axe from 'axe-core';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';

import { Browser } from '../pkg/browser.js';
import { installedBrowser } from '../tests/support/installed-browser.mjs';
import { serveCheckout } from './checkout-server.mjs';

const BASE = '/WAI/content-assets/wcag-act-rules/';
/** The ACT rules that CORA's own answer for. The W3C has not approved all of their cases. */
const OWN = {
  oj04fd: ['cora/focus-visible'],
  '80af7b': ['cora/keyboard-trap'],
  a1b64e: ['cora/keyboard-trap'],
  '59br37': ['cora/text-resize'],
};

if (!process.argv[2]) {
  console.error('Name a checkout of w3c/wcag-act-rules.');
  process.exit(2);
}
const folder = join(process.argv[2], 'content-assets', 'wcag-act-rules');
const rules = axe
  .getRules(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'])
  .filter(({ tags }) => !tags.includes('experimental') && !tags.includes('deprecated'));
const { testcases } = JSON.parse(readFileSync(join(folder, 'testcases.json'), 'utf8'));
const cases = (process.argv[3] === 'own' ? [] : testcases)
  .map((each) => ({
    ...each,
    rules: rules.filter(({ actIds }) => actIds?.includes(each.ruleId)).map(({ ruleId }) => ruleId),
  }))
  .filter((each) => each.approved && each.rules.length > 0);

const address = await serveCheckout(folder, BASE);
const executablePath = installedBrowser();
const [cora, plain] = [new Browser(), await chromium.launch({ executablePath })];

async function withCora(url, ids) {
  const config = {
    rules: { '*': 'off', ...Object.fromEntries(ids.map((id) => [id, 'error'])) },
    browser: { executablePath },
  };
  const { notScanned, findings: own } = await cora.capture({ root: folder, config, url });
  return { notScanned, outcome: own.some(({ review }) => !review) ? 'issue' : own.length > 0 ? 'review' : 'nothing' };
}

async function withAxe(url, ids) {
  const page = await plain.newPage();
  try {
    await page.addInitScript(axe.source);
    await page.goto(url);
    const { violations, incomplete } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), ids);
    return violations.length > 0 ? 'issue' : incomplete.length > 0 ? 'review' : 'nothing';
  } finally {
    await page.close();
  }
}

const urlOf = ({ relativePath }) => address + relativePath;
const results = cases.map((each) =>
  withCora(
    urlOf(each),
    each.rules.map((id) => `axe/${id}`),
  ),
);
const counts = {};
let worse = 0;
for (const [index, each] of cases.entries()) {
  const { outcome, notScanned } = await results[index];
  const fails = each.expected === 'failed';
  const row = (counts[each.expected] ??= { issue: 0, review: 0, nothing: 0, 'not scanned': 0 });
  row[notScanned ? 'not scanned' : outcome]++;
  // Where CORA is right, axe cannot be better.
  if (fails === (outcome === 'issue') && !notScanned) continue;
  const theirs = await withAxe(urlOf(each), each.rules).catch(() => 'error');
  console.log(`${each.ruleId} ${each.testcaseTitle}: axe ${theirs}, CORA ${notScanned ?? outcome}`);
  if (fails ? ['issue', 'review'].includes(theirs) && theirs !== outcome : outcome === 'issue' && theirs !== 'issue')
    worse++;
}
console.table(counts);
console.log(`${cases.length} approved cases, axe-core ${axe.version}. CORA did worse than axe on ${worse}.`);

const ownCounts = {};
for (const each of testcases.filter(({ ruleId }) => ruleId in OWN)) {
  const { outcome, notScanned } = await withCora(urlOf(each), OWN[each.ruleId]);
  const isRight = !notScanned && outcome === (each.expected === 'failed' ? 'issue' : 'nothing');
  (ownCounts[each.ruleId] ??= { right: 0, wrong: 0 })[isRight ? 'right' : 'wrong']++;
  if (!isRight) console.log(`${each.ruleId} ${each.testcaseTitle}: CORA ${notScanned ?? outcome}`);
}
console.table(ownCounts);
process.exitCode = worse > 0 ? 1 : 0;
await Promise.all([cora.close(), plain.close()]);
