// Records the facts of the pages in tests/rules/, which `cargo test --test core rules::` judges. It needs a build.
// Usage: node scripts/record-rules.mjs [RULE...], such as `focus-visible`.
import { writeFileSync } from 'node:fs';

import { Browser } from '../pkg/browser.js';
import { record, recordingOf, RULES } from '../tests/rules/pages.mjs';
import { installedBrowser } from '../tests/support/installed-browser.mjs';
import { ROOT } from './run.mjs';

const browser = new Browser();
const settings = { executablePath: installedBrowser() };
const capture = (url, { config, ...request }) =>
  browser.capture({ root: ROOT, url, ...request, config: { ...config, browser: settings } });

/** One line for each part of a page, which keeps the file short and its changes readable. */
function format(pages) {
  const lines = (object, indent, write) =>
    Object.entries(object)
      .map(([key, value]) => `${indent}${JSON.stringify(key)}: ${write(value)}`)
      .join(',\n');
  return `{\n${lines(pages, ' ', (page) => `{\n${lines(page, '  ', JSON.stringify)}\n }`)}\n}\n`;
}

try {
  for (const rule of process.argv.length > 2 ? process.argv.slice(2) : RULES) {
    const pages = await record(rule, capture);
    writeFileSync(recordingOf(rule), format(pages));
    for (const [name, { outcomes }] of Object.entries(pages)) console.log(`${rule}/${name}: ${outcomes}`);
  }
} finally {
  await browser.close();
}
