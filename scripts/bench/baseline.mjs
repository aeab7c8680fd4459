// How matching grows: `cora merge` where every entry of the baseline has changed, at 10,000 entries against 1,000.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';

import { BIN } from '../../tests/support/package.mjs';
import { project } from '../../tests/support/project.mjs';
import { page, serve, UNNAMED } from '../../tests/support/site.mjs';
import { compare, printRatio } from './ratio.mjs';

const PAIRS = Number(process.env.PAIRS ?? 3);
const TARGET = 15;
const USAGE = "process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));";

// A real scan of one element gives the shapes, which are then multiplied.
const sample = project({ 'cora.config.json': { baseUrl: await serve({ '/': page(UNNAMED) }), targets: ['/'] } });
const { shard } = JSON.parse((await sample.cora(['scan', '--shard', '1/1', '--format', 'json'])).stdout);
await sample.cora(['baseline', 'accept']);
const baseline = JSON.parse(sample.read('cora.baseline.json'));

const digest = (text, length) => createHash('sha256').update(text).digest('hex').slice(0, length);

/** An element's traits before and after an edit of all, and whether the baseline still accepts it. */
const EDITS = {
  'each with its own class': [(at) => ({ style: `${at}` }), (at) => ({ style: `${at} new` }), true],
  'all alike': [() => ({ style: 'old' }), () => ({ style: 'new' }), true],
  'each with another `src`': [(at) => ({ attributes: `${at}` }), (at) => ({ attributes: `${at} new` }), false],
};

function projectWith(size, [before, after]) {
  const identify = (traits, like) => {
    const mark = Object.fromEntries(Object.entries(traits).map(([trait, text]) => [trait, digest(text, 8)]));
    return { ...like, marks: [{ ...like.marks[0], ...mark }] };
  };
  const [entry] = baseline.entries;
  const entries = Array.from({ length: size }, (_, at) => ({
    ...entry,
    identity: { ...identify(before(at), entry.identity), cause: digest(`old ${at}`, 32) },
    pages: [{ ...entry.pages[0], element: { ...entry.pages[0].element, fingerprint: digest(`old ${at}`, 32) } }],
  }));
  const large = structuredClone(shard);
  const [scanned] = large.scan.projects[0].pages;
  const [sighting] = scanned.sightings;
  scanned.sightings = Array.from({ length: size }, (_, at) => {
    const [name, traits] = [digest(`new ${at}`, 32), identify(after(at), sighting.identity.traits)];
    return { ...sighting, screenshot: undefined, identity: { fingerprint: name, cause: name, traits } };
  });
  return project({
    'cora.baseline.json': { ...baseline, entries },
    'shard.json': { shard: large },
    'usage.cjs': USAGE,
  });
}

/** The CPU time in milliseconds. The peak memory in megabytes is added to `peaks`. */
async function merge(app, staysAccepted, peaks) {
  const args = ['--require', './usage.cjs', BIN, 'merge', 'shard.json', '--format', 'json'];
  const { stdout, stderr } = await app.run(process.execPath, args);
  assert.ok(JSON.parse(stdout).issues.every((issue) => issue.baseline === staysAccepted));
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  peaks.push(maxRSS / 1024);
  return (userCPUTime + systemCPUTime) / 1000;
}

console.log('\nThe baseline: `cora merge` with 10,000 changed entries over the same with 1,000');
for (const [work, edit] of Object.entries(EDITS)) {
  const peaks = [[], []];
  const sides = [10_000, 1000].map((size, side) => {
    const app = projectWith(size, edit);
    return () => merge(app, edit[2], peaks[side]);
  });
  printRatio(`${work}: CPU time`, TARGET, await compare(PAIRS, ...sides));
  const memory = await compare(PAIRS, ...peaks.map((measured) => () => measured.shift()));
  printRatio(`${work}: peak memory`, TARGET, memory, 'MB');
}
