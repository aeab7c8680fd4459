// The wall time of a scan and of `verify_fix` on a warm dev server, beside a Playwright loop and pa11y-ci.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { startServer } from '../../tests/support/dev-server.mjs';
import { installedBrowser } from '../../tests/support/installed-browser.mjs';
import { connect } from '../../tests/support/mcp.mjs';
import { shop } from '../../tests/support/shop.mjs';
import { ROOT } from '../run.mjs';
import { setUpPackages } from '../setup/packages.mjs';
import { compare, printRatio } from './ratio.mjs';

const PAIRS = Number(process.env.PAIRS ?? 10);
const PEERS = join(ROOT, 'tests', 'packages', 'bench');
const targets = Array.from({ length: 10 }, (_, page) => `/shelf/${page}`);

// Each page fetches 20 rows and shows them. Every row has an unnamed button and faint text.
const APP = `import { useEffect, useState } from 'react';

export function App() {
  const [teas, setTeas] = useState([]);
  useEffect(() => void fetch('/teas.json').then((response) => response.json()).then(setTeas), []);
  return (
    <main>
      <h1>{location.pathname}</h1>
      {teas.length > 0 && <img src="/teapot.svg" width="96" height="96" />}
      <table>
        <tbody>
          {teas.map((tea) => (
            <tr key={tea}>
              <th scope="row"><a href="/shelf/0">{tea}</a></th>
              <td className="price">$9</td>
              <td><button type="button" style={{ width: 32, height: 32 }} /></td>
            </tr>
          ))}
        </tbody>
      </table>
    </main>
  );
}
`;

setUpPackages('examples/shop');
setUpPackages('tests/packages/bench');
const { openLoop } = await import('../../tests/packages/bench/loop.mjs');
const executablePath = installedBrowser();
const app = (await shop({ targets, browser: { executablePath } })).useDefaultRules();
const urls = targets.map((path) => app.url + path);
app.write('src/App.jsx', APP);
app.write(
  'public/teas.json',
  Array.from({ length: 20 }, (_, row) => `Tea number ${row}`),
);
app.write('pa11y.json', {
  urls,
  defaults: {
    runners: ['axe'],
    chromeLaunchConfig: { executablePath, args: ['--no-sandbox'] },
    // It exits before a pipe has taken all of its output.
    reporters: [['json', { fileName: app.path('../pa11y-results.json') }]],
  },
});

const timed = (work) => async () => {
  // What one side does in the background must not fall into the other's time.
  await sleep(1000);
  const start = performance.now();
  await work();
  return performance.now() - start;
};
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

const cleanUps = [];
try {
  const vite = ['vite', '--host', '127.0.0.1', '--port', app.port, '--strictPort'];
  await startServer({ after: (cleanUp) => cleanUps.push(cleanUp) }, app, app.url, vite);
  await compareScans();
  await compareVerifying();
} finally {
  for (const cleanUp of cleanUps.toReversed()) await cleanUp();
}

/** Each side is a new process that starts its own browser. */
async function compareScans() {
  const loop = async () =>
    Number((await app.run(process.execPath, [join(PEERS, 'loop.mjs'), executablePath, ...urls])).stdout);
  const found = await loop();
  assert.ok(found >= 410, `the loop found ${found} failing elements`);
  const scan = timed(async () => {
    const { issues } = JSON.parse((await app.cora(['scan', '--format', 'json'])).stdout);
    assert.ok(total(issues.map(({ count }) => count)) >= found, 'CORA finds no less than the loop');
  });
  const pa11y = timed(async () => {
    await app.run(process.execPath, [join(PEERS, 'node_modules/.bin/pa11y-ci'), '--config', 'pa11y.json']);
    assert.ok(JSON.parse(app.read('../pa11y-results.json')).errors >= found, 'pa11y-ci has scanned the pages');
    rmSync(app.path('../pa11y-results.json'));
  });
  await scan();
  printRatio('10 pages, against a Playwright loop', 1, await compare(PAIRS, scan, timed(loop)));
  const config = JSON.parse(app.read('cora.config.json'));
  app.write('cora.config.json', { ...config, rules: { 'cora/*': 'off' } });
  printRatio("The same with only axe's rules", 0.45, await compare(PAIRS, scan, timed(loop)));
  printRatio("With only axe's rules, against pa11y-ci", 0.25, await compare(PAIRS, scan, pa11y));
  app.write('cora.config.json', config);
}

/** Both browsers are running. Each attempt loads the page again, and the last edit has fixed the issue. */
async function compareVerifying() {
  const [mcp, loop] = [await connect(app), await openLoop(executablePath)];
  cleanUps.push(mcp.close, loop.close);
  const { issues } = await mcp.scan({ pages: targets.slice(0, 1) });
  const { id } = issues.find(({ rule }) => rule === 'axe/button-name');
  app.write('src/App.jsx', APP.replace('<button ', '<button aria-label={`Remove ${tea}`} '));
  await loop.scan(urls[0]);
  const verify = timed(async () => assert.equal((await mcp.verify(id)).outcome, 'fixed'));
  printRatio(
    'verify_fix, against one page of the loop',
    0.5,
    await compare(
      PAIRS,
      verify,
      timed(() => loop.scan(urls[0])),
    ),
  );
}
