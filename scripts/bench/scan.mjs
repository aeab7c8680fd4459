// The wall time of a scan, of `verify_fix` and of Stop on a warm dev server, beside a Playwright loop.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { claudeSession, edit } from '../../tests/support/claude-session.mjs';
import { startServer } from '../../tests/support/dev-server.mjs';
import { installedBrowser } from '../../tests/support/installed-browser.mjs';
import { connect } from '../../tests/support/mcp.mjs';
import { shop } from '../../tests/support/shop.mjs';
import { ROOT } from '../run.mjs';
import { setUpPackages } from '../setup/packages.mjs';
import { FILES, TARGETS } from './admin-app.mjs';
import { compare, printRatio } from './ratio.mjs';

const PAIRS = Number(process.env.PAIRS ?? 10);
const LOOP = join(ROOT, 'tests/packages/bench/loop.mjs');
const FOUND = join(import.meta.dirname, 'admin-app.json');

setUpPackages('examples/shop');
setUpPackages('tests/packages/bench');
const { openLoop } = await import(LOOP);
const executablePath = installedBrowser();
const app = (
  await shop({ targets: TARGETS, browser: { executablePath }, fixer: { when: 'issues' } })
).useDefaultRules();
const urls = TARGETS.map((path) => app.url + path);
for (const [file, content] of Object.entries(FILES)) app.write(file, content);

const timed = (work, prepare) => async () => {
  await prepare?.();
  // What one side does in the background must not fall into the other's time.
  await sleep(1000);
  const start = performance.now();
  await work();
  return performance.now() - start;
};
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const runLoop = async (pages) => Number((await app.run(process.execPath, [LOOP, executablePath, ...pages])).stdout);
const scan = async (env) => JSON.parse((await app.cora(['scan', '--format', 'json'], { env })).stdout);

const cleanUps = [];
try {
  const vite = ['vite', '--host', '127.0.0.1', '--port', app.port, '--strictPort'];
  await startServer({ after: (cleanUp) => cleanUps.push(cleanUp) }, app, app.url, vite);
  await compareScans();
  await compareStops();
  await compareVerifying();
} finally {
  for (const cleanUp of cleanUps.toReversed()) await cleanUp();
}

/** Each side is a new process that starts its own browser. */
async function compareScans() {
  const failing = await runLoop(urls);
  await printProfile();
  const loop = timed(() => runLoop(urls));
  const whole = timed(async () => checkFindings(await scan()));
  printRatio('10 pages with all rules, states and views', 1, await compare(PAIRS, whole, loop));

  const config = JSON.parse(app.read('cora.config.json'));
  app.write('cora.config.json', { ...config, explore: false, rules: { 'cora/*': 'off' } });
  const plain = timed(async () => {
    const { issues } = await scan();
    assert.ok(failing > 100 && total(issues.map(({ count }) => count)) >= failing, 'CORA finds no less than the loop');
  });
  printRatio("10 pages as loaded, with only axe's rules", 0.33, await compare(PAIRS, plain, loop));
  app.write('cora.config.json', config);
}

/** A faster build must find what the one before it found. `RECORD=1` takes a change that is meant. */
function checkFindings({ issues, review, coverage: { states, views } }) {
  const line = ({ rule, source, count, states, routes }) =>
    `${rule} ${source} ${count} ${[...routes, ...(states ?? [])]}`;
  const found = {
    issues: issues.map(line),
    review: review.map(line),
    states: states.opened.map(({ name }) => name),
    views,
  };
  if (process.env.RECORD) writeFileSync(FOUND, `${JSON.stringify(found, null, 2)}\n`);
  assert.deepEqual(found, JSON.parse(readFileSync(FOUND, 'utf8')));
}

async function printProfile() {
  const preload = JSON.stringify(join(import.meta.dirname, 'profile.mjs'));
  checkFindings(await scan({ NODE_OPTIONS: `--import ${preload}`, PROFILE: app.path('../profile.json') }));
  const parts = Object.entries(JSON.parse(app.read('../profile.json'))).sort(([, one], [, other]) => other - one);
  const all = total(parts.map(([, seconds]) => seconds));
  console.log("\nWhere a scan's time goes, summed over its tabs");
  for (const [part, seconds] of parts)
    console.log(
      `${part.padEnd(24)} ${seconds.toFixed(1).padStart(6)} s ${((100 * seconds) / all).toFixed(0).padStart(4)}%`,
    );
}

/** Each Stop follows the change of one word on one page, whose old issues are accepted. */
async function compareStops() {
  const file = 'src/Stock.jsx';
  for (const args of [
    ['init', '--agent', 'claude'],
    ['baseline', 'accept'],
  ])
    assert.equal((await app.cora(args)).code, 0);
  const session = claudeSession(app);
  let edits = 0;
  const change = async () => {
    const [heading] = /<h1>.*<\/h1>/.exec(app.read(file));
    const call = edit(app.path(file), heading, `<h1>Stock ${++edits}</h1>`);
    await session.send(session.prompt('Change the heading.'));
    app.write(file, app.read(file).replace(heading, `<h1>Stock ${edits}</h1>`));
    await session.send(session.after(call));
  };
  const stop = async () => {
    const { systemMessage, ...rest } = await session.send(session.stop());
    assert.deepEqual([typeof systemMessage, rest], ['string', {}], 'no fixer is asked for');
  };
  const loop = timed(() => runLoop([`${app.url}/stock`]));
  printRatio('Stop after a clean edit, against one page', 1.5, await compare(PAIRS, timed(stop, change), loop));
}

/** Both browsers are running. Each attempt loads the page again, and the last edit has fixed the issue. */
async function compareVerifying() {
  const [mcp, loop] = [await connect(app), await openLoop(executablePath)];
  cleanUps.push(mcp.close, loop.close);
  const { issues } = await mcp.scan({ pages: TARGETS.slice(0, 1) });
  const fixed = FILES['src/Orders.jsx'].replace('className="icon"', '$& aria-label={`Remove ${tea}`}');
  app.write('src/Orders.jsx', fixed.replace('className="bare" ', ''));
  await loop.scan(urls[0]);
  for (const [work, rule, target] of [
    ['verify_fix of an axe issue', 'axe/button-name', 0.5],
    ['verify_fix of a cora/ issue in a dialog', 'cora/focus-visible', 1],
  ]) {
    const { id } = issues.find((issue) => issue.rule === rule);
    const verify = timed(async () => {
      const { outcome, reason } = await mcp.verify(id);
      assert.equal(outcome, 'fixed', reason);
    });
    printRatio(
      work,
      target,
      await compare(
        PAIRS,
        verify,
        timed(() => loop.scan(urls[0])),
      ),
    );
  }
}
