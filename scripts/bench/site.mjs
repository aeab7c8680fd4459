// Scans a generated site that lists no page, to show that each hundred pages take the same time and memory.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

import { BIN, execute } from '../../tests/support/package.mjs';
import { project } from '../../tests/support/project.mjs';
import { page, serve, UNNAMED } from '../../tests/support/site.mjs';

const PAGES = 500;
const PAGES_A_ROW = 100;
const LINKS_A_PAGE = 5;

const app = project({
  'cora.config.json': { baseUrl: await serve(site(PAGES)), rules: { 'cora/*': 'off' } },
}).useDefaultRules();
const cora = spawn(process.execPath, [BIN, 'scan'], {
  cwd: app.root,
  env: { PATH: process.env.PATH, ...app.env },
  stdio: ['ignore', 'ignore', 'pipe'],
});
const ended = once(cora, 'close');

printRow('Pages', 'Seconds', 'CORA, MB', 'Browser, MB');
let [pages, start, peak] = [0, performance.now(), { cora: 0, browser: 0 }];
const sampling = setInterval(sampleMemory, 1000);
for await (const line of createInterface(cora.stderr)) {
  if (!line.startsWith('Scanning ')) console.error(line);
  else if (++pages % PAGES_A_ROW === 0 && pages < PAGES) endRow();
}
const [code] = await ended;
clearInterval(sampling);
// The last row takes in the report.
endRow();
assert.deepEqual({ pages, code }, { pages: PAGES, code: 1 }, 'every page is found and scanned, and has an issue');

function endRow() {
  const figures = [(performance.now() - start) / 1000, peak.cora, peak.browser];
  printRow(`${pages - PAGES_A_ROW + 1} to ${pages}`, ...figures.map((figure) => figure.toFixed(0)));
  [start, peak] = [performance.now(), { cora: 0, browser: 0 }];
}

function printRow(...cells) {
  console.log(cells.map((cell) => cell.padStart(14)).join(''));
}

async function sampleMemory() {
  const [own = 0, ...started] = await megabytesOfTree(cora.pid);
  const browser = started.reduce((total, megabytes) => total + megabytes, 0);
  peak = { cora: Math.max(peak.cora, own), browser: Math.max(peak.browser, browser) };
}

/** A tree of pages, each with a short list and one fault. */
function site(size) {
  const path = (number) => (number === 0 ? '/' : `/page/${number}`);
  const link = (number) => `<p><a href="${path(number)}">Page ${number}</a></p>`;
  const rows = Array.from({ length: 10 }, (_, row) => `<li>Tea ${row}</li>`).join('');
  const routes = {};
  for (let number = 0; number < size; number++) {
    const children = Array.from({ length: LINKS_A_PAGE }, (_, at) => number * LINKS_A_PAGE + at + 1);
    const links = children.filter((child) => child < size).map(link);
    routes[path(number)] = page(`<main><h1>Page ${number}</h1>${UNNAMED}<ul>${rows}</ul>${links.join('')}</main>`);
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
