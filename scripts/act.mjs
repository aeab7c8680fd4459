// Runs the W3C's ACT test cases through CORA, and each that it gets wrong through plain axe with the same rules.
// Usage: node scripts/act.mjs FOLDER, a checkout of w3c/wcag-act-rules. It needs a build.
import axe from 'axe-core';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { chromium } from 'playwright-core';

import { Browser } from '../pkg/browser.js';
import { installedBrowser } from '../tests/support/installed-browser.mjs';

const TYPES = {
  '.html': 'text/html',
  '.svg': 'image/svg+xml',
  '.xhtml': 'application/xhtml+xml',
  '.xml': 'text/xml',
  '.css': 'text/css',
  '.js': 'text/javascript',
};
const BASE = '/WAI/content-assets/wcag-act-rules/';

if (!process.argv[2]) {
  console.error('Name a checkout of w3c/wcag-act-rules.');
  process.exit(2);
}
const folder = join(process.argv[2], 'content-assets', 'wcag-act-rules');
const rules = axe
  .getRules(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'])
  .filter(({ tags }) => !tags.includes('experimental') && !tags.includes('deprecated'));
const cases = JSON.parse(readFileSync(join(folder, 'testcases.json'), 'utf8'))
  .testcases.map((each) => ({
    ...each,
    rules: rules.filter(({ actIds }) => actIds?.includes(each.ruleId)).map(({ ruleId }) => ruleId),
  }))
  .filter((each) => each.approved && each.rules.length > 0);

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, 'http://localhost');
  const body = await readFile(join(folder, pathname.replace(BASE, ''))).catch(() => undefined);
  const type = TYPES[extname(pathname)];
  if (!body) return response.writeHead(404).end('Not found');
  // The few cases that load or refresh to another site stay on this server.
  const local = type ? body.toString().replace(/(src="|url='?)https?:\/\//gi, '$1/elsewhere/') : body;
  response.writeHead(200, type && { 'content-type': `${type}; charset=utf-8` }).end(local);
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const executablePath = installedBrowser();
const [cora, plain] = [new Browser(), await chromium.launch({ executablePath })];

async function withCora(url, ids) {
  const { notScanned, findings } = await cora.capture({ root: folder, config: { browser: { executablePath } }, url });
  const own = findings.filter(({ rule }) => ids.includes(rule.replace('axe/', '')));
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

const urlOf = ({ relativePath }) => `http://127.0.0.1:${server.address().port}${BASE}${relativePath}`;
const results = cases.map((each) => withCora(urlOf(each), each.rules));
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
process.exitCode = worse > 0 ? 1 : 0;
await Promise.all([cora.close(), plain.close()]);
server.close();
