import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT } from '../run.mjs';

export async function buildSchema() {
  const { instantiate } = await import('#wasm/tools');
  const core = instantiate(new WebAssembly.Module(readFileSync(join(ROOT, 'pkg', 'tools.wasm'))));
  writeFileSync(join(ROOT, 'pkg', 'config.schema.json'), core.configSchema());
}
