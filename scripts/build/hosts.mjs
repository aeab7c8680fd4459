import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT } from '../run.mjs';

/** esbuild's `define` for `npm/core/hosts.ts`. */
export async function defineHosts() {
  const { instantiate } = await import('#wasm/tools');
  const core = instantiate(new WebAssembly.Module(readFileSync(join(ROOT, 'pkg', 'tools.wasm'))));
  return { CORA_HOSTS: JSON.stringify(core.listedHosts()) };
}
