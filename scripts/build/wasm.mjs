import { build } from 'esbuild';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT, run } from '../run.mjs';

const PKG = join(ROOT, 'pkg');

/** Builds `hook.wasm` and `tools.wasm`. For development one unoptimised module serves as both. */
export async function buildWasm({ dev }) {
  if (dev) {
    await buildModule('tools', '--dev', 'hook,tools');
    cpSync(join(PKG, 'wasm', 'tools'), join(PKG, 'wasm', 'hook'), { recursive: true });
  } else {
    await buildModule('hook', '--release', 'hook');
    await buildModule('tools', '--release', 'tools');
  }
  for (const name of ['hook', 'tools']) cpSync(join(PKG, 'wasm', name, 'cora_bg.wasm'), join(PKG, `${name}.wasm`));
}

async function buildModule(name, profile, features) {
  const folder = join(PKG, 'wasm', name);
  const flags = ['--target', 'web', '--mode', 'no-install', '--no-opt', '--no-pack', '--out-dir', folder];
  run('wasm-pack', ['--quiet', 'build', profile, ...flags, '--', '--no-default-features', '--features', features]);
  // npm would obey it and leave the types out of the package.
  rmSync(join(folder, '.gitignore'), { force: true });
  await writeFactory(folder);
}

// wasm-bindgen's glue holds one instance for good. Inside a function, it gives a new one for each call.
async function writeFactory(folder) {
  await build({
    entryPoints: [join(folder, 'cora.js')],
    outfile: join(folder, 'index.js'),
    format: 'iife',
    globalName: 'glue',
    define: { 'import.meta.url': 'undefined' },
    banner: { js: 'export function instantiate(module) {' },
    footer: { js: 'glue.initSync({ module });\nreturn glue;\n}' },
  });
  const types = [
    `export type * from './cora.js';`,
    `export type Exports = typeof import('./cora.js');`,
    `export function instantiate(module: WebAssembly.Module): Exports;`,
  ];
  writeFileSync(join(folder, 'index.d.ts'), `${types.join('\n')}\n`);
}
