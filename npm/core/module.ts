import { readFileSync } from 'node:fs';

import { PKG } from '../package.js';

/** Gives a function that returns the compiled wasm, and compiles it on first use. */
export function compiled(name: 'hook' | 'tools'): () => WebAssembly.Module {
  let module: WebAssembly.Module | undefined;
  return () => (module ??= new WebAssembly.Module(readFileSync(`${PKG}/${name}.wasm`)));
}
