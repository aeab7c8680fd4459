import { build } from 'esbuild';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { output, ROOT, run } from '../run.mjs';
import { cached } from './cached.mjs';

const PKG = join(ROOT, 'pkg');
const INPUTS = ['Cargo.toml', 'Cargo.lock', 'src', 'plugin/agents', 'plugin/skills', 'scripts/build/wasm.mjs'];

// V8 compiles a function whole at its first call, and LLVM inlines a function of any size into its only caller. With
// each instruction priced 80 times higher, only small ones are, so a hook compiles little that it does not run.
const INLINING = [
  'inline-instr-cost=400',
  'inline-call-penalty=2000',
  'inline-threshold=4000',
  'inlinehint-threshold=4000',
];

// The names of functions go. wasm-bindgen needs the list of features, which `strip = true` would drop with them.
const STRIPPING = '-Clink-args=--strip-all --keep-section=target_features';

const MODULES = ['hook', 'tools'];

/** Builds `hook.wasm` and `tools.wasm`. */
export async function buildWasm({ dev }) {
  const profile = dev ? 'dev' : 'release';
  const compiled = cached(profile, { compiler: output('rustc', ['--version']), inputs: INPUTS }, (folder) => {
    for (const name of MODULES) wasmPack(name, profile, join(folder, name));
  });
  for (const name of MODULES) {
    const folder = join(PKG, 'wasm', name);
    cpSync(join(compiled, name), folder, { recursive: true });
    cpSync(join(folder, 'cora_bg.wasm'), join(PKG, `${name}.wasm`));
    await writeFactory(folder);
  }
}

function wasmPack(name, profile, folder) {
  // wasm-opt makes functions so large that V8 takes longer over them than the smaller file saves.
  const options = ['--target', 'web', '--mode', 'no-install', '--no-opt', '--no-pack', '--out-name', 'cora'];
  const flags = JSON.stringify([...INLINING.map((it) => `-Cllvm-args=-${it}`), STRIPPING]);
  const tuning = profile === 'dev' ? [] : ['--config', `target.wasm32-unknown-unknown.rustflags=${flags}`];
  const build = ['build', `src/wasm/${name}`, '--profile', profile, '--out-dir', folder, ...options];
  run('wasm-pack', ['--quiet', ...build, '--', ...tuning]);
}

// wasm-bindgen's glue holds one instance for good. Inside a function, it gives a new one for each call.
async function writeFactory(folder) {
  await build({
    // This leaves out the default export, a loader for browsers.
    stdin: { contents: "export * from './cora.js';", resolveDir: folder },
    bundle: true,
    outfile: join(folder, 'index.js'),
    format: 'iife',
    globalName: 'glue',
    define: { 'import.meta.url': 'undefined' },
    banner: { js: 'export function instantiate(module) {' },
    footer: { js: 'glue.initSync({ module });\nreturn glue;\n}' },
  });
  const types = [
    // The classes' types use `Symbol.dispose`, which a user's target may lack.
    `/// <reference lib="esnext.disposable" />`,
    `export type * from './cora.js';`,
    `export type Exports = typeof import('./cora.js');`,
    `export function instantiate(module: WebAssembly.Module): Exports;`,
  ];
  writeFileSync(join(folder, 'index.d.ts'), `${types.join('\n')}\n`);
}
