// Records the captures of the cases in tests/scan/, which `cargo test --test core recorded::` judges. It needs a build.
// Usage: node scripts/record-scans.mjs [fixes|react|vue|svelte]...
import { writeFileSync } from 'node:fs';

import { Browser } from '../pkg/browser.js';
import { STATES } from '../tests/scan/edits.mjs';
import { serveShop } from '../tests/scan/fixes.mjs';
import { ordersApp } from '../tests/scan/orders.mjs';
import { CASES, recordingOf } from '../tests/scan/recordings.mjs';
import { startServer } from '../tests/support/dev-server.mjs';
import { QUICK_BROWSER } from '../tests/support/installed-browser.mjs';
import { project } from '../tests/support/project.mjs';
import { PLAIN_RULES } from '../tests/support/rules.mjs';

const browser = new Browser();
const config = { rules: PLAIN_RULES, browser: { executablePath: QUICK_BROWSER } };
const endings = [() => browser.close()];

async function capture(root, url) {
  const result = await browser.capture({ root, url, config, inventory: true });
  if (result.notScanned || result.notes.length > 0) throw new Error(result.notScanned ?? result.notes.join(' '));
  return result;
}

async function recordFixes() {
  const [{ root }, { baseUrl, show }, captures] = [project(), await serveShop(), []];
  for (const { bodies } of CASES.fixes) {
    captures.push([]);
    for (const body of bodies) {
      show(body);
      captures.at(-1).push(await capture(root, baseUrl));
    }
  }
  return captures;
}

async function recordEdits(framework) {
  const [app, captures] = [await ordersApp(framework), []];
  const url = `http://127.0.0.1:${app.port}/`;
  await startServer({ after: (end) => endings.push(end) }, app, url, [
    'vite',
    '--host',
    '127.0.0.1',
    '--port',
    app.port,
  ]);
  for (const { changes } of STATES) {
    await app.edit(...changes);
    captures.push([await capture(app.root, url)]);
  }
  return captures;
}

/** Without the port, an element's empty fields and the rules that no case fails. */
function shortened(capture, failing) {
  const filled = (element) => Object.fromEntries(Object.entries(element).filter(([, value]) => value || value === 0));
  const ran = capture.ran.filter((rule) => failing.has(rule));
  return { ...capture, url: 'http://127.0.0.1/', links: [], ran, elements: capture.elements.map(filled) };
}

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES)) {
    const captures = await (name === 'fixes' ? recordFixes() : recordEdits(name));
    const failing = new Set(captures.flat().flatMap(({ findings }) => findings.map(({ rule }) => rule)));
    const lines = CASES[name].map((each, at) => ({
      ...each,
      captures: captures[at].map((it) => shortened(it, failing)),
    }));
    writeFileSync(recordingOf(name), lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  }
} finally {
  await Promise.all(endings.map((end) => end()));
}
