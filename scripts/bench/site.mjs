// Scans generated sites that list no page, to show that time grows in step with the pages and memory does not.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

import { BIN, execute } from '../../tests/support/package.mjs';
import { project } from '../../tests/support/project.mjs';
import { page, serve, UNNAMED } from '../../tests/support/site.mjs';

const SIZES = [100, 500];
const LINKS_A_PAGE = 5;

const runs = [];
for (const size of SIZES) runs.push(await measure(size));
console.log(`\n${'Generated site, pages'.padEnd(28)}${SIZES.map((size) => String(size).padStart(8)).join('')}   ratio`);
for (const figure of Object.keys(runs[0])) {
  const values = runs.map((run) => run[figure]);
  const shown = values.map((value) => value.toFixed(0).padStart(8)).join('');
  console.log(figure.padEnd(28) + shown + (values.at(-1) / values[0]).toFixed(2).padStart(8));
}

async function measure(size) {
  const app = project({ 'cora.config.json': { baseUrl: await serve(site(size)) } });
  const start = performance.now();
  const cora = spawn(process.execPath, [BIN, 'scan', '--format', 'json'], {
    cwd: app.root,
    env: { PATH: process.env.PATH, ...app.env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const output = text(cora.stdout);
  const [peak, busy] = [{ cora: 0, browser: 0 }, new Map()];
  while (cora.exitCode === null && cora.signalCode === null) {
    const [own, ...started] = await processTree(cora.pid);
    peak.cora = Math.max(peak.cora, own?.megabytes ?? 0);
    peak.browser = Math.max(peak.browser, sum(started.map(({ megabytes }) => megabytes)));
    for (const { pid, seconds } of own ? [own, ...started] : []) busy.set(pid, seconds);
    await sleep(1000);
  }
  assert.equal(JSON.parse(await output).pages.filter(({ status }) => status === 'scanned').length, size);
  return {
    seconds: (performance.now() - start) / 1000,
    'CPU seconds': sum([...busy.values()]),
    'peak MB, CORA': peak.cora,
    'peak MB, browser': peak.browser,
  };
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

/** A process, then all that it started, each with its resident memory and its CPU time so far. */
async function processTree(top) {
  const { stdout } = await execute('ps', ['-A', '-o', 'pid=,ppid=,rss=,time=']);
  const all = stdout.split('\n').map((line) => {
    const [pid, parent, kilobytes, time = ''] = line.trim().split(/\s+/);
    const seconds = time.split(':').reduce((total, part) => total * 60 + Number(part), 0);
    return { pid: Number(pid), parent: Number(parent), megabytes: kilobytes / 1024, seconds };
  });
  const tree = (entry) => [entry, ...all.filter(({ parent }) => parent === entry.pid).flatMap(tree)];
  return all.filter(({ pid }) => pid === top).flatMap(tree);
}

function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}
