// Runs the test files in the given folders on the built package, packed and installed. `--quick` leaves out
// those that `tests/support/slow.mjs` marks.
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { run } from 'node:test';
import { spec } from 'node:test/reporters';
import { parseArgs } from 'node:util';

import { ROOT } from './run.mjs';
import { installPacked } from './setup/packed.mjs';

/** The longest start first, so that none of them runs alone at the end. */
const LONGEST = [
  'slow/cold-install',
  'slow/frameworks',
  'slow/rule-pages',
  'apps/next',
  'rules/guard',
  'package/install',
  'pages/login',
  'pages/',
  'playground/',
  'rules/',
  'hosts/',
  'apps/',
  'checks/hosts',
  'checks/toggle',
  'guard/hosts',
  'config/',
  'hook/git',
  'scan/',
  'setup/',
];
const place = (file) => [...LONGEST, ''].findIndex((start) => file.startsWith(`tests/${start}`));

const { values, positionals } = parseArgs({ options: { quick: { type: 'boolean' } }, allowPositionals: true });
if (values.quick) process.env.WITHOUT_SLOW_TESTS = '1';

const files = positionals
  .flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`))
  .filter((file) => file.endsWith('.test.mjs'))
  .sort((one, other) => place(one) - place(other));

const { tarball, installed } = installPacked();
Object.assign(process.env, { PACKED_CORA: installed, PACKED_CORA_TARBALL: tarball });

// `node --test` would sort the files by name. Many tests wait for a time limit, so there are more files than cores.
const tests = run({ files: files.map((file) => join(ROOT, file)), concurrency: availableParallelism() + 3 });
tests.on('test:fail', () => (process.exitCode = 1));
await pipeline(tests, new spec(), process.stdout, { end: false });
