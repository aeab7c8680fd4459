import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT } from '../run.mjs';

/** These files are committed, since a host installs a plugin from a git URL without building it. */
export async function buildPlugin() {
  const { instantiate } = await import('#wasm/tools');
  const core = instantiate(new WebAssembly.Module(readFileSync(join(ROOT, 'pkg', 'tools.wasm'))));
  const folder = join(ROOT, 'plugin', 'generated');
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(JSON.parse(core.pluginFiles()))) writeFileSync(join(folder, name), text);
}
