// Counts the barriers of the GDS accessibility tool audit that CORA finds, with default settings and no steps.
// Usage: node scripts/gds.mjs FOLDER, a checkout of alphagov/accessibility-tool-audit. It needs a build.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { Browser } from '../pkg/browser.js';
import { installedBrowser } from '../tests/support/installed-browser.mjs';
import { serveCheckout } from './checkout-server.mjs';

const folder = resolve(process.argv[2] ?? '');
if (!process.argv[2] || !existsSync(join(folder, 'tests.json'))) {
  console.error('Name a checkout of alphagov/accessibility-tool-audit.');
  process.exit(2);
}
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const { rules: concerns } = readJson(join(import.meta.dirname, 'gds-barriers.json'));

// A page's file is named for its group and its barrier, with some of the signs left out.
const letters = (text) => text.toLowerCase().replace(/[^a-z0-9]/g, '');
const files = new Map(readdirSync(join(folder, 'tests')).map((file) => [letters(file), `tests/${file}`]));
const barriers = Object.entries(readJson(join(folder, 'tests.json'))).flatMap(([group, tests]) =>
  Object.entries(tests).map(([name, { example }]) => ({
    name,
    page: /<a href="(example-pages\/[^"]+)"/.exec(example)?.[1] ?? files.get(letters(`${group}${name}.html`)),
  })),
);
const unknown = Object.values(concerns)
  .flat()
  .filter((name) => !barriers.some((barrier) => barrier.name === name && barrier.page));
if (unknown.length > 0) {
  console.error(`This checkout has no page for: ${unknown.join('; ')}. The figure is for commit e9e46115.`);
  process.exit(2);
}

const address = await serveCheckout(folder);
const cora = new Browser();
const config = { browser: { executablePath: installedBrowser() } };
const scan = async (page) => [page, await cora.capture({ root: folder, config, url: `${address}${page}` })];
const captures = new Map(await Promise.all([...new Set(barriers.map(({ page }) => page))].map(scan)));
await cora.close();

const firesOnMost = (rule) =>
  [...captures.values()].filter(({ findings }) => findings.some((it) => it.rule === rule)).length > captures.size / 2;
const counts = { issue: 0, review: 0, missed: 0, 'not scanned': 0 };
for (const { name, page } of barriers) {
  const { findings, notScanned } = captures.get(page);
  const own = findings.filter(({ rule }) => concerns[rule]?.includes(name) && !firesOnMost(rule));
  const found = own.some(({ review }) => !review) ? 'issue' : own.length > 0 ? 'review' : 'missed';
  const outcome = notScanned ? 'not scanned' : found;
  const rules = (some) => [...new Set(some.map(({ rule }) => rule))].join(', ');
  const others = rules(findings.filter((finding) => !own.includes(finding)));
  counts[outcome]++;
  console.log(`${outcome.padEnd(7)} ${name}: ${notScanned ?? rules(own)}${others && ` (not counted: ${others})`}`);
}
console.table(counts);
console.log(
  `Of ${barriers.length} barriers, ${counts.issue} are errors or warnings, and ${counts.issue + counts.review} with review.`,
);
