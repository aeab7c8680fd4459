// Runs CORA's own rules on the examples of the ARIA Authoring Practices Guide, and lists what they find.
// Usage: node scripts/apg.mjs FOLDER [PART], a checkout of w3c/aria-practices and a part of the pages' paths. It needs a build.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { Browser } from '../pkg/browser.js';
import { installedBrowser } from '../tests/support/installed-browser.mjs';
import { serveCheckout } from './checkout-server.mjs';

const [folder, part = ''] = process.argv.slice(2);
if (!folder) {
  console.error('Name a checkout of w3c/aria-practices.');
  process.exit(2);
}
const pages = readdirSync(join(folder, 'content/patterns'), { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\/examples\/[^/]+\.html$/.test(file) && file.includes(part))
  .sort();
const address = await serveCheckout(join(folder, 'content'));
const browser = new Browser();
const config = { rules: { 'axe/*': 'off' }, browser: { executablePath: installedBrowser() } };
const captures = pages.map((page) => browser.capture({ root: folder, config, url: `${address}patterns/${page}` }));

const counts = {};
let unfinished = 0;
for (const [index, page] of pages.entries()) {
  const { notScanned, notes, findings, elements, ...capture } = await captures[index];
  if (notScanned || capture.unfinished) {
    unfinished++;
    console.log(`${page}: ${notScanned ?? notes.at(-1)}`);
  }
  const keyOf = ({ rule, review }) => `${rule} ${review ? 'review' : 'issue'}`;
  for (const key of new Set(findings.map(keyOf))) {
    const found = findings.filter((finding) => keyOf(finding) === key);
    const [rule, kind] = key.split(' ');
    (counts[rule] ??= { issue: 0, review: 0 })[kind]++;
    console.log(`${page}: ${key}, ${found.length} like ${elements[found[0].element].html.slice(0, 120)}`);
  }
}
console.table(counts);
console.log(`Pages with a finding, of ${pages.length}. On ${unfinished}, not every rule ran.`);
await browser.close();
