// Builds `pkg/`. `--dev` is quick and unoptimised, and `--no-wasm` keeps the wasm of the last build.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { ROOT } from './run.mjs';
import { setUpPackages } from './setup/packages.mjs';
import { setUpRust } from './setup/rust.mjs';

const { values: flags } = parseArgs({ options: { dev: { type: 'boolean' }, 'no-wasm': { type: 'boolean' } } });

if (!existsSync(join(ROOT, 'node_modules', 'esbuild'))) setUpPackages('.');
const { buildWasm } = await import('./build/wasm.mjs');
const { buildBundles } = await import('./build/bundles.mjs');
const { buildPlayground } = await import('./build/playground.mjs');
const { buildPlugin } = await import('./build/plugin.mjs');
const { buildReport } = await import('./build/report.mjs');
const { buildSchema } = await import('./build/schema.mjs');

const pkg = join(ROOT, 'pkg');
for (const name of existsSync(pkg) ? readdirSync(pkg) : []) {
  if (!(flags['no-wasm'] && name.endsWith('wasm'))) rmSync(join(pkg, name), { recursive: true });
}

if (!flags['no-wasm']) {
  setUpRust();
  await buildWasm(flags);
  await buildPlugin();
}
await buildBundles();
await buildPlayground();
await buildReport();
await buildSchema();
if (!flags.dev) (await import('./build/types.mjs')).buildTypes();
