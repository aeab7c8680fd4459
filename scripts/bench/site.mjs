// Scans a generated site that lists no page, with all rules and states, to show that its size costs no page anything.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

import { BIN, execute } from '../../tests/support/package.mjs';
import { project } from '../../tests/support/project.mjs';
import { page, serve, UNNAMED } from '../../tests/support/site.mjs';
import { printRatio, ratioOf } from './ratio.mjs';

const [MANY, FEW] = [500, 50];
const LINKS_A_PAGE = 5;

// The large scan takes minutes, so it runs once, between two small ones.
const [before, large, after] = [await scan(FEW), await scan(MANY), await scan(FEW)];
for (const [work, key, unit] of [
  ['time for each page', 'milliseconds', 'ms'],
  ["CORA's peak memory", 'cora', 'MB'],
  ["the browser's peak memory", 'browser', 'MB'],
]) {
  printRatio(
    `${MANY} pages over ${FEW}: ${work}`,
    1.1,
    ratioOf([large[key], large[key]], [before[key], after[key]]),
    unit,
  );
}

async function scan(size) {
  const app = project({ 'cora.config.json': { baseUrl: await serve(site(size)) } }).useDefaultRules();
  const [start, peak] = [performance.now(), { cora: 0, browser: 0 }];
  const cora = spawn(process.execPath, [BIN, 'scan', '--format', 'json'], {
    cwd: app.root,
    env: { PATH: process.env.PATH, ...app.env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const sampling = setInterval(async () => {
    const [own = 0, ...started] = await megabytesOfTree(cora.pid);
    peak.cora = Math.max(peak.cora, own);
    peak.browser = Math.max(
      peak.browser,
      started.reduce((total, megabytes) => total + megabytes, 0),
    );
  }, 1000);
  const [json] = await Promise.all([text(cora.stdout), once(cora, 'close')]);
  clearInterval(sampling);
  const { pages, coverage, exitCode } = JSON.parse(json);
  assert.deepEqual(
    [pages.length, coverage.states.opened.length, exitCode],
    [size, size, 1],
    'each page has a state and an issue',
  );
  return { milliseconds: (performance.now() - start) / size, ...peak };
}

/** A tree of pages, each with a short list in a disclosure, and one fault. */
function site(size) {
  const path = (number) => (number === 0 ? '/' : `/page/${number}`);
  const link = (number) => `<p><a href="${path(number)}">Page ${number}</a></p>`;
  const rows = Array.from({ length: 10 }, (_, row) => `<li>Tea ${row}</li>`).join('');
  const routes = {};
  for (let number = 0; number < size; number++) {
    const children = Array.from({ length: LINKS_A_PAGE }, (_, at) => number * LINKS_A_PAGE + at + 1);
    const links = children.filter((child) => child < size).map(link);
    routes[path(number)] = page(
      `<main><h1>Page ${number}</h1>${UNNAMED}<details><summary>Teas</summary><ul>${rows}</ul></details>${links.join('')}</main>`,
    );
  }
  return routes;
}

/** The resident memory of a process, then of each that it started. */
async function megabytesOfTree(top) {
  const { stdout } = await execute('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const all = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const tree = ([pid, , kilobytes]) => [kilobytes / 1024, ...all.filter(([, parent]) => parent === pid).flatMap(tree)];
  return all.filter(([pid]) => pid === top).flatMap(tree);
}
