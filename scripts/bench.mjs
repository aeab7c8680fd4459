// Runs the packed package beside each baseline. `hook`, `guard`, `scan`, `site` or `baseline` runs one part alone.
import { statSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';

import { run } from './run.mjs';
import { installPacked } from './setup/packed.mjs';

const PARTS = ['hook', 'guard', 'scan', 'site', 'baseline'];
const parts = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
if (!parts.every((part) => PARTS.includes(part))) {
  console.error(`The benchmark's parts are ${PARTS.join(', ')}.`);
  process.exit(2);
}

run(process.execPath, ['scripts/build.mjs']);
const { tarball, installed } = installPacked();
const kilobytes = (path) => `${Math.round(statSync(path).size / 1000)} KB`;

console.log(`\nNode ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}`);
console.log(`hook.wasm ${kilobytes(join(installed, 'pkg/hook.wasm'))}`);
console.log(`tools.wasm ${kilobytes(join(installed, 'pkg/tools.wasm'))}`);
console.log(`package ${kilobytes(tarball)}`);

// Extra certificates can triple Node's start, which would flatter every ratio.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, PACKED_CORA: installed };
for (const part of parts) run(process.execPath, [`scripts/bench/${part}.mjs`], { env });
