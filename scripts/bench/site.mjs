// Scans generated sites that list no page, to show that time grows in step with the pages and memory does not.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

import { BIN, execute } from '../../tests/support/package.mjs';
import { project } from '../../tests/support/project.mjs';
import { page, serve, UNNAMED } from '../../tests/support/site.mjs';

const SIZES = [50, 250, 500];
const LINKS_A_PAGE = 5;

console.log('\npages  seconds  ms a page  ratio  peak MB: CORA  ratio  browser  ratio');
let smallest;
for (const size of SIZES) {
  const run = await measure(size);
  smallest ??= run;
  const withRatio = (key, width) => run[key].toFixed(0).padStart(width) + (run[key] / smallest[key]).toFixed(2).padStart(7);
  const time = `${String(size).padStart(5)}${run.seconds.toFixed(1).padStart(9)}`;
  console.log(time + withRatio('perPage', 11) + withRatio('cora', 15) + withRatio('browser', 9));
}

async function measure(size) {
  const app = project({ 'cora.config.json': { baseUrl: await serve(site(size)) } });
  const start = performance.now();
  const cora = spawn(process.execPath, [BIN, 'scan', '--format', 'json'], {
    cwd: app.root,
    env: { PATH: process.env.PATH, ...app.env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [output, ended] = [text(cora.stdout), once(cora, 'exit').then(() => performance.now() - start)];
  const peak = { cora: 0, browser: 0 };
  while (cora.exitCode === null && cora.signalCode === null) {
    for (const [key, megabytes] of Object.entries(await memory(cora.pid))) peak[key] = Math.max(peak[key], megabytes);
    await Promise.race([sleep(1000), ended]);
  }
  assert.equal(JSON.parse(await output).pages.filter(({ status }) => status === 'scanned').length, size);
  return { ...peak, seconds: (await ended) / 1000, perPage: (await ended) / size };
}

/** A tree of pages, each with a list of 40 rows and one fault. */
function site(size) {
  const path = (number) => (number === 0 ? '/' : `/page/${number}`);
  const rows = Array.from({ length: 40 }, (_, row) => `<li>Tea <b>${row}</b></li>`).join('');
  const routes = {};
  for (let number = 0; number < size; number++) {
    const children = Array.from({ length: LINKS_A_PAGE }, (_, at) => number * LINKS_A_PAGE + at + 1);
    const links = children.filter((child) => child < size).map((child) => `<p><a href="${path(child)}">${child}</a></p>`);
    routes[path(number)] = page(`<main><h1>Page ${number}</h1>${UNNAMED}<ul>${rows}</ul>${links.join('')}</main>`);
  }
  return routes;
}

/** The resident megabytes of a process, and of all that it started. */
async function memory(pid) {
  const { stdout } = await execute('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const own = (id) => (rows.find(([row]) => row === id)?.[2] ?? 0) / 1024;
  const below = (id) => rows.filter(([, parent]) => parent === id).reduce((sum, [child]) => sum + own(child) + below(child), 0);
  return { cora: own(pid), browser: below(pid) };
}
